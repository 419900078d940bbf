package detect

import (
	"slices"

	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

const (
	minCodeBoxes, maxCodeBoxes = 4, 8
	minCardDigits              = 14
	maxCardDigits              = 19
)

// joinBoxes finds the codes and card numbers that are spread over several inputs,
// and leaves only the first box of each in the group.
func (d *detector) joinBoxes(g *group) {
	for i := 0; i < len(g.fields); {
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

// splitValue returns the row of boxes that starts a list of fields, and its role.
func (d *detector) splitValue(fields []*field) ([]*field, role) {
	first := fields[0]
	if first.Kind != page.Input {
		return nil, ""
	}
	if run := d.cardBoxes(fields); run != nil {
		return run, cardNumber
	}
	// The first box may be as long as the code, to take a paste.
	single := func(f *field) bool { return boxWidth(f) == 1 }
	switch width := boxWidth(first); {
	case width == 1, first.role == oneTimeCode && width == 1+len(leading(fields[1:], single)):
		run := fields[:1+len(leading(fields[1:], single))]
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
		case found.any(tNever | tTopic | tCaptcha | tBirth | tDocument):
			return unrelated
		case found.any(tPassword) && !found.any(tRecover):
			return password
		case found.any(tPIN):
			return pin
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
		if digits += width; minCardDigits <= digits && digits <= maxCardDigits {
			return fields[:i+1]
		}
	}
	return nil
}
