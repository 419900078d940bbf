package property

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
)

// A Value is the value of a longhand, in the form in which Chrome writes it back. It never changes.
type Value []Part

// A Part is one component of a value.
type Part struct {
	Kind Kind
	// Text is a number's unit, a function's name, or else the part's own text.
	Text string
	N    float64
	Args Value
}

// A Kind is a kind of [Part].
type Kind uint8

// The kinds of parts.
const (
	Keyword Kind = iota // in lower case
	Name                // an identifier that the page has chosen
	Number              // with a unit, "%" or ""
	String
	URL
	Color
	Function
	Math      // a calculation: a function such as calc, or an operator
	Separator // a comma or a slash
	LineNames // of a grid, in Args
)

var comma, slash = Part{Kind: Separator, Text: ","}, Part{Kind: Separator, Text: "/"}

// Word makes the value that is one keyword.
func Word(keyword string) Value { return Value{{Text: keyword}} }

// Amount makes the value that is one number.
func Amount(n float64, unit string) Value { return Value{{Kind: Number, N: n, Text: unit}} }

// Is reports whether the part is a keyword or a separator.
func (p Part) Is(keyword string) bool {
	return (p.Kind == Keyword || p.Kind == Separator) && p.Text == keyword
}

// Keyword returns the keyword that is the whole value, or "".
func (v Value) Keyword() string {
	if len(v) == 1 && v[0].Kind == Keyword {
		return v[0].Text
	}
	return ""
}

// Has reports whether a keyword is among the parts.
func (v Value) Has(keyword string) bool {
	return slices.ContainsFunc(v, func(p Part) bool { return p.Is(keyword) })
}

// IsWide reports whether the value is a keyword that all properties take.
func (v Value) IsWide() bool { return isWide(v.Keyword()) }

func isWide(keyword string) bool {
	switch keyword {
	case "initial", "inherit", "unset", "revert", "revert-layer":
		return true
	}
	return false
}

// Equal reports whether two values are the same.
func (v Value) Equal(other Value) bool {
	return slices.EqualFunc(v, other, func(a, b Part) bool {
		return a.Kind == b.Kind && a.Text == b.Text && a.N == b.N && a.Args.Equal(b.Args)
	})
}

// Items splits the value at its commas.
func (v Value) Items() []Value {
	var items []Value
	for {
		i := slices.IndexFunc(v, func(p Part) bool { return p.Is(",") })
		if i < 0 {
			return append(items, v)
		}
		items, v = append(items, v[:i:i]), v[i+1:]
	}
}

// List joins values with commas.
func List(items []Value) Value {
	var v Value
	for i, item := range items {
		if i > 0 {
			v = append(v, comma)
		}
		v = append(v, item...)
	}
	return v
}

// mapParts replaces parts, and copies the value only if one changes.
func (v Value) mapParts(replace func(Part) (Part, bool)) (result Value, changed bool) {
	result = v
	for i, p := range v {
		p, replaced := replace(p)
		if !replaced {
			continue
		}
		if !changed {
			result, changed = slices.Clone(v), true
		}
		result[i] = p
	}
	return result, changed
}

// WithURLs returns the value with each URL replaced.
func (v Value) WithURLs(replace func(string) string) Value {
	v, _ = v.mapParts(func(p Part) (Part, bool) {
		switch p.Kind {
		case URL:
			p.Text = replace(p.Text)
		case Function:
			p.Args = p.Args.WithURLs(replace)
		}
		return p, p.Kind == URL || p.Kind == Function
	})
	return v
}

// String is the value's text.
func (v Value) String() string {
	if len(v) == 1 {
		return v[0].String()
	}
	var out strings.Builder
	for i, p := range v {
		if i > 0 && !p.Is(",") {
			out.WriteByte(' ')
		}
		out.WriteString(p.String())
	}
	return out.String()
}

// String is the part's text.
func (p Part) String() string {
	switch p.Kind {
	case Name:
		return syntax.Escape(p.Text)
	case Number:
		if p.Text == "" && p.N == math.Trunc(p.N) && math.Abs(p.N) <= math.MaxInt32 { // such as a z-index, in full
			return strconv.Itoa(int(p.N))
		}
		return syntax.FormatNumber(p.N) + p.Text
	case String:
		return syntax.Quote(p.Text)
	case URL:
		return "url(" + syntax.Quote(p.Text) + ")"
	case Function:
		return p.Text + "(" + p.Args.String() + ")"
	case LineNames:
		return "[" + p.Args.String() + "]"
	case Math:
		return formatMath(p)
	}
	return p.Text
}

// anything reads tokens that no grammar here describes, such as a gradient's arguments.
func anything(tokens []syntax.Token) Value {
	var v Value
	for _, t := range syntax.Compact(tokens) {
		v = append(v, anyPart(t))
	}
	return v
}

func anyPart(t syntax.Token) Part {
	if n, unit, ok := t.Number(); ok {
		return Part{Kind: Number, N: n, Text: unit}
	}
	if p, _, ok := parseMath(t); ok {
		return p
	}
	if p, ok := parseColor(t); ok {
		return p
	}
	switch t.Kind {
	case syntax.String:
		return Part{Kind: String, Text: t.Value()}
	case syntax.URL:
		return Part{Kind: URL, Text: t.Value()}
	case syntax.Function:
		return Part{Kind: Function, Text: t.Function(), Args: anything(t.Inner)}
	case syntax.Ident:
		return Part{Kind: Name, Text: t.Value()}
	}
	return Part{Kind: Separator, Text: t.Raw}
}
