package forms

import "slices"

// meanings are the field names of HTML's autocomplete attribute, then the identity
// keys that HTML has no name for.
var meanings = [...]Meaning{
	"name", "honorific-prefix", "given-name", "additional-name", "family-name", "honorific-suffix", "nickname",
	"username", NewPassword, CurrentPassword, OneTimeCode, "organization-title", "organization",
	"street-address", "address-line1", "address-line2", "address-line3",
	"address-level4", "address-level3", "address-level2", "address-level1", "country", "country-name", "postal-code",
	"cc-name", "cc-given-name", "cc-additional-name", "cc-family-name", "cc-number",
	"cc-exp", "cc-exp-month", "cc-exp-year", "cc-csc", "cc-type", "transaction-currency", "transaction-amount",
	"language", "bday", "bday-day", "bday-month", "bday-year", "sex", "url", "photo",
	"tel", "tel-country-code", "tel-national", "tel-area-code", "tel-local", "tel-local-prefix", "tel-local-suffix",
	"tel-extension", "email", "impp",

	DocumentNumber, Meaning(KeyNationality), Meaning(KeyIssueDate), Meaning(KeyExpiryDate), Meaning(KeyIssuingCountry),
}

// Known reports whether m is an autocomplete field name or an identity key that
// detection can give a field.
func (m Meaning) Known() bool { return slices.Contains(meanings[:], m) }
