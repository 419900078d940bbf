package property

import (
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
)

// normalize checks what a grammar can't, and gives a value the form that Chrome writes back.
func (p *Property) normalize(v Value) (Value, bool) {
	switch p.Name {
	case "display":
		return normalDisplay(v)
	case "font-family":
		return eachItem(v, normalFamily), true
	case "font-weight":
		return v, v[0].Kind != Number || v[0].N >= 1 && v[0].N <= 1000
	case "opacity", "fill-opacity", "stroke-opacity", "stop-opacity", "flood-opacity", "scale":
		return withoutRepeat(percentagesAsNumbers(v)), true
	case "transform":
		return normalTransform(v), true
	case "aspect-ratio":
		if v.Keyword() == "" && !v.Has("/") {
			v = append(v, slash, Part{Kind: Number, N: 1})
		}
	case "clip":
		if args := v[0].Args; len(args) == 4 {
			v[0].Args = Value{args[0], comma, args[1], comma, args[2], comma, args[3]}
		}
	case "object-position", "perspective-origin":
		x, y, ok := SplitPosition(v)
		return slices.Concat(x, y), ok
	case "transform-origin":
		plane := min(len(v), 2)
		x, y, ok := SplitPosition(v[:plane])
		return slices.Concat(x, y, v[plane:]), ok
	case "background-repeat", "mask-repeat":
		return eachItem(v, normalRepeat), true
	case "background-size", "mask-size":
		return eachItem(v, normalSize), true
	case "animation-timing-function", "transition-timing-function":
		return eachItem(v, normalEasing), !slices.ContainsFunc(v, isInvalidEasing)
	case "counter-increment", "counter-reset", "counter-set":
		return normalCounters(v, p.Name == "counter-increment"), true
	case "scroll-snap-align":
		return withoutRepeat(v), true
	case "grid-template-areas":
		return normalAreas(v)
	case "grid-row-start", "grid-row-end", "grid-column-start", "grid-column-end":
		return v, !slices.ContainsFunc(v, func(n Part) bool { return n.Kind == Number && (n.N == 0 || n.N < 0 && v.Has("span")) })
	case "grid-auto-flow":
		if len(v) == 2 && v[0].Is("row") {
			return v[1:], true
		}
	case "column-count", "-webkit-line-clamp", "orphans", "widows":
		return v, v[0].Kind != Number || v[0].N > 0
	}
	if len(v) == 2 && v[0].Is("first") {
		return v[1:], true
	}
	if strings.HasSuffix(p.Name, "-radius") {
		return withoutRepeat(v), true
	}
	return v, true
}

func eachItem(v Value, change func(Value) Value) Value {
	items := v.Items()
	for i, item := range items {
		items[i] = change(item)
	}
	return List(items)
}

// withoutRepeat drops the second of two equal parts.
func withoutRepeat(v Value) Value {
	if len(v) == 2 && v[:1].Equal(v[1:]) {
		return v[:1]
	}
	return v
}

func percentagesAsNumbers(v Value) Value {
	v, _ = v.mapParts(func(p Part) (Part, bool) { return Part{Kind: Number, N: p.N / 100}, p.Text == "%" })
	return v
}

func normalTransform(v Value) Value {
	for i, step := range v {
		if strings.HasPrefix(step.Text, "scale") {
			v[i].Args = percentagesAsNumbers(step.Args)
		}
	}
	return v
}

var shortDisplays = map[string]string{
	"-webkit-flex": "flex", "-webkit-inline-flex": "inline-flex", "flow": "block", "block flow": "block",
	"inline flow": "inline", "inline flow-root": "inline-block", "inline flex": "inline-flex",
	"inline grid": "inline-grid", "inline table": "inline-table", "inline ruby": "ruby", "inline math": "math",
	"block ruby": "block ruby", "block math": "block math",
}

func normalDisplay(v Value) (Value, bool) {
	text := v.String()
	if short, ok := shortDisplays[text]; ok {
		text = short
	} else {
		text = strings.Replace(strings.TrimPrefix(text, "block "), "flow ", "", 1)
	}
	flows := !v.Has("table") && !v.Has("flex") && !v.Has("grid") && !v.Has("ruby") && !v.Has("math")
	return Word(text), flows || !v.Has("list-item")
}

