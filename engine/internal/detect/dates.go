package detect

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

// readPart notes which part of a date a text names. The first to say stands.
func (f *field) readPart(found terms) {
	if f.part != "" || f.whole {
		return
	}
	if f.part = partOf(found); found.all(tMonth | tYear) {
		// A label over several small controls gives the format of them all.
		width := f.MaxLength()
		f.whole = !f.isDropdown() && (width == 0 || width > 4 || width == 4 && !found.any(tDay))
	}
}

// partOf returns the one part of a date that some terms name, or "".
func partOf(found terms) forms.Part {
	switch found & dateParts {
	case tDay:
		return forms.Day
	case tMonth:
		return forms.Month
	case tYear:
		return forms.Year
	}
	return ""
}

// readUnit reads the unit that Chinese, Japanese and Korean write after each part
// of a date. It reports whether the text before the field is the previous one's unit.
func (d *detector) readUnit(f *field) bool {
	borrowed := f.index > 0 && d.fields[f.index-1].unitAfter && d.fields[f.index-1].at == f.at-2
	if unit := d.unitAt(f.at + 1); unit != 0 && (borrowed || d.unitAt(f.at-1) == 0) {
		f.unitAfter = true
		f.readPart(unit)
		f.vote(fromNearby, strings.TrimSpace(d.marks[f.at+1].text()), someDate, titleWeight)
	}
	return borrowed
}

func (d *detector) unitAt(at int) terms {
	if at < 0 || at >= len(d.marks) || d.marks[at].kind != textMark {
		return 0
	}
	if text := strings.TrimFunc(d.marks[at].text(), func(r rune) bool { return !unicode.IsLetter(r) }); utf8.RuneCountInString(text) > 1 {
		return 0
	}
	return d.termsAt(at) & dateParts
}

// settleDates joins the parts of each date, and decides what it is the date of.
func (d *detector) settleDates() {
	var run []*field
	flush := func() {
		if len(run) > 0 {
			d.settleDate(run)
		}
		run = run[:0]
	}
	for _, f := range d.fields {
		if f.role == honeypot || f.standIn {
			continue
		}
		if len(run) == 1 && run[0].whole && run[0].InputType != "date" && !run[0].said.any(tDay) && f.part == forms.Year && f.role == run[0].role {
			run[0].whole, run[0].part = false, forms.Month // its label gave the format of both
		}
		if len(run) == 1 && f.role.isDate() && (run[0].whole || f.whole) && d.ownPart(run[0]) == forms.Month && d.ownPart(f) == forms.Year {
			run[0].whole, run[0].part, f.whole, f.part = false, forms.Month, false, forms.Year
		}
		if len(run) == 1 && d.isBareYear(run[0], f) {
			run[0].whole, run[0].part, f.role, f.part = false, forms.Month, someDate, forms.Year
		}
		if !continuesDate(run, f) {
			flush()
		}
		if f.role.isDate() || len(run) > 0 {
			run = append(run, f)
		}
	}
	flush()
}

// isBareYear reports whether a field with no words of its own stands between a card's
// expiry and its code, so that the expiry's label is for both.
func (d *detector) isBareYear(expiry, f *field) bool {
	return is(someExpiry, cardExpiry)(expiry) && expiry.placeholder() == "" && expiry.MaxLength() <= 2 && !expiry.said.any(tDay) && expiry.part != forms.Year &&
		f.role == "" && f.Label == "" && f.Kind == expiry.Kind && f.at == expiry.at+1 && d.following(f, 1, is(cardCode)) != nil
}

// ownPart returns the part of a date that a field's placeholder or name gives, which
// it doesn't share with the other parts as it may a label or an autocomplete token.
func (d *detector) ownPart(f *field) forms.Part {
	return partOf(cmp.Or(d.prose(f.placeholder())&dateParts, d.identifier(f.Node.Attr("name"))&dateParts, d.identifier(f.Node.Attr("id"))))
}

// continuesDate reports whether a field is a further part of the date in run.
func continuesDate(run []*field, f *field) bool {
	if len(run) == 0 || len(run) == 3 || run[0].whole || f.whole || !related(run[0], f) || f.heading != run[0].heading {
		return false
	}
	small := f.isDropdown() || f.InputType == "number" || 0 < f.MaxLength() && f.MaxLength() <= 4 ||
		len(run) == 1 && (f.Node.Attr("size") == "2" || f.Node.Attr("size") == "4")
	if !f.role.isDate() {
		return f.role == "" && f.Label == "" && small
	}
	if run[0].role == someDate && run[0].part == forms.Year && run[0].Label == "" && f.said.any(tExpiry) {
		return false // that year ended another date
	}
	for _, earlier := range run {
		sameSubject := f.role == earlier.role || f.role.supports(earlier.role) || earlier.role.supports(f.role) || earlier.role == ""
		if !sameSubject || f.part != "" && f.part == earlier.part {
			return false
		}
	}
	return small || f.part != "" || f.Label == "" && len(run) == 1 || f.said.any(dateParts)
}

func (d *detector) settleDate(run []*field) {
	subject, why := d.dateSubject(run)
	d.orderParts(run)
	completeParts(run, subject)
	for _, f := range run {
		switch {
		case subject == "":
		case f.part == "" && (len(run) > 1 || f.Kind == page.Select && subject != cardExpiry):
			f.settle(unrelated, "nothing says which part of the date it takes")
		case f.part == forms.Day && subject == cardExpiry:
			f.settle(unrelated, "a card's expiry has no day")
		default:
			f.settle(subject, why)
		}
	}
}

