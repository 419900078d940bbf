package fit

import (
	"slices"
	"strings"
	"unicode"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/internal/batch"
)

// Values that pass any pattern for their kind. A pattern that refuses the stored value
// and takes one of another kind was written for that kind.
var (
	someNames   = []string{"Jane Doe", "JANE DOE", "Jane"}
	someNumbers = []string{"4111111111111111", "4111 1111 1111 1111", "123"}
)

// Mismatch returns why a control's own words, type, length or pattern say that it is for
// another kind of value than the key's, or "".
func Mismatch(control Control, key forms.Key, value string) string {
	if key == forms.KeyPassword && control.Meaning == forms.OneTimeCode && control.InputType != "password" && !isCode(control, value) {
		return "it takes a one-time code, and the value is a password"
	}
	switch {
	case control.Contradicted:
		return "its label asks for another value than its autocomplete attribute does"
	case control.Crossed:
		return "the label beside it asks for another value, and its for attribute names another control"
	case control.Lacking != "" && !TakesWholeDate(control):
		return "the date's " + string(control.Lacking) + " has no control that can be bound, so you must set the date yourself, and leave it out of the form"
	}
	if control.Kind != engine.KindInput || control.Boxes > 1 {
		return ""
	}
	if key == forms.KeyPassword && control.InputMode == "numeric" && strings.ContainsFunc(value, unicode.IsLetter) {
		return "it takes digits"
	}
	if control.Excerpt && key != forms.KeyCVV { // that is the last three digits on the card's back
		return "it asks for only some of the value"
	}
	limits := limitsOf(control)
	patternTakes := func(texts ...string) bool { return slices.ContainsFunc(texts, limits.pattern.matches) }
	if (control.InputType == "email" || control.InputType == "url") && key != forms.KeyUsername {
		return "its type is " + string(control.InputType)
	}
	switch key {
	case forms.KeyUsername:
		return usernameMismatch(control, value)
	case forms.KeyDateOfBirth, forms.KeyIssueDate, forms.KeyExpiryDate:
		if control.InputType != "date" && namesOtherCalendar(control) {
			return "it counts the years of another calendar"
		}
	case forms.KeyPAN, forms.KeyCVV:
		if !patternTakes(value, CardNumber(control, value)) && patternTakes(someNames...) {
			return "its pattern is for a name"
		}
		if key == forms.KeyCVV && control.Validation.MinLength > len("1234") {
			return "it takes a longer value"
		}
	case forms.KeyCardholder, forms.KeyFullName:
		if !strings.ContainsFunc(value, unicode.IsLetter) {
			break
		}
		if control.InputType == "number" || control.InputType == "tel" || control.InputMode == "numeric" || control.InputMode == "decimal" {
			return "it takes digits"
		}
		if !patternTakes(value) && !patternTakes(someNames...) && patternTakes(someNumbers...) {
			return "its pattern is for a number"
		}
	}
	return ""
}

// isCode reports whether a value could be a one-time code. Those have letters of one case,
// and no symbols.
func isCode(control Control, value string) bool {
	code := ungrouped(value)
	if control.InputMode == "numeric" || control.InputType == "number" {
		return !strings.ContainsFunc(code, unicode.IsLetter)
	}
	hasSymbol := strings.ContainsFunc(code, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	isShort := len(code) <= len("AbCd1234") // a few sites mix the cases of such a one
	return !hasSymbol && (isShort || code == strings.ToLower(code) || code == strings.ToUpper(code))
}

func usernameMismatch(control Control, value string) string {
	isAddress := strings.Contains(value, "@")
	switch {
	case isAddress && (control.Phone || control.InputType == "number"):
		return "it takes digits, and the value is an email address"
	case control.Rival != "" && isAddress == (control.Rival == batch.EmailAddress):
		return "the value looks like the " + string(control.Rival) + " that the control beside it takes"
	case isAddress && control.Domain == "@":
		return "the domain has a control of its own, which you must fill, and leave out of the value"
	case control.Domain != "" && strings.Contains(Username(control, value), "@"):
		return "the page adds another domain than the value's"
	case control.Rest == batch.CallingCode && strings.HasPrefix(value, "+"):
		return restMismatch(control.Rest)
	}
	return ""
}

// NameMismatch returns why a control would get more of a name than it is for, or "".
func NameMismatch(control Control, part string) string {
	// Passports and tickets have all given names in one. A patronymic is none of them.
	isPatronymic := strings.ContainsFunc(part, func(r rune) bool { return unicode.Is(unicode.Cyrillic, r) })
	if control.Rest == "" || control.Rest == batch.CallingCode || len(strings.Fields(part)) < 2 || control.Rest == batch.MiddleName && !isPatronymic {
		return ""
	}
	return restMismatch(control.Rest)
}

func restMismatch(rest batch.Rest) string {
	return "the " + string(rest) + " has a control of its own, which you must fill, and leave out of the value"
}

// eras are the marks of years that are not Gregorian: Buddhist, Taiwanese, Japanese,
// Islamic and Persian.
var eras = strings.Fields("พ.ศ 民國 民国 和暦 昭和 平成 令和 هجري شمسی hijri shamsi")

func namesOtherCalendar(control Control) bool {
	text := strings.ToLower(control.Label + " " + control.Placeholder + " " + strings.Join(control.Hints, " "))
	return slices.ContainsFunc(eras, func(era string) bool { return strings.Contains(text, era) }) && !strings.Contains(text, "西暦")
}
