package detect

import (
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/forms"
)

// readAutocomplete takes the field name from an autocomplete attribute such as
// "section-a shipping postal-code".
func readAutocomplete(f *field) {
	attr := f.Node.Attr("autocomplete")
	var part forms.Part
	for token := range strings.FieldsSeq(attr) {
		if meaning := forms.Meaning(strings.ToLower(token)); meaning.Known() && (f.declared != email || meaning != "username") {
			f.declared, part = splitMeaning(meaning)
		}
	}
	weight := autocompleteWeight
	// A dropdown declares a password only to keep the browser's own suggestions away.
	offersOptions := f.isDropdown() || f.IsCombobox() && !f.masked && f.declared == newPassword
	switch {
	case f.declared == "":
		return
	case f.masked && !f.declared.suitsMask(), offersOptions && (f.declared.isPassword() || f.declared == oneTimeCode):
		f.declared = ""
		return
	case f.declared == oneTimeCode:
		weight = abusedTokenWeight
	case f.declared == newPassword, f.declared == oldPassword && f.masked:
		weight = abusedTokenWeight / 2
	case f.declared.isDate():
		if f.declared == cardExpiry && isExampleExpiry(f.placeholder()) && (f.MaxLength() == 0 || f.MaxLength() > 4) {
			part = "" // it takes both, whichever it declares
		}
		f.part, f.whole = part, part == ""
	}
	f.vote(fromAutocomplete, attr, f.declared, weight)
}

// splitMeaning parts "bday-month" into the date and its part.
func splitMeaning(m forms.Meaning) (role, forms.Part) {
	for _, date := range [...]role{birthDate, cardExpiry} {
		if rest, ok := strings.CutPrefix(string(m), string(date)); ok {
			return date, forms.Part(strings.TrimPrefix(rest, "-"))
		}
	}
	return role(m), ""
}
