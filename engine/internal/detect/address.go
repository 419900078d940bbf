package detect

import (
	"strings"
	"unicode"

	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

// Some words name a part of an address only by where they stand: "Area" is the town if no
// other field is, and else the region.

// settleAddressGap names a field of an address that its own words leave open.
func (d *detector) settleAddressGap(f *field) {
	vagueSelect := f.isDropdown() && f.said == 0 && f.role == unrelated
	if f.role != "" && f.role != someNumber && !vagueSelect || f.masked || f.wording == "" {
		return
	}
	inAddress := func(roles ...role) bool { return d.nearest(f, nearby, is(roles...)) != nil }
	found := d.modifiersOf(f.wording)
	short := d.scratch.words <= captionWords && (!found.any(mPlace) || d.scratch.words == 1 || d.unknownWords(f.wording) == 0)
	switch {
	case !short, !inAddress(addressLine1, streetAddress, postalCode):
	case f.said == tCountryName && !inAddress(country):
		f.settle(country, "it shows a country's name, in an address")
	case found.any(mPlace) && !inAddress(city):
		f.settle(city, "it names a place, in an address that has no town")
	case found.any(mPlace) && f.isDropdown() && !inAddress(region):
		f.settle(region, "it lists places, in an address that has no region")
	case found.any(mAddition) && f.TakesText() && d.preceding(f, nextDoor, is(addressLine1)) != nil && !inAddress(addressLine2):
		f.settle(addressLine2, "it adds to the first line of an address")
	}
}

// isExamplePhone reports whether a text looks like "+36 30 123 4567".
func isExamplePhone(text string) bool {
	const fewestDigits = 7
	number, international := strings.CutPrefix(strings.TrimSpace(withoutLead(text)), "+")
	return international && exampleLength(strings.NewReplacer("(", "", ")", "").Replace(number)) >= fewestDigits
}

// settleSequel names a field that continues the one before it.
func (d *detector) settleSequel(f *field) {
	before := d.neighbour(f, -1)
	follows := before != nil && before.group == f.group && before.role == addressLine1 && !before.said.any(tSearch) && f.TakesText()
	switch {
	case f.declared != "":
	case f.said&^tAddress == tConfirm && f.TakesText() && before != nil && before.role == email:
		f.settle(email, "it repeats an email address")
	case f.role == addressLine2:
		switch {
		case f.said&(tStreet|tLine2) == tStreet && d.nearest(f, nearby, is(addressLine1, streetAddress)) == nil:
			f.settle(addressLine1, "it asks for the street, and no other field does")
		case f.votedFor(addressLine1) && d.nearest(f, sameForm, is(addressLine1, streetAddress)) == nil && d.following(f, 1, is(addressLine2)) != nil:
			f.settle(addressLine1, "it is the first of two lines of an address")
		case !f.terms.any(tAddress) && d.nearest(f, nearby, is(addressLine1, streetAddress, city, postalCode)) == nil:
			f.settle(unrelated, "no other part of an address is near")
		}
	case f.role == "" && f.Label == "" && f.Kind == page.Input && before != nil && f.at == before.at+1 && isPhonePrefix(before) && (f.length() == 0 || f.length() > longestPrefix):
		before.settle(phoneCountry, "it is a code before a telephone number")
		f.settle(phone, "it follows a telephone number's prefix")
	case f.role == "" && f.Label == "" && before != nil && before.role == phone && 0 < f.MaxLength() && f.MaxLength() <= 4:
		f.settle(phone, "it continues a telephone number")
	case follows && f.role == "" && f.LabelSource == page.FromPlaceholder && d.mentions(mOptional, f.Label) && d.unknownWords(f.Label) == 0,
		follows && (f.role == addressLine1 && (before.said.any(tStreet) || !f.said.any(tStreet) || strings.HasSuffix(f.wording, " 2")) || f.Label == ""):
		f.settle(addressLine2, "it follows the first line of an address")
	}
}

const longestPrefix = len("+1684")

func isPhonePrefix(f *field) bool {
	return f.role == phoneCountry || f.role == phone && len(f.boxes) == 0 && 0 < f.MaxLength() && f.MaxLength() <= longestPrefix
}

// settlePhone takes back a role that rests on type=tel alone among other numbers.
func (d *detector) settlePhone(f *field) {
	next := d.following(f, 1, is(phone))
	if next != nil && f.declared == "" && isPhonePrefix(f) && next.length() != f.length() &&
		(next.length() == 0 || next.length() > 8) {
		f.settle(phoneCountry, "it is a code before a telephone number")
	}
	const shortest, longest = 7, 12
	example := exampleLength(f.placeholder())
	named := strings.ContainsFunc(f.Label, unicode.IsLetter) && (example < shortest || example > longest)
	if !f.terms.any(tPhone) && f.declared == "" && (named && f.score < markupWeight || d.nearest(f, 1, is(cardNumber, cardCode)) != nil) {
		f.settle("", "nothing but its type speaks of a telephone")
	}
}
