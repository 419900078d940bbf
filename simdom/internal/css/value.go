package css

import (
	"math"
	"slices"
	"strconv"
	"strings"

	lex "github.com/tdewolff/parse/v2/css"
)

const contentSizes = `min-content max-content fit-content stretch
	-webkit-min-content -webkit-max-content -webkit-fit-content -webkit-fill-available`

func single(parse func(token) (*value, bool)) valueParser {
	return func(tokens []token) (*value, bool) {
		if len(tokens) != 1 {
			return nil, false
		}
		return parse(tokens[0])
	}
}

func keyword(words string) valueParser {
	return single(func(t token) (*value, bool) { return &value{word: t.word()}, hasWord(words, t.word()) })
}

func measure(q quantity) *value { return &value{args: []quantity{q}} }

// signedLength reads a length or one of some keywords. A bare number is let
// through for quirks mode: see [needsQuirks].
func signedLength(words string) valueParser {
	return single(func(t token) (*value, bool) {
		if q, ok := parseQuantity(t); ok {
			return measure(q), true
		}
		return &value{word: t.word()}, hasWord(words, t.word())
	})
}

// size reads a length that is not negative, or one of some keywords.
func size(words string) valueParser {
	parse := signedLength(words)
	return func(tokens []token) (*value, bool) {
		v, ok := parse(tokens)
		return v, ok && (v.args == nil || v.args[0].n >= 0)
	}
}

// needsQuirks reports whether v has a length without a unit, which only quirks mode takes for pixels.
func needsQuirks(p property, v *value) bool {
	return (isLength(p) || p == clip) && v != nil && slices.ContainsFunc(v.args, isBareLength)
}

func isLength(p property) bool {
	return p >= width && p < borderStyle || p == fontSize || p == textIndent
}

func isBareLength(q quantity) bool { return q.unit == unitless && q.n != 0 }

func parseFactor(t token) (*value, bool) {
	q, ok := parseQuantity(t)
	return measure(q), ok && (q.unit == unitless || q.unit == percent || q.operands != nil)
}

func parseWords(tokens []token) (*value, bool) {
	words := make([]string, len(tokens))
	for i, t := range tokens {
		if t.kind != lex.IdentToken {
			return nil, false
		}
		words[i] = t.value()
	}
	return &value{word: strings.Join(words, " ")}, len(words) > 0
}

const displays = `none contents block inline inline-block flow-root list-item flex inline-flex grid inline-grid
	table inline-table table-row-group table-header-group table-footer-group table-row table-cell table-caption
	table-column table-column-group ruby ruby-text math -webkit-box -webkit-inline-box`

func parseDisplay(tokens []token) (*value, bool) {
	if len(tokens) == 1 {
		word := tokens[0].word()
		if word == "-webkit-flex" || word == "-webkit-inline-flex" {
			word = strings.TrimPrefix(word, "-webkit-")
		}
		if hasWord(displays, word) {
			return &value{word: word}, true
		}
	}
	var outside, inside, item string
	for _, t := range tokens {
		switch word := t.word(); {
		case outside == "" && hasWord("block inline", word):
			outside = word
		case inside == "" && hasWord("flow flow-root table flex grid ruby math", word):
			inside = word
		case item == "" && word == "list-item":
			item = word
		default:
			return nil, false
		}
	}
	flows := inside == "" || inside == "flow"
	word := inside
	switch inline := outside == "inline"; {
	case item != "" && inline:
		word = "inline list-item"
	case item != "":
		word = item
	case flows && inline:
		word = "inline"
	case flows:
		word = "block"
	case inline && inside == "flow-root":
		word = "inline-block"
	case inline && hasWord("table flex grid", inside):
		word = "inline-" + inside
	}
	return &value{word: word}, len(tokens) > 0 && (item == "" || flows || inside == "flow-root")
}

var fontSizes = []struct {
	word string
	size quantity
}{
	{"xx-small", quantity{n: 9, unit: pixels}}, {"x-small", quantity{n: 10, unit: pixels}},
	{"small", quantity{n: 13, unit: pixels}}, {"medium", quantity{n: 16, unit: pixels}},
	{"large", quantity{n: 18, unit: pixels}}, {"x-large", quantity{n: 24, unit: pixels}},
	{"xx-large", quantity{n: 32, unit: pixels}}, {"xxx-large", quantity{n: 48, unit: pixels}},
	{"smaller", quantity{n: 1 / 1.2, unit: ems}}, {"larger", quantity{n: 1.2, unit: ems}},
}

func parseFontSize(t token) (*value, bool) {
	for _, named := range fontSizes {
		if t.word() == named.word {
			return measure(named.size), true
		}
	}
	q, ok := parseQuantity(t)
	return measure(q), ok && q.n >= 0
}

