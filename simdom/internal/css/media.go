package css

import (
	"slices"
	"strings"

	lex "github.com/tdewolff/parse/v2/css"
)

// screen is the display that the window fills.
var screen = Viewport{Width: 1280, Height: 720}

// MatchMedia evaluates a media query list.
func (d *Document) MatchMedia(query string) bool { return matchMedia(tokenize(query), d.Viewport) }

func matchMedia(tokens []token, viewport Viewport) bool {
	return len(trim(tokens)) == 0 || slices.ContainsFunc(commaList(tokens), func(query []token) bool {
		return mediaQuery(compact(query), viewport) == yes
	})
}

func mediaQuery(tokens []token, viewport Viewport) truth {
	test := func(t token) truth { return mediaFeature(t, viewport) }
	if result, ok := evaluate(tokens, test); ok {
		return result
	}
	sign := yes
	if len(tokens) > 1 && hasWord("not only", tokens[0].word()) {
		sign, tokens = truthOf(tokens[0].word() == "only"), tokens[1:]
	}
	if len(tokens) == 0 || tokens[0].word() == "" || hasWord("not only and or layer", tokens[0].word()) {
		return no
	}
	result := truthOf(hasWord("all screen", tokens[0].word()))
	if len(tokens) > 1 {
		condition, ok := evaluate(tokens[2:], test)
		if !ok || tokens[1].word() != "and" || len(tokens) > 3 && tokens[3].word() == "or" {
			return no
		}
		result = min(result, condition)
	}
	return sign * result
}

// discreteFeature gives the values of a feature that hold on a desktop with a
// mouse, and those that don't.
func discreteFeature(name string, viewport Viewport) (holding, others string) {
	switch name {
	case "orientation":
		if viewport.Width > viewport.Height {
			return "landscape", "portrait"
		}
		return "portrait", "landscape"
	case "hover", "any-hover":
		return "hover", "none"
	case "pointer", "any-pointer":
		return "fine", "coarse none"
	case "prefers-color-scheme":
		return "light", "dark"
	case "prefers-reduced-motion", "prefers-reduced-transparency":
		return "no-preference", "reduce"
	case "prefers-contrast":
		return "no-preference", "more less custom"
	case "forced-colors":
		return "none", "active"
	case "color-gamut":
		return "srgb", "p3 rec2020"
	case "dynamic-range":
		return "standard", "high"
	case "display-mode":
		return "browser", "fullscreen standalone minimal-ui window-controls-overlay picture-in-picture"
	case "scripting":
		return "enabled", "none initial-only"
	case "update":
		return "fast", "slow none"
	case "overflow-block", "overflow-inline":
		return "scroll", "none paged"
	case "device-posture":
		return "continuous", "folded"
	}
	return "", ""
}

func rangeFeature(name string, viewport Viewport) (float64, bool) {
	if rest, ok := strings.CutPrefix(name, "device-"); ok {
		name, viewport = rest, screen
	}
	switch name {
	case "width", "inline-size":
		return viewport.Width, true
	case "height", "block-size":
		return viewport.Height, true
	case "aspect-ratio":
		return viewport.Width / viewport.Height, true
	case "resolution", "-webkit-device-pixel-ratio", "-webkit-transform-3d":
		return 1, true
	case "color":
		return 8, true
	case "color-index", "monochrome", "grid":
		return 0, true
	}
	return 0, false
}

func mediaFeature(t token, viewport Viewport) truth {
	tokens := compact(t.inner)
	if t.kind != lex.LeftParenthesisToken || len(tokens) == 0 {
		return unknown
	}
	name := tokens[0].word()
	holding, others := discreteFeature(name, viewport)
	switch {
	case len(tokens) == 1 && holding != "":
		return truthOf(holding != "none" && holding != "no-preference")
	case len(tokens) == 1:
		return -compareFeature(name, "=", []token{{kind: lex.NumberToken, raw: "0"}}, viewport)
	case tokens[1].kind != lex.ColonToken:
		return rangeSyntax(tokens, viewport)
	case len(tokens) == 3 && hasWord(holding+" "+others, tokens[2].word()):
		return truthOf(tokens[2].word() == holding)
	}
	operator := "="
	if vendor, rest, ok := strings.Cut(name, "min-"); ok {
		name, operator = vendor+rest, ">="
	} else if vendor, rest, ok := strings.Cut(name, "max-"); ok {
		name, operator = vendor+rest, "<="
	}
	return compareFeature(name, operator, tokens[2:], viewport)
}

var mirrored = strings.NewReplacer("<", ">", ">", "<")

// rangeSyntax evaluates such as (400px <= width < 900px).
func rangeSyntax(tokens []token, viewport Viewport) truth {
	operands, operators := [][]token{nil}, []string(nil)
	for _, t := range tokens {
		last := len(operands) - 1
		switch {
		case !t.isDelim("<") && !t.isDelim(">") && !t.isDelim("="):
			operands[last] = append(operands[last], t)
		case last > 0 && operands[last] == nil && len(operators[last-1]) == 1:
			operators[last-1] += t.raw
		default:
			operands, operators = append(operands, nil), append(operators, t.raw)
		}
	}
	name := func(i int) string { return lower(source(operands[i])) }
	if len(operators) == 0 || len(operators) > 2 {
		return unknown
	}
	if _, named := rangeFeature(name(0), viewport); named && len(operators) == 1 {
		return compareFeature(name(0), operators[0], operands[1], viewport)
	}
	result := compareFeature(name(1), mirrored.Replace(operators[0]), operands[0], viewport)
	if len(operators) == 2 {
		if operators[0][0] != operators[1][0] || operators[0] == "=" {
			return unknown
		}
		result = min(result, compareFeature(name(1), operators[1], operands[2], viewport))
	}
	return result
}

func compareFeature(name, operator string, operand []token, viewport Viewport) truth {
	actual, named := rangeFeature(name, viewport)
	limit, ok := featureValue(name, operand, viewport)
	if !named || !ok {
		return unknown
	}
	switch operator {
	case "=":
		return truthOf(actual == limit)
	case "<":
		return truthOf(actual < limit)
	case "<=":
		return truthOf(actual <= limit)
	case ">":
		return truthOf(actual > limit)
	case ">=":
		return truthOf(actual >= limit)
	}
	return unknown
}

func featureValue(name string, tokens []token, viewport Viewport) (float64, bool) {
	if len(tokens) == 3 && tokens[1].isDelim("/") && strings.HasSuffix(name, "aspect-ratio") {
		across, _, acrossOK := tokens[0].number()
		down, _, downOK := tokens[2].number()
		return across / down, acrossOK && downOK
	}
	if len(tokens) != 1 {
		return 0, false
	}
	if strings.HasSuffix(name, "width") || strings.HasSuffix(name, "height") || strings.HasSuffix(name, "size") {
		q, ok := parseQuantity(tokens[0])
		return q.resolve(metrics{defaultFontSize, defaultFontSize, viewport}, 0), ok && !isBareLength(q) && q.unit != percent
	}
	n, unit, ok := tokens[0].number()
	switch unit {
	case "dpi":
		n /= 96
	case "dpcm":
		n *= 2.54 / 96
	case "dppx", "x":
	default:
		return n, ok && unit == "" && (name != "resolution" || n == 0)
	}
	return n, name == "resolution"
}
