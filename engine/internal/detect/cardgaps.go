package detect

import (
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

// A card form nearly always runs number, expiry, security code, with the holder at
// one end. So the fields that are known, and a field's shape, give the others away.

// findCardNumbers names the number of each card that has only its details so far.
func (d *detector) findCardNumbers() {
	for _, f := range d.fields {
		if f.group == nil || f.standIn {
			continue
		}
		switch {
		case f.role == cardNumber:
			if d.onlyMentionsCard(f) {
				f.settle("", "another field is the card's number")
			}
		case f.Kind == page.Input && d.leadsCard(f) && d.nearest(f, sameForm, is(cardNumber)) == nil:
			f.settle(cardNumber, "it takes a card number's digits, and stands before a card's details")
		}
	}
}

// onlyMentionsCard tells "Card colour" beside a card's number from a plain "Credit
// card" that starts another card.
func (d *detector) onlyMentionsCard(f *field) bool {
	if f.namesNumber() {
		return false
	}
	reach := nearby
	if d.following(f, 1, isCardDetail) != nil {
		reach = 1
	}
	return d.nearest(f, reach, func(other *field) bool {
		return other.role == cardNumber && other.heading == f.heading && other.namesNumber()
	}) != nil
}

func (f *field) namesNumber() bool {
	return f.terms.any(tNumber) || f.declared == cardNumber || f.hasNumberLength()
}

func (f *field) hasNumberLength() bool {
	const spacedDigits = maxCardDigits + 4
	return 16 <= f.length() && f.length() <= spacedDigits
}

// leadsCard reports whether a field has the place of a card's number, and could be one.
func (d *detector) leadsCard(f *field) bool {
	if !couldBeCardNumber(f) {
		return false
	}
	if section := d.section(f); f.Label == "" && f.hasNumberLength() && section.any(tCard) && !section.any(tDocument) {
		return true
	}
	next := d.following(f, nextDoor, func(other *field) bool { return other.role != cardholder && other.role != cardType })
	if next == nil || !looksLikeExpiry(next) && next.role != cardCode {
		return d.hasCardLengths(f)
	}
	expiry, code := d.following(f, nearby, looksLikeExpiry), d.following(f, nearby+1, looksLikeCardCode)
	afterBrand := d.preceding(f, 1, is(cardType)) != nil
	sureExpiry := expiry != nil && (expiry.role == cardExpiry || expiry.role == someExpiry && (code != nil || afterBrand))
	sureCode := code != nil && (code.role == cardCode || code.role == securityCode && expiry != nil)
	switch {
	case f.role == giftCode: // "Credit card or gift card"
		return sureExpiry && sureCode
	case f.hasNumberLength():
		return sureExpiry || sureCode || expiry != nil && code != nil && f.said&^(tCard|tNumber|tPay) == 0
	case f.terms.any(tNumber|tCard) || f.InputType == "tel" || f.Node.Attr("inputmode") == "numeric":
		return sureExpiry || sureCode
	}
	// With no sign of its own, it must be the only field that could be the number.
	return expiry != nil && sureCode && code.role == cardCode && d.preceding(f, 1, isVague) == nil
}

// hasCardLengths reports whether a field and the next two, with only icons to name
// them, are as long as a number, an expiry and a code, in a form to pay with.
func (d *detector) hasCardLengths(f *field) bool {
	if f.Label != "" || !f.hasNumberLength() {
		return false
	}
	expiry := d.following(f, 1, func(next *field) bool {
		return isVague(next) && len("MM/YY") <= next.length() && next.length() <= len("MM / YYYY")
	})
	if expiry == nil {
		return false
	}
	code := d.following(expiry, 1, looksLikeCardCode)
	return code != nil && (d.section(f) | d.buttonAfter(code)).any(tPay|tCard)
}

func couldBeCardNumber(f *field) bool {
	switch {
	case 0 < f.length() && f.length() < minCardDigits, isCardDetail(f), f.role == cardType:
		return false
	case f.role == giftCode:
		return f.said.any(tCard | tBrand)
	case isVague(f), f.role == account, f.role == username && f.said&^(tAccount|tNumber) == 0 && f.declared == "":
		return true
	}
	// Its label says "card", and only its name says something else.
	return f.said.any(tCard) && f.said&^(tCard|tNumber|tBrand) == 0
}

func looksLikeExpiry(f *field) bool {
	if f.InputType == "date" || f.part == forms.Day || f.said.any(tDay) {
		return false
	}
	return isExpiry(f) || isVague(f) && isExampleExpiry(f.placeholder())
}

func looksLikeCardCode(f *field) bool {
	return f.role == cardCode || f.role == securityCode && f.length() <= 4 || (isVague(f) || f.role == password) && f.isCodeSized()
}

// fillCardGaps names the expiry and the code that follow a card's number.
func (d *detector) fillCardGaps() {
	for _, f := range d.fields {
		if f.role == cardNumber && !f.standIn {
			d.fillAfter(f)
		}
	}
}

func (d *detector) fillAfter(number *field) {
	has := func(test func(*field) bool) bool { // before the next card starts
		f := d.following(number, sameForm, func(f *field) bool { return f.role == cardNumber || test(f) })
		return f != nil && f.role != cardNumber
	}
	hasExpiry, hasCode := has(func(f *field) bool { return isExpiry(f) && (f.role != someDate || f.part != forms.Day) }), has(is(cardCode))
	before := number
	for range sameForm {
		f := d.neighbour(before, 1)
		if f == nil || !related(number, f) || f.role == cardNumber || !isCardDetail(before) && !isCardDetail(f) && f.index-number.index > nearby {
			return
		}
		between := before == number && d.following(f, 1, looksLikeCardCode) != nil && d.following(f, nearby, couldBeAnything) == nil
		switch {
		case before == number && isVague(f) && f.length() == 2 && d.following(f, 1, couldBeYear) != nil:
			f.settle(cardExpiry, "it has the place and the shape of a card's expiry month")
			f.part, hasExpiry = forms.Month, true
		case !hasExpiry && couldBeExpiry(f, between):
			f.settle(cardExpiry, "it has the place and the shape of a card's expiry")
			f.part, f.whole, hasExpiry = "", true, true
		case !hasCode && couldBeCardCode(f) && (isExpiry(before) || hasExpiry && f.said == tSecurity || f.asksForThree() && (before == number || isCardDetail(before) || f.role == someCode)):
			f.settle(cardCode, "it has the place and the shape of a card's security code")
			hasCode = true
		}
		before = f
	}
}

func isExpiry(f *field) bool {
	return f.role == someExpiry || f.role == cardExpiry || f.role == someDate && (f.part != "" || f.whole)
}

// isVague reports whether nothing, or only its type, speaks for a field's role.
func isVague(f *field) bool { return f.role.isOpen() || f.score < markupWeight && f.settledBy == "" }

func couldBeExpiry(f *field, betweenNumberAndCode bool) bool {
	if f.Kind != page.Input || f.masked || !isVague(f) && f.role != someDate {
		return false
	}
	return isExampleExpiry(f.placeholder()) ||
		betweenNumberAndCode && (f.role == someDate || f.role == "" && f.length() <= len("MM / YYYY") && f.length() != 3)
}

func couldBeYear(f *field) bool {
	return f.part == forms.Year || f.role == "" && f.Label == "" && f.length() == 2
}

func couldBeAnything(f *field) bool { return f.role == "" && !f.isCodeSized() }

func couldBeCardCode(f *field) bool {
	fits := f.isCodeSized() || f.length() == 0
	switch f.role {
	case someCode, securityCode:
		return fits
	case unrelated: // by a word of the help in its label
		return fits && f.said.all(tSecurity|tCode)
	case oneTimeCode:
		ofCard := f.terms.any(tCard) && f.isCodeSized() // "Authentication code"
		return fits && !f.said.any(tSent) && (ofCard || !f.said.any(tOneTime)) && len(f.boxes) == 0
	case password, newPassword:
		return !f.terms.any(tPassword) && (f.isCodeSized() || fits && f.terms.any(tSecurity|tCode))
	}
	return f.Kind == page.Input && isVague(f) && (f.isCodeSized() || fits && f.terms.any(tSecurity))
}

// trustWordsOverToken corrects an autocomplete attribute that was copied from another
// field, or set to keep autofill away, where label and name agree on a card field.
func trustWordsOverToken(f *field) {
	if f.role != f.declared || f.role == cardGivenName || f.role == cardFamilyName {
		return
	}
	switch other, score := f.best(f.role); {
	case score > labelWeight && (other.isCard() || other == someExpiry):
		f.settle(other, "its label and its name agree against its autocomplete attribute")
	case f.role == cardNumber && f.said == tCVV:
		f.settle(cardCode, "its label names only the security code")
	}
}
