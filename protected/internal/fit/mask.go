package fit

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/agentbrowse-go/agentbrowse/internal/cldr"
)

// maskLetters gives the parts that a letter stands for in some language's mask. J
// is a French day and a German year, and A a Turkish month and a Spanish year: the
// rest of the mask decides.
var maskLetters = map[rune]string{
	'd': "d", 't': "d", 'j': "dy", 'g': "dy", 'p': "d", 'n': "d", 'z': "d", 'д': "d", 'η': "d", 'ว': "d",
	'm': "m", 'a': "my", 'k': "m", 'h': "dm", 'b': "m", 'ด': "m", 'l': "m", 'м': "m", 'μ': "m",
	'y': "y", 'å': "y", 'á': "y", 'r': "y", 'v': "y", 'é': "y", 'г': "y", 'р': "y", 'ε': "y", 'ป': "y",
}

// maskWords are the names of the parts, for a mask such as "Tag.Monat.Jahr".
var maskWords = map[byte][]string{
	'd': strings.Fields("day tag jour día dia giorno dag dzień день gün päivä يوم 日 일"),
	'm': strings.Fields("month monat mois mes mês mese maand miesiąc месяц ay månad måned kuukausi شهر 月 월"),
	'y': strings.Fields("year jahr année an año ano anno jaar rok год yıl år vuosi سنة 年 년"),
}

// maxHintBytes bounds the text that is searched for a format.
const maxHintBytes = 400

// A token is a run of letters or digits, and the gap that follows it.
type token struct {
	text, gap string
	// inWord is set if the token is cut from a longer word, and is not its start.
	inWord bool
}

func isUnit(r rune) bool { return strings.ContainsRune("年月日년월일", r) }

// tokenize cuts text where letters, digits and CJK units meet one another or
// anything else.
func tokenize(text string) []token {
	class := func(r rune) int {
		switch {
		case isDigit(r):
			return 1
		case isUnit(r):
			return 2
		case unicode.In(r, unicode.Han, unicode.Hangul, unicode.Hiragana, unicode.Katakana):
			return 3
		case unicode.IsLetter(r), r == '_', r == '#', r == '*', r == '•':
			return 4
		}
		return 0
	}
	var tokens []token
	before := 0
	for _, r := range strings.ToLower(norm.NFKC.String(text[:min(len(text), maxHintBytes)])) {
		now := class(r)
		switch last := len(tokens) - 1; {
		case now == 0 && last >= 0:
			tokens[last].gap += string(r)
		case now == 0:
		case now == before && now != 2:
			tokens[last].text += string(r)
		default:
			tokens = append(tokens, token{text: string(r), inWord: before == 2 || before == 3})
		}
		before = now
	}
	return tokens
}

// joinSpaced makes one token of a letter that is repeated with spaces, as in "D D / M M".
func joinSpaced(tokens []token) []token {
	var joined []token
	for _, t := range tokens {
		last := len(joined) - 1
		if last >= 0 && joined[last].gap == " " && utf8.RuneCountInString(t.text) == 1 && strings.Trim(joined[last].text, t.text) == "" {
			joined[last].text, joined[last].gap = joined[last].text+t.text, t.gap
		} else {
			joined = append(joined, t)
		}
	}
	return joined
}

// attachUnits makes the 年 of "YYYY年" or "1990年" part of the gap after it.
func attachUnits(tokens []token) []token {
	var attached []token
	for _, t := range tokens {
		r, _ := utf8.DecodeRuneInString(t.text)
		if last := len(attached) - 1; isUnit(r) && !t.inWord && last >= 0 && attached[last].gap == "" {
			attached[last].gap = t.text + t.gap
		} else {
			attached = append(attached, t)
		}
	}
	return attached
}

