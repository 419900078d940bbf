package detect

import (
	"slices"

	"github.com/agentbrowse-go/agentbrowse/engine/forms"
)

// cardKeys returns the keys that a field takes in a payment card.
func cardKeys(f *field) []forms.Key {
	switch {
	case f.laterBox:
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
	cards = joinFrames(cards)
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
	return len(c.fields) == 1 && c.has(forms.KeyCVV) && (f.role == cardNumber || f.role == cardholder) && f.heading != c.fields[0].heading ||
		len(c.fields) == 1 && c.has(forms.KeyCVV) && f.role == cardNumber
}

// joinFrames adds each frame of another origin to the card beside it, if it sits
// inside that card's container.
func joinFrames(pieces []*card) []*card {
	var cards []*card
	for i, piece := range pieces {
		if piece.fields[0].box.realm == nil {
			cards = append(cards, piece)
			continue
		}
		var host *card
		for _, c := range slices.Backward(cards[max(0, len(cards)-nearby):]) {
			if host == nil && c.accepts(piece) {
				host = c
			}
		}
		for _, c := range pieces[i+1 : min(len(pieces), i+1+nearby)] {
			if (host == nil || host.fields[0].box.realm != nil) && c.fields[0].box.realm == nil && c.accepts(piece) {
				host = c
			}
		}
		if host == nil {
			cards = append(cards, piece)
			continue
		}
		host.bindings, host.fields = append(host.bindings, piece.bindings...), append(host.fields, piece.fields...)
	}
	return cards
}

// accepts reports whether a piece in a frame of another origin may join the card.
func (c *card) accepts(piece *card) bool {
	if slices.ContainsFunc(piece.fields, func(f *field) bool { return !c.hasRoomFor(f) }) {
		return false
	}
	frame := piece.fields[0].box.realm
	anchor := c.fields[0].box
	for anchor.realm != nil && anchor.realm != frame.parent.realm {
		anchor = anchor.realm.parent
	}
	if anchor.realm != frame.parent.realm {
		return false
	}
	if anchor.form != nil || frame.parent.form != nil {
		return anchor.form == frame.parent.form
	}
	return anchor.landmark == frame.parent.landmark && c.container(anchor, piece).holds(frame.start)
}

// container returns the box that holds a card which has no form element.
func (c *card) container(anchor *box, piece *card) *box {
	hosted := !c.has(forms.KeyPAN) || slices.ContainsFunc(c.fields, func(f *field) bool {
		return f.box.realm != nil && f.Frame.Origin == piece.fields[0].Frame.Origin
	})
	for _, f := range c.fields {
		anchor = anchor.around(f.at)
	}
	if !hosted && len(c.fields) > 1 {
		return anchor
	}
	// One field, or one row, has a wrapper or two of its own inside the container.
	const wrappers = 3
	for range wrappers {
		if anchor.parent == nil || anchor.parent.node.Tag == "body" && anchor.node.Tag == "div" && holdsSeveral(anchor, c) || isSection(anchor.node.Tag) {
			break
		}
		anchor = anchor.parent
	}
	return anchor
}

func holdsSeveral(b *box, c *card) bool {
	return len(c.fields) > 1 && b.holds(c.fields[0].at) && b.holds(c.fields[len(c.fields)-1].at)
}

func isSection(tag string) bool {
	switch tag {
	case "section", "article", "fieldset", "main", "dialog", "aside", "body":
		return true
	}
	return false
}
