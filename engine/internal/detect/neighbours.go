package detect

import (
	"cmp"
	"slices"
	"strings"
)

// How many fields away a neighbour still tells something.
const (
	nextDoor = 2
	nearby   = 4
	sameForm = 8
)

func is(roles ...role) func(*field) bool {
	return func(f *field) bool { return slices.Contains(roles, f.role) }
}

// settleNeighbours decides the roles that a field's own evidence leaves open.
func (d *detector) settleNeighbours(g *group) {
	for _, f := range g.fields {
		switch f.role {
		case cardNumber:
			d.settleCardNumber(f)
		case someNumber:
			d.settleNumber(f)
		case phone:
			if f.said == tNumber && !f.terms.any(tPhone) && f.declared == "" { // type=tel only brings up the digits
				d.settleNumber(f)
			}
		case country:
			d.settleCountry(f)
		case sex:
			if f.declared == "" && d.mentions(mWeak, f.wording) && d.nearest(f, sameForm, is(givenName, familyName, fullName, birthDate, email)) == nil {
				f.settle(unrelated, "its word is for other things too, and nothing beside it is about a person")
			}
		case pin:
			if before := d.neighbour(f, -1); !f.masked && before != nil && before.group == g && is(city, region, addressLine1, addressLine2)(before) {
				f.settle(postalCode, "it is a PIN code in an address, as in India")
			}
		case password:
			if f.masked && f.said == tCode && d.nearest(f, 1, func(other *field) bool { return other.said == tPassword }) != nil {
				f.settle(oneTimeCode, "it is a masked code beside the password")
				g.countPasswords()
			}
		case username:
			if f.said.any(tName) && !f.said.any(tUsername|tAccount) && f.declared == "" && g.passwords == 0 && g.has(email) {
				f.settle(someName, "it is labelled as a name, in a form with no password")
			}
		}
	}
	for _, f := range g.fields {
		switch f.role {
		case securityCode, someCode, pin, oneTimeCode:
			d.settleCode(f)
		case addressLine1, addressLine2, "":
			d.settleSequel(f)
		case phone:
			d.settlePhone(f)
		case cardCode:
			if before := d.preceding(f, 1, is(giftCode)); before != nil && before.terms.any(tNumber|tType) && d.isGiftDetail(f) {
				f.settle(giftCode, "it is a gift or loyalty card's")
			}
		}
		d.settleAddressGap(f)
	}
}

func (d *detector) settleCardNumber(f *field) {
	section := d.section(f)
	details := d.nearest(f, nearby, func(other *field) bool {
		return other.heading == f.heading && (other.role == someExpiry || other.role == cardExpiry || other.role == cardCode || other.role == someDate)
	})
	before := d.neighbour(f, -1)
	opensSection := before == nil || before.at < f.heading || before.role != giftCode
	// Expiry and code make a payment card of it, unless its heading says "gift card".
	headed := section.all(tGift|tType) && !section.any(tCard|tPay) && f.at-f.heading <= nearby && !d.outgrowsGiftHeading(f)
	switch {
	case f.said.any(tGift) && (details == nil || !f.said.any(tCard|tBrand)),
		details == nil && (f.terms.any(tGift) || d.buttonAfter(f).all(tGift|tType) && !section.any(tPay|tCard)),
		section.any(tGift) && opensSection && (details == nil || headed):
		f.settle(giftCode, "it is a gift or loyalty card's")
		for other := d.neighbour(f, 1); other != nil && other.heading == f.heading && isCardDetail(other) && section.any(tGift); other = d.neighbour(other, 1) {
			other.settle(giftCode, "it is a gift or loyalty card's")
		}
	case section.any(tDocument) && !section.any(tPay|tCard) && f.declared != cardNumber && d.nearest(f, nearby, is(cardCode)) == nil:
		f.settle(documentNumber, "its heading is about an identity document")
		if d.preceding(f, nextDoor, is(documentNumber)) != nil {
			f.settle(unrelated, "it is the serial number of an identity document's card")
		}
	case details == nil && f.declared == "" && d.following(f, 1, is(pin)) != nil && !(f.terms | section | d.buttonAfter(f)).any(tPay|tBrand|tSignIn):
		f.settle(giftCode, "it has a PIN in place of an expiry and a code")
	case f.said == tCard && section.any(tPay) && len(f.group.fields) == 1:
	case f.score < titleWeight && (!f.hasNumberLength() || !(f.terms | section).any(tCard)) &&
		d.nearest(f, nearby, isCardDetail) == nil && d.following(f, 1, looksLikeExpiry) == nil && !d.hasCardLengths(f):
		f.settle(unrelated, "no other card field is near")
	}
}

// outgrowsGiftHeading reports whether a number under a gift card's heading is a payment
// card's all the same: it has a CVV, and a holder or a caption about payment.
func (d *detector) outgrowsGiftHeading(f *field) bool {
	return d.nearest(f, nearby, is(cardCode)) != nil &&
		(d.nearTerms(f, textMark, -1, nearby)&(tPay|tGift) == tPay || d.nearest(f, nearby, is(cardholder)) != nil)
}

