package redact

import (
	"slices"
	"strings"
	"unicode"
)

// How many letters and digits of a truncated secret give too much away. A card's
// first six digits and its last four are customary, and stay.
const (
	markedCutLength = 7  // where an ellipsis or a mask shows the cut
	bareCutLength   = 10 // where nothing does, of a credential only
)

// A direction is the way in which text is read from one end of a secret.
type direction int

const (
	forward  direction = 1
	backward direction = -1
)

// matchCut finds the secret's start, or its end if read backward, from text[from]
// on. It returns the index of the last character that it read of it.
func (p *pattern) matchCut(text []char, from int, way direction) (last int, ok bool) {
	step := int(way)
	if p.kind == inQuery || p.kind == joined || p.kind == insideWords || len(p.core) <= markedCutLength || isWord(runeAt(text, from-step)) {
		return 0, false
	}
	n := 0
	for at := from; n < len(p.core); n++ {
		for gap := 0; n > 0 && gap < maxGap && !isWord(runeAt(text, at)); gap++ {
			at += step
		}
		if runeAt(text, at) != p.coreAt(n, way).r {
			break
		}
		last, at = at, at+step
	}
	if n < markedCutLength || n == len(p.core) {
		return 0, false
	}
	if isWord(runeAt(text, last+step)) {
		return last, p.kind == credential && runeAt(text, last+step) == 'x' && runeAt(text, last+2*step) == 'x'
	}
	kept, cutAtGap := p.core[:n], p.core[n].afterGap
	if way == backward {
		kept = p.core[len(p.core)-n:]
		cutAtGap = kept[0].afterGap
	}
	if showsCut(text, last+step, step) || p.kind == credential && runeAt(text, last+step) == '*' {
		return last, !p.isOrdinary(kept, way)
	}
	// "wrong-password-1" must leave "Wrong password" whole, and a card another's number.
	betweenWords := cutAtGap || !unicode.IsLetter(p.coreAt(n, way).r)
	plainWords := betweenWords && !slices.ContainsFunc(kept, func(c coreChar) bool { return !unicode.IsLetter(c.r) })
	numberGoesOn := unicode.IsDigit(text[last].r) && unicode.IsDigit(runeAt(text, last+2*step))
	return last, p.kind == credential && n >= bareCutLength && !plainWords && !numberGoesOn
}

func (p *pattern) coreAt(n int, way direction) coreChar {
	if way == backward {
		n = len(p.core) - 1 - n
	}
	return p.core[n]
}

// isOrdinary reports whether pages show this part anyway: the word "password", or
// the domain of an address.
func (p *pattern) isOrdinary(kept []coreChar, way direction) bool {
	if at := slices.IndexFunc(p.literal, func(c char) bool { return c.r == '@' }); at >= 0 && way == backward && p.kind != credential {
		return kept[0].start > p.literal[at].start
	}
	return slices.EqualFunc(kept, []rune("password"), func(c coreChar, r rune) bool { return c.r == r })
}

// showsCut reports whether an ellipsis or a mask stands at text[at], or just after
// the secret's own punctuation.
func showsCut(text []char, at, step int) bool {
	for range maxGap {
		r := runeAt(text, at)
		if r == '…' || strings.ContainsRune(".*•x", r) && runeAt(text, at+step) == r {
			return true
		}
		if isWord(r) {
			break
		}
		at += step
	}
	return false
}

// findMiddles appends the numbers that are a card's without its first and last digits.
func (p *pattern) findMiddles(spans []span, text []char) []span {
	for start := 0; start < len(text); start++ {
		if !isDigit(text[start].r) {
			continue
		}
		digits, end := groupedDigits(text, start)
		masked := showsCut(text, start-1, -1) || showsCut(text, end, 1)
		if len(digits) >= bareCutLength || len(digits) >= markedCutLength && masked {
			// A row of one digit is any blank's.
			if strings.Trim(digits, digits[:1]) != "" && p.hasInside(digits) {
				spans = append(spans, span{text[start].start, text[end-1].end})
			}
		}
		start = end
	}
	return spans
}

// groupedDigits returns the digits from text[start] on, over single spaces and hyphens.
func groupedDigits(text []char, start int) (digits string, end int) {
	var all strings.Builder
	for end = start; ; end++ {
		switch r := runeAt(text, end); {
		case isDigit(r):
			all.WriteRune(r)
		case r != ' ' && r != '-' || !isDigit(runeAt(text, end+1)):
			return all.String(), end
		}
	}
}

func (p *pattern) hasInside(digits string) bool {
	for from := 1; from+len(digits) < len(p.core); from++ {
		if slices.EqualFunc(p.core[from:from+len(digits)], []byte(digits), func(c coreChar, b byte) bool { return c.r == rune(b) }) {
			return true
		}
	}
	return false
}