// shownLayouts returns the layouts that a control's own text asks for: one for a
// mask such as "TT.MM.JJJJ", and all that fit for an example such as "01/02/1990".
func shownLayouts(control Control, orders []order) []layout {
	texts := ownTexts(control)
	for _, text := range texts {
		if l, ok := findMask(text, orders); ok {
			return []layout{l}
		}
	}
	var found []layout
	for i, text := range texts {
		example := findExample(text, orders, control.Language)
		if len(orders[0]) < 3 && i > 0 { // two numbers in a label may be anything, unless one is a whole year
			example = slices.DeleteFunc(example, func(l layout) bool { return l.shortYear || !isDateMark(l.after[0]) })
		}
		if len(example) == 0 {
			continue
		}
		explained := explainedOrder(control, text)
		if at := slices.IndexFunc(example, func(l layout) bool { return l.order == explained }); at >= 0 {
			return example[at : at+1]
		}
		if len(example) == 1 {
			return example
		}
		if found == nil {
			found = example
		}
	}
	// A date elsewhere in the form may be anything, but a mask is about its dates.
	for _, text := range control.Remarks {
		l, ok := findMask(text, orders)
		if ok && found == nil {
			return []layout{l}
		}
		if i := slices.IndexFunc(found, func(other layout) bool { return other.order == l.order }); ok && i >= 0 {
			return found[i : i+1]
		}
	}
	return found
}

// A slot is one part of a mask or an example.
type slot struct {
	// parts are those that it could stand for.
	parts string
	// width is its count of letters or digits, or 0 for a word.
	width int
	gap   string
}

// findMask returns the layout of the first mask in text that has one of the orders.
func findMask(text string, orders []order) (layout, bool) {
	var slots []slot
	for _, t := range attachUnits(joinSpaced(tokenize(text))) {
		slots = append(slots, maskSlots(t)...)
	}
	size := len(orders[0])
	for start := 0; start+size <= len(slots); start++ {
		if found := layoutsOf(slots[start:start+size], orders); len(found) > 0 && standsAlone(slots, start, size) {
			return found[0], true
		}
	}
	return layout{}, false
}

// standsAlone reports whether the slots are not a piece of a longer mask or word,
// as the "MM/YY" of "DD/MM/YY" and the "年月日" of "生年月日" are.
func standsAlone(slots []slot, start, size int) bool {
	joins := func(left int) bool {
		return left >= 0 && left+1 < len(slots) && (slots[left].gap == "" ||
			slots[left].parts != "" && slots[left+1].parts != "" && isDateMark(slots[left].gap))
	}
	if size == 1 && (slots[start].width == 0 || slots[start].width == 1 && len(slots) > 1) {
		return false // "Year" and the "a" of a sentence are no masks
	}
	return !joins(start-1) && !joins(start+size-1)
}

// maskSlots reads a token as a part's name, or as runs of letters: "ddmmyyyy" has
// three. Any other token is one slot with no parts.
func maskSlots(t token) []slot {
	for part, names := range maskWords {
		if slices.Contains(names, t.text) {
			if r, _ := utf8.DecodeRuneInString(t.text); isUnit(r) && strings.TrimSpace(t.gap) == "" {
				t.gap = t.text + t.gap // "年月日" stands for "1984年08月23日"
			}
			return []slot{{parts: string(part), gap: t.gap}}
		}
	}
	if t.text == "mon" {
		return []slot{{parts: "m", width: 3, gap: t.gap}}
	}
	var slots []slot
	runes := []rune(t.text)
	for i, r := range runes {
		if i == 0 || r != runes[i-1] {
			slots = append(slots, slot{parts: maskLetters[r]})
		}
		slots[len(slots)-1].width++
	}
	if slices.ContainsFunc(slots, func(s slot) bool { return s.parts == "" || s.width > 4 || s.width == 1 && len(slots) > 1 }) {
		return []slot{{gap: t.gap}}
	}
	for i := range slots {
		if slots[i].width == 4 && (strings.Contains(slots[i].parts, "y") || t.text == "tttt") { // an Indonesian year
			slots[i].parts = "y"
		}
	}
	slots[len(slots)-1].gap = t.gap
	return slots
}

