package detect

import (
	"slices"
	"strings"
	"unicode"

	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

const (
	minCodeBoxes, maxCodeBoxes = 4, 8
	usualCodeBoxes             = 6
	minCardDigits              = 14
	maxCardDigits              = 19
)

// joinBoxes finds the codes, numbers and usernames that are spread over several inputs,
// and leaves only the first box of each in the group.
func (d *detector) joinBoxes(g *group) {
	for i := 0; i < len(g.fields); {
		if row, characters := d.chosenCharacters(g.fields[i:]); row != nil {
			d.joinCharacters(row, characters)
			i += len(row)
			continue
		}
		run, r := d.splitValue(g.fields[i:])
		if len(run) > 1 && r != "" {
			first := run[0]
			first.boxes = slices.Clone(run)
			for _, box := range run {
				box.settle(r, "it is one of a row of boxes")
				box.standIn = box != first
				first.terms |= box.terms
			}
		}
		i += max(len(run), 1)
	}
	g.fields = slices.DeleteFunc(g.fields, func(f *field) bool { return f.standIn })
	g.countPasswords()
}

// joinCharacters leaves the first box that takes a character to stand for the row.
func (d *detector) joinCharacters(row []*field, characters []Character) {
	r := password
	if about := d.rowTerms(row[0]); about.any(tPIN) && !row[0].terms.any(tPassword) && (row[0].terms.any(tPIN) || !about.any(tPassword)) {
		r = pin
	}
	for _, box := range row {
		box.settle(r, "it takes one character of a password")
		box.standIn = box.Target != characters[0].Target
		if box.standIn {
			box.role = oldPassword
		} else {
			box.characters, box.masked = characters, true
		}
	}
}

// splitValue returns the row of boxes that starts a list of fields, and its role.
func (d *detector) splitValue(fields []*field) ([]*field, role) {
	first := fields[0]
	if first.Kind != page.Input {
		return nil, ""
	}
	if run := d.cardBoxes(fields); run != nil {
		return run, cardNumber
	}
	if run := leading(fields[:min(len(fields), maxCodeBoxes+1)], isDigitBox); len(run) == len(fields) && len(run) >= usualCodeBoxes && len(run) <= maxCodeBoxes {
		return run, d.codeRole(first)
	}
	if run := d.groupedBoxes(fields); run != nil {
		return run, first.role
	}
	// The first box may be as long as the code, to take a paste.
	single := func(f *field) bool { return boxWidth(f) == 1 }
	switch width := boxWidth(first); {
	case width == 1, first.role == oneTimeCode && width == 1+len(leading(fields[1:], single)):
		run := fields[:1+len(leading(fields[1:], single))]
		if len(run) > maxCodeBoxes && is(username, account, documentNumber, cardNumber, phone, password)(first) {
			return run, first.role
		}
		if len(run) < minCodeBoxes || len(run) > maxCodeBoxes {
			return run, ""
		}
		return run, d.codeRole(first)
	case first.role == oneTimeCode || first.role == securityCode || first.role == someCode:
		run := leading(fields[:min(len(fields), maxCodeBoxes+1)], func(f *field) bool {
			return boxWidth(f) == width && (f.role == first.role || isVague(f))
		})
		digits := len(run) * max(width, 1)
		if digits < minCodeBoxes || digits > maxCodeBoxes {
			return nil, ""
		}
		return run, d.codeRole(first)
	}
	return nil, ""
}

// isDigitBox reports whether an input is for digits, and has no word to say for which.
func isDigitBox(f *field) bool {
	numeric := f.InputType == "tel" || f.Node.Attr("inputmode") == "numeric"
	return numeric && boxWidth(f) == 0 && isVague(f) && !strings.ContainsFunc(f.Label, unicode.IsLetter)
}

// groupedBoxes returns the boxes of a telephone number, a username, a postal code or a
// document's number that is written in groups, or nil.
func (d *detector) groupedBoxes(fields []*field) []*field {
	const mostBoxes, widest, fewestDigits = 5, 8, 7
	first := fields[0]
	if first.role == unrelated && first.terms.any(tPhone) && boxWidth(first) == 3 && len(fields) > 2 && boxWidth(fields[1]) == 3 {
		first.role = phone // its label is "Area code"
	}
	if len(fields) > 1 && first.role == documentNumber && fields[1].role == documentNumber && d.isSeries(first) && !d.isSeries(fields[1]) {
		return fields[:2]
	}
	if !is(phone, username, account, documentNumber, postalCode)(first) || first.masked || boxWidth(first) == 1 || boxWidth(first) > widest {
		return nil
	}
	run, total := fields[:1], boxWidth(first)
	for _, f := range fields[1:min(len(fields), mostBoxes)] {
		width, before := boxWidth(f), run[len(run)-1]
		if f.Kind != page.Input || f.masked || width > widest || (width == 0) != (total == 0) || !continuesGroups(first, before, f) {
			break
		}
		run, total = fields[:len(run)+1], total+width
	}
	switch {
	case len(run) == 1, total == 0 && (first.role != phone || len(run) != 3):
		return nil
	case first.role == postalCode && (len(run) != 2 || total != len("1000001")): // as in Japan and Portugal
		return nil
	case first.role == phone && total > 0 && total < fewestDigits:
		return nil
	}
	return run
}

// isSeries reports whether a field takes the series that starts a document's number.
func (d *detector) isSeries(f *field) bool {
	return d.mentions(mSeries, f.wording) && !f.said.any(tNumber)
}

// continuesGroups reports whether a box takes more of the value that the first began.
func continuesGroups(first, before, f *field) bool {
	if f.role != first.role && !isVague(f) && (f.role != unrelated || !f.terms.any(tPhone) || f.said.any(tNever)) {
		return false
	}
	// With no text between, whatever names it is for a screen reader.
	adjacent := f.at == before.at+1 && (f.Label == "" || boxWidth(f) > 0 && (f.role == first.role || f.said&^(tCode|tNumber) == 0))
	numbered := stem(f.Node.Attr("name")) == stem(first.Node.Attr("name")) && stem(f.Node.Attr("name")) != f.Node.Attr("name")
	return adjacent || numbered && boxWidth(f) > 0 && boxWidth(f) <= 5 && f.at <= before.at+2
}

// stem returns a name without the number at its end.
func stem(name string) string { return strings.TrimRight(name, "0123456789[]_-") }

// boxWidth returns how many characters an input takes, or 0 if it doesn't say.
func boxWidth(f *field) int {
	if f.Kind != page.Input {
		return -1
	}
	if f.InputType == "number" { // maxlength doesn't bind it, but shows the intent
		if width, ok := leadingNumber(f.Node.Attr("maxlength")); ok {
			return width
		}
		return count(f.Node.Attr("max") == "9" && f.Node.Attr("min") == "0" && f.role != unrelated)
	}
	return f.MaxLength()
}

func leading(fields []*field, test func(*field) bool) []*field {
	if end := slices.IndexFunc(fields, func(f *field) bool { return !test(f) }); end >= 0 {
		return fields[:end]
	}
	return fields
}

// codeRole says what a row of one-character boxes is for. Unless the page says
// otherwise, it is a one-time code.
func (d *detector) codeRole(first *field) role {
	for _, found := range [...]terms{first.terms | d.prose(first.Nearby), d.section(first)} {
		switch {
		case found.any(tOneTime | tSent):
			return oneTimeCode
		case found.any(tPostal):
			return postalCode
		case found.any(tGift):
			return giftCode
		case found.any(tBirth) && !found.any(tNumber|tCode|tNever):
			return birthDate
		case found.any(tNever | tTopic | tCaptcha | tBirth | tDocument):
			return unrelated
		case found.any(tPassword) && !found.any(tRecover):
			return password
		case found.any(tPIN):
			return pin
		case is(username, account)(first) && !first.masked && !found.any(tCode):
			return first.role
		case found.any(tSecurity):
			return oneTimeCode
		}
	}
	return oneTimeCode
}

// cardBoxes returns the boxes of a card number, as 4-4-4-4 or 4-6-5, or nil.
func (d *detector) cardBoxes(fields []*field) []*field {
	first := fields[0]
	const quarters = 4
	unsized := func(f *field) bool {
		continues := first.role == cardNumber && f.Label == "" && isVague(f) && f.Node.Attr("size") == first.Node.Attr("size") && f.placeholder() == first.placeholder()
		return boxWidth(f) == 0 && (f.role == cardNumber || continues)
	}
	beforeDetails := len(fields) > quarters+1 && looksLikeExpiry(fields[quarters]) && d.following(fields[quarters], nextDoor, is(cardCode)) != nil
	switch {
	case len(leading(fields[:min(len(fields), quarters+1)], unsized)) == quarters:
		return fields[:quarters]
	case boxWidth(first) != 4,
		first.role != cardNumber && (!isVague(first) || !beforeDetails && !(d.section(first)|d.prose(first.Nearby)).any(tCard)):
		return nil
	}
	digits := 0
	for i, f := range fields {
		width := boxWidth(f)
		const longest = 7 // the last box of a number of 19 digits
		if width < 2 || width > longest || f.role != cardNumber && !f.role.isOpen() && f.score >= titleWeight {
			break
		}
		digits += width
		if minCardDigits <= digits && digits <= maxCardDigits {
			return fields[:i+1]
		}
	}
	return nil
}
