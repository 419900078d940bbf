package detect

import "github.com/agentbrowse-go/agentbrowse/engine/internal/page"

// An address has a name, a street, a postal code and a town, nearly always side by side.
// So a field whose words are not known is the part that its address lacks in that place.

// fillAddressGaps names such fields, once every other field has its role.
func (d *detector) fillAddressGaps(g *group) {
	if !g.has(addressLine1, streetAddress, postalCode) {
		return
	}
	for _, f := range g.fields {
		if f.Kind != page.Input || !f.TakesKeys() || f.masked || f.personalNumber || f.role != "" && f.role != someCode {
			continue
		}
		if r := d.missingPart(f); r != "" {
			f.settle(r, "its address lacks that part, and it has its place")
		}
	}
}

func (d *detector) missingPart(f *field) role {
	lacks := func(roles ...role) bool { return d.nearest(f, sameForm, is(roles...)) == nil }
	// A part is as much required as the one beside it, and a remark is not.
	beside := func(step int, r role) bool {
		other := d.first(f, step, 1, is(r))
		return other != nil && other.heading == f.heading && other.Required == f.Required
	}
	const shortestCode, longestCode, shortestWords = 4, 10, 15
	digits := f.InputType == "tel" || f.InputType == "number" || f.Node.Attr("inputmode") == "numeric" || exampleLength(f.placeholder()) > 0
	isCode := f.role == someCode || digits && shortestCode <= f.length() && f.length() <= longestCode
	hasStreet := !lacks(addressLine1, streetAddress)
	switch {
	case isCode && hasStreet && lacks(postalCode) && (beside(1, city) || beside(-1, city)):
		return postalCode
	case f.role == someCode:
	case f.InputType == "tel" && lacks(phone) && (f.length() == 0 || f.length() > longestCode) && d.nearest(f, nearby, isCardField) == nil && d.nearest(f, 1, is(email)) != nil:
		return phone
	case digits, 0 < f.MaxLength() && f.MaxLength() < shortestWords, f.said != 0:
	case beside(-1, givenName) && lacks(familyName, fullName):
		return familyName
	case beside(1, familyName) && lacks(givenName, fullName):
		return givenName
	case hasStreet && lacks(city) && beside(-1, postalCode):
		return city
	case !hasStreet && !lacks(postalCode) && !lacks(city) && (beside(1, postalCode) || beside(1, city) || beside(1, addressLine2)):
		return addressLine1
	}
	return ""
}
