package golden

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/unicode/norm"

	"github.com/agentbrowse-go/agentbrowse/harness/internal/wire"
)

// A Difference is one place where two outcomes differ.
type Difference struct {
	// Place names the step and the field, as `step 1 (observe): targets[2].label`.
	Place string
	// A and B are the values there; either may be absent.
	A, B wire.Value
}

// sides writes both values. Text that differs only where no one can see, in a kind of
// space or in how an accent is composed, is written in escapes.
func (d Difference) sides() (a, b string) {
	look := func(text string) string {
		return strings.Map(func(r rune) rune {
			if unicode.Is(unicode.Cf, r) {
				return -1
			}
			return r
		}, norm.NFKC.String(text))
	}
	if d.A.Kind == wire.String && d.B.Kind == wire.String && look(d.A.Text) == look(d.B.Text) {
		return strconv.QuoteToASCII(d.A.Text), strconv.QuoteToASCII(d.B.Text)
	}
	return d.A.String(), d.B.String()
}

// Diff compares two contents as typed values: the order of keys, and the spelling
// of strings and numbers, don't count.
func Diff(a, b wire.Value) []Difference {
	if sameText(&a, &b, false) {
		return nil
	}
	// A target that comes or goes renumbers all that follow it. That is one
	// change, and it is lost among the others unless refs are set aside.
	oneSided := func(d Difference) bool { return d.A.Kind == wire.Absent || d.B.Kind == wire.Absent }
	loose := slices.DeleteFunc(compare(a, b, true), func(d Difference) bool { return oneSided(d) && isRef(d.A.Text+d.B.Text) })
	if slices.ContainsFunc(loose, func(d Difference) bool { return oneSided(d) && d.A.Get("ref").Text+d.B.Get("ref").Text != "" }) {
		return loose
	}
	return compare(a, b, false)
}

func compare(a, b wire.Value, anyRef bool) []Difference {
	type scalar struct {
		Kind wire.Kind
		Text string
	}
	typed := cmp.Transformer("JSON", func(v wire.Value) any {
		switch v.Kind {
		case wire.Map:
			members := make(map[string]wire.Value, len(v.Items))
			for _, m := range v.Items {
				members[m.Key] = m
			}
			return members
		case wire.List:
			return append([]wire.Value{}, v.Items...)
		case wire.Number:
			return scalar{v.Kind, wire.CanonicalNumber(v.Text)}
		}
		return scalar{v.Kind, v.Text}
	})
	// Most of two large outcomes is identical, which go-cmp would take long to see.
	identical := func(x, y wire.Value) bool { return sameText(&x, &y, anyRef) }
	r := reporter{steps: a.Key == Steps}
	cmp.Equal(a, b,
		cmp.FilterValues(identical, cmp.Comparer(func(_, _ wire.Value) bool { return true })),
		cmp.FilterValues(func(x, y wire.Value) bool { return !identical(x, y) }, typed),
		cmp.Comparer(func(x, y scalar) bool { return x == y }), cmp.Reporter(&r))
	return r.found
}

// sameText reports whether two values would be written alike.
func sameText(x, y *wire.Value, anyRef bool) bool {
	sameRef := anyRef && isRef(x.Text) && isRef(y.Text) && x.Text[0] == y.Text[0]
	if x.Kind != y.Kind || x.Key != y.Key || len(x.Items) != len(y.Items) || x.Text != y.Text && !sameRef {
		return false
	}
	for i := range x.Items {
		if !sameText(&x.Items[i], &y.Items[i], anyRef) {
			return false
		}
	}
	return true
}

func isRef(s string) bool {
	return len(s) > 1 && strings.ContainsAny(s[:1], "tsf") && strings.Trim(s[1:], "0123456789") == ""
}

// A reporter turns go-cmp's paths into those of the wire.
type reporter struct {
	steps bool // the values are lists of steps
	path  cmp.Path
	found []Difference
}

func (r *reporter) PushStep(step cmp.PathStep) { r.path = append(r.path, step) }
func (r *reporter) PopStep()                   { r.path = r.path[:len(r.path)-1] }

func (r *reporter) Report(result cmp.Result) {
	if result.Equal() {
		return
	}
	var d Difference
	var step, field, label string
	for _, s := range r.path {
		if s.Type() != reflect.TypeFor[wire.Value]() {
			continue
		}
		x, y := s.Values()
		d.A, d.B = valueOf(x), valueOf(y)
		switch s := s.(type) {
		case cmp.MapIndex:
			field += "." + s.Key().String()
		case cmp.SliceIndex:
			i, shown := s.SplitKeys()
			item := d.B
			if shown < 0 {
				shown, item = i, d.A
			}
			if r.steps && step == "" {
				step = fmt.Sprintf("step %d (%s)", shown+1, item.Get("step").Text)
				continue
			}
			field += fmt.Sprintf("[%d]", shown)
			if name := item.Get("label").Text; name != "" && name == d.A.Get("label").Text && name == d.B.Get("label").Text {
				label = fmt.Sprintf(" of %q", name)
			}
		}
	}
	if r.steps {
		field = strings.TrimPrefix(field, ".result")
	}
	d.Place = strings.Trim(step+": "+strings.TrimPrefix(field, "."), ": ") + label
	if d.Place == "" {
		d.Place = "the whole value"
	}
	r.found = append(r.found, d)
}

func valueOf(v reflect.Value) wire.Value {
	if !v.IsValid() {
		return wire.Value{}
	}
	value, _ := reflect.TypeAssert[wire.Value](v)
	return value
}

// maxListed is how many differences a message spells out.
const maxListed = 20

func listed(differences []Difference) (shown []Difference, rest string) {
	if len(differences) <= maxListed {
		return differences, ""
	}
	return differences[:maxListed], fmt.Sprintf("\n  and %d more differences", len(differences)-maxListed)
}

// Describe lists differences, each side on a line with its name.
func Describe(differences []Difference, a, b string) string {
	var text strings.Builder
	shown, rest := listed(differences)
	for _, d := range shown {
		left, right := d.sides()
		fmt.Fprintf(&text, "\n  %s\n    - %s: %s\n    + %s: %s", d.Place, a, left, b, right)
	}
	return text.String() + rest
}

// SideBySide lists differences in two columns under their names.
func SideBySide(differences []Difference, a, b string) string {
	const widest = 60
	shown, rest := listed(differences)
	width := len(a)
	for _, d := range shown {
		left, _ := d.sides()
		width = max(width, min(widest, len([]rune(left))))
	}
	var text strings.Builder
	fmt.Fprintf(&text, "\n    %-*s | %s", width, a, b)
	for _, d := range shown {
		left, right := d.sides()
		if len([]rune(left)) > width {
			left += "\n    " + strings.Repeat(" ", width)
		}
		fmt.Fprintf(&text, "\n  %s\n    %-*s | %s", d.Place, width, left, right)
	}
	return text.String() + rest
}