// dateSubject returns what a date is the date of, or "".
func (d *detector) dateSubject(run []*field) (role, string) {
	first := run[0]
	subject := someDate
	for _, f := range run {
		if subject.supports(f.role) {
			subject = f.role
		}
	}
	why := "the date's other parts say so"
	if subject == someDate {
		subject, why = d.captionOf(first), "the text before it says so"
	}
	hasDay := slices.ContainsFunc(run, func(f *field) bool {
		return f.part == forms.Day || f.InputType == "date" || f.whole && f.terms.any(tDay)
	})
	switch subject {
	case someExpiry, cardExpiry:
		return d.expiryOf(first, subject, hasDay)
	case issueDate:
		if d.nearest(first, sameForm, is(documentNumber, nationality, issuingCountry)) == nil && !(first.terms | d.section(first)).any(tDocument) {
			return unrelated, "no identity document is near"
		}
		return subject, why
	case "":
	default:
		return subject, why
	}
	switch {
	case !hasDay && (len(run) == 2 || first.whole) && d.nearest(first, nearby, is(cardNumber, cardCode)) != nil:
		return cardExpiry, "it is a month and a year among card fields"
	case len(run) == 3 && slices.ContainsFunc(run, func(f *field) bool { return f.options == birthYearOptions }):
		return birthDate, "its years span a lifetime"
	}
	return "", ""
}

// captionOf reads the text before a date, then its heading.
func (d *detector) captionOf(first *field) role {
	for _, found := range [...]terms{first.terms, d.nearTerms(first, textMark, -1, 3), d.section(first)} {
		switch {
		case found.any(tBirth):
			return birthDate
		case found.any(tExpiry):
			return someExpiry
		case found.any(tIssue):
			return issueDate
		}
	}
	return ""
}

// expiryOf tells a card's expiry from a document's.
func (d *detector) expiryOf(first *field, subject role, hasDay bool) (role, string) {
	switch {
	case first.said.any(tDocument), first.terms.any(tDocument) && subject != cardExpiry:
		return documentExpiry, "it names an identity document"
	case subject == cardExpiry, first.terms.any(tCard) && !hasDay:
		return cardExpiry, "it names a card"
	}
	owners := is(cardNumber, cardCode, cardholder, giftCode, documentNumber, nationality, issuingCountry, issueDate)
	owner := d.nearest(first, sameForm, func(f *field) bool { return f.heading == first.heading && owners(f) })
	section := d.section(first)
	if owner == nil && !section.any(tDocument|tCard) {
		owner = d.nearest(first, sameForm, owners)
	}
	switch {
	case owner == nil && section.any(tDocument):
		return documentExpiry, "its heading is about an identity document"
	case owner == nil && !hasDay && (section.any(tCard|tPay) || first.box.realm != nil || first.terms.any(tMonth|tYear) && d.preceding(first, nextDoor, namesSomething) == nil):
		return cardExpiry, "it is a month and a year, as on a card"
	case owner == nil, owner.role == giftCode && d.nearest(first, nearby, is(cardNumber)) == nil:
		return unrelated, "no card or identity document is near"
	case is(cardNumber, cardCode, cardholder, giftCode)(owner):
		return cardExpiry, "it stands among card fields"
	}
	return documentExpiry, "it stands among a document's fields"
}

// namesSomething reports whether a field may name something else that has an expiry or
// a code, such as a policy or a ticket.
func namesSomething(f *field) bool {
	return f.Label != "" && (f.role.isOpen() || is(account, username, unrelated, issueDate)(f))
}

// orderParts takes the parts of a date in three controls from a format such as
// "MM/DD/YYYY" before them.
func (d *detector) orderParts(run []*field) {
	if len(run) != 3 || !slices.ContainsFunc(run, func(f *field) bool { return f.part == "" }) {
		return
	}
	first := run[0]
	texts := []string{first.Label, first.Nearby, d.page.Description(first.Target)}
	if first.heading != noHeading {
		texts = append(texts, d.marks[first.heading].text())
	}
	for _, text := range texts {
		var order []forms.Part
		for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) }) {
			if part := partOf(d.prose(word)); part != "" {
				order = append(order, part)
			}
		}
		if len(order) == len(run) && order[0] != order[1] && order[1] != order[2] && order[0] != order[2] {
			for i, f := range run {
				f.part = cmp.Or(f.part, order[i])
			}
			return
		}
	}
}

// completeParts names a part that is the only one left. A card's month stands
// before its year.
func completeParts(run []*field, subject role) {
	missing := []forms.Part{forms.Day, forms.Month, forms.Year}
	switch {
	case len(run) == 2 && subject == cardExpiry:
		missing = missing[1:]
	case len(run) != 3:
		return
	}
	var open []*field
	for _, f := range run {
		if f.part == "" && f.MaxLength() == 4 && slices.Contains(missing, forms.Year) {
			f.part = forms.Year
		}
		if f.part == "" {
			open = append(open, f)
		}
		missing = slices.DeleteFunc(missing, func(p forms.Part) bool { return p == f.part })
	}
	if len(open) == len(missing) && (len(open) == 1 || subject == cardExpiry) {
		for i, f := range open {
			f.part = missing[i]
		}
	}
}
