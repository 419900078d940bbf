package css

import (
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/property"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
)

// A medium is what a media or container query asks about.
type medium struct {
	Viewport
	screen Viewport
	// font is the size of an em.
	font float64
}

// MatchMedia evaluates a media query list.
func (d *Document) MatchMedia(query string) bool { return d.matchMedia(syntax.Tokenize(query)) }

func (d *Document) matchMedia(tokens []syntax.Token) bool {
	return len(syntax.Trim(tokens)) == 0 || slices.ContainsFunc(syntax.CommaList(tokens), func(query []syntax.Token) bool {
		result, _ := mediaQuery(syntax.Compact(query), medium{d.Viewport, d.Screen, defaultFontSize})
		return result == yes
	})
}

// FormatMedia returns the queries of a list as a MediaList has them.
func FormatMedia(list string) []string {
	tokens := syntax.Trim(syntax.Tokenize(list))
	if len(tokens) == 0 {
		return nil
	}
	var queries []string
	for _, query := range syntax.CommaList(tokens) {
		text := "not all"
		if _, ok := mediaQuery(syntax.Compact(query), medium{}); ok {
			text = strings.TrimPrefix(FormatQuery(query), "all and ")
		}
		queries = append(queries, text)
	}
	return queries
}

// FormatQuery writes one media or container query.
func FormatQuery(tokens []syntax.Token) string {
	var words []string
	for _, t := range syntax.Compact(tokens) {
		word, last := syntax.Lower(t.Raw), len(words)-1
		if n, unit, ok := t.Number(); ok {
			word = syntax.FormatNumber(n) + unit
		} else if t.Kind == syntax.Parentheses && mediaFeature(t, medium{}) == unknown && !IsCondition(t.Inner) {
			word = t.Raw
		} else if t.Kind == syntax.Parentheses {
			word = "(" + FormatQuery(t.Inner) + ")"
		}
		if last >= 0 && (word == ":" || word == "=" && syntax.HasWord("< >", words[last])) {
			words[last] += word
		} else {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}

// IsCondition reports whether tokens have the form of a media, supports or container condition.
func IsCondition(tokens []syntax.Token) bool {
	_, ok := evaluate(tokens, func(syntax.Token) truth { return yes })
	return ok
}

// mediaQuery reports false for a malformed query.
func mediaQuery(tokens []syntax.Token, on medium) (truth, bool) {
	test := func(t syntax.Token) truth { return mediaFeature(t, on) }
	if result, ok := evaluate(tokens, test); ok {
		return result, true
	}
	sign := yes
	if len(tokens) > 1 && syntax.HasWord("not only", tokens[0].Word()) {
		sign, tokens = truthOf(tokens[0].Word() == "only"), tokens[1:]
	}
	if len(tokens) == 0 || tokens[0].Word() == "" || syntax.HasWord("not only and or layer", tokens[0].Word()) {
		return no, false
	}
	result := truthOf(syntax.HasWord("all screen", tokens[0].Word()))
	if len(tokens) > 1 {
		condition, ok := evaluate(tokens[2:], test)
		if !ok || tokens[1].Word() != "and" || len(tokens) > 3 && tokens[3].Word() == "or" {
			return no, false
		}
		result = min(result, condition)
	}
	return sign * result, true
}

// discreteFeature gives the values of a feature that hold on a desktop with a
// mouse, and those that don't.
func discreteFeature(name string, on medium) (holding, others string) {
	switch name {
	case "orientation":
		if on.Width > on.Height {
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

func rangeFeature(name string, on medium) (float64, bool) {
	if rest, ok := strings.CutPrefix(name, "device-"); ok {
		name, on.Viewport = rest, on.screen
	}
	switch name {
	case "width", "inline-size":
		return on.Width, true
	case "height", "block-size":
		return on.Height, true
	case "aspect-ratio":
		return on.Width / on.Height, true
	case "resolution", "-webkit-device-pixel-ratio", "-webkit-transform-3d":
		return 1, true
	case "color":
		return 8, true
	case "color-index", "monochrome", "grid":
		return 0, true
	}
	return 0, false
}

func mediaFeature(t syntax.Token, on medium) truth {
	tokens := syntax.Compact(t.Inner)
	if t.Kind != syntax.Parentheses || len(tokens) == 0 {
		return unknown
	}
	name := tokens[0].Word()
	holding, others := discreteFeature(name, on)
	switch {
	case len(tokens) == 1 && holding != "":
		return truthOf(holding != "none" && holding != "no-preference")
	case len(tokens) == 1:
		return -compareFeature(name, "=", []syntax.Token{{Kind: syntax.Number, Raw: "0"}}, on)
	case tokens[1].Kind != syntax.Colon:
		return rangeSyntax(tokens, on)
	case len(tokens) == 3 && syntax.HasWord(holding+" "+others, tokens[2].Word()):
		return truthOf(tokens[2].Word() == holding)
	}
	operator := "="
	if vendor, rest, ok := strings.Cut(name, "min-"); ok {
		name, operator = vendor+rest, ">="
	} else if vendor, rest, ok := strings.Cut(name, "max-"); ok {
		name, operator = vendor+rest, "<="
	}
	return compareFeature(name, operator, tokens[2:], on)
}

var mirrored = strings.NewReplacer("<", ">", ">", "<")

// rangeSyntax evaluates such as (400px <= width < 900px).
func rangeSyntax(tokens []syntax.Token, on medium) truth {
	operands, operators := [][]syntax.Token{nil}, []string(nil)
	for _, t := range tokens {
		last := len(operands) - 1
		switch {
		case !t.IsDelim("<") && !t.IsDelim(">") && !t.IsDelim("="):
			operands[last] = append(operands[last], t)
		case last > 0 && operands[last] == nil && len(operators[last-1]) == 1:
			operators[last-1] += t.Raw
		default:
			operands, operators = append(operands, nil), append(operators, t.Raw)
		}
	}
	name := func(i int) string { return syntax.Lower(syntax.Source(operands[i])) }
	if len(operators) == 0 || len(operators) > 2 {
		return unknown
	}
	if _, named := rangeFeature(name(0), on); named && len(operators) == 1 {
		return compareFeature(name(0), operators[0], operands[1], on)
	}
	result := compareFeature(name(1), mirrored.Replace(operators[0]), operands[0], on)
	if len(operators) == 2 {
		if operators[0][0] != operators[1][0] || operators[0] == "=" {
			return unknown
		}
		result = min(result, compareFeature(name(1), operators[1], operands[2], on))
	}
	return result
}

func compareFeature(name, operator string, operand []syntax.Token, on medium) truth {
	actual, named := rangeFeature(name, on)
	limit, ok := featureValue(name, operand, on)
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

func featureValue(name string, tokens []syntax.Token, on medium) (float64, bool) {
	if len(tokens) == 3 && tokens[1].IsDelim("/") && strings.HasSuffix(name, "aspect-ratio") {
		across, _, acrossOK := tokens[0].Number()
		down, _, downOK := tokens[2].Number()
		return across / down, acrossOK && downOK
	}
	if len(tokens) != 1 {
		return 0, false
	}
	if strings.HasSuffix(name, "width") || strings.HasSuffix(name, "height") || strings.HasSuffix(name, "size") {
		return property.Pixels(tokens[0], on.unit)
	}
	n, unit, ok := tokens[0].Number()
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

// unit gives the size of a relative unit in a query.
func (on medium) unit(name string) float64 {
	switch name {
	case "em":
		return on.font
	case "rem":
		return defaultFontSize
	case "ex", "ch":
		return on.font / 2
	}
	return viewportUnit(name, on.Viewport)
}
