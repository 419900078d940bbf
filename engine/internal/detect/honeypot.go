package detect

import (
	"cmp"
	"slices"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

// honeypotReason says why a field is there for bots alone, or returns "".
func (d *detector) honeypotReason(f *field) string {
	switch {
	case (f.terms | d.prose(d.page.Description(f.Target))).any(tHoneypot):
		return "it is labelled as a field to leave empty"
	case f.Concealed && !f.Faced && !d.hasFace(f):
		return "it is transparent, off screen or of no size"
	case f.Node.Attr("tabindex") == "-1" && f.TakesText() && hiddenFromReaders(f.Node):
		return outOfReach
	}
	return ""
}

const outOfReach = "it is kept from both the keyboard and screen readers"

// admitCardFields takes back the verdict on a card field that is out of reach but in
// plain sight, if the card has no other field for its value. Where there is one, this
// is a spare that catches a browser's autofill.
func (d *detector) admitCardFields() {
	for _, f := range d.fields {
		if f.settledBy != outOfReach || f.Concealed {
			continue
		}
		r, _ := f.best("")
		around := d.fields[max(f.index-2*sameForm, 0):min(f.index+2*sameForm, len(d.fields))]
		rival := func(other *field) bool {
			return inCard(other.role) == inCard(r) && (f.part == "" || other.part == "" || other.part == f.part)
		}
		inUse := func(other *field) bool { return other.role.isCard() }
		if inCard(r).isCard() && slices.ContainsFunc(around, inUse) && !slices.ContainsFunc(around, rival) {
			f.settle(r, "it is in plain sight, and the card has no other field for it")
		}
	}
}

// inCard returns what an open role comes to among card fields.
func inCard(r role) role {
	switch r {
	case someExpiry, someDate:
		return cardExpiry
	case securityCode, someCode:
		return cardCode
	}
	return r
}

// hiddenFromReaders looks no further than a field's own wrappers: an open modal
// hides the whole page from screen readers.
func hiddenFromReaders(n *driver.Node) bool {
	const wrappers = 2
	for i := 0; i <= wrappers && n != nil; i, n = i+1, n.Parent {
		if n.Attr("aria-hidden") == "true" {
			return true
		}
	}
	return false
}

// hasFace reports whether a transparent control is the working part of something that
// the page draws itself: a styled dropdown, the boxes of a code, or a label that lies on
// top of it until it is filled. No page requires a field that it wants left empty.
func (d *detector) hasFace(f *field) bool {
	switch {
	case f.Frame.Concealed, f.Node.Is(driver.OutOfSight):
		return false
	case f.isDropdown(), f.IsCombobox(), f.role == oneTimeCode, f.role == securityCode, f.role == someCode:
		return true
	}
	return f.Node.Attr("tabindex") != "-1" && (f.Node.HasAttr("required") || d.page.HasVisibleLabel(f.Target))
}

// pairFaces finds the dropdown widgets that keep a native select beside the
// combobox that they draw. The select is the one to fill, however it is hidden,
// and the two share their evidence.
func (d *detector) pairFaces() {
	for i, f := range d.fields {
		if f.Kind != page.Select || f.Frame.Concealed || !f.Concealed && f.Node.Attr("aria-hidden") != "true" {
			continue
		}
		for _, face := range d.fields[max(i-1, 0):min(i+2, len(d.fields))] {
			if face.Kind != page.Combobox || face.standIn || face.Concealed || !f.box.parent.holds(face.at) {
				continue
			}
			face.standIn, f.face = true, face
			if !f.fixed {
				f.votes, f.terms, f.settledBy = append(f.votes, face.votes...), f.terms|face.terms, ""
				f.role, f.score = f.best("")
				f.part = cmp.Or(f.part, face.part)
			}
			break
		}
	}
}
