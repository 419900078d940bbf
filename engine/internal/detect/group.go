package detect

import (
	"slices"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// A group is the fields that a person would call one form. One form element may
// hold several, and a group needs none.
type group struct {
	owner
	fields []*field // without honeypots and the later boxes of split values
	// The marks from start up to end are about this group and no other.
	start, end int
	container  *box

	passwords int
	cues      []cue
	hints     int // the part of the login score that is only hints
	kind      kind
	button    string // the text of the control that sends it
	// sharesForm is set if it is one of a login and a registration with nothing between.
	sharesForm bool
	// asksForNew is set if its heading speaks of a new password.
	asksForNew bool
	// unbound says why it is no login, where it might have been one.
	unbound string
}

// An owner is what the markup says holds a field.
type owner struct {
	realm    *box
	form     *driver.Node
	landmark *box // only where there is no form
}

func ownerOf(f *field) owner {
	o := owner{realm: f.box.realm, form: f.Form}
	// A form holds the shadow roots and same-origin frames in it too.
	if outer := f.box.form; outer != nil && (o.form == nil || f.box.frame != nil && outer.depth < f.box.frame.depth) {
		o.form = outer.node
	}
	if o.form == nil {
		o.landmark = f.box.landmark
	}
	return o
}

func (g *group) first() *field { return g.fields[0] }
func (g *group) last() *field  { return g.fields[len(g.fields)-1] }

func (g *group) countPasswords() {
	g.passwords = 0
	for _, f := range g.fields {
		g.passwords += count(f.role.isPassword())
	}
}

func (g *group) has(roles ...role) bool {
	return slices.ContainsFunc(g.fields, func(f *field) bool { return slices.Contains(roles, f.role) })
}

func (d *detector) groupFields() []*group {
	var groups []*group
	var previous *field
	open := map[owner]*group{}
	for _, f := range d.fields {
		if f.role == honeypot || f.standIn {
			continue
		}
		o := ownerOf(f)
		g := open[o]
		if g == nil || d.parts(g, previous, f) {
			g = &group{owner: o, sharesForm: g != nil && g.sharesForm}
			groups, open[o] = append(groups, g), g
		}
		g.fields, f.group = append(g.fields, f), g
		g.passwords += count(f.role.isPassword())
		previous = f
	}
	d.measure(groups)
	return groups
}

// parts reports whether what stands between two fields ends the group.
func (d *detector) parts(g *group, previous, f *field) bool {
	switch {
	case previous.group != g && previous.box.realm == g.realm && g.form == nil:
		return true
	case len(g.fields) == 1 && g.first().role == search, f.role == search && g.form == nil:
		return true
	}
	if d.startsSecondForm(g, previous, f) {
		return true
	}
	// A login may have its button, or a second step's heading, before its password.
	awaited := f.role.isPassword() && g.passwords == 0
	for at := previous.at + 1; at < f.at; at++ {
		var ends terms
		switch m := &d.marks[at]; {
		case m.kind == buttonMark && awaited:
			ends = tSubscribe | tSearch
		case m.kind == buttonMark && g.form == nil:
			ends = tSignIn | tSignUp | tSubscribe | tSearch | tContact | tNext | tChange | tPay
		case m.kind == buttonMark:
			ends = tSignIn | tSignUp | tSubscribe
		case m.kind == headingMark && g.passwords > 0 && !f.role.isPassword():
			ends = tSignIn | tSignUp | tRecover | tSubscribe
		default:
			continue
		}
		if found := d.termsAt(at); found.any(ends) && !found.any(tAside) {
			return true
		}
	}
	return false
}

// startsSecondForm finds where a login and a registration meet, if no heading or button
// stands between: each has an identifier and a password of its own.
func (d *detector) startsSecondForm(g *group, previous, f *field) bool {
	isIdentifier := func(f *field) bool { return (f.role == email || f.role == username) && !f.terms.any(tConfirm) }
	if g.passwords == 0 || f.role.isPassword() || len(g.fields) > 2*sameForm || !slices.ContainsFunc(g.fields, isIdentifier) {
		return false
	}
	ahead := d.fields[f.index:min(f.index+2*sameForm, len(d.fields))]
	secret := slices.IndexFunc(ahead, func(next *field) bool { return next.role.isPassword() })
	if secret < 0 || ownerOf(ahead[secret]) != g.owner || ahead[secret].terms.any(tConfirm|tCurrent) || !slices.ContainsFunc(ahead[:secret], isIdentifier) {
		return false
	}
	endsLogin := len(g.fields) == 2 && previous.role.isPassword()
	g.sharesForm = endsLogin || secret == 1
	return g.sharesForm
}

// measure finds each group's container, the largest box that holds no other
// group's field, and the marks that belong to it.
func (d *detector) measure(groups []*group) {
	for _, g := range groups {
		g.start, g.end = 0, len(d.marks)
		if before := d.bound(g.first(), -1); before != nil {
			g.start = before.at + 1
		}
		if after := d.bound(g.last(), 1); after != nil {
			g.end = after.at
		}
		b := g.first().box.around(g.last().at)
		for b.parent != nil && b != g.realm && b != g.landmark && b.parent.start >= g.start && b.parent.end <= g.end {
			b = b.parent
		}
		g.container = b
	}
}

// bound returns the field that ends a group's part of the page on one side, or nil.
// The frames of other origins that are embedded there don't end it.
func (d *detector) bound(f *field, step int) *field {
	other := d.neighbour(f, step)
	for range sameForm {
		if other == nil || other.box.realm == nil || other.box.realm.holds(f.at) || f.box.realm != nil {
			break
		}
		other = d.neighbour(other, step)
	}
	return other
}

// neighbour returns the field before (step -1) or after (step 1), honeypots and
// later boxes aside, or nil.
func (d *detector) neighbour(f *field, step int) *field {
	for i := f.index + step; 0 <= i && i < len(d.fields); i += step {
		if other := d.fields[i]; other.role != honeypot && !other.standIn {
			return other
		}
	}
	return nil
}

// nearest returns the closest field within reach that passes a test, in any
// frame, or nil. It looks back first, as a number stands before its details.
func (d *detector) nearest(f *field, reach int, test func(*field) bool) *field {
	before, after := f, f
	for range reach {
		if before != nil {
			before = d.neighbour(before, -1)
			if before != nil && related(f, before) && test(before) {
				return before
			}
		}
		if after != nil {
			after = d.neighbour(after, 1)
			if after != nil && related(f, after) && test(after) {
				return after
			}
		}
	}
	return nil
}

// following returns the first field within reach after f that passes a test, or nil.
func (d *detector) following(f *field, reach int, test func(*field) bool) *field {
	return d.first(f, 1, reach, test)
}

// preceding is [detector.following] in the other direction.
func (d *detector) preceding(f *field, reach int, test func(*field) bool) *field {
	return d.first(f, -1, reach, test)
}

func (d *detector) first(f *field, step, reach int, test func(*field) bool) *field {
	for other := d.neighbour(f, step); other != nil && reach > 0; other, reach = d.neighbour(other, step), reach-1 {
		if related(f, other) && test(other) {
			return other
		}
	}
	return nil
}

// related reports whether two fields may be of one form.
func related(a, b *field) bool {
	return a.group.form == b.group.form || a.Frame != b.Frame || len(a.group.fields) == 1 && len(b.group.fields) == 1
}

// section returns the terms of the heading over a field, and of its group's label.
func (d *detector) section(f *field) terms {
	found := d.termsAt(f.heading)
	if f.heading == noHeading && len(d.groups) == 1 {
		found = d.prose(f.Frame.Title)
	}
	if s := f.Scope; s != nil && (s.Node.HasAttr("aria-label") || s.Node.HasAttr("aria-labelledby")) {
		found |= d.prose(s.Label)
	}
	return found
}
