package property

import (
	"cmp"
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
)

// A shorthand turns text into a value for each longhand, and back.
type shorthand struct {
	// parse gets tokens without white space. It leaves nil for what they don't mention.
	parse func(longhands []*Property, tokens []syntax.Token) ([]Value, bool)
	// format returns "" for values that the shorthand can't express.
	format func(s parts) string
	// implicit is set if what is not mentioned reads back as the keyword initial.
	implicit bool
}

// parts are the values of a shorthand's longhands.
type parts struct {
	longhands []*Property
	values    []Value
	computed  bool
}

// text is the text of one value, or "" if the shorthand did not mention it.
func (s parts) text(i int) string {
	if s.values[i].Keyword() == "initial" {
		return ""
	}
	return s.values[i].String()
}

// isInitial reports whether one value is the initial one, however it is written.
func (s parts) isInitial(i int) bool {
	text, p := s.text(i), s.longhands[i]
	return text == "" || text == p.initialText && text != "3px" || text == "0ms" || s.values[i].Equal(p.Initial())
}

// unusual is the text of one value, or "" if that is the initial one.
func (s parts) unusual(i int) string {
	if s.isInitial(i) {
		return ""
	}
	return s.text(i)
}

func (s parts) allInitial(from, to int) bool {
	for i := from; i < to; i++ {
		if !s.isInitial(i) {
			return false
		}
	}
	return true
}

func join(words ...string) string {
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " ")
}

// behind puts a slash before text, unless that is empty.
func behind(text string) string {
	if text == "" {
		return ""
	}
	return "/ " + text
}

func (p *Property) shorthand() shorthand {
	switch p.Name {
	case "border", "border-block", "border-inline":
		return shorthand{parse: parseBorder, format: formatBorder}
	case "border-top", "border-right", "border-bottom", "border-left":
		return shorthand{parse: parseAnyOrder, format: formatBorderSide}
	case "font-synthesis":
		return shorthand{parse: parseSynthesis, format: formatSynthesis}
	case "border-radius":
		return shorthand{parse: parseRadius, format: formatRadius}
	case "border-image", "-webkit-mask-box-image":
		return shorthand{parseBorderImage, formatBorderImage, true}
	case "font":
		return shorthand{parse: parseFont, format: formatFont}
	case "flex":
		return shorthand{parse: parseFlex, format: formatAll}
	case "white-space":
		return shorthand{parse: parseWhiteSpace, format: formatWhiteSpace}
	case "container":
		return shorthand{parse: parseSlashed, format: formatContainer}
	case "grid-area", "grid-row", "grid-column":
		return shorthand{parse: parseGridLines, format: formatGridLines}
	case "grid", "grid-template":
		return shorthand{parse: parseGrid, format: formatGrid}
	case "place-content", "place-items", "place-self":
		return shorthand{parse: parseSides, format: formatSides}
	case "background", "mask":
		return shorthand{parseBackground, formatBackground, p.Name == "background"}
	case "background-position", "mask-position":
		return shorthand{parse: parsePositions, format: formatLayers(formatAll)}
	case "transition":
		return shorthand{parse: parseTransition, format: formatLayers(formatTransition)}
	case "animation":
		return shorthand{parse: parseAnimation, format: formatAnimation}
	case "list-style":
		return shorthand{parseListStyle, formatAll, true}
	case "flex-flow":
		return shorthand{parse: parseAnyOrder, format: formatFlexFlow}
	case "column-rule", "text-wrap", "font-variant", "columns", "text-box":
		return shorthand{parse: parseAnyOrder, format: formatUnusual}
	case "text-decoration":
		return shorthand{parseAnyOrder, formatUnusual, true}
	}
	differs := func(other *Property) bool { return other.grammarText != p.Longhands[0].grammarText }
	if !slices.ContainsFunc(p.Longhands, differs) {
		return shorthand{parse: parseSides, format: formatSides}
	}
	return shorthand{parseAnyOrder, formatAll, true}
}

// expand returns the value of each longhand, or of p if it is one.
func (p *Property) expand(tokens []syntax.Token) ([]Value, bool) {
	if len(tokens) == 0 {
		return nil, false
	}
	if len(tokens) == 1 && isWide(tokens[0].Word()) {
		return slices.Repeat([]Value{Word(tokens[0].Word())}, max(len(p.Longhands), 1)), true
	}
	if p.Longhands == nil {
		v, ok := p.parse(tokens)
		return []Value{v}, ok
	}
	s := p.shorthand()
	values, ok := s.parse(p.Longhands, tokens)
	for i, v := range values {
		if v == nil && s.implicit {
			values[i] = Word("initial")
		} else if v == nil {
			values[i] = p.Longhands[i].Initial()
		}
	}
	return values, ok
}

