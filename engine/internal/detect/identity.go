package detect

import (
	"slices"

	"github.com/agentbrowse-go/agentbrowse/engine/forms"
)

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

// startsNextPerson tells a key that comes again for someone else from one that does
// for the same person, as a second surname or a name's reading in kana.
func startsNextPerson(b *formBuilder, f *field, key forms.Key) bool {
	first, last := b.fields[0], b.fields[len(b.fields)-1]
	if f.heading != last.heading && (key == forms.KeyFullName || key == b.bindings[0].Key || key == forms.KeyDocumentNumber) {
		return true
	}
	onlyNames := !slices.ContainsFunc(b.bindings, func(bound Binding) bool { return bound.Key != forms.KeyFullName })
	return key == b.bindings[0].Key && (!onlyNames || f.index-first.index > nearby || f.index-last.index > nextDoor)
}

// isReading reports whether a field takes the sound of a name in kana, beside another that
// takes the name as it is written.
func (d *detector) isReading(f *field) bool {
	return !f.fixed && d.mentions(mReading, f.wording) &&
		d.nearest(f, nearby, func(other *field) bool { return other.role == f.role && !d.mentions(mReading, other.wording) }) != nil
}

// bindIdentities gathers one form for each person.
func (d *detector) bindIdentities() {
	var people []*formBuilder
	open := map[owner]*formBuilder{}
	for _, f := range d.fields {
		key, part := identityKey(f)
		if key == "" || f.standIn || f.qualifier != "" || f.fragmentOf != "" || d.isReading(f) {
			continue
		}
		o := f.group.owner
		b := open[o]
		if b != nil && b.taken(key, part) && f.terms.any(tConfirm) && f.heading == b.fields[len(b.fields)-1].heading {
			b.bind(f, key, part) // it asks for the same value again
			continue
		}
		if b != nil && b.taken(key, part) && !startsNextPerson(b, f, key) {
			continue
		}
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
