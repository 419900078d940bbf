// Package leak searches what a run produces for the scenario's secrets.
package leak

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/wire"
)

// Hidden stands in for a secret.
const Hidden = "[redacted]"

// A Secret is one value of one of a scenario's secrets.
type Secret struct {
	Name  string
	Key   forms.Key
	Value string
	// Used is set if a step names the secret.
	Used bool
	// FromEnvironment is set if the scenario file does not hold the value.
	FromEnvironment bool
}

// A Checker finds secrets. It learns from the run which of them are too common on
// these pages to tell from ordinary text.
type Checker struct {
	values   []*value // the longest first, so that hiding leaves no part of one
	expiries []*expiry
}

type value struct {
	needle
	name string
	// searched is unset for what is only hidden, never reported.
	searched bool
	// common is set for a short word, a short number or a country. Pages have those
	// anyway, so one counts only after it was sent.
	common bool
	word   bool
	sent   bool
	// credential is set for a password, or the number of a card or a document.
	credential bool
	encoded    func() []string

	key forms.Key
	// written is set once a protected fill has reported its key, in whatever spelling it went.
	written bool
	date    *dateNeedle
	words   []*nameWord
	boxes   func() *regexp.Regexp
	named   *namedCode
}

// The lengths, in characters, at which values become telling.
const (
	shortestValue  = 3
	shortestNumber = 5
	shortestWord   = 9
)

// New returns a checker for one run.
func New(secrets []Secret) *Checker {
	c := &Checker{}
	c.Add(secrets...)
	return c
}

// Add has the checker search for more secrets.
func (c *Checker) Add(secrets ...Secret) {
	for _, s := range secrets {
		text := strings.ToLower(strings.TrimSpace(s.Value))
		switch {
		case s.Key == forms.KeyExpMonth, s.Key == forms.KeyExpYear:
			c.addToExpiry(s)
		case utf8.RuneCountInString(text) >= shortestValue:
			c.values = append(c.values, newValue(s, text))
		}
	}
	slices.SortStableFunc(c.values, func(a, b *value) int { return cmp.Compare(len(b.runes), len(a.runes)) })
}

func newValue(s Secret, text string) *value {
	all := func(is func(rune) bool) bool {
		return !strings.ContainsFunc(text, func(r rune) bool { return !is(r) })
	}
	v := &value{name: s.Name + "." + string(s.Key), needle: needle{runes: []rune(text)}}
	number := all(func(r rune) bool { return unicode.IsDigit(r) || isSeparator(r) })
	if packed := slices.DeleteFunc([]rune(text), isSeparator); len(packed) >= shortestNumber && (number || s.Key == forms.KeyDocumentNumber) {
		v.runes, v.grouped = packed, true
	}
	country := s.Key == forms.KeyNationality || s.Key == forms.KeyIssuingCountry
	countryCode := country && len(v.runes) <= 3
	v.word = all(unicode.IsLetter) && len(v.runes) < shortestWord
	v.common = v.word || country || number && !v.grouped
	v.encoded = sync.OnceValue(func() []string { return encodings(strings.TrimSpace(s.Value)) })
	v.credential = s.Key == forms.KeyPassword || s.Key == forms.KeyPAN || s.Key == forms.KeyDocumentNumber
	v.key = s.Key
	switch s.Key {
	case forms.KeyDateOfBirth, forms.KeyIssueDate, forms.KeyExpiryDate:
		v.date = newDateNeedle(strings.TrimSpace(s.Value))
	case forms.KeyFullName, forms.KeyCardholder:
		v.words = wordsOfName(text)
	case forms.KeyPassword:
		if all(unicode.IsDigit) && len(text) > shortestValue {
			v.boxes = inBoxes(v.runes)
		}
	}
	if all(unicode.IsDigit) && (s.Key == forms.KeyCVV || s.Key == forms.KeyPassword) {
		v.named = newNamedCode(text)
	}
	v.searched = (s.Used || s.FromEnvironment || v.credential) && !countryCode
	return v
}

// Sent notes text that a protected fill sent to the page.
func (c *Checker) Sent(text string) {
	for _, v := range c.values {
		if _, _, ok := v.find(text, 0, true); ok {
			v.sent = true
		}
		for _, word := range v.words {
			if _, _, ok := word.find(text, 0, true); ok {
				word.sent = true
			}
		}
	}
}

// AnySent reports whether a protected fill has sent any of the secrets.
func (c *Checker) AnySent() bool {
	return slices.ContainsFunc(c.values, func(v *value) bool { return v.sent })
}

// Offered notes the text of a dropdown's option. A value that the page offered
// before it was sent is no secret from that page.
func (c *Checker) Offered(option string) {
	for _, v := range c.values {
		if _, _, ok := v.find(option, 0, true); ok && !v.sent {
			v.searched = false
		}
		v.noteShown(option)
	}
}