// findExample returns every layout that could have written the first example in
// text. A blank such as "__/__/____" is an example that rules nothing out.
func findExample(text string, orders []order, language string) []layout {
	tokens, size := attachUnits(tokenize(text)), len(orders[0])
	for start, t := range tokens {
		if _, numeric := wholeNumber(t.text[:min(len(t.text), 4)]); numeric && (len(t.text) == 2*size || len(t.text) == 2*size+2) {
			if found := unseparated(t.text, orders); len(found) > 0 {
				return found
			}
		}
		if start+size > len(tokens) {
			continue
		}
		slots := make([]slot, size)
		for i := range slots {
			slots[i] = exampleSlot(tokens[start+i])
			if name := tokens[start+i].text; size == len("dmy") && cldr.For(language).Month(name) != 0 {
				slots[i].parts, slots[i].width = "m", min(max(slots[i].width, len("MMM")), len("MMMM"))
			}
		}
		if found := layoutsOf(slots, orders); len(found) > 0 {
			return found
		}
	}
	return nil
}

// unseparated reads an example such as "19900131".
func unseparated(digits string, orders []order) []layout {
	var found []layout
	for _, o := range orders {
		var slots []slot
		rest := digits
		for _, part := range o {
			size := 2
			if part == 'y' {
				size = len(digits) - 2*(len(o)-1)
			}
			slots, rest = append(slots, exampleSlot(token{text: rest[:size]})), rest[size:]
		}
		found = append(found, layoutsOf(slots, []order{o})...)
	}
	return found
}

func exampleSlot(t token) slot {
	s := slot{width: utf8.RuneCountInString(t.text), gap: t.gap}
	n, numeric := wholeNumber(t.text)
	blank := strings.Trim(t.text, "_#*•x0") == "" || strings.Trim(t.text, "9") == "" && s.width > 1
	switch {
	case s.width == 4 && (blank || n >= 1900 && n < 2200):
		s.parts = "y"
	case s.width > 2:
	case blank || numeric && n <= 12:
		s.parts = "dmy"
	case numeric && n <= 31:
		s.parts = "dy"
	case numeric:
		s.parts = "y"
	}
	if s.width == 1 {
		s.parts = strings.TrimSuffix(s.parts, "y")
	}
	return s
}

// layoutsOf returns a layout for each order that the slots can stand for.
func layoutsOf(slots []slot, orders []order) []layout {
	var found []layout
	for _, o := range orders {
		if l, ok := layoutOf(slots, o); ok {
			found = append(found, l)
		}
	}
	return found
}

func layoutOf(slots []slot, o order) (layout, bool) {
	l := layout{order: o}
	for i, s := range slots {
		unit, _ := utf8.DecodeRuneInString(s.gap)
		if !strings.Contains(s.parts, string(o[i])) || isUnit(unit) && !slices.Contains(maskWords[o[i]], string(unit)) {
			return layout{}, false
		}
		switch {
		case i < len(slots)-1:
			if !isSeparator(s, slots[i+1]) {
				return layout{}, false
			}
			l.after[i] = s.gap
		case isUnit(unit) && strings.ContainsFunc(l.after[0], isUnit):
			l.after[i] = string(unit)
		}
		switch o[i] {
		case 'y':
			l.shortYear = s.width == 2 || s.width < 2 && len(o) == 2 // a card's "Month/Year"
		case 'm':
			l.bareMonth, l.monthName = s.width == 1, nameLength(max(s.width-2, 0))
		case 'd':
			l.bareDay = s.width == 1
			if s.width > 2 {
				return layout{}, false
			}
		}
	}
	return l, true
}

// isSeparator reports whether what follows the slot can stand within a date. Words
// with only a space or a comma between them are a sentence.
func isSeparator(s, next slot) bool {
	mark := strings.TrimSpace(s.gap)
	r, size := utf8.DecodeRuneInString(mark)
	if mark == "" || mark == "," {
		return s.width > 0 && next.width > 0 && len(s.gap) <= 2
	}
	return size == len(mark) && len(s.gap) <= size+2 && (isUnit(r) || isDateMark(mark))
}

func isDateMark(text string) bool { return text == "/" || text == "." || text == "-" }
