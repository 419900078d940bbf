package css

import (
	"slices"
	"strings"

	lex "github.com/tdewolff/parse/v2/css"
)

// logicalSides are taken as in a left-to-right, horizontal page.
var logicalSides = []struct {
	suffix string
	sides  []property
}{
	{"", []property{top, right, bottom, left}},
	{"-top", []property{top}}, {"-right", []property{right}},
	{"-bottom", []property{bottom}}, {"-left", []property{left}},
	{"-block", []property{top, bottom}}, {"-inline", []property{left, right}},
	{"-block-start", []property{top}}, {"-block-end", []property{bottom}},
	{"-inline-start", []property{left}}, {"-inline-end", []property{right}},
}

const borderStyles = "none hidden solid dotted dashed double groove ridge inset outset"

func addSides(table map[string]syntax) {
	offset, thickness, line := signedLength("auto"), size("thin medium thick"), keyword(borderStyles)
	for _, logical := range logicalSides {
		of := func(first property) []property {
			longhands := make([]property, len(logical.sides))
			for i, side := range logical.sides {
				longhands[i] = first + side
			}
			return longhands
		}
		insetName := "inset" + logical.suffix
		if side := strings.TrimPrefix(logical.suffix, "-"); slices.Contains(sideNames[:], side) {
			insetName = side
		}
		table[insetName] = repeated(offset, of(inset)...)
		table["margin"+logical.suffix] = repeated(offset, of(margin)...)
		table["padding"+logical.suffix] = repeated(size(""), of(padding)...)
		table["border"+logical.suffix+"-width"] = repeated(thickness, of(borderWidth)...)
		table["border"+logical.suffix+"-style"] = repeated(line, of(borderStyle)...)
		table["border"+logical.suffix] = syntax{append(of(borderWidth), of(borderStyle)...), func(tokens []token) ([]*value, bool) {
			n := len(logical.sides)
			return append(
				slices.Repeat([]*value{pick(tokens, thickness)}, n),
				slices.Repeat([]*value{pick(tokens, line)}, n)...,
			), len(tokens) <= 3
		}}
	}
}

// repeated reads up to one value for each longhand. One that is left out
// copies the opposite side or the first, as in margin.
func repeated(parse valueParser, longhands ...property) syntax {
	return syntax{longhands, func(tokens []token) ([]*value, bool) {
		values := make([]*value, len(longhands))
		ok := len(tokens) > 0 && len(tokens) <= len(longhands)
		for i := 0; ok && i < len(values); i++ {
			if i < len(tokens) {
				values[i], ok = parse(tokens[i : i+1])
			} else {
				values[i] = values[max(i-2, 0)]
			}
		}
		return values, ok
	}}
}

// pick returns the first token that parses, or nil.
func pick(tokens []token, parse valueParser) *value {
	for i := range tokens {
		if v, ok := parse(tokens[i : i+1]); ok {
			return v
		}
	}
	return nil
}

func addShorthands(table map[string]syntax) {
	var everything []property
	for p := range custom {
		if p != direction {
			everything = append(everything, p)
		}
	}
	table["all"] = syntax{everything, func([]token) ([]*value, bool) { return nil, false }}
	table["font"] = syntax{[]property{fontSize}, parseFont}
	table["container"] = syntax{[]property{containerName, containerType}, parseContainer}
	for _, vendor := range []string{"", "-webkit-"} {
		table[vendor+"transition"] = syntax{
			[]property{transitionDuration, transitionDelay},
			func(tokens []token) ([]*value, bool) { return parseTimings(tokens)[:2], true },
		}
		table[vendor+"animation"] = syntax{
			[]property{animationDuration, animationDelay, animationName, animationFillMode},
			func(tokens []token) ([]*value, bool) { return parseTimings(tokens), true },
		}
	}
}

func parseFont(tokens []token) ([]*value, bool) {
	for _, t := range tokens {
		if v, ok := parseFontSize(t); ok && !isBareLength(v.args[0]) { // a bare number is the weight
			return []*value{v}, true
		}
	}
	systemFont := len(tokens) == 1 && hasWord("caption icon menu message-box small-caption status-bar", tokens[0].word())
	return []*value{measure(quantity{n: defaultFontSize, unit: pixels})}, systemFont
}

func parseContainer(tokens []token) ([]*value, bool) {
	slash := slices.IndexFunc(tokens, func(t token) bool { return t.isDelim("/") })
	if slash < 0 {
		name, ok := parseWords(tokens)
		return []*value{name, nil}, ok
	}
	name, nameOK := parseWords(tokens[:slash])
	kind, kindOK := parseWords(tokens[slash+1:])
	return []*value{name, kind}, nameOK && kindOK
}

const animationKeywords = `linear ease ease-in ease-out ease-in-out step-start step-end infinite
	normal reverse alternate alternate-reverse running paused`

// parseTimings returns the durations, delays, names and fill modes of a list of
// animations or transitions.
func parseTimings(tokens []token) []*value {
	var columns [4][]string
	for _, item := range commaList(tokens) {
		var times []string
		name, fill := "none", "none"
		for _, t := range item {
			if time, ok := parseTime(t); ok {
				times = append(times, time)
			} else if mode, ok := parseFillMode(t); ok {
				fill = mode
			} else if t.kind == lex.StringToken || t.kind == lex.IdentToken && !hasWord(animationKeywords, t.word()) {
				name = t.value()
			}
		}
		times = append(times, "0s", "0s")
		for i, cell := range []string{times[0], times[1], name, fill} {
			columns[i] = append(columns[i], cell)
		}
	}
	values := make([]*value, len(columns))
	for i, column := range columns {
		values[i] = &value{word: strings.Join(column, ", ")}
	}
	return values
}
