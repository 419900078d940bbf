package detect

import (
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/forms"
)

// userWords are the phrases that a user's rules give for one topic: either a
// meaning, or terms about a form.
type userWords struct {
	*lexicon
	meaning forms.Meaning
	terms   terms
}

func (w userWords) found(text *folded, identifier bool) bool {
	all, _ := w.scan(text, identifier)
	return all != 0
}

var topicTerms = map[forms.Topic]terms{
	forms.TopicSignIn:     tSignIn,
	forms.TopicSignUp:     tSignUp,
	forms.TopicRecovery:   tRecover,
	forms.TopicNewsletter: tSubscribe,
	forms.TopicHoneypot:   tHoneypot,
}

func compileWords(rules *forms.Rules) []userWords {
	if rules == nil {
		return nil
	}
	var compiled []userWords
	for _, topic := range slices.Sorted(maps.Keys(rules.Words)) {
		words := userWords{lexicon: &lexicon{}, terms: topicTerms[topic]}
		if words.terms == 0 {
			words.meaning = forms.Meaning(topic)
		}
		for _, written := range rules.Words[topic] {
			words.add(written, ^terms(0), 0)
		}
		words.index()
		compiled = append(compiled, words)
	}
	return compiled
}

// readUserWords gives the field the meaning whose phrase is in the text just
// scanned, and reports whether there was one.
func (d *detector) readUserWords(f *field, text string, identifier bool) bool {
	for _, words := range d.user {
		if words.meaning != "" && words.found(&d.scratch, identifier) {
			f.fix(words.meaning, text)
			return true
		}
	}
	return false
}

// fix gives a field the meaning that the user asked for. The first one stands.
func (f *field) fix(meaning forms.Meaning, text string) {
	if f.fixed {
		return
	}
	r, part := splitMeaning(meaning)
	switch meaning {
	case forms.NoMeaning:
		r = unrelated
	case forms.Meaning(forms.TopicHoneypot):
		r = honeypot
	}
	if r == birthDate || r == cardExpiry {
		f.part, f.whole = part, part == ""
	}
	f.vote(fromRules, text, r, userWeight)
	f.fixed = true
}

// override applies the first of the user's overrides that names the field, and
// reports whether there was one.
func (d *detector) override(f *field) bool {
	if d.Rules == nil || len(d.Rules.Overrides) == 0 {
		return false
	}
	address, err := url.Parse(f.Frame.URL)
	if err != nil {
		return false
	}
	for _, o := range d.Rules.Overrides {
		if o.Covers(address) && matches(o.Name, f.Node.Attr("name")) && matches(o.ID, f.Node.Attr("id")) &&
			matches(o.TestID, f.Node.Attr(d.TestIDAttribute)) && (o.Label == "" || strings.EqualFold(o.Label, f.Label)) {
			f.fix(o.Meaning, "an override")
			return true
		}
	}
	return false
}

func matches(wanted, actual string) bool { return wanted == "" || wanted == actual }
