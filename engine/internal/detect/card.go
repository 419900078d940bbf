package detect

import (
	"slices"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
)

// cardKeys returns the keys that a field takes in a payment card.
func cardKeys(f *field) []forms.Key {
	switch {
	case f.standIn, f.unproven, f.fragmentOf != "", f.qualifier == forms.Old, f.qualifier == forms.Former:
	case f.role == cardholder, f.role == cardGivenName, f.role == cardFamilyName:
		return []forms.Key{forms.KeyCardholder}
	case f.role == cardNumber:
		return []forms.Key{forms.KeyPAN}
	case f.role == cardCode:
		return []forms.Key{forms.KeyCVV}
	case f.role == cardExpiry && f.part == forms.Month:
		return []forms.Key{forms.KeyExpMonth}
	case f.role == cardExpiry && f.part == forms.Year:
		return []forms.Key{forms.KeyExpYear}
	case f.role == cardExpiry:
		return []forms.Key{forms.KeyExpMonth, forms.KeyExpYear}
	}
	return nil
}

// A card is a payment card form in the making.
type card struct {
	formBuilder
	whole bool // it has a number, and more
}

func (c *card) add(f *field) {
	for _, key := range cardKeys(f) {
		c.bind(f, key, holderParts[f.role])
	}
}

var holderParts = map[role]forms.Part{cardGivenName: forms.Given, cardFamilyName: forms.Family}

func (c *card) hasRoomFor(f *field) bool {
	return !slices.ContainsFunc(cardKeys(f), func(key forms.Key) bool { return c.taken(key, holderParts[f.role]) })
}

func (c *card) hasRoomForAll(piece *card) bool {
	return !slices.ContainsFunc(piece.fields, func(f *field) bool { return !c.hasRoomFor(f) })
}

func (c *card) take(piece *card) {
	c.bindings, c.fields = append(c.bindings, piece.bindings...), append(c.fields, piece.fields...)
}

// bindCards gathers card fields into forms. The page's own fields come first, so
// that a frame can add to their form but never take a field's place in it.
func (d *detector) bindCards() {
	var cards []*card
	open := map[owner]*card{}
	for _, f := range d.fields {
		if cardKeys(f) == nil {
			continue
		}
		c := open[f.group.owner]
		if c != nil && f.terms.any(tConfirm) && c.fields[len(c.fields)-1].role == f.role && !c.hasRoomFor(f) {
			c.add(f) // it asks for the same value again
			continue
		}
		if c == nil || !c.hasRoomFor(f) || startsAnother(c, f) {
			c = &card{}
			cards, open[f.group.owner] = append(cards, c), c
		}
		c.add(f)
	}
	cards = joinStrays(d.joinPieces(cards))
	wholeIn := map[*driver.Node]bool{} // by form element
	for _, c := range cards {
		c.whole = c.has(forms.KeyPAN) && len(c.fields) > 1
		if c.whole {
			wholeIn[c.fields[0].group.form] = true
		}
	}
	hasWhole := len(wholeIn) > 0
	hasOwn := slices.ContainsFunc(cards, func(c *card) bool { return c.fields[0].box.realm == nil })
	for _, c := range cards {
		switch first := c.fields[0]; {
		case c.whole:
			d.addForm(&c.formBuilder, forms.PaymentCard, "")
		case first.box.realm != nil && (hasWhole || hasOwn):
			first.group.unbound = "its frame is of another origin, and outside the card form's container"
		case !c.isStray(), c.standsAlone() && (!hasWhole || first.group.form != nil && !wholeIn[first.group.form]):
			d.addForm(&c.formBuilder, forms.PaymentCard, "")
		default:
			first.group.unbound = "it has neither a card number nor a security code"
		}
	}
}

// isStray reports whether a card has only a holder or an expiry.
func (c *card) isStray() bool { return !c.has(forms.KeyPAN) && !c.has(forms.KeyCVV) }

// standsAlone reports whether a stray is enough of a card to be a form.
func (c *card) standsAlone() bool {
	first := c.fields[0]
	return c.has(forms.KeyCardholder) || len(c.bindings) > 1 || len(first.group.fields) == 1 && first.terms.any(tExpiry)
}

// joinStrays gives a card the holder or the expiry that it lacks, where the same
// document asks for that in the form next to it, as with the billing address.
func joinStrays(cards []*card) []*card {
	var joined []*card
	for _, c := range cards {
		if len(joined) > 0 && joined[len(joined)-1].completes(c) {
			joined[len(joined)-1].take(c)
		} else {
			joined = append(joined, c)
		}
	}
	return joined
}