// Format writes a shorthand from the values of its longhands, or returns "" if it can't express them.
func (p *Property) Format(values []Value, computed bool) string {
	s, wide := p.shorthand(), 0
	for _, v := range values {
		if v.IsWide() && v.Equal(values[0]) {
			wide++
		}
	}
	if wide == len(values) {
		return values[0].String()
	}
	if slices.ContainsFunc(values, func(v Value) bool { return v.IsWide() && (!s.implicit || v.Keyword() != "initial") }) {
		return ""
	}
	return s.format(parts{p.Longhands, values, computed})
}

// parseSides reads up to one value for each longhand. One that is left out
// copies the opposite side or the first, as in margin.
func parseSides(longhands []*Property, tokens []syntax.Token) ([]Value, bool) {
	values := make([]Value, len(longhands))
	for i, p := range longhands {
		if i > 0 && len(tokens) == 0 {
			values[i] = values[max(i-2, 0)]
			continue
		}
		var ok bool
		values[i], tokens, ok = p.take(tokens)
		if !ok {
			return nil, false
		}
	}
	return values, len(tokens) == 0
}

func formatSides(s parts) string { return slices.Concat(fewestSides(s.values)...).String() }

func fewestSides(values []Value) []Value {
	n := len(values)
	for n > 1 && values[n-1].Equal(values[max(n-3, 0)]) {
		n--
	}
	return values[:n]
}

func parseAnyOrder(longhands []*Property, tokens []syntax.Token) ([]Value, bool) {
	values, rest := takeAnyOrder(longhands, tokens)
	return values, len(tokens) > 0 && len(rest) == 0
}

// takeAnyOrder gives each value to the first longhand that takes it and has none yet.
func takeAnyOrder(longhands []*Property, tokens []syntax.Token) ([]Value, []syntax.Token) {
	values := make([]Value, len(longhands))
	for i := 0; i < len(longhands) && len(tokens) > 0; i++ {
		if values[i] != nil {
			continue
		}
		if v, rest, ok := longhands[i].take(tokens); ok {
			values[i], tokens = v, rest
			i = -1
		}
	}
	return values, tokens
}

func formatAll(s parts) string {
	words := make([]string, len(s.values))
	for i := range words {
		words[i] = s.text(i)
	}
	return join(words...)
}

// formatUnusual leaves out the initial values, but for the first if there are no others.
func formatUnusual(s parts) string {
	words := make([]string, len(s.values))
	for i := range words {
		words[i] = s.unusual(i)
	}
	if text := join(words...); text != "" {
		return text
	}
	return s.longhands[0].Initial().String()
}

func splitAtSlashes(tokens []syntax.Token) [][]syntax.Token {
	var pieces [][]syntax.Token
	for {
		i := slices.IndexFunc(tokens, func(t syntax.Token) bool { return t.IsDelim("/") })
		if i < 0 {
			return append(pieces, tokens)
		}
		pieces, tokens = append(pieces, tokens[:i]), tokens[i+1:]
	}
}

// parseSlashed reads the first few longhands, with slashes between them.
func parseSlashed(longhands []*Property, tokens []syntax.Token) ([]Value, bool) {
	values, pieces := make([]Value, len(longhands)), splitAtSlashes(tokens)
	ok := len(pieces) <= len(longhands)
	for i := 0; ok && i < len(pieces); i++ {
		values[i], ok = longhands[i].parse(pieces[i])
	}
	return values, ok
}

func formatContainer(s parts) string { return join(s.text(0), behind(s.unusual(1))) }

func parseListStyle(longhands []*Property, tokens []syntax.Token) ([]Value, bool) {
	others := slices.DeleteFunc(slices.Clone(tokens), func(t syntax.Token) bool { return t.Word() == "none" })
	values, rest := takeAnyOrder(longhands, others)
	nones := len(tokens) - len(others)
	for _, i := range [...]int{2, 1} { // the type, and then the image
		if nones > 0 && values[i] == nil {
			values[i] = Word("none")
			nones--
		}
	}
	return values, len(rest) == 0 && nones == 0
}

func parseFlex(longhands []*Property, tokens []syntax.Token) ([]Value, bool) {
	if len(tokens) == 1 && tokens[0].Word() == "none" {
		return []Value{Amount(0, ""), Amount(0, ""), Word("auto")}, true
	}
	values, ok := parseAnyOrder(longhands, tokens)
	for i, omitted := range []Value{Amount(1, ""), Amount(1, ""), Amount(0, "%")} {
		if values[i] == nil {
			values[i] = omitted
		}
	}
	return values, ok
}

