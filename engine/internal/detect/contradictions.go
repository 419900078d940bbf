package detect

import (
	"strings"
	"unicode"
)

// A field's markup may say one thing, and the label that a person reads another. Either
// may be the mistake, so the field keeps its meaning and a protected fill refuses it.

// opposites are the roles that a copied or swapped autocomplete attribute mixes up.
var opposites = map[role]role{cardNumber: cardholder, cardholder: cardNumber, givenName: familyName, familyName: givenName}

// isContradicted reports whether a field's label is against its autocomplete attribute.
func (d *detector) isContradicted(f *field) bool {
	switch {
	case f.declared != f.role:
		return false
	case f.role == birthDate:
		return d.namesOtherDate(f)
	case f.role == cardExpiry:
		return d.prose(f.wording).any(tBirth)
	}
	labelled, strength := roleOf(d.prose(f.wording))
	return strength == sure && labelled == opposites[f.role] && d.unknownWords(f.wording) == 0
}

// namesOtherDate reports whether a field's label, or else its legend, is about another
// date than a birth. One in unknown words alone may be about either.
func (d *detector) namesOtherDate(f *field) bool {
	labels := []string{f.wording}
	if f.heading != noHeading && d.marks[f.heading].node.Tag == "legend" && d.prose(f.wording)&^(tDate|dateParts) == 0 {
		labels = append(labels, d.marks[f.heading].text())
	}
	qualified := false
	for _, label := range labels {
		found := d.prose(label)
		switch {
		case found.any(tBirth):
			return false
		case found.any(tIssue|tExpiry) || d.mentions(mEvent, label):
			return true
		}
		qualified = qualified || d.qualifiesDate(label)
	}
	return qualified
}

// qualifiesDate reports whether a label says "date" and of what, as "Start date" and
// "Lieferdatum" do.
func (d *detector) qualifiesDate(label string) bool {
	const shortest = len("date")
	head, _, _ := strings.Cut(label, "(")
	saysDate, saysMore := d.prose(head).any(tDate), false
	for word := range strings.FieldsFuncSeq(head, func(r rune) bool { return !unicode.IsLetter(r) }) {
		if len(word) < shortest || strings.EqualFold(word, "yyyy") || d.prose(word).any(dateParts) || d.mentions(mFiller|mOwn|mAsks|mOptional, word) {
			continue
		}
		if d.prose(word) == tDate && d.unknownWords(word) == 0 {
			saysDate = true
			continue
		}
		saysMore = true
		for cut := range word {
			if cut >= shortest && len(word)-cut > shortest && d.prose(word[cut:]) == tDate {
				return true
			}
		}
	}
	return saysDate && saysMore
}

// isCrossed reports whether the label beside a field asks for another value than the
// one that for attributes give it.
func (d *detector) isCrossed(f *field) bool {
	text, astray := d.page.LabelBeside(f.Target)
	if text == "" || text == f.wording {
		return false
	}
	found := d.prose(text)
	if part := partOf(found); part != "" && f.part != "" {
		return part != f.part
	}
	beside, strength := roleOf(found)
	isIdentifier := func(r role) bool { return r == username || r == email || r == account || r == phone }
	switch {
	case beside == f.role, beside.supports(f.role), isIdentifier(beside) && f.role == username, beside == username && f.role == email:
		return false
	case astray:
		return true
	}
	// One label may stand over the parts of a name, and a card's holder has no word of its own.
	isName := is(givenName, familyName, cardGivenName, cardFamilyName)(f)
	overParts := isName && (beside == fullName || beside == cardholder)
	sameInCard := beside == givenName && f.role == cardGivenName || beside == familyName && f.role == cardFamilyName
	return strength == sure && !overParts && !sameInCard
}
