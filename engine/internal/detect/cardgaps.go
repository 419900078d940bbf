package detect

import (
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

// fillCardGaps names the fields of a card that say too little themselves. A card
// form nearly always runs number, expiry, security code, so the known ones and a
// field's length give the others away.
func (d *detector) fillCardGaps() {
	isCard := func(f *field) bool { return f.role == cardNumber }
	for _, f := range d.fields {
		if f.group == nil || f.standIn || !isExpiry(f) && f.role != cardCode {
			continue
		}
		before := d.neighbour(f, -1)
		if before != nil && related(f, before) && couldBeCardNumber(before) &&
			d.nearest(f, sameForm, isCard) == nil && d.nearest(before, nearby, is(cardCode, cardExpiry, securityCode)) != nil {
			before.settle(cardNumber, "it takes a card number's digits, and stands before a card's details")
		}
	}
	for _, f := range d.fields {
		if f.role == cardNumber && !f.standIn {
			d.fillAfter(f)
		}
	}
}

func (d *detector) fillAfter(number *field) {
	hasExpiry := d.nearest(number, nearby, isExpiry) != nil
	hasCode := d.nearest(number, nearby+1, is(cardCode)) != nil
	before := number
	for range nearby + 1 {
		f := d.neighbour(before, 1)
		if f == nil || !related(number, f) || f.role == cardNumber {
			return
		}
		after := d.neighbour(f, 1)
		between := before == number && after != nil && after.role == cardCode
		switch {
		case !hasExpiry && couldBeExpiry(f, between):
			f.settle(cardExpiry, "it has the place and the shape of a card's expiry")
			f.part, f.whole, hasExpiry = "", true, true
		case !hasCode && isExpiry(before) && couldBeCardCode(f):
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
func isVague(f *field) bool { return f.role.isOpen() || f.score < markupWeight }

func couldBeCardNumber(f *field) bool {
	switch {
	case f.Kind != page.Input, !isVague(f) && f.role != account && f.role != phone, f.role == phone && f.terms.any(tPhone):
		return false
	case f.terms.any(tNumber):
		return true
	}
	if width := f.MaxLength(); width > 0 {
		return 16 <= width && width <= 23
	}
	return f.InputType == "tel" || f.Node.Attr("inputmode") == "numeric"
}

func couldBeExpiry(f *field, betweenNumberAndCode bool) bool {
	if f.Kind != page.Input || f.masked || !isVague(f) && f.role != someDate {
		return false
	}
	month, year, slashed := strings.Cut(strings.ReplaceAll(f.Node.Attr("placeholder"), " ", ""), "/")
	if slashed && len([]rune(month)) == 2 && (len([]rune(year)) == 2 || len([]rune(year)) == 4) {
		return true
	}
	return betweenNumberAndCode && (f.role == someDate || f.MaxLength() == 5 || f.MaxLength() == 7)
}

func couldBeCardCode(f *field) bool {
	short := f.MaxLength() == 3 || f.MaxLength() == 4
	switch f.role {
	case someCode, securityCode:
		return short || f.MaxLength() == 0
	case oneTimeCode:
		return !f.said.any(tOneTime|tSent) && len(f.boxes) == 0
	case password:
		return short && !f.terms.any(tPassword)
	}
	return f.Kind == page.Input && isVague(f) && short
}