func formatFlexFlow(s parts) string {
	if s.computed {
		return formatAll(s)
	}
	return formatUnusual(s)
}

// syntheses are the keywords of font-synthesis, in the order of its longhands.
var syntheses = []string{"weight", "style", "small-caps"}

func parseSynthesis(_ []*Property, tokens []syntax.Token) ([]Value, bool) {
	values := slices.Repeat([]Value{Word("none")}, len(syntheses))
	for _, t := range tokens {
		i := slices.Index(syntheses, t.Word())
		if i < 0 {
			return values, len(tokens) == 1 && t.Word() == "none"
		}
		values[i] = Word("auto")
	}
	return values, true
}

func formatSynthesis(s parts) string {
	var words []string
	for i, keyword := range syntheses {
		if s.values[i].Has("auto") {
			words = append(words, keyword)
		}
	}
	return cmp.Or(join(words...), "none")
}

// whiteSpaces gives the collapsing and the wrapping for each keyword of white-space.
var whiteSpaces = map[string][2]string{
	"normal": {"collapse", "wrap"}, "nowrap": {"collapse", "nowrap"}, "pre": {"preserve", "nowrap"},
	"pre-wrap": {"preserve", "wrap"}, "pre-line": {"preserve-breaks", "wrap"},
}

func parseWhiteSpace(longhands []*Property, tokens []syntax.Token) ([]Value, bool) {
	if pair, ok := whiteSpaces[tokens[0].Word()]; ok && len(tokens) == 1 {
		return []Value{Word(pair[0]), Word(pair[1])}, true
	}
	return parseAnyOrder(longhands, tokens)
}

func formatWhiteSpace(s parts) string {
	for keyword, pair := range whiteSpaces {
		if pair == [2]string{s.text(0), s.text(1)} {
			return keyword
		}
	}
	return formatUnusual(s)
}

// The longhands of font that it can set.
const (
	fontStyle, fontCaps                                       = 0, 2
	fontWeight, fontStretch, fontSize, fontHeight, fontFamily = 8, 9, 10, 11, 12
)

// systemFonts gives the size of each of Chrome's system fonts, which are all Arial.
var systemFonts = map[string]float64{
	"caption": 16, "icon": 16, "menu": 16, "message-box": 16, "small-caption": 16, "status-bar": 16,
	"-webkit-control": 40.0 / 3, "-webkit-small-control": 40.0 / 3, "-webkit-mini-control": 40.0 / 3,
}

func parseFont(longhands []*Property, tokens []syntax.Token) ([]Value, bool) {
	values := make([]Value, len(longhands))
	if size, ok := systemFonts[tokens[0].Word()]; ok {
		values[fontSize], values[fontFamily] = Amount(size, "px"), Value{{Kind: Name, Text: "Arial"}}
		return values, len(tokens) == 1
	}
	for ; len(tokens) > 0 && tokens[0].Kind != syntax.Percentage; tokens = tokens[1:] {
		if tokens[0].Word() != "normal" && !setFirst(longhands, values, tokens[:1], fontStyle, fontCaps, fontWeight, fontStretch) {
			break
		}
	}
	var ok bool
	values[fontSize], tokens, ok = longhands[fontSize].take(tokens)
	if ok && len(tokens) > 0 && tokens[0].IsDelim("/") {
		values[fontHeight], tokens, ok = longhands[fontHeight].take(tokens[1:])
	}
	if ok {
		values[fontFamily], ok = longhands[fontFamily].parse(tokens)
	}
	return values, ok
}

// setFirst gives tokens to the first of some longhands that takes them and has no value yet.
func setFirst(longhands []*Property, values []Value, tokens []syntax.Token, among ...int) bool {
	for _, i := range among {
		if v, ok := longhands[i].parse(tokens); ok && values[i] == nil {
			values[i] = v
			return true
		}
	}
	return false
}

func formatFont(s parts) string {
	if !s.isInitial(1) || !s.allInitial(fontCaps+1, fontWeight) || !s.allInitial(fontFamily+1, len(s.values)) {
		return ""
	}
	weight := s.unusual(fontWeight)
	if !s.computed && s.text(fontWeight) != "normal" {
		weight = s.text(fontWeight)
	}
	return join(s.unusual(fontStyle), s.unusual(fontCaps), weight, s.unusual(fontStretch),
		s.text(fontSize), behind(s.unusual(fontHeight)), s.text(fontFamily))
}
