// Package forms is the vocabulary of form detection: what a field means, what a
// form is for, and which stored value goes in which field.
package forms

import "strings"

// A Meaning says what a field is for: an HTML autocomplete token, or one of the
// identity keys that HTML has no token for. It is empty when unknown.
type Meaning string

// The meanings that hold a secret. Any other autocomplete token is a Meaning too.
const (
	CurrentPassword Meaning = "current-password"
	NewPassword     Meaning = "new-password"
	OneTimeCode     Meaning = "one-time-code"
	DocumentNumber  Meaning = "document_number"
)

// Protected reports whether the meaning is that of a password, card or document
// field. Such a field never shows its value, and only a protected fill matches it.
func (m Meaning) Protected() bool {
	switch m {
	case CurrentPassword, NewPassword, OneTimeCode, DocumentNumber:
		return true
	}
	return strings.HasPrefix(string(m), "cc-")
}

// A Qualifier says that a field is not for the user's own, present value. It is empty
// for one that is.
type Qualifier string

// The qualifiers.
const (
	// Old is the value that a form replaces, which is mostly the present one.
	Old    Qualifier = "old"
	New    Qualifier = "new"
	Former Qualifier = "former" // a previous address, a maiden name

	EmergencyContact Qualifier = "emergency"
	Friend           Qualifier = "friend"
	Recipient        Qualifier = "recipient"
	Relative         Qualifier = "relative" // a guardian too
	OtherPerson      Qualifier = "other"    // a landlord, a manager, a doctor
)

// A Purpose is what a fillable form is for.
type Purpose string

// The purposes.
const (
	Login       Purpose = "login"
	Identity    Purpose = "identity"
	PaymentCard Purpose = "payment_card"
)

// Keys returns the purpose's field keys, in the order in which they are filled.
func (p Purpose) Keys() []Key {
	switch p {
	case Login:
		return []Key{KeyUsername, KeyPassword}
	case Identity:
		return []Key{KeyFullName, KeyDocumentNumber, KeyDateOfBirth, KeyNationality, KeyIssueDate, KeyExpiryDate, KeyIssuingCountry}
	case PaymentCard:
		return []Key{KeyCardholder, KeyPAN, KeyExpMonth, KeyExpYear, KeyCVV}
	}
	return nil
}

// A Key names one stored value of a login, an identity or a card.
type Key string

// The field keys.
const (
	KeyUsername Key = "username"
	KeyPassword Key = "password" // a one-time code too

	KeyFullName       Key = "full_name"
	KeyDocumentNumber Key = "document_number"
	KeyDateOfBirth    Key = "date_of_birth"
	KeyNationality    Key = "nationality"
	KeyIssueDate      Key = "issue_date"
	KeyExpiryDate     Key = "expiry_date"
	KeyIssuingCountry Key = "issuing_country"

	KeyCardholder Key = "cardholder"
	KeyPAN        Key = "pan"
	KeyExpMonth   Key = "exp_month"
	KeyExpYear    Key = "exp_year"
	KeyCVV        Key = "cvv"
)

// A Hint says which part of a stored value a field takes: [Direct], or a key and
// a part, as in "date_of_birth.month".
type Hint string

// Direct is the hint of a field that takes the whole value.
const Direct Hint = "direct"

// A Part is a piece of a name or a date.
type Part string

// The parts.
const (
	Given  Part = "given"
	Family Part = "family"
	Day    Part = "day"
	Month  Part = "month"
	Year   Part = "year"
)

// Hint returns the hint for one part of the key's value.
func (k Key) Hint(part Part) Hint { return Hint(string(k) + "." + string(part)) }

// Part returns the part that the hint names, or "" for the whole value.
func (h Hint) Part() Part {
	_, part, _ := strings.Cut(string(h), ".")
	return Part(part)
}

// A LoginStep says how much of a login one form holds.
type LoginStep string

// The login steps.
const (
	StepFull       LoginStep = "full"
	StepIdentifier LoginStep = "identifier"
	StepPassword   LoginStep = "password"
)
