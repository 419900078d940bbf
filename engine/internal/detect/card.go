package detect

import (
	"slices"

	"github.com/agentbrowse-go/agentbrowse/engine/forms"
)

// cardKeys returns the keys that a field takes in a payment card.
func cardKeys(f *field) []forms.Key {
	switch {
	case f.standIn:
	case f.role == cardholder:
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
type card struct{ formBuilder }

func (c *card) add(f *field) {
	for _, key := range cardKeys(f) {
		c.bind(f, key, "")
	}
}

func (c *card) hasRoomFor(f *field) bool { return !slices.ContainsFunc(cardKeys(f), c.has) }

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
		if c == nil || !c.hasRoomFor(f) || startsAnother(c, f) {
			c = &card{}
			cards, open[f.group.owner] = append(cards, c), c
		}
		c.add(f)
	}
	cards = d.joinPieces(cards)
	complete := slices.ContainsFunc(cards, func(c *card) bool { return c.has(forms.KeyPAN) && len(c.fields) > 1 })
	for _, c := range cards {
		first := c.fields[0]
		switch alone := len(c.fields) == 1; {
		case !c.has(forms.KeyPAN) && !c.has(forms.KeyCVV):
			first.group.unbound = "it has neither a card number nor a security code"
		case complete && first.box.realm != nil && (alone || !c.has(forms.KeyPAN)):
			first.group.unbound = "its frame is of another origin, and outside the card form's container"
		default:
			d.addForm(&c.formBuilder, forms.PaymentCard, "")
		}
	}
}

// startsAnother keeps a saved card's lone security code apart from the form for a
// new card that follows it.
func startsAnother(c *card, f *field) bool {
	return len(c.fields) == 1 && c.has(forms.KeyCVV) && (f.role == cardNumber || f.role == cardholder)
}

// wrapper returns the element that cuts a card off from the fields around it, or
// nil: a frame of another origin, or a form of its own for one field.
func (c *card) wrapper() *box {
	switch first := c.fields[0]; {
	case first.box.realm != nil:
		return first.box.realm
	case len(first.group.fields) == 1:
		return first.box.form
	}
	return nil
}

// joinPieces adds each wrapped piece to the card beside it, if it sits inside that
// card's container.
func (d *detector) joinPieces(pieces []*card) []*card {
	var cards []*card
	for i, piece := range pieces {
		host := d.hostOf(piece, cards[max(0, len(cards)-nearby):], pieces[i+1:min(len(pieces), i+1+nearby)])
		if host == nil {
			cards = append(cards, piece)
			continue
		}
		host.bindings, host.fields = append(host.bindings, piece.bindings...), append(host.fields, piece.fields...)
	}
	return cards
}

// hostOf returns the card that a piece joins, or nil. One that is not wrapped
// itself is preferred, so that all the pieces around it meet there.
func (d *detector) hostOf(piece *card, before, after []*card) *card {
	if piece.wrapper() == nil {
		return nil
	}
	var host *card
	for _, c := range before {
		if d.accepts(c, piece) {
			host = c
		}
	}
	for _, c := range after {
		if (host == nil || host.wrapper() != nil) && c.wrapper() == nil && d.accepts(c, piece) {
			return c
		}
	}
	return host
}

func (d *detector) accepts(c, piece *card) bool {
	if slices.ContainsFunc(piece.fields, func(f *field) bool { return !c.hasRoomFor(f) }) {
		return false
	}
	seat, anchor := piece.wrapper().parent, c.fields[0].box
	if w := c.wrapper(); w != nil && !w.holds(piece.fields[0].at) {
		anchor = w.parent
	}
	switch {
	case anchor.realm != seat.realm:
		return false
	case anchor.form != nil || seat.form != nil:
		return anchor.form == seat.form
	}
	return anchor.landmark == seat.landmark && d.container(c, anchor).holds(piece.fields[0].at)
}

// container returns the box that holds a card which has no form element.
func (d *detector) container(c *card, anchor *box) *box {
	for _, f := range c.fields {
		anchor = anchor.around(f.at)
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
