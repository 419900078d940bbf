package redact

import (
	"slices"
	"strings"
	"unicode"
)

// The longer a secret is, the less likely it is that a looser match is chance.
// The lengths count letters and digits.
const (
	anyCaseLength = 4  // from here, its capitals match small letters too: "IN" is not "in"
	regroupLength = 6  // from here, it matches with separators put in or left out
	longLength    = 10 // from here, it matches even against a word, or grouped by "," and "."
	uniqueDigits  = 12 // from here, a credential matches inside a longer number
	uniqueLength  = 8  // the same, if it has letters and is half digits
	maxGap        = 3  // separators in a row, as in "12 / 30"
)

// A kind says how unlike ordinary text a secret is, and so where it is looked for.
type kind int

const (
	inQuery     kind = iota + 1 // plain words: only as a whole value in a URL's query
	capitalised                 // a name that is also a word: only with its capital
	joined                      // a username made of a name: as it is, also before a number
	anywhere                    // as whole tokens
	credential                  // a long part of it too
	insideWords                 // a machine's token: whole, wherever it stands
)

// A pattern is one secret, ready to be matched.
type pattern struct {
	kind    kind
	literal []char
	core    []coreChar // its letters and digits
	numeric bool       // those are all digits
	// telling is set if it is no part of a word by chance.
	telling bool
	// unique is set if it is no part of a number by chance either, as a card's number is
	// before its expiry, or a passport's before its check digit.
	unique bool
}

type coreChar struct {
	char
	afterGap bool // a separator comes before it in the secret
}

func newPattern(secret string, k kind) *pattern {
	p := &pattern{kind: k, literal: source{text: secret}.chars()}
	gap := false
	for _, c := range p.literal {
		if isWord(c.r) {
			p.core = append(p.core, coreChar{c, gap})
		}
		gap = !isWord(c.r)
	}
	digits := 0
	for _, c := range p.core {
		if isDigit(c.r) {
			digits++
		}
	}
	p.numeric = digits == len(p.core)
	p.telling = len(p.core) >= longLength || k == credential && !p.numeric && digits >= regroupLength
	p.unique = k == credential && (digits >= uniqueDigits || !p.numeric && len(p.core) >= uniqueLength && digits >= uniqueLength/2)
	return p
}

// match returns where the secret ends if it starts at text[start], or else start.
func (p *pattern) match(text []char, start int) int {
	if end := p.matchNamedCode(text, start); end > start {
		return end
	}
	if !p.isEdge(text, start) && !p.followsCountryCode(text, start) {
		return start
	}
	end := start + len(p.literal)
	literal := end <= len(text) && p.isEdge(text, end) && slices.EqualFunc(text[start:end], p.literal, p.same)
	switch {
	case p.kind == inQuery && (!literal || runeAt(text, start-1) != '=' || !strings.ContainsRune("&# ", runeAt(text, end))):
		return start
	case literal:
		return end
	case p.kind == insideWords, p.kind == joined:
		return start
	}
	return max(p.matchRegrouped(text, start), p.matchSpeltOut(text, start))
}

// widen takes in the digits that are joined to a unique secret, as they may be the card's
// expiry and code.
func (p *pattern) widen(text []char, start, end int) (int, int) {
	for p.unique && isDigit(runeAt(text, start-1)) {
		start--
	}
	for p.unique && isDigit(runeAt(text, end)) {
		end++
	}
	return start, end
}

// followsCountryCode reports whether the secret may be a telephone number with "+1" or the
// like just before it.
func (p *pattern) followsCountryCode(text []char, start int) bool {
	const shortest, longest, longestCode = 8, 11, 3
	if !p.numeric || len(p.core) < shortest || len(p.core) > longest {
		return false
	}
	for code := 1; code <= longestCode && isDigit(runeAt(text, start-code)); code++ {
		if before := start - code - 1; before >= 0 && text[before].plus {
			return true
		}
	}
	return false
}

// matchSpeltOut finds a short code with marks between all its characters, as a row of
// boxes or a list shows it.
func (p *pattern) matchSpeltOut(text []char, start int) int {
	const longestGap = len(`", "`)
	if len(p.core) < anyCaseLength || len(p.core) >= longLength || len(p.core) != len(p.literal) {
		return start
	}
	at := start
	for i, want := range p.core {
		from := at
		for i > 0 && at < len(text) && !isWord(text[at].r) && at-from < longestGap {
			at++
		}
		if runeAt(text, at) != want.r || i > 0 && at == from {
			return start
		}
		at++
	}
	if isWord(runeAt(text, at)) {
		return start
	}
	return at
}

func (p *pattern) same(got, want char) bool {
	return got.r == want.r && (got.upper || !want.upper || len(p.core) >= anyCaseLength && p.kind != capitalised)
}

func (p *pattern) matchRegrouped(text []char, start int) int {
	// A short secret that is mostly punctuation must not match by the little that is left.
	if len(p.core) < regroupLength && len(p.core)*2 <= len(p.literal) {
		return start
	}
	at := start
	for i, want := range p.core {
		from := at
		for i > 0 && at < len(text) && !isWord(text[at].r) && (want.afterGap || at-from < maxGap) && at-from < len(p.literal) {
			at++
		}
		if at == len(text) || !p.same(text[at], want.char) || i > 0 && !p.allowsGap(text[from:at], want.afterGap) {
			return start
		}
		at++
	}
	if !p.isEdge(text, at) {
		return start
	}
	return at
}

// allowsGap reports whether the text's separators may stand where the secret has
// some, or has none. "," and "." would turn a code into a price.
func (p *pattern) allowsGap(gap []char, inSecret bool) bool {
	numeric := len(gap) == 1 && isNumberMark(gap[0].r)
	switch n := len(p.core); {
	case n >= longLength:
		return true
	case n >= regroupLength:
		return inSecret || !numeric
	}
	if p.numeric && len(p.core) >= anyCaseLength && len(p.core) == len(p.literal) && len(gap) == 1 && gap[0].r == ' ' {
		return true // a PIN in two groups
	}
	isTime := len(gap) == 1 && gap[0].r == ':'
	return inSecret == (len(gap) > 0) && !numeric && !isTime
}

// isEdge reports whether a token may start or end before text[i].
func (p *pattern) isEdge(text []char, i int) bool {
	before, after := runeAt(text, i-1), runeAt(text, i)
	if p.kind == insideWords || p.unique {
		return true
	}
	if p.kind == joined && unicode.IsLetter(before) && unicode.IsDigit(after) {
		return true
	}
	if p.telling && (p.kind != capitalised || i < len(text) && text[i].upper) {
		return !unicode.IsDigit(before) || !unicode.IsDigit(after)
	}
	if isNumberMark(before) && unicode.IsDigit(runeAt(text, i-2)) && unicode.IsDigit(after) ||
		isNumberMark(after) && unicode.IsDigit(before) && unicode.IsDigit(runeAt(text, i+1)) {
		return false
	}
	return !isWord(before) || !isWord(after) || isUnspaced(before) || isUnspaced(after)
}

// runeAt reads a space beyond the text's ends.
func runeAt(text []char, i int) rune {
	if i < 0 || i >= len(text) {
		return ' '
	}
	return text[i].r
}

func isWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r >= rawByte }

func isNumberMark(r rune) bool { return r == ',' || r == '.' }

// isUnspaced reports whether r is of a script that puts no space after a word.
func isUnspaced(r rune) bool {
	return r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai)
}
