package redact

import (
	"slices"
	"strings"
	"unicode"
)

// findMachineReadable appends the places where a passport's line holds the date. There a
// birth date, the sex and an expiry stand in a row, each date with a check digit.
func (d date) findMachineReadable(spans []span, text []char) []span {
	const length = len("YYMMDDC")
	var spelling string
	digitsAt := func(start int) bool {
		return start >= 0 && start+length <= len(text) && !slices.ContainsFunc(text[start:start+length], func(c char) bool { return !isDigit(c.r) })
	}
	for i, c := range text {
		if !strings.ContainsRune("mfx<", c.r) || !isDigit(runeAt(text, i-1)) || !isDigit(runeAt(text, i+1)) && runeAt(text, i+1) != '<' {
			continue
		}
		if spelling == "" {
			spelling = d.midnight().Format("060102")
		}
		for _, start := range [...]int{i - length, i + 1} {
			if digitsAt(start) && spells(text[start:start+length-1], spelling) {
				spans = append(spans, span{text[start].start, text[start+length-1].end})
			}
		}
	}
	return spans
}

// findPackedExpiry appends the places where one number is a card's expiry. The spans so far
// tell which numbers stand beside another secret, as in a card's track.
func (d date) findPackedExpiry(spans []span, text []char, numbers []token) []span {
	for _, t := range numbers {
		monthFirst := t.digits == 4 && t.value == d.month*100+d.year%100 || t.digits == 6 && t.value == d.month*10000+d.year
		yearFirst := t.digits == 4 && t.value == d.year%100*100+d.month || t.digits == 6 && t.value == d.year*100+d.month
		if !monthFirst && !yearFirst || isAmount(text, t) {
			continue
		}
		at := span{text[t.start].start, text[t.end-1].end}
		besideSecret := slices.ContainsFunc(spans, func(sp span) bool { return sp.end == at.start-1 || sp.start == at.end+1 })
		if followsExpiryWord(text, t.start) || besideSecret || (monthFirst || t.digits == 6) && !isReference(text, t) {
			spans = append(spans, at)
		}
	}
	return spans
}

// isAmount reports whether a number has a currency's sign, or is a piece of a longer one.
func isAmount(text []char, t token) bool {
	hasSign := func(at, step int) bool {
		if unicode.IsSpace(runeAt(text, at)) {
			at += step
		}
		return unicode.Is(unicode.Sc, runeAt(text, at))
	}
	// A comma may as well part the items of a list.
	cents := runeAt(text, t.end) == ',' && isDigit(runeAt(text, t.end+2)) && !isDigit(runeAt(text, t.end+3))
	return hasSign(t.start-1, -1) || hasSign(t.end, 1) ||
		(cents || runeAt(text, t.end) == '.') && isDigit(runeAt(text, t.end+1)) || runeAt(text, t.start-1) == '.' && isDigit(runeAt(text, t.start-2))
}

// isReference reports whether a number is written as in "#0331", "t0331" or "INV-0331".
func isReference(text []char, t token) bool {
	joined := func(at, step int) bool {
		r := runeAt(text, at)
		return isWord(r) && !isUnspaced(r) || r == '-' && isWord(runeAt(text, at+step))
	}
	return runeAt(text, t.start-1) == '#' || joined(t.start-1, -1) || joined(t.end, 1)
}

func followsExpiryWord(text []char, start int) bool {
	end := start
	for end > 0 && start-end < maxGap && !isWord(text[end-1].r) {
		end--
	}
	return endsInOneOf(text, end, expiryWords)
}

// These are what pages and programs call a card's expiry, and a short code.
var (
	expiryWords = strings.Fields("exp expiry expires expiration expdate expirydate expirationdate thru")
	codeWords   = strings.Fields("cvv cvv2 cvc cvc2 cvn csc cid ccv pin otp code passcode securitycode cardcode")
)

// endsInOneOf reports whether one of the words stands just before text[end], at the start
// of a token or of a hump in camelCase.
func endsInOneOf(text []char, end int, words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool {
		start := end - len(word)
		if start < 0 || !spells(text[start:end], word) {
			return false
		}
		// No other word ends in "cvv".
		return !unicode.IsLetter(runeAt(text, start-1)) || text[start].upper && !text[start-1].upper || strings.HasPrefix(word, "cv")
	})
}

// matchNamedCode finds a short number that is joined to a word for it, as in "cvv739". Other
// letters make a reference of it: "t739", "SKU739".
func (p *pattern) matchNamedCode(text []char, start int) int {
	end := start + len(p.core)
	if !p.numeric || p.kind < anywhere || len(p.core) < len("123") || end > len(text) || isDigit(runeAt(text, end)) ||
		!slices.EqualFunc(text[start:end], p.core, func(got char, want coreChar) bool { return got.r == want.r }) {
		return start
	}
	wordEnd := end
	for unicode.IsLetter(runeAt(text, wordEnd)) {
		wordEnd++
	}
	namedAfter := !isWord(runeAt(text, start-1)) && slices.ContainsFunc(codeWords, func(word string) bool { return spells(text[end:wordEnd], word) })
	if namedAfter || endsInOneOf(text, start, codeWords) {
		return end
	}
	return start
}

func spells(text []char, ascii string) bool {
	return slices.EqualFunc(text, []byte(ascii), func(c char, b byte) bool { return c.r == rune(b) })
}
