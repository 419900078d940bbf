// Package redact finds secrets in text, however a page has respelt them, and
// leaves all other text whole.
package redact

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Mark stands where a secret was.
const Mark = "[redacted]"

// A Set holds secrets. The zero value is empty, and is safe for concurrent use.
type Set struct {
	mu      sync.RWMutex
	known   map[string]kind
	byStart map[rune][]*pattern
	byEnd   map[rune][]*pattern
	// shortest counts the letters and digits of the shortest secret.
	shortest int
	dates    []date
	// cardNumbers are the long numbers whose middles are secret too.
	cardNumbers []*pattern
}

// Add puts secrets in the set. A date or a month in ISO 8601 is found in any spelling, and
// a telephone number with or without its country's code.
func (s *Set) Add(secrets ...string) {
	for _, secret := range secrets {
		s.addSpellings(secret, anywhere)
		for _, national := range nationalNumbers(secret) {
			s.addSpellings(national, anywhere)
		}
		if d, ok := parseDate(secret); ok {
			s.addDate(d)
		}
		if mailbox, ok := personalMailbox(secret); ok {
			s.addSpellings(mailbox, joined)
		}
	}
}

// personalMailbox returns what precedes the "@" of an address, by which a page may greet its
// user. One of letters alone, such as "admin" or "reader", may be any page's word.
func personalMailbox(address string) (string, bool) {
	mailbox, _, ok := strings.Cut(address, "@")
	return mailbox, ok && len(mailbox) >= regroupLength && strings.ContainsAny(mailbox, "0123456789._")
}

func (s *Set) addDate(d date) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !slices.Contains(s.dates, d) {
		s.dates = append(s.dates, d)
	}
}

// nationalNumbers returns what may be left of a telephone number without its country's
// code or its leading 0.
func nationalNumbers(secret string) []string {
	const shortest, longest, longestCode = 8, 15, 3
	if strings.Trim(secret, "0123456789+-(). ") != "" {
		return nil
	}
	digits := string(lettersOf(secret))
	var numbers []string
	for skip := 1; skip <= longestCode && len(digits)-skip >= shortest && len(digits) <= longest; skip++ {
		if secret[0] == '+' || skip == 1 && digits[0] == '0' && len(digits) > shortest+1 {
			numbers = append(numbers, digits[skip:], "0"+digits[skip:])
		}
	}
	return numbers
}

// AddToken adds a value that a machine made up. It is found inside longer words too.
func (s *Set) AddToken(secret string) { s.addSpellings(secret, insideWords) }

// AddCharacters adds some characters of a password, which a form may send one by one.
func (s *Set) AddCharacters(characters string) { s.addSpellings(characters, inQuery) }

// AddCredential adds a password, or the number of a card or a document. No other
// text shares a long start or end with one, so those are secret too.
func (s *Set) AddCredential(secret string) { s.addSpellings(secret, credential) }

// passphraseLength is the length from which words are no page's own.
const passphraseLength = 20

// AddTyped adds a credential that the caller did not call secret. Such a one is often
// "wrong" or "password", so plain words are redacted in a URL's query alone.
func (s *Set) AddTyped(secret string) {
	plain := !strings.ContainsFunc(secret, func(r rune) bool { return !unicode.IsLetter(r) && !strings.ContainsRune(" -_", r) })
	switch length := utf8.RuneCountInString(secret); {
	case length >= passphraseLength, length >= regroupLength && !plain:
		s.addSpellings(secret, credential)
	case length >= anyCaseLength:
		s.addSpellings(secret, inQuery)
	}
}

func (s *Set) addSpellings(secret string, k kind) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.add(secret, k)
	if utf8.RuneCountInString(secret) == len(secret) {
		return
	}
	for _, spelling := range inOtherEncodings(secret) {
		s.add(spelling, k)
	}
}

func (s *Set) add(secret string, k kind) {
	if s.known[secret] >= k {
		return
	}
	p := newPattern(strings.TrimSpace(secret), k)
	if len(p.literal) == 0 {
		return
	}
	if s.known == nil {
		s.known, s.byStart, s.byEnd, s.shortest = map[string]kind{}, map[rune][]*pattern{}, map[rune][]*pattern{}, len(p.core)
	}
	s.known[secret], s.shortest = k, min(s.shortest, len(p.core))
	first := p.literal[0].r
	s.byStart[first] = append(s.byStart[first], p)
	if len(p.core) > 0 && p.core[0].r != first {
		s.byStart[p.core[0].r] = append(s.byStart[p.core[0].r], p)
	}
	if p.numeric && p.unique {
		s.cardNumbers = append(s.cardNumbers, p)
	}
	if len(p.core) > markedCutLength {
		last := p.coreAt(0, backward).r
		s.byEnd[last] = append(s.byEnd[last], p)
	}
}

// Empty reports whether there is nothing to redact.
func (s *Set) Empty() bool {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return len(s.known) == 0
}

// Text returns text with each secret replaced by [Mark].
func (s *Set) Text(text string) string {
	return s.Replace(text, func(string) string { return Mark })
}

// Replace returns text with each secret replaced by what standIn makes of it.
func (s *Set) Replace(text string, standIn func(found string) string) string {
	found := s.Find(text)
	if len(found) == 0 {
		return text
	}
	var out strings.Builder
	done := 0
	for _, at := range found {
		out.WriteString(text[done:at.Start])
		out.WriteString(standIn(text[at.Start:at.End]))
		done = at.End
	}
	out.WriteString(text[done:])
	return out.String()
}

// A Place is a range of bytes in a text.
type Place struct{ Start, End int }

// Find returns the places of the secrets in text, in order. Those that overlap or have
// only a space between are one.
func (s *Set) Find(text string) []Place {
	s.mu.RLock()
	defer s.mu.RUnlock()
	if len(s.known) == 0 || text == "" {
		return nil
	}
	var spans []span
	for layer := range layers(text) {
		spans = s.findEncoded(s.find(spans, layer.chars()), layer)
	}
	slices.SortFunc(spans, func(a, b span) int { return a.start - b.start })
	var places []Place
	for _, sp := range spans {
		last := len(places) - 1
		if last < 0 || sp.start > places[last].End && text[places[last].End:sp.start] != " " {
			places = append(places, Place{sp.start, sp.end})
		} else {
			places[last].End = max(places[last].End, sp.end)
		}
	}
	return places
}

// A span is a range of bytes in the original text.
type span struct{ start, end int }

func (s *Set) find(spans []span, text []char) []span {
	for i, c := range text {
		for _, p := range s.byStart[c.r] {
			if end := p.match(text, i); end > i {
				start, end := p.widen(text, i, end)
				spans = append(spans, span{text[start].start, text[end-1].end})
			} else if last, ok := p.matchCut(text, i, forward); ok {
				spans = append(spans, span{c.start, text[last].end})
			}
		}
		if isWord(runeAt(text, i+1)) {
			continue
		}
		for _, p := range s.byEnd[c.r] {
			if first, ok := p.matchCut(text, i, backward); ok {
				spans = append(spans, span{text[first].start, c.end})
			}
		}
	}
	for _, p := range s.cardNumbers {
		spans = p.findMiddles(spans, text)
	}
	if len(s.dates) > 0 {
		numbers := numbersIn(text)
		for _, d := range s.dates {
			spans = d.find(spans, text, numbers)
		}
	}
	return s.findInFields(spans, text)
}
