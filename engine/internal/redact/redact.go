// Package redact finds secrets in text, however a page has respelt them, and
// leaves all other text whole.
package redact

import (
	"slices"
	"strings"
	"sync"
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
	known   map[string]bool
	byStart map[rune][]*pattern
}

// Add puts secrets in the set.
func (s *Set) Add(secrets ...string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, secret := range secrets {
		s.add(secret)
		if utf8.RuneCountInString(secret) == len(secret) {
			continue
		}
		for _, enc := range legacyEncodings {
			if encoded, err := encoding.HTMLEscapeUnsupported(enc.NewEncoder()).String(secret); err == nil {
				s.add(encoded)
			}
		}
	}
}

func (s *Set) add(secret string) {
	p := newPattern(strings.TrimSpace(secret))
	if len(p.literal) == 0 || s.known[secret] {
		return
	}
	if s.known == nil {
		s.known, s.byStart = map[string]bool{}, map[rune][]*pattern{}
	}
	s.known[secret] = true
	first := p.literal[0].r
	s.byStart[first] = append(s.byStart[first], p)
	if len(p.core) > 0 && p.core[0].r != first {
		s.byStart[p.core[0].r] = append(s.byStart[p.core[0].r], p)
	}
}

// Empty reports whether there is nothing to redact.
func (s *Set) Empty() bool {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return len(s.known) == 0
}

// maxEscapes is how many layers of URL encoding are seen through: a URL in a
// query in a query.
const maxEscapes = 3

// Text returns text with each secret replaced by [Mark].
func (s *Set) Text(text string) string {
	s.mu.RLock()
	defer s.mu.RUnlock()
	if len(s.known) == 0 || text == "" {
		return text
	}
	var spans []span
	layer := source{text: text}
	for range maxEscapes + 1 {
		spans = s.find(spans, layer.chars())
		var ok bool
		if layer, ok = layer.unescaped(); !ok {
			break
		}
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
