// Package redact finds secrets in text, however a page has respelt them, and
// leaves all other text whole.
package redact

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
)

// Mark stands where a secret was.
const Mark = "[redacted]"

// legacyEncodings are those in which a page that is not UTF-8 is likely to put
// its form's values in a URL.
var legacyEncodings = []encoding.Encoding{
	charmap.Windows1250, charmap.Windows1251, charmap.Windows1252, charmap.Windows1254, charmap.ISO8859_2, charmap.KOI8R,
	japanese.ShiftJIS, japanese.EUCJP, korean.EUCKR, simplifiedchinese.GBK, traditionalchinese.Big5,
}

// A Set holds secrets. The zero value is empty, and is safe for concurrent use.
type Set struct {
	mu      sync.RWMutex
	known   map[string]kind
	byStart map[rune][]*pattern
	byEnd   map[rune][]*pattern
	// shortest counts the letters and digits of the shortest secret.
	shortest int
}

// Add puts secrets in the set.
func (s *Set) Add(secrets ...string) {
	for _, secret := range secrets {
		s.addSpellings(secret, anywhere)
	}
}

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
	for _, enc := range legacyEncodings {
		if encoded, err := encoding.HTMLEscapeUnsupported(enc.NewEncoder()).String(secret); err == nil {
			s.add(encoded, k)
		}
	}
	s.add(asJavaScriptEscapes(secret), k)
}

// asJavaScriptEscapes returns what is left of escape(secret) once its escapes are
// undone: a byte for each Latin-1 letter, among the other letters as they were.
func asJavaScriptEscapes(secret string) string {
	var mixed []byte
	for _, r := range secret {
		if r <= unicode.MaxLatin1 {
			mixed = append(mixed, byte(r))
		} else {
			mixed = utf8.AppendRune(mixed, r)
		}
	}
	return string(mixed)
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
	s.mu.RLock()
	defer s.mu.RUnlock()
	if len(s.known) == 0 || text == "" {
		return text
	}
	var spans []span
	for layer := range layers(text) {
		spans = s.findEncoded(s.find(spans, layer.chars()), layer)
	}
	return replace(text, spans)
}

// A span is a range of bytes in the original text.
type span struct{ start, end int }

func (s *Set) find(spans []span, text []char) []span {
	for i, c := range text {
		for _, p := range s.byStart[c.r] {
			if end := p.match(text, i); end > i {
				spans = append(spans, span{c.start, text[end-1].end})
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
	return spans
}

// replace writes one mark for spans that overlap or have only a space between.
func replace(text string, spans []span) string {
	if len(spans) == 0 {
		return text
	}
	slices.SortFunc(spans, func(a, b span) int { return a.start - b.start })
	var out strings.Builder
	done := 0
	for i, sp := range spans {
		if i == 0 || sp.start > done && text[done:sp.start] != " " {
			out.WriteString(text[done:sp.start])
			out.WriteString(Mark)
		}
		done = max(done, sp.end)
	}
	out.WriteString(text[done:])
	return out.String()
}