func isComma(t token) bool { return t.kind == lex.CommaToken }

// arguments returns a function's tokens without white space and commas.
func arguments(t token) []token {
	return slices.DeleteFunc(slices.Clone(compact(t.inner)), isComma)
}

// parseClip reads rect(), with NaN for an edge that is auto.
func parseClip(t token) (*value, bool) {
	if t.word() == "auto" {
		return nil, true
	}
	v := &value{word: t.function()}
	for _, arg := range arguments(t) {
		q, ok := parseQuantity(arg)
		if arg.word() == "auto" {
			q = quantity{n: math.NaN(), unit: pixels}
		} else if !ok || q.unit == percent {
			return nil, false
		}
		v.args = append(v.args, q)
	}
	return v, v.word == "rect" && len(v.args) == 4
}

// parseClipPath keeps a shape's name and the lengths that it starts with.
func parseClipPath(tokens []token) (*value, bool) {
	var v *value
	for _, t := range tokens {
		switch {
		case hasWord("inset circle ellipse polygon rect xywh path shape url", t.function()):
			v = &value{word: t.function()}
			for _, arg := range arguments(t) {
				q, ok := parseQuantity(arg)
				if ok {
					v.args = append(v.args, q)
				} else if v.word != "polygon" {
					break
				}
			}
		case t.kind == lex.URLToken:
			v = &value{word: "url"}
		case t.word() != "none" && !strings.HasSuffix(t.word(), "-box"):
			return nil, false
		}
	}
	return v, len(tokens) > 0
}

// parseTransform keeps the steps that move or scale, each with its x and y.
func parseTransform(tokens []token) (*value, bool) {
	if len(tokens) == 1 && tokens[0].word() == "none" {
		return nil, true
	}
	v := &value{word: "transform"}
	for _, t := range tokens {
		name := t.function()
		if hasWord("rotate rotatex rotatey rotatez rotate3d skew skewx skewy perspective translatez scalez matrix3d", name) {
			continue
		}
		steps, ok := transformSteps(name, arguments(t))
		if !ok {
			return nil, false
		}
		v.steps = append(v.steps, steps...)
	}
	return v, len(tokens) > 0
}

func transformProperty(name string) valueParser {
	return func(tokens []token) (*value, bool) {
		if len(tokens) == 1 && tokens[0].word() == "none" {
			return nil, true
		}
		steps, ok := transformSteps(name, tokens)
		return &value{word: "transform", steps: steps}, ok
	}
}

func transformSteps(name string, tokens []token) ([]*value, bool) {
	args := make([]quantity, len(tokens))
	for i, t := range tokens {
		var ok bool
		if args[i], ok = parseQuantity(t); !ok || strings.HasPrefix(name, "translate") && isBareLength(args[i]) {
			return nil, false
		}
	}
	if len(args) == 0 {
		return nil, false
	}
	step := func(word string, x, y quantity) []*value { return []*value{{word: word, args: []quantity{x, y}}} }
	one := quantity{n: 1}
	switch name {
	case "translate", "translate3d":
		return step("translate", args[0], append(args, quantity{})[1]), true
	case "translatex":
		return step("translate", args[0], quantity{}), true
	case "translatey":
		return step("translate", quantity{}, args[0]), true
	case "scale", "scale3d":
		return step("scale", args[0], append(args, args[0])[1]), true
	case "scalex":
		return step("scale", args[0], one), true
	case "scaley":
		return step("scale", one, args[0]), true
	case "matrix":
		if len(args) == 6 {
			x, y := quantity{n: math.Hypot(args[0].n, args[1].n)}, quantity{n: math.Hypot(args[2].n, args[3].n)}
			return append(step("translate", args[4], args[5]), step("scale", x, y)...), true
		}
	}
	return nil, false
}

// listOf reads a comma-separated list of single tokens into its serialised text.
func listOf(parse func(token) (string, bool)) valueParser {
	return func(tokens []token) (*value, bool) {
		items, ok := parseEach(tokens, func(item []token) (string, bool) {
			if len(item) != 1 {
				return "", false
			}
			return parse(item[0])
		})
		return &value{word: strings.Join(items, ", ")}, ok
	}
}

func parseTime(t token) (string, bool) {
	n, unit, _ := t.number()
	if unit == "ms" {
		n /= 1000
	}
	return formatNumber(n) + "s", unit == "s" || unit == "ms"
}

func parseAnimationName(t token) (string, bool) {
	return t.value(), t.kind == lex.IdentToken || t.kind == lex.StringToken
}

func parseFillMode(t token) (string, bool) {
	return t.word(), hasWord("none forwards backwards both", t.word())
}

// formatNumber writes six significant digits, as Chrome does.
func formatNumber(n float64) string { return strconv.FormatFloat(n, 'g', 6, 64) }
