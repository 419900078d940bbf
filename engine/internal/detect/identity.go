package detect

import "github.com/agentbrowse-go/agentbrowse/engine/forms"

// identityKey returns the key that a field takes in an identity, or "", and which
// part of its value.
func identityKey(f *field) (forms.Key, forms.Part) {
	switch f.role {
	case fullName:
		return forms.KeyFullName, ""
	case givenName:
		return forms.KeyFullName, forms.Given
	case familyName:
		return forms.KeyFullName, forms.Family
	case birthDate:
		return forms.KeyDateOfBirth, f.part
	case issueDate, documentExpiry:
		return forms.Key(f.role), f.part
	case documentNumber, nationality, issuingCountry:
		return forms.Key(f.role), ""
	}
	return "", ""
}

// bindIdentities gathers one form for each person: a key that comes again starts
// the next.
func (d *detector) bindIdentities() {
	var people []*formBuilder
	open := map[owner]*formBuilder{}
	for _, f := range d.fields {
		key, part := identityKey(f)
		if key == "" || f.standIn || (f.terms | d.section(f)).any(tThirdParty) {
			continue
		}
		o := f.group.owner
		b := open[o]
		if b == nil || b.taken(key, part) || o.form == nil && b.fields[0].group != f.group {
			b = &formBuilder{}
			people, open[o] = append(people, b), b
		}
		b.bind(f, key, part)
	}
	for _, b := range people {
		if b.has(forms.KeyDocumentNumber) || b.has(forms.KeyNationality) || b.has(forms.KeyFullName) && b.has(forms.KeyDateOfBirth) {
			d.addForm(b, forms.Identity, "")
		}
	}
}
