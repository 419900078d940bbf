package engine

// pieces redacts the texts that a rendering of the page is made of. A secret may run on
// from one to the next, and the marks between them would hide it from a search.
type pieces struct {
	s *Session
	// given and shown are the texts of the first rendering, before and after redaction.
	given []string
	shown []*string
	// next counts the texts of the second.
	next   int
	second bool
}

func (p *pieces) redact(text string) string {
	if !p.second {
		clean := p.s.Redact(text)
		p.given, p.shown = append(p.given, text), append(p.shown, &clean)
		return clean
	}
	for i := p.next; i < len(p.given); i++ {
		if p.given[i] == text {
			p.next = i + 1
			return *p.shown[i]
		}
	}
	return p.s.Redact(text)
}

// findSplit readies a second rendering, and reports whether that would hide more.
func (p *pieces) findSplit() (found bool) {
	before := make([]string, len(p.shown))
	for i, text := range p.shown {
		before[i] = *text
	}
	p.s.secrets.Across(p.shown)
	for i, text := range p.shown {
		found = found || before[i] != *text
	}
	p.second = true
	return found
}

// rendered returns what render makes of the page, given a way to redact its texts and
// one for its controls' values. It renders again only if a secret was split.
func (s *Session) rendered(render func(text, value func(string) string) string) string {
	if s.secrets.Empty() {
		return render(s.Redact, s.Redact)
	}
	texts, values := &pieces{s: s}, &pieces{s: s}
	first := render(texts.redact, values.redact)
	inTexts, inValues := texts.findSplit(), values.findSplit()
	if !inTexts && !inValues {
		return first
	}
	return render(texts.redact, values.redact)
}
