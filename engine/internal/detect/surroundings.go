package detect

import (
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

// ownWrappers is how many elements around a field may be there for it alone.
const ownWrappers = 3

// isMute reports whether nothing but its type speaks for a field.
func (f *field) isMute() bool {
	return !slices.ContainsFunc(f.votes, func(v vote) bool { return v.source != fromType || v.weight > markupWeight })
}

// readSurroundings is for a field whose own texts and names say nothing.
func (d *detector) readSurroundings(f *field) {
	outermost := f.box
	if frame := f.box.frame; frame != nil && d.aloneInFrame(f) {
		outermost = frame
		d.readText(f, fromFrame, frame.node.Attr("title"), titleWeight)
		for _, name := range [...]string{"name", "id"} {
			d.readMarkup(f, driver.Attr{Name: "the frame's " + name, Value: frame.node.Attr(name)})
		}
	}
	if !f.masked { // a password's description is its rules
		d.readText(f, fromLabel, d.page.Description(f.Target), titleWeight)
	}
	d.readLabelOverHint(f)
	for _, attr := range f.Node.Attrs {
		if d.namesField(attr) {
			d.readMarkup(f, attr)
		}
	}
	for b := outermost.parent; f.Label == "" && f.isMute() && d.wraps(b, f) && outermost.depth-b.depth <= ownWrappers; b = b.parent {
		d.readText(f, fromMarkup, b.node.Attr("label"), titleWeight)
		if b.node.Tag == "label" { // a help button before the field has taken its label
			d.readText(f, fromNearby, page.Text(b.node), nearbyWeight)
		}
		for _, attr := range b.node.Attrs {
			if attr.Name == "id" || d.namesField(attr) {
				d.readMarkup(f, attr)
			}
		}
	}
}

// readLabelOverHint reads the first text in a field's own row, which is its label where a
// hint stands between the two.
func (d *detector) readLabelOverHint(f *field) {
	if !f.isMute() || f.LabelSource == page.FromLabel || f.LabelSource == page.FromARIA {
		return
	}
	const mostMarks = 5
	start := f.at
	for b := f.box.parent; d.wraps(b, f) && f.at-b.start <= mostMarks; b = b.parent {
		start = b.start
	}
	if m := &d.marks[start]; m.kind == textMark {
		text := strings.TrimSpace(m.node.Text)
		if _, strength := roleOf(d.prose(text)); strength >= likely && d.scratch.words <= captionWords {
			d.readText(f, fromNearby, text, titleWeight)
		}
	}
}

// namesField reports whether an attribute is of the kind in which frameworks and
// payment scripts name a field. Test ids and copies of the value are not.
func (d *detector) namesField(attr driver.Attr) bool {
	switch attr.Name {
	case "class", "formcontrolname", "ng-model", "v-model", "x-model", "wire:model", "x-autocompletetype":
		return true
	case d.TestIDAttribute:
		return false
	}
	name, isData := strings.CutPrefix(attr.Name, "data-")
	const initials = 2 // as in data-qa and data-cy
	return isData && len(name) > initials && !strings.ContainsAny(attr.Value, " /{") &&
		!slices.ContainsFunc([]string{"test", "e2e", "automation", "qa-", "value"}, func(s string) bool { return strings.Contains(name, s) })
}

// readMarkup takes a vote from an attribute that may as well be about style or behaviour.
func (d *detector) readMarkup(f *field, attr driver.Attr) {
	if found := d.identifier(attr.Value); attr.Name == "class" && found.any(tCard) && !found.any(tNumber|tHolder|tCVV|tExpiry) {
		return // style sheets call any panel a card
	}
	known, before := len(f.votes), f.terms
	d.readIdentifier(f, fromMarkup, attr.Value, markupWeight)
	f.terms = before | f.terms&^(actionTerms|tNew|tConfirm|tCurrent)
	for i := known; i < len(f.votes); i++ {
		f.votes[i].text = attr.Name // a script may keep what was typed in its value
	}
}

func (d *detector) aloneInFrame(f *field) bool {
	return (f.index == 0 || d.fields[f.index-1].Frame != f.Frame) &&
		(f.index == len(d.fields)-1 || d.fields[f.index+1].Frame != f.Frame)
}

// wraps reports whether a box is there for one field alone.
func (d *detector) wraps(b *box, f *field) bool {
	return b != nil && b.node.Tag != "form" && b.node.Tag != "body" &&
		(f.index == 0 || !b.holds(d.fields[f.index-1].at)) &&
		(f.index == len(d.fields)-1 || !b.holds(d.fields[f.index+1].at))
}