// buttonAfter returns the terms of the button that follows a field, or the one after it.
func (d *detector) buttonAfter(f *field) terms {
	const reach = 3
	found := d.nearTerms(f, buttonMark, 1, reach)
	if next := d.neighbour(f, 1); found == 0 && next != nil && next.group == f.group {
		return d.nearTerms(next, buttonMark, 1, reach)
	}
	return found
}

func isCardDetail(f *field) bool {
	switch f.role {
	case someExpiry, cardExpiry, someDate, cardCode, securityCode, pin, cardholder:
		return true
	}
	return false
}

func (d *detector) settleCountry(f *field) {
	after := d.neighbour(f, 1)
	switch {
	case f.said.any(tIssue), f.declared == "" && d.section(f).any(tIssue), f.terms.all(tDocument | tIssue):
		f.settle(issuingCountry, "its heading or its label is about a document's issue")
	case f.declared == "" && f.options != countryOptions && !f.terms.any(tCode) && d.mentions(mPlace, f.wording) && d.nearest(f, nearby, is(country)) != nil:
		// "Kraj" is a Polish country, a Czech region and a Slovenian town.
		if d.nearest(f, nearby, is(city)) == nil {
			f.settle(city, "it names a place, and another field is the country")
		} else {
			f.settle(region, "it names a place, and another field is the country")
		}
	case f.declared == "" && (f.said.any(tCode) || f.terms.any(tPhone) || f.InputType == "number") && after != nil && after.role == phone:
		f.settle(phoneCountry, "it is a code before a telephone number")
	}
}

func (d *detector) settleNumber(f *field) {
	section := d.section(f)
	switch {
	case section.any(tGift):
	case section.any(tDocument):
		f.settle(documentNumber, "its heading is about an identity document")
	case d.nearest(f, sameForm, is(cardNumber)) != nil:
	case section.any(tCard), (f.terms | section).any(tPay) && d.nearest(f, nextDoor, isExpiry) != nil, d.nearest(f, nearby, is(cardCode, cardExpiry)) != nil,
		d.preceding(f, 1, is(cardType)) != nil && d.following(f, nextDoor, isExpiry) != nil:
		f.settle(cardNumber, "it stands among card fields")
	}
}

// settleNames runs once the card fields are known, as a name among them is the holder's.
func (d *detector) settleNames(g *group) {
	for _, f := range g.fields {
		d.pairHolderNames(f)
		switch f.role {
		case cardGivenName, cardFamilyName:
			if f.said.any(tName|tHolder) && !f.said.any(tGiven|tFamily) && d.nearest(f, nextDoor, is(cardGivenName, cardFamilyName, givenName, familyName)) == nil {
				f.settle(cardholder, "it is the only name of a card's holder")
			}
		case someName, fullName:
			d.settleName(f)
		case givenName, familyName:
			d.settleNamePart(f)
		case cardholder:
			if d.isNickname(f) {
				f.settle(unrelated, "it is the card's nickname, and another field is its holder")
			}
		case username:
			if f.said.all(tAccount|tName) && g.passwords == 0 && d.namesCard(f) {
				f.settle(cardholder, "it stands among card fields")
			}
		}
	}
	for _, f := range g.fields {
		d.settleSplitHolder(f)
	}
}

// isNickname reports whether a field names the card itself, as "A name for this card" does,
// beside one that plainly asks for its holder.
func (d *detector) isNickname(f *field) bool {
	holder := d.nearest(f, sameForm, is(cardholder))
	switch {
	case holder == nil:
		return false
	case f.terms.any(tUsername), f.declared == "" && d.mentions(mWeak, f.wording) && !d.mentions(mWeak, holder.wording) && holder.said != 0:
		return true
	}
	return f.declared == "" && holder.heading == f.heading && holder.said != 0 &&
		d.unknownWords(f.wording) > 0 && d.unknownWords(holder.wording) == 0
}

// settleNamePart finds the whole name in a field whose markup or words suggest a part.
func (d *detector) settleNamePart(f *field) {
	if d.nearest(f, nextDoor, func(other *field) bool { return is(givenName, familyName)(other) && other.role != f.role }) != nil {
		return
	}
	switch {
	case f.said.any(tHolder) && d.namesCard(f): // "Nom du titulaire"
		f.settle(cardholder, "it is the only name of a card's holder")
	case f.declared == "" && f.said.all(tFull|tName) && d.prose(f.wording).all(tFull|tName):
		f.settle(fullName, "its label asks for the whole name")
	}
}