func (c *card) completes(next *card) bool {
	a, b := c.fields[0], next.fields[0]
	return c.isStray() != next.isStray() && (c.has(forms.KeyPAN) || next.has(forms.KeyPAN)) &&
		a.Frame == b.Frame && a.box.landmark == b.box.landmark && c.hasRoomForAll(next)
}

// startsAnother keeps a saved card's lone security code apart from the form for a
// new card that follows it.
func startsAnother(c *card, f *field) bool {
	return len(c.fields) == 1 && c.has(forms.KeyCVV) && (f.role == cardNumber || cardKeys(f)[0] == forms.KeyCardholder)
}

// ownForm returns the form element that a card has only because its fields were
// each given one, or were put in a frame. It returns nil for a form in earnest.
func (d *detector) ownForm(c *card) *box {
	first := c.fields[0]
	form := first.box.form
	if form == nil {
		return nil
	}
	framed := first.box.frame != nil && form.depth > first.box.frame.depth
	if !framed && d.looksWhole(form) {
		return nil
	}
	for _, step := range [...]int{-1, 1} {
		if other := d.neighbour(first, step); !framed && other != nil && form.holds(other.at) {
			return nil
		}
	}
	return form
}

// joinPieces adds each piece that a frame or a form of its own cuts off to the card
// beside it, if it sits inside that card's container.
func (d *detector) joinPieces(pieces []*card) []*card {
	hosts := make([]*card, len(pieces)) // the card that each piece is in
	for i, piece := range pieces {
		if piece.fields[0].box.realm == nil && d.ownForm(piece) == nil {
			hosts[i] = piece
		}
	}
	// The page's own pieces are placed first, so that a frame takes no place of theirs.
	for _, foreign := range [...]bool{false, true} {
		for i, piece := range pieces {
			if hosts[i] == nil && foreign == (piece.fields[0].box.realm != nil) {
				hosts[i] = d.join(piece, hosts, i)
			}
		}
	}
	var cards []*card
	for i, piece := range pieces {
		if hosts[i] == piece {
			cards = append(cards, piece)
		}
	}
	return cards
}

// join adds the ith piece to the nearest host that accepts it, and returns the card
// that it is then in.
func (d *detector) join(piece *card, hosts []*card, i int) *card {
	for distance := 1; distance <= nearby; distance++ {
		for _, j := range [...]int{i - distance, i + distance} {
			if j >= 0 && j < len(hosts) && hosts[j] != nil && d.accepts(hosts[j], piece) {
				hosts[j].take(piece)
				return hosts[j]
			}
		}
	}
	return piece
}

func (d *detector) accepts(c, piece *card) bool {
	if !c.hasRoomForAll(piece) {
		return false
	}
	at := piece.fields[0].at
	anchor, place := d.placeOf(c, at), d.placeOf(piece, c.fields[0].at)
	if anchor.form != nil || place.form != nil {
		return anchor.form == place.form
	}
	return anchor.landmark == place.landmark && d.container(c, anchor).holds(at)
}

// placeOf returns the box in which a card sits as seen from a mark outside it: its
// outermost frame or form of its own that doesn't hold that mark.
func (d *detector) placeOf(c *card, from int) *box {
	b := c.fields[0].box
	if form := d.ownForm(c); form != nil && !form.holds(from) {
		b = form.parent
	}
	for b.realm != nil && !b.realm.holds(from) {
		b = b.realm.parent
	}
	for b.form == nil && b.frame != nil && !b.frame.holds(from) {
		b = b.frame.parent
	}
	return b
}

// container returns the box that holds a card which has no form element.
func (d *detector) container(c *card, anchor *box) *box {
	for _, f := range c.fields {
		anchor = anchor.around(f.at)
	}
	hosted := slices.ContainsFunc(c.fields, func(f *field) bool { return f.Frame.Owner != nil || f.box.form != nil })
	if c.has(forms.KeyPAN) && len(c.fields) > 1 && !hosted {
		return anchor
	}
	// A field, or a row of them, has a few wrappers of its own inside the container.
	const wrappers = 5
	for range wrappers {
		if anchor.parent == nil || d.looksWhole(anchor) || anchor.parent.node.Tag == "body" && len(c.fields) > 1 && anchor.node.Tag == "div" {
			break
		}
		anchor = anchor.parent
	}
	return anchor
}

// looksWhole reports whether a box is a section of the page, or has a heading or
// a button to pay with as a form does.
func (d *detector) looksWhole(b *box) bool {
	switch b.node.Tag {
	case "section", "article", "fieldset", "main", "dialog", "aside", "body":
		return true
	}
	for at := b.start; at < min(b.end, b.start+4*lookAhead); at++ {
		if kind := d.marks[at].kind; kind == headingMark || kind == buttonMark && d.termsAt(at).any(tPay|tNext) {
			return true
		}
	}
	return false
}
