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
	// Step counts from 1, and is zero outside a scenario.
	Step int
	// keys is the path to the place without its indexes, as ".steps.result.targets.label".
	keys string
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

// Diff compares two contents as typed values: the order of keys, the spelling of
// strings and numbers, and the numbers of refs don't count.
func Diff(a, b wire.Value) []Difference { return diff(a, b, currentVersion) }

// diff is Diff where a is of a format version.
func diff(a, b wire.Value, version int) []Difference {
	if sameText(&a, &b) {
		return nil
	}
	found := compare(aligned(a, b, version == 1))
	if version == 1 {
		found = slices.DeleteFunc(found, isNewField)
	}
	// A target that comes or goes is one change, although its scope lists it too.
	oneSided := func(d Difference) bool { return d.A.Kind == wire.Absent || d.B.Kind == wire.Absent }
	if slices.ContainsFunc(found, func(d Difference) bool { return oneSided(d) && d.A.Get("ref").Text+d.B.Get("ref").Text != "" }) {
		return slices.DeleteFunc(found, func(d Difference) bool { return oneSided(d) && isRef(d.A.Text+d.B.Text) })
	}
	return found
}

func compare(a, b wire.Value) []Difference {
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
	identical := func(x, y wire.Value) bool { return sameText(&x, &y) }
	r := reporter{root: a.Key}
	cmp.Equal(a, b,
		cmp.FilterValues(identical, cmp.Comparer(func(_, _ wire.Value) bool { return true })),
		cmp.FilterValues(func(x, y wire.Value) bool { return !identical(x, y) }, typed),
		cmp.Comparer(func(x, y scalar) bool { return x == y }), cmp.Reporter(&r))
	return r.found
}

// sameText reports whether two values would be written alike.
func sameText(x, y *wire.Value) bool {
	if x.Kind != y.Kind || x.Key != y.Key || len(x.Items) != len(y.Items) || x.Text != y.Text {
		return false
	}
	for i := range x.Items {
		if !sameText(&x.Items[i], &y.Items[i]) {
			return false
		}
	}
	return true
}

// A reporter turns go-cmp's paths into those of the wire.
type reporter struct {
	root  string // the key of the values
	path  cmp.Path
	found []Difference
}

func (r *reporter) PushStep(step cmp.PathStep) { r.path = append(r.path, step) }
func (r *reporter) PopStep()                   { r.path = r.path[:len(r.path)-1] }

func (r *reporter) Report(result cmp.Result) {
	if result.Equal() {
		return
	}
	d := Difference{keys: "." + r.root}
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
			d.keys += "." + s.Key().String()
		case cmp.SliceIndex:
			i, shown := s.SplitKeys()
			item := d.B
			if shown < 0 {
				shown, item = i, d.A
			}
			if r.root == Steps && step == "" {
				d.Step = shown + 1
				step = fmt.Sprintf("step %d (%s)", shown+1, item.Get("step").Text)
				continue
			}
			field += fmt.Sprintf("[%d]", shown)
			if name := item.Get("label").Text; name != "" && name == d.A.Get("label").Text && name == d.B.Get("label").Text {
				label = fmt.Sprintf(" of %q", name)
			}
		}
	}
	if r.root == Steps {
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