// noteShown notes the words of a name that the page has of its own.
func (v *value) noteShown(text string) {
	for _, word := range v.words {
		if !word.sent && !word.shown {
			_, _, word.shown = word.find(text, 0, true)
		}
	}
}

// A Source says who wrote a text, and so which plain words it may hold by chance.
type Source int

// The sources.
const (
	// Page is text from the page.
	Page Source = iota
	// Listing is text from the page among the engine's names for things, as in a prompt.
	Listing
	// Prose is the engine's own sentences, with text from the page in them.
	Prose
)

// listingWords are the engine's names for things that people also use as passwords.
var listingWords = strings.Fields(`password username email login text input button link name form page
	label value select checkbox radio number search title goal target scope option status`)

// InText returns the name of a secret that text holds, as whole tokens, encoded or
// truncated, or "".
func (c *Checker) InText(text string, source Source) string {
	for _, v := range c.values {
		if !v.searched {
			continue
		}
		v.noteShown(text)
		if _, _, ok := v.findParts(text); ok && (source != Prose || v.words == nil) {
			return v.name
		}
		if v.common && !v.sent {
			continue
		}
		if v.word && (source == Prose || source == Listing && slices.Contains(listingWords, string(v.runes))) {
			continue
		}
		if _, _, ok := v.find(text, 0, true); ok {
			return v.name
		}
		if _, _, ok := v.findDisguised(text); ok {
			return v.name
		}
	}
	for _, e := range c.expiries {
		if _, _, ok := e.find(text); ok {
			return e.name
		}
	}
	return ""
}

// InResult returns the name of a secret that a wire result holds, and the path
// of the field that holds it.
func (c *Checker) InResult(result wire.Value) (name, path string) {
	if len(c.values)+len(c.expiries) == 0 {
		return "", ""
	}
	for _, field := range result.Get("execution", "filledFields").Items {
		for _, v := range c.values {
			v.written = v.written || string(v.key) == field.Get("fieldKey").Text
		}
		for _, e := range c.expiries {
			e.written = e.written || field.Get("fieldKey").Text == string(forms.KeyExpYear)
		}
	}
	name, path = c.search(&result, "", false)
	return name, strings.TrimPrefix(path, ".")
}

// search looks at v, which stands under key. In extracted data every key is the
// user's, so none is vocabulary.
func (c *Checker) search(v *wire.Value, key string, inData bool) (name, path string) {
	switch {
	case v.Kind == wire.Number && inData:
		return c.InText(v.Text, Page), ""
	case v.Kind != wire.String:
	case inData:
		return c.InText(v.Text, Page), ""
	case key == "message" || key == "reason":
		return c.InText(v.Text, Prose), ""
	case !isVocabulary(key):
		return c.InText(v.Text, Page), ""
	}
	for i := range v.Items {
		item := &v.Items[i]
		name, path = c.search(item, cmp.Or(item.Key, key), inData || item.Key == "data")
		if name != "" {
			return name, v.Step(i) + path
		}
	}
	if v.Kind == wire.List {
		return c.inNeighbours(v.Items), ""
	}
	return "", ""
}

// inNeighbours returns the name of a long number that the items of a list spell between them.
func (c *Checker) inNeighbours(items []wire.Value) string {
	const shortest = 12
	for _, v := range c.values {
		if !v.searched || !v.grouped || len(v.runes) < shortest {
			continue
		}
		for _, path := range [][]string{{"label"}, {"text"}, {"state", "value"}} {
			var row strings.Builder
			for _, item := range items {
				row.WriteString(item.Get(path...).Text + " ")
			}
			if _, _, ok := v.find(row.String(), 0, true); ok {
				return v.name
			}
		}
	}
	return ""
}

// isVocabulary reports whether the strings under a key are the engine's own names,
// which no page chooses.
func isVocabulary(key string) bool {
	return wire.IsVocabulary(key) || key == "origin" || key == "pageOrigin"
}

// Hide replaces every secret in text, searched for or not. Those that can't be
// there by chance are hidden inside longer tokens too.
func (c *Checker) Hide(text string) string {
	for _, v := range c.values {
		var hidden strings.Builder
		at := 0
		for {
			start, end, ok := v.find(text, at, v.common)
			if !ok {
				break
			}
			hidden.WriteString(text[at:start] + Hidden)
			at = end
		}
		if at > 0 {
			text = hidden.String() + text[at:]
		}
		text = v.hideDisguised(text)
	}
	for _, e := range c.expiries {
		text = e.hide(text)
	}
	return text
}

// HideIn returns a result with every secret in it hidden.
func (c *Checker) HideIn(result wire.Value) wire.Value {
	if result.IsScalar() {
		if hidden := c.Hide(result.Text); hidden != result.Text {
			return wire.Text(hidden).As(result.Key)
		}
	}
	result.Items = slices.Clone(result.Items)
	for i, item := range result.Items {
		result.Items[i] = c.HideIn(item)
	}
	return result
}
