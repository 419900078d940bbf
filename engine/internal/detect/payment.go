package detect

import "strings"

// Shops, libraries and insurers issue cards too, and captchas ask for a security code.
// So less than a number with its expiry is a payment card only on some sign of payment.

// doubtCards keeps the card fields that have no such sign out of every form.
func (d *detector) doubtCards() {
	for _, f := range d.fields {
		if f.standIn || f.fixed || f.group == nil {
			continue
		}
		switch f.role {
		case cardNumber:
			d.doubtNumber(f)
		case cardCode:
			d.doubtCode(f)
		case cardholder:
			d.doubtHolder(f)
		}
	}
}

func (d *detector) doubtNumber(f *field) {
	const shortest = 12 // digits
	expiry, code := d.detailOf(f, cardExpiry), d.detailOf(f, cardCode)
	ofStore := d.namesStoreCard(f) ||
		expiry != nil && code == nil && d.unknownWords(f.wording) > 0 && !d.namesPayment(f) && !d.standsInPayment(f)
	switch {
	case d.mentions(mRecipient, f.wording):
		f.unproven, f.group.unbound = true, "its card is the one that is paid"
		return
	case expiry != nil && code == nil && !d.namesPayment(f) && !d.standsInPayment(f) && expiry.terms.any(tDay):
		f.settle(unrelated, "its card expires on a day, as a licence does")
		expiry.settle(unrelated, "a payment card's expiry has no day")
		return
	case expiry != nil && (!ofStore || code != nil):
		return
	case ofStore, f.declared == "" && len(f.boxes) == 0 && 0 < f.MaxLength() && f.MaxLength() < shortest:
		for _, part := range [...]*field{f, expiry, code} {
			if part != nil {
				part.settle(giftCode, "it is a shop's own card")
			}
		}
		return
	case d.namesPayment(f), code != nil && (code.declared == cardCode || code.said.any(tCVV)):
		return
	case d.unknownWords(f.wording) > 0 && code == nil:
		f.settle(giftCode, "its label names some other card")
		return
	case d.standsInPayment(f) && !d.hasWholeCard(), d.nearest(f, nextDoor, is(cardholder)) != nil && !d.hasWholeCard():
		return
	}
	f.group.unbound = "nothing says that its card is one to pay with"
	f.unproven = true
	if code != nil {
		code.unproven = true
	}
}

func (d *detector) doubtCode(f *field) {
	switch {
	case f.declared == "" && !f.said.any(tCVV|tSecurity) && d.mentions(mFirst, f.wording) && d.mentions(mDigits, f.wording):
		f.settle(unrelated, "it takes some digits of a card's number")
	case f.declared == cardCode, f.said.any(tCVV), d.detailOf(f, cardNumber) != nil, d.nearest(f, sameForm, is(cardNumber, cardExpiry)) != nil:
	case !f.said.any(tSecurity) && !f.saysThree && strings.ContainsAny(f.wording, "468"):
		f.settle(unrelated, "it takes some digits of a card's number")
	case d.namesPayment(f):
	case d.besideImage(f) && !(d.section(f) | d.nearTerms(f, imageMark, 1, nextDoor) | d.buttonAfter(f)).any(tCard|tCVV|tPay) && !f.saysThree:
		f.settle(captcha, "a picture stands beside it, and no card")
	case f.settledBy == "" && !f.said.any(tCard|tSecurity|tCode) && !d.standsInPayment(f):
		f.settle(unrelated, "only its markup speaks of a card")
	}
}

// doubtHolder tells a holder from the name on a greeting card.
func (d *detector) doubtHolder(f *field) {
	if !f.terms.any(tCard) || d.namesPayment(f) || d.nearest(f, sameForm, is(cardNumber, cardExpiry, cardCode)) != nil {
		return
	}
	if d.section(f).any(tGift) || (!d.standsInPayment(f) || d.unknownWords(f.wording) > 0) && !d.hasWholeCard() {
		f.unproven, f.group.unbound = true, "nothing says that its card is one to pay with"
	}
}

// detailOf returns the field with a role that goes with a card's number, and with no
// other card's, or nil. It may be in the next form or frame.
func (d *detector) detailOf(number *field, r role) *field {
	if after := d.firstCardField(number, 1, r); after != nil && after.role == r {
		return after
	}
	before := d.firstCardField(number, -1, r)
	if before == nil || before.role != r {
		return nil
	}
	if earlier := d.firstCardField(before, -1, cardNumber); earlier != nil && r != cardNumber && before.box.around(number.at).holds(earlier.at) {
		return nil // a detail follows its number, unless it shares a wrapper with another
	}
	return before
}

// firstCardField returns the first field on one side of f that has the role, or that
// is another card's number.
func (d *detector) firstCardField(f *field, step int, r role) *field {
	other := d.neighbour(f, step)
	for i := 0; other != nil && i < sameForm; i++ {
		repeats := other.terms.any(tConfirm) || step < 0 && f.terms.any(tConfirm)
		if other.role == r || other.role == cardNumber && !repeats && other.box.realm == f.box.realm {
			return other
		}
		other = d.neighbour(other, step)
	}
	return nil
}

func (d *detector) hasWholeCard() bool {
	if d.wholeCard == nil {
		d.wholeCard = new(false)
		for _, f := range d.fields {
			if f.role == cardNumber && !f.standIn && d.detailOf(f, cardExpiry) != nil {
				*d.wholeCard = true
			}
		}
	}
	return *d.wholeCard
}

// namesStoreCard reports whether a number's label, or the heading just over it, is that
// of a club's or a shop's card.
func (d *detector) namesStoreCard(f *field) bool {
	found := d.modifiersOf(f.wording) | d.modifiersOf(f.placeholder())
	if f.heading != noHeading && f.at-f.heading <= nearby && d.termsAt(f.heading).any(tCard) {
		found |= d.modifiersOf(d.marks[f.heading].text())
	}
	isGift := f.terms.all(tGift | tType) // by its name, as in "gift_card_pan"
	return (found.any(mStoreCard) || isGift) && !found.any(mPayment) && !f.said.any(tBrand)
}

// namesPayment reports whether a field itself, or what is just beside it, speaks of a
// credit or debit card.
func (d *detector) namesPayment(f *field) bool {
	switch {
	case f.declared.isCard(), f.terms.any(tBrand), isExampleCard(f.placeholder()) && d.unknownWords(f.wording) == 0:
		return true
	case f.box.realm != nil && d.aloneInFrame(f), len(d.marks) <= 2 && d.unknownWords(f.wording) == 0: // a hosted field
		return true
	case f.group != nil && d.nearest(f, nextDoor, is(cardType)) != nil:
		return true
	case (d.nearTerms(f, imageMark, -1, nearby) | d.nearTerms(f, imageMark, 1, nearby) | d.nearTerms(f, textMark, -1, nextDoor)).any(tBrand):
		return true
	}
	return d.mentions(mPayment, append(d.textsOver(f), f.placeholder(), f.Node.Attr("name"), f.Node.Attr("id"))...)
}

// standsInPayment reports whether a field's heading or button is about paying.
func (d *detector) standsInPayment(f *field) bool {
	if (d.section(f) | d.buttonAfter(f)).any(tPay) {
		return true
	}
	const reach = 4 * lookAhead
	for at := f.group.last().at + 1; at < min(f.group.end, f.group.last().at+reach); at++ {
		if d.marks[at].kind == buttonMark && d.marks[at].target.Submits() {
			return d.termsAt(at).any(tPay)
		}
	}
	return false
}