// GenericFamilies are the keywords of font-family.
const GenericFamilies = "serif sans-serif monospace cursive fantasy system-ui math -webkit-body"

// normalFamily quotes a name only if it is no identifier.
func normalFamily(v Value) Value {
	if v.Keyword() != "" {
		return v
	}
	words := make([]string, len(v))
	for i, p := range v {
		words[i] = p.Text
	}
	name := strings.Join(words, " ")
	if name == "" || syntax.Escape(name) != name || syntax.HasWord(GenericFamilies, name) || isWide(name) {
		return Value{{Kind: String, Text: name}}
	}
	return Value{{Kind: Name, Text: name}}
}

func normalRepeat(v Value) Value {
	switch v.String() {
	case "repeat no-repeat":
		return Word("repeat-x")
	case "no-repeat repeat":
		return Word("repeat-y")
	}
	return withoutRepeat(v)
}

func normalSize(v Value) Value {
	if len(v) == 1 && v.Keyword() == "" {
		return Value{v[0], {Text: "auto"}}
	}
	if v[0].Is("auto") {
		return withoutRepeat(v)
	}
	return v
}

func normalEasing(v Value) Value {
	if args := v[0].Args; v[0].Text == "steps" && (args.Has("end") || args.Has("jump-end")) {
		v[0].Args = args[:1]
	}
	return v
}

func isInvalidEasing(f Part) bool {
	outside := func(p Part) bool { return p.Kind == Number && (p.N < 0 || p.N > 1) }
	switch f.Text {
	case "cubic-bezier":
		return outside(f.Args[0]) || outside(f.Args[4])
	case "steps":
		return f.Args[0].Kind == Number && (f.Args[0].N < 1 || f.Args[0].N < 2 && f.Args.Has("jump-none"))
	}
	return false
}

// normalCounters writes out the number that a counter without one gets.
func normalCounters(v Value, increments bool) (counters Value) {
	implied := Part{Kind: Number}
	if increments {
		implied.N = 1
	}
	for i, p := range v {
		counters = append(counters, p)
		if p.Kind == Name && (i+1 == len(v) || v[i+1].Kind == Name) {
			counters = append(counters, implied)
		}
	}
	return counters
}

// normalAreas checks that the rows are equally long and that each area is a rectangle.
func normalAreas(v Value) (Value, bool) {
	if v.Keyword() != "" {
		return v, true
	}
	type extent struct{ top, left, bottom, right, cells int }
	areas, width := map[string]extent{}, 0
	for y, row := range v {
		cells := strings.Fields(row.Text)
		if len(cells) == 0 || y > 0 && len(cells) != width {
			return nil, false
		}
		width = len(cells)
		for x, name := range cells {
			if strings.Trim(name, ".") == "" {
				cells[x] = "."
				continue
			}
			a, seen := areas[name]
			if !seen {
				a = extent{top: y, left: x}
			}
			areas[name] = extent{a.top, min(a.left, x), y, max(a.right, x), a.cells + 1}
		}
		v[y].Text = strings.Join(cells, " ")
	}
	for _, a := range areas {
		if (a.bottom-a.top+1)*(a.right-a.left+1) != a.cells {
			return nil, false
		}
	}
	return v, true
}

// SplitPosition returns the horizontal and the vertical part of a position.
func SplitPosition(v Value) (x, y Value, ok bool) {
	switch {
	case len(v) == 1:
		x, y = v, Word("center")
	case len(v) == 2:
		x, y = v[:1], v[1:]
	case v[1].Kind == Keyword:
		x, y = v[:1], v[1:]
	default:
		x, y = v[:2], v[2:]
	}
	isVertical := func(v Value) bool { return v.Has("top") || v.Has("bottom") }
	isHorizontal := func(v Value) bool { return v.Has("left") || v.Has("right") }
	keywords := x[0].Kind == Keyword && y[0].Kind == Keyword
	if keywords && (isVertical(x) || isHorizontal(y)) {
		x, y = y, x
	}
	isAxis := func(v Value) bool { return len(v) == 1 || len(v) == 2 && !v[0].Is("center") && v[1].Kind != Keyword }
	return x, y, !isVertical(x) && !isHorizontal(y) && isAxis(x) && isAxis(y) && (keywords || len(v) <= 2)
}
