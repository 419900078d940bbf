package field

import (
	"slices"
	"strings"
)

// The field names of the autocomplete attribute. Those of contacts may follow a word such as "work".
const (
	autofillFields = `name honorific-prefix given-name additional-name family-name honorific-suffix nickname username
		new-password current-password one-time-code organization-title organization street-address address-line1
		address-line2 address-line3 address-level4 address-level3 address-level2 address-level1 country country-name
		postal-code cc-name cc-given-name cc-additional-name cc-family-name cc-number cc-exp cc-exp-month cc-exp-year
		cc-csc cc-type transaction-currency transaction-amount language bday bday-day bday-month bday-year sex url photo`
	autofillContacts = `tel tel-country-code tel-national tel-area-code tel-local tel-local-prefix tel-local-suffix
		tel-extension email impp`
)

// Autofill returns an autocomplete attribute as its property gives it: in lower
// case, and "" unless it is valid. A hidden input takes neither "on" nor "off".
func Autofill(attr string, hidden bool) string {
	tokens := strings.Fields(strings.ToLower(attr))
	rest := tokens
	take := func(words string) bool {
		last := len(rest) - 1
		if last < 0 || !slices.Contains(strings.Fields(words), rest[last]) {
			return false
		}
		rest = rest[:last]
		return true
	}
	if len(tokens) == 1 && (take("webauthn") || !hidden && take("on off")) {
		return tokens[0]
	}
	take("webauthn")
	if take(autofillContacts) {
		take("home work mobile fax pager")
	} else if !take(autofillFields) {
		return ""
	}
	take("shipping billing")
	if len(rest) > 1 || len(rest) == 1 && !strings.HasPrefix(rest[0], "section-") {
		return ""
	}
	return strings.Join(tokens, " ")
}
