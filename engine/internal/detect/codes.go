package detect

import "slices"

// settleCode tells a card's code, a one-time code and a captcha apart, which all
// go by "security code".
func (d *detector) settleCode(f *field) {
	if len(f.boxes) > 0 || f.role == oneTimeCode && (f.declared == oneTimeCode || f.terms.any(tOneTime)) {
		return
	}
	card := d.nearest(f, nearby, is(cardNumber))
	if card == nil && d.preceding(f, nextDoor, isExpiry) != nil {
		card = d.preceding(f, sameForm, is(cardNumber))
	}
	images := d.nearTerms(f, imageMark, -1, 3) | d.nearTerms(f, imageMark, 1, 3)
	context := d.section(f) | d.nearTerms(f, textMark, -1, 6) | d.nearTerms(f, buttonMark, 1, 3) | d.prose(d.page.Description(f.Target))
	plain := f.role == someCode
	switch {
	case f.role == pin && d.buttonAfter(f).any(tSignIn): // members sign in with their card
	case d.isGiftDetail(f):
		f.settle(giftCode, "it is a gift or loyalty card's")
	case f.role == pin:
		if context.any(tOneTime | tSent) {
			f.settle(oneTimeCode, "the text around it speaks of a one-time code")
		}
	case card != nil && (!plain || f.isCodeSized()) && !f.said.any(tSent) && d.nearest(f, nearby, is(cardCode)) == nil:
		f.settle(cardCode, "it stands among card fields")
	case images.any(tCaptcha) || f.terms.any(tCaptcha) || context.any(tCaptcha) && !context.any(tOneTime|tSent):
		f.settle(captcha, "a captcha stands beside it")
	case plain && context.any(tGift|tPostal|tNever) && !context.any(tOneTime):
	case context.any(tOneTime | tSent):
		f.settle(oneTimeCode, "the text around it speaks of a one-time code")
	case card != nil:
	case !plain && (context | images).any(tCard|tCVV|tBrand):
		f.settle(cardCode, "the text around it speaks of a card")
	case !plain && !context.any(tSignIn) && d.isLoneCardCode(f):
		f.settle(cardCode, "it is a security code of three digits, or a payment's")
	case f.masked && f.group.passwords > 0:
		f.settle(oneTimeCode, "it is a masked code beside the password")
	case !plain && len(f.group.fields) == 2 && f.group.has(email, phone) && !d.besideImage(f):
		f.settle(oneTimeCode, "it is a code that goes with an address or a number")
	case len(f.group.fields) == 1 && (!plain || context.any(tSecurity|tSignIn)):
		f.settle(oneTimeCode, "it is a code that is asked for alone")
	}
}

// isLoneCardCode reports whether a security code is a card's with no card in sight, as
// in a frame of its own.
func (d *detector) isLoneCardCode(f *field) bool {
	if f.group.passwords > 0 || d.preceding(f, 1, namesSomething) != nil || d.besideImage(f) && !f.saysThree {
		return false
	}
	return f.asksForThree() || f.terms.any(tPay) || f.isCodeSized() && d.buttonAfter(f).any(tPay)
}

// isGiftDetail reports whether a code goes with a gift card and not a payment card.
func (d *detector) isGiftDetail(f *field) bool {
	if d.nearTerms(f, textMark, -1, 3).any(tBrand) { // "Visa ending in 4242"
		return false
	}
	if before := d.preceding(f, 1, is(giftCode)); before != nil && before.terms.any(tNumber|tType) && (f.role == pin || d.preceding(f, nearby, is(cardNumber)) == nil) {
		return true
	}
	return d.nearest(f, nearby, is(giftCode)) != nil && d.nearest(f, nearby, is(cardNumber)) == nil
}

// besideImage reports whether a picture, which may be a captcha, stands by a field.
func (d *detector) besideImage(f *field) bool {
	const reach = 3
	return slices.ContainsFunc(d.marks[max(f.at-reach, 0):min(f.at+reach+1, len(d.marks))], func(m mark) bool { return m.kind == imageMark })
}
