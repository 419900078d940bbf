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
	f.part = partOf(found)
	if found.all(tMonth | tYear) {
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

// readUnits finds the dates that name each part after its field, as Chinese, Japanese
// and Korean do, and as forms do that write "Day" under a box.
func (d *detector) readUnits() {
	for i := 0; i < len(d.fields); i++ {
		f := d.fields[i]
		if d.unitAt(f.at-1) != 0 && (i == 0 || d.fields[i-1].unit == 0) {
			continue // the parts are named before their fields
		}
		n := 0
		for i+n < len(d.fields) && n < 3 && d.fields[i+n].at == f.at+2*n && d.unitAt(f.at+2*n+1) != 0 {
			n++
		}
		// A word before one more field is that field's label.
		isLabel := i+n < len(d.fields) && d.fields[i+n].at == f.at+2*n
		if n == 0 || !d.isIdeograph(f.at+1) && (n == 1 || isLabel) {
			continue
		}
		for _, part := range d.fields[i : i+n] {
			part.unit = d.unitAt(part.at + 1)
		}
		i += n - 1
	}
}

// followsUnit reports whether the text before a field is the previous one's unit.
func (d *detector) followsUnit(f *field) bool {
	return f.index > 0 && d.fields[f.index-1].unit != 0 && d.fields[f.index-1].at == f.at-2
}

// unitAt returns the part of a date that a mark names, if it is one word.
func (d *detector) unitAt(at int) terms {
	if at < 0 || at >= len(d.marks) || d.marks[at].kind != textMark {
		return 0
	}
	const longest = 16 // bytes
	word := d.wordAt(at)
	if len(word) > longest || strings.Contains(word, " ") || partOf(d.termsAt(at)) == "" || d.termsAt(at)&^dateParts != 0 {
		return 0
	}
	return d.termsAt(at)
}

func (d *detector) isIdeograph(at int) bool { return utf8.RuneCountInString(d.wordAt(at)) == 1 }

func (d *detector) wordAt(at int) string {
	return strings.TrimFunc(d.marks[at].text(), func(r rune) bool { return !unicode.IsLetter(r) })
}

// findRows corrects the fields that seem to take a whole date, and take a part of it.
func (d *detector) findRows() {
	bare := func(before, f *field) bool {
		return f != nil && f.at == before.at+1 && f.Kind == page.Input && f.InputType == before.InputType && f.length() <= 4 &&
			(f.role == "" || f.role.isDate() || isVague(f)) && (f.Label == "" || f.Label == before.Label)
	}
	for _, f := range d.fields {
		if !f.role.isDate() || f.standIn || f.Kind != page.Input || f.InputType == "date" || f.InputType == "month" || f.fixed {
			continue
		}
		placeholder := f.placeholder()
		if part := partOf(d.prose(placeholder)); f.whole && part != "" && !strings.ContainsAny(placeholder, "/.- ") && len(placeholder) <= 5 && f.role != cardExpiry {
			f.whole, f.part = false, part
		}
		if before := d.neighbour(f, -1); f.whole && f.declared == birthDate && before != nil && before.declared == birthDate && before.part != "" {
			f.whole = false
		}
		if f.inRow || f.length() > 4 || len(placeholder) > 4 && f.part == "" || f.role == cardExpiry {
			continue
		}
		if second := d.neighbour(f, 1); bare(f, second) && bare(second, d.neighbour(second, 1)) && d.nearest(f, 1, is(cardNumber)) == nil {
			for _, box := range [...]*field{f, second, d.neighbour(second, 1)} {
				box.inRow, box.whole = true, false
				if !box.role.isDate() {
					box.role = someDate
				}
			}
		}
	}
}

// settleDates joins the parts of each date, and decides what it is the date of.
func (d *detector) settleDates() {
	d.findRows()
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
			parts := d.partsNamed(2, d.page.Hints(run[0].Target, f.Target))
			if !slices.Equal(parts, []forms.Part{forms.Year, forms.Month}) {
				parts = []forms.Part{forms.Month, forms.Year}
			}
			run[0].whole, run[0].part = false, parts[0]
			f.role, f.part = someDate, parts[1]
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
	small := f.inRow || f.isDropdown() || f.InputType == "number" || 0 < f.MaxLength() && f.MaxLength() <= 4 ||
		(f.Node.Attr("size") == "2" || f.Node.Attr("size") == "4") || len(run) == 2 && f.MaxLength() == 5
	if !f.role.isDate() {
		return f.role == "" && !strings.ContainsFunc(f.Label, unicode.IsLetter) && small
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
	if subject.isDate() && !d.settleWhole(run, subject, why) {
		return
	}
	for _, f := range run {
		switch {
		case subject == "":
		case f.part == "" && f.Kind == page.Select && subject != cardExpiry:
			f.settle(unrelated, "nothing says which part of the date it takes")
		case f.part == forms.Day && subject == cardExpiry:
			f.settle(unrelated, "a card's expiry has no day")
		default:
			f.settle(subject, why)
		}
	}
}

// settleWhole sees that a date in several controls is bound whole or not at all. It
// reports whether each control's part is known, and leaves those to the caller.
func (d *detector) settleWhole(run []*field, subject role, why string) bool {
	first, last := run[0], run[len(run)-1]
	unknown := len(run) > 1 && slices.ContainsFunc(run, func(f *field) bool { return f.part == "" })
	parts := 3 - count(subject == cardExpiry)
	next := d.following(last, 1, func(f *field) bool {
		return f.at <= last.at+2 && f.role == "" && f.Kind == last.Kind && (f.length() == 2 || f.length() == 4 && subject != cardExpiry)
	})
	lacksPart := first.part != "" && len(run) < parts && next != nil
	switch {
	case !unknown && !lacksPart:
		return true
	case len(run) == 3 && subject != cardExpiry && first.part == "" && run[1].part == "" && !slices.ContainsFunc(run, (*field).isDropdown):
		// The page's hints and language may give the order when it is filled.
		first.boxes = slices.Clone(run)
		for _, box := range run {
			box.role, box.settledBy, box.standIn = subject, why, box != first
		}
		return false
	}
	for _, f := range run {
		f.fragmentOf = subject
		if f.part == "" {
			f.settle(unrelated, "nothing says which part of the date it takes")
		} else {
			f.settle(subject, why)
		}
	}
	return false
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
		subject, why = d.expiryOf(first, subject, hasDay)
		if subject == documentExpiry && d.isOfOtherPaper(first) {
			return unrelated, "it is the date of another paper than the identity document"
		}
		return subject, why
	case issueDate:
		if d.isOfOtherPaper(first) {
			return unrelated, "it is the date of another paper than the identity document"
		}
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
	case d.mentions(mEvent, d.textsOver(first)...):
	case len(run) == 3 && slices.ContainsFunc(run, func(f *field) bool { return f.options == birthYearOptions }):
		return birthDate, "its years span a lifetime"
	}
	return "", ""
}

// isOfOtherPaper reports whether a field's label, or else its heading, is about a visa, an
// insurance or the like, and not about an identity document.
func (d *detector) isOfOtherPaper(f *field) bool {
	switch {
	case f.fixed, f.said.any(tDocument):
		return false
	case d.mentions(mOtherPaper, f.wording):
		return true
	}
	hasNumber := d.nearest(f, sameForm, func(other *field) bool { return other.role == documentNumber && other.heading == f.heading }) != nil
	return f.heading != noHeading && !hasNumber && !d.section(f).any(tDocument) && d.mentions(mOtherPaper, d.marks[f.heading].text())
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

// orderParts takes the parts of a date in several controls from a format such as
// "MM/DD/YYYY" before them.
func (d *detector) orderParts(run []*field) {
	if len(run) < 2 || !slices.ContainsFunc(run, func(f *field) bool { return f.part == "" }) {
		return
	}
	var boxes []*page.Target
	for _, f := range run {
		boxes = append(boxes, f.Target)
	}
	texts := d.page.Hints(boxes...)
	if run[0].heading != noHeading {
		texts = append(texts, d.marks[run[0].heading].text())
	}
	order := d.partsNamed(len(run), texts)
	for i, part := range order {
		if known := run[i].part; known != "" && known != part && len(run) == 2 {
			return // the box's own words outweigh its label's
		}
	}
	for i, part := range order {
		run[i].part = cmp.Or(run[i].part, part)
	}
}

// partsNamed returns the parts of a date in the order of the first text that names n
// of them, each once, or nil.
func (d *detector) partsNamed(n int, texts []string) []forms.Part {
	for _, text := range texts {
		var order []forms.Part
		for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) }) {
			if part := partOf(d.prose(word)); part != "" {
				order = append(order, part)
			}
		}
		if len(order) == n && len(slices.Compact(slices.Sorted(slices.Values(order)))) == n {
			return order
		}
	}
	return nil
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
		if part := partByShape(f); f.part == "" && slices.Contains(missing, part) {
			f.part = part
		}
		if f.part == "" {
			open = append(open, f)
		}
		missing = slices.DeleteFunc(missing, func(p forms.Part) bool { return p == f.part })
	}
	// Whichever part comes first, the other two follow in one order only.
	leads := len(open) == 2 && run[0].part != ""
	if leads && run[0].part == forms.Year {
		slices.Reverse(missing)
	}
	if len(open) == len(missing) && (len(open) == 1 || leads || subject == cardExpiry) {
		for i, f := range open {
			f.part = missing[i]
		}
	}
}

// partByShape returns the part that a box's limits, its example or the last letter of
// its name give away, or "".
func partByShape(f *field) forms.Part {
	most, _ := leadingNumber(f.Node.Attr("max"))
	example, _ := leadingNumber(f.placeholder())
	name := strings.ToLower(strings.TrimRight(f.Node.Attr("name"), "]"))
	initial := name[strings.LastIndexAny(name, "_-[.")+1:]
	switch {
	case f.MaxLength() == 4, f.MaxLength() == 0 && f.Node.Attr("size") == "4", most > 1000, example > 1000, initial == "y":
		return forms.Year
	case most == 31, 12 < example && example <= 31, initial == "d":
		return forms.Day
	case most == 12, initial == "m":
		return forms.Month
	}
	return ""
}