// settleSplitHolder decides whether a given and a family name beside a card are its
// holder's. Those that open an address are the address's, and are filled with it.
func (d *detector) settleSplitHolder(f *field) {
	isPart := is(cardGivenName, cardFamilyName, givenName, familyName)
	if !isPart(f) {
		return
	}
	next := d.following(f, 1, isPart)
	if next == nil || is(cardGivenName, givenName)(f) == is(cardGivenName, givenName)(next) {
		return
	}
	ofCard := f.role.isCard() || next.role.isCard()
	labelled := (d.prose(f.wording) | d.prose(next.wording)).any(tCard | tHolder)
	opensAddress := d.following(next, nextDoor, is(addressLine1, streetAddress)) != nil && d.following(next, 1, isCardField) == nil
	beside := cmp.Or(d.following(next, 1, isCardField), d.preceding(f, 1, isCardField))
	inSection := beside != nil && beside.heading == f.heading && f.declared == "" && d.section(f).any(tCard|tHolder) &&
		!f.group.has(addressLine1, streetAddress, email, birthDate)
	for _, part := range [...]*field{f, next} {
		own, holders := familyName, cardFamilyName
		if is(cardGivenName, givenName)(part) {
			own, holders = givenName, cardGivenName
		}
		switch {
		case opensAddress && !labelled:
			part.settle(own, "it opens an address")
		case ofCard, beside != nil && (labelled || inSection || d.section(f).all(tCard|tHolder) && f.declared == ""):
			part.settle(holders, "it is a part of the name of a card's holder")
		}
	}
}

func isCardField(f *field) bool { return is(cardNumber, cardExpiry, cardCode, cardType)(f) }

// pairHolderNames finds a holder in two fields where the word for one part is the
// word for any name, as in "Nombre del titular" and "Apellido del titular".
func (d *detector) pairHolderNames(f *field) {
	if !f.said.any(tHolder) || f.said.any(tFull) {
		return
	}
	const parts = tGiven | tFamily
	next := d.following(f, 1, func(next *field) bool { return next.said.any(tHolder) && !next.said.any(tFull) })
	if next == nil || !f.said.any(tName|parts) || !next.said.any(tName|parts) || f.said&parts == next.said&parts || d.nearest(f, sameForm, is(cardNumber)) == nil {
		return
	}
	given, family := f, next
	if f.said.any(tFamily) || next.said.any(tGiven) {
		given, family = next, f
	}
	given.settle(cardGivenName, "the holder's family name stands beside it")
	family.settle(cardFamilyName, "the holder's given name stands beside it")
}

// settleName tells whose name, and which part of it, a plain "Name" is.
func (d *detector) settleName(f *field) {
	given := d.nearest(f, nextDoor, func(other *field) bool { return other.role == givenName && other.heading == f.heading })
	family := d.nearest(f, nextDoor, func(other *field) bool { return other.role == familyName && other.heading == f.heading })
	switch {
	case f.declared == fullName && !d.section(f).any(tCard|tPay) && d.nearest(f, sameForm, is(addressLine1, streetAddress, email, phone)) != nil:
	case d.namesCard(f):
		f.settle(cardholder, "it stands among card fields")
	case f.declared == fullName:
	case f.role == someName && d.namesThing(f):
		f.settle(unrelated, "it is the name of a thing")
	case f.votedFor(givenName) && d.following(f, 1, func(next *field) bool { return next.votedFor(familyName) }) != nil:
		f.settle(givenName, "its markup says so, and a family name follows")
	case given != nil && family == nil:
		f.settle(familyName, "a given name stands beside it")
	case family != nil && given == nil:
		f.settle(givenName, "a family name stands beside it")
	default:
		f.settle(fullName, "no other part of a name stands beside it")
	}
}

// namesThing reports whether a label such as "Repository name" says what has the name,
// and nothing beside it is about a person.
func (d *detector) namesThing(f *field) bool {
	if !f.said.any(tName) || f.said.any(tHolder) || d.mentions(mPerson|mOwn|otherPerson, f.wording) || d.unknownWords(f.wording) == 0 {
		return false
	}
	words := strings.Fields(strings.ToLower(f.wording))
	if len(words) == 2 && words[1] == "name" {
		return d.nearest(f, 1, is(givenName, familyName, birthDate)) == nil
	}
	return len(words) <= 4 && d.nearest(f, nearby, func(other *field) bool {
		return other.role == email || other.role == phone || other.role == documentNumber || other.role.isPersonal() && other.role != website
	}) == nil
}

func (d *detector) namesCard(f *field) bool {
	reach := 1
	switch {
	case f.terms.any(tHolder):
		reach = nearby
	case d.section(f).any(tCard) && d.preceding(f, 1, is(postalCode, country)) != nil && !f.group.has(addressLine1, streetAddress):
		reach = nextDoor + 1
	}
	beside := d.nearest(f, reach, func(other *field) bool {
		return is(cardNumber, cardCode, cardType, securityCode)(other) || isExpiry(other)
	})
	// Under its own heading and before an IBAN or the like, it is a bank account's holder.
	ofBank := d.following(f, 1, func(next *field) bool { return next.heading == f.heading && next.terms.any(tNever) }) != nil
	return beside != nil && (beside.heading == f.heading || f.terms.any(tHolder) && !ofBank) && !d.section(f).any(tDocument) &&
		d.nearest(f, nearby+1, is(cardNumber)) != nil && d.nearest(f, nearby+1, is(cardholder)) == nil
}
