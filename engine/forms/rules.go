package forms

import (
	"net/url"
	"strings"
)

// Rules are a user's own words and overrides for detection. They outweigh all
// that is built in. [LoadRules] reads them from a file.
type Rules struct {
	// Words lists further phrases for each topic. Case, accents and punctuation
	// don't count, and "word*" also matches longer words.
	Words map[Topic][]string
	// Overrides are tried in order, and the first that names a field stands.
	Overrides []Override
}

// A Topic is what a phrase speaks of: a [Meaning], [NoMeaning] or one of the constants.
type Topic string

// The topics that are not meanings. The first four are for the buttons and
// headings of forms.
const (
	TopicSignIn     Topic = "sign-in"
	TopicSignUp     Topic = "sign-up"
	TopicRecovery   Topic = "recovery"
	TopicNewsletter Topic = "newsletter"
	TopicHoneypot   Topic = "honeypot"
)

// NoMeaning is what rules give a field to keep it out of every form.
const NoMeaning Meaning = "none"

// An Override gives a meaning to the fields that match all that it sets.
type Override struct {
	// Host covers itself and its subdomains, and Path itself and what is below it.
	// Both are about the field's own frame.
	Host, Path string
	// Name, ID and TestID equal the field's attributes. Label equals its label,
	// case aside.
	Name, ID, TestID, Label string

	Meaning Meaning
}

// Covers reports whether the override applies to a document at that address.
func (o Override) Covers(address *url.URL) bool {
	host, wanted := strings.ToLower(address.Hostname()), strings.ToLower(o.Host)
	if wanted != "" && host != wanted && !strings.HasSuffix(host, "."+wanted) {
		return false
	}
	return strings.HasPrefix(address.Path+"/", strings.TrimSuffix(o.Path, "/")+"/")
}
