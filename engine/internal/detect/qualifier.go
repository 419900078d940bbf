package detect

import (
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/forms"
)

// qualifiers gives the modifier for each qualifier. The first that a text has stands.
var qualifiers = [...]struct {
	modifier  modifiers
	qualifier forms.Qualifier
}{
	{mEmergency, forms.EmergencyContact}, {mFriend, forms.Friend}, {mRelative, forms.Relative}, {mRecipient, forms.Recipient},
	{mOther, forms.OtherPerson},
	{mFormer, forms.Former}, {mOld, forms.Old}, {mNew, forms.New},
}

const otherPerson = mEmergency | mFriend | mRelative | mRecipient | mOther

// qualify returns whose value a field takes, if it is not the user's present one.
func (d *detector) qualify(f *field) forms.Qualifier {
	d.noteCaption(f)
	label, _, _ := strings.Cut(f.wording, "(")
	found := d.modifiersOf(label)
	if d.scratch.words >= sentenceWords {
		found &= mOwn | mEmergency
	} else if len(label) < len(f.wording) { // "Phone (emergency)", but not "Email (we tell no friend)"
		aside := d.modifiersOf(f.wording[len(label):])
		if d.scratch.words <= 2 {
			found |= aside
		}
	}
	if !found.any(mOwn | otherPerson) {
		found |= d.surroundingModifiers(f)
	}
	for _, q := range qualifiers {
		if found.any(q.modifier) {
			return q.qualifier
		}
	}
	return ""
}

// A caption is a line in bold that serves as a heading, and whose fields it says follow.
type caption struct {
	modifiers modifiers
	heading   int
	// within is the box that holds it and its fields.
	within *box
}

// noteCaption keeps the caption in force, as the fields are judged in order.
func (d *detector) noteCaption(f *field) {
	if c := d.caption; c.within != nil && (c.heading != f.heading || !c.within.holds(f.at)) {
		d.caption = caption{}
	}
	for at := f.at - 1; at >= 0 && at >= f.at-nearby && d.marks[at].kind == textMark; at-- {
		bold := d.marks[at].node.Parent
		if bold.Tag != "b" && bold.Tag != "strong" || strings.Contains(d.marks[at].text(), f.Label) || len(bold.Parent.Children) > 1 && bold.Parent.Tag == "p" {
			continue
		}
		d.caption = caption{d.modifiersOf(d.marks[at].text()) & otherPerson, f.heading, f.box.around(at)}
		return
	}
}

// surroundingModifiers reads a field's name, its caption and its heading.
func (d *detector) surroundingModifiers(f *field) modifiers {
	found := d.modifiersOf(f.Node.Attr("name"))
	if f.Label != "" {
		found &= mOwn | mEmergency | mFriend // markup calls any addressee a recipient
	}
	if found.any(mOwn) {
		return 0
	}
	found |= d.caption.modifiers
	if s := f.Scope; s != nil && (s.Node.HasAttr("aria-label") || s.Node.HasAttr("aria-labelledby")) {
		found |= d.modifiersOf(s.Label) & (otherPerson | mFormer)
	}
	if f.heading != noHeading {
		if d.headings[f.heading] == 0 {
			d.headings[f.heading] = d.modifiersOf(d.marks[f.heading].text()) | mFiller
			if d.scratch.words >= sentenceWords {
				d.headings[f.heading] = mFiller
			}
		}
		found |= d.headings[f.heading] & (otherPerson | mFormer)
	}
	return found
}
