// Package rule holds style sheets as the CSS Object Model shows them: trees of
// rules that can be read and changed. A sheet is cut into rules only when a script asks for them.
package rule

import (
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
)

// A Sheet is a CSSStyleSheet.
type Sheet struct {
	// URL is what the sheet's references resolve against.
	URL string
	// After changing one of these two, call Changed.
	Media    string
	Disabled bool

	Quirks bool
	// Constructed is set for a sheet that a script has made, which takes no @import.
	Constructed bool
	// Owner is the @import rule that has loaded the sheet, or nil.
	Owner *Rule
	// OnChange, if it is set, is told of each change.
	OnChange func()
	// Wrapper belongs to the bindings.
	Wrapper any

	// text holds until the first edit, and rules from when they are first asked for.
	text        string
	rules       []*Rule
	cut, edited bool
	parsed      *css.Sheet
	imports     *imports
	// chunks are what the text has been parsed as, a stretch at a time, and lastChunk is where the last one starts.
	chunks    []*css.Sheet
	lastChunk int
}

// NewSheet returns the sheet of a text. load may be nil.
func NewSheet(text, url string, load css.Loader) *Sheet {
	return &Sheet{URL: url, text: text, imports: &imports{fetch: load}}
}

// Follow spares parsing a new sheet whole, if its text only adds rules to that of
// an earlier one. CSS in JavaScript appends to a style element rule by rule.
func (s *Sheet) Follow(earlier *Sheet) {
	added, extends := strings.CutPrefix(s.text, earlier.text)
	if !extends || earlier.chunks == nil || earlier.URL != s.URL || !endsWithRule(earlier.text[earlier.lastChunk:]) {
		return
	}
	// These two depend on the rules before them, and a namespace holds for those after it.
	if strings.Contains(added, "@import") || strings.Contains(s.text, "@namespace") {
		return
	}
	s.chunks, earlier.chunks = earlier.chunks, nil
	s.chunks = append(s.chunks, css.Parse(added, s.URL, nil))
	s.parsed, s.lastChunk = css.Join(s.chunks), len(earlier.text)
}

// endsWithRule reports whether a rule that followed the text would stand on its own.
func endsWithRule(text string) bool {
	start := 0
	for item := range syntax.Rules(text + "a{}") {
		start = item.Start
	}
	return text == "" || start == len(text)
}

// imports are the sheets that one sheet has loaded, by way of others too.
type imports struct {
	fetch  css.Loader
	loaded map[reference]*Sheet // nil for a failure
}

type reference struct{ base, ref string }

// sheet fetches a reference once, and returns nil if that fails.
func (im *imports) sheet(base, ref string) *Sheet {
	key := reference{base, ref}
	if s, ok := im.loaded[key]; ok || im.fetch == nil {
		return s
	}
	if im.loaded == nil {
		im.loaded = map[reference]*Sheet{}
	}
	im.loaded[key] = nil
	if url, text, ok := im.fetch(base, ref); ok {
		im.loaded[key] = &Sheet{URL: url, text: text, imports: im}
	}
	return im.loaded[key]
}

func (im *imports) load(base, ref string) (url, text string, ok bool) {
	s := im.sheet(base, ref)
	switch {
	case s == nil || s.Disabled:
		return "", "", false
	case s.edited:
		return s.URL, source(s.rules), true
	}
	return s.URL, s.text, true
}

// Rules returns the rules at the top of the sheet, for reading only.
func (s *Sheet) Rules() []*Rule {
	if s.cut {
		return s.rules
	}
	s.cut = true
	whole := &piece{}
	for item := range syntax.Rules(s.text) {
		r := s.parseRule(item, s.text, nil)
		if r != nil && mayFollow(s.rules, r) {
			r.piece, s.rules = whole, append(s.rules, r)
		}
	}
	whole.rules, whole.sheet = len(s.rules), s.parsed
	return s.rules
}

// Replace is replaceSync.
func (s *Sheet) Replace(text string) {
	for _, r := range s.rules {
		r.detach()
	}
	s.text, s.rules, s.cut, s.edited, s.parsed = text, nil, false, false, nil
	s.Changed()
}

