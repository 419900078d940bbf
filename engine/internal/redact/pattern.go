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
	maxGap        = 3  // separators in a row, as in "12 / 30"
)

// A kind says how unlike ordinary text a secret is, and so where it is looked for.
type kind int

const (
	inQuery    kind = iota + 1 // plain words: only as a whole value in a URL's query
	anywhere                   // as whole tokens
	credential                 // a long part of it too
)

// A pattern is one secret, ready to be matched.
type pattern struct {
	kind    kind
	literal []char
	core    []coreChar // its letters and digits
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
	return p
}

// match returns where the secret ends if it starts at text[start], or else start.
func (p *pattern) match(text []char, start int) int {
	if !p.isEdge(text, start) {
		return start
	}
	end := start + len(p.literal)
	literal := end <= len(text) && p.isEdge(text, end) && slices.EqualFunc(text[start:end], p.literal, p.same)
	switch {
	case p.kind == inQuery && (!literal || runeAt(text, start-1) != '=' || !strings.ContainsRune("&# ", runeAt(text, end))):
		return start
	case literal:
		return end
	}
	return p.matchRegrouped(text, start)
}

func (p *pattern) same(got, want char) bool {
	return got.r == want.r && (got.upper || !want.upper || len(p.core) >= anyCaseLength)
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
	isTime := len(gap) == 1 && gap[0].r == ':'
	return inSecret == (len(gap) > 0) && !numeric && !isTime
}

// isEdge reports whether a token may start or end before text[i].
func (p *pattern) isEdge(text []char, i int) bool {
	before, after := runeAt(text, i-1), runeAt(text, i)
	if len(p.core) >= longLength {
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