// Changed reports a change to whoever uses the sheet.
func (s *Sheet) Changed() {
	if s.Owner != nil {
		s.Owner.changed()
	}
	if s.OnChange != nil {
		s.OnChange()
	}
}

func (s *Sheet) rulesChanged() {
	s.edited, s.parsed, s.chunks = true, nil, nil
	s.Changed()
}

// A piece is a run of rules that the cascade has been given as one sheet. An inserted
// rule gets one of its own, so that the cascade sees what is new and keeps the rest.
type piece struct {
	rules int
	sheet *css.Sheet // nil until it is needed
}

// Parsed returns the sheet for the cascade, and loads its imports.
func (s *Sheet) Parsed() *css.Sheet {
	switch {
	case s.parsed != nil:
	case s.edited:
		s.parsed = css.Join(s.pieces())
	default:
		s.parsed = css.Parse(s.text, s.URL, s.imports.load)
		s.chunks, s.lastChunk = []*css.Sheet{s.parsed}, 0
		if len(s.rules) > 0 {
			s.rules[0].piece.sheet = s.parsed
		}
	}
	return s.parsed
}

func (s *Sheet) pieces() []*css.Sheet {
	pieces := make([]*css.Sheet, 0, len(s.rules))
	namespaces := ""
	for rest := s.rules; len(rest) > 0; {
		p, length := rest[0].piece, 1
		for p != nil && length < len(rest) && rest[length].piece == p {
			length++
		}
		run := rest[:length]
		if p == nil || p.sheet == nil || p.rules != length {
			p = &piece{length, css.Parse(namespaces+source(run), s.URL, s.imports.load)}
		}
		for _, r := range run {
			r.piece = p
			if r.Kind == Namespace {
				namespaces += r.Text()
			}
		}
		pieces, rest = append(pieces, p.sheet), rest[length:]
	}
	return pieces
}

// source returns text that the cascade reads as the rules.
func source(rules []*Rule) string {
	if len(rules) == 1 {
		return rules[0].source()
	}
	var out strings.Builder
	for _, r := range rules {
		out.WriteString(r.source())
	}
	return out.String()
}

// Insert is insertRule.
func (s *Sheet) Insert(text string, index int) error {
	rules := s.Rules()
	if index > len(rules) {
		return pastEnd(index, len(rules))
	}
	r := s.parseOne(text, nil)
	switch {
	case r == nil:
		return unparsable(text)
	case r.Kind == Namespace && s.hasOrdinaryRules():
		return &Error{"InvalidStateError", "Failed to insert the rule."}
	case !mayFollow(rules[:index], r), !mayPrecede(r, rules[index:]):
		return &Error{"HierarchyRequestError", "Failed to insert the rule."}
	}
	s.rules = slices.Insert(rules, index, r)
	s.rulesChanged()
	return nil
}

// Delete is deleteRule.
func (s *Sheet) Delete(index int) error {
	rules := s.Rules()
	switch {
	case index >= len(rules):
		return pastEnd(index, len(rules)-1)
	case rules[index].Kind == Namespace && s.hasOrdinaryRules():
		return &Error{"InvalidStateError", "Failed to delete rule"}
	}
	rules[index].detach()
	s.rules = slices.Delete(rules, index, index+1)
	s.rulesChanged()
	return nil
}

func (s *Sheet) hasOrdinaryRules() bool {
	return slices.ContainsFunc(s.rules, func(r *Rule) bool { return r.stage() == ordinaryStage })
}

// A sheet has its @import rules first, then its @namespace rules, and then the rest.
const (
	anyStage = iota
	importStage
	namespaceStage
	ordinaryStage
)

func (r *Rule) stage() int {
	switch r.Kind {
	case LayerStatement:
		return anyStage
	case Import:
		return importStage
	case Namespace:
		return namespaceStage
	}
	return ordinaryStage
}

func mayFollow(before []*Rule, r *Rule) bool {
	if r.stage() == anyStage || r.stage() == ordinaryStage {
		return true
	}
	return !slices.ContainsFunc(before, func(other *Rule) bool { return other.stage() > r.stage() })
}

func mayPrecede(r *Rule, after []*Rule) bool {
	for _, other := range after {
		if r.stage() != anyStage && other.stage() != anyStage {
			return r.stage() <= other.stage()
		}
	}
	return true
}
