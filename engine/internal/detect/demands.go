package detect

import (
	"slices"
	"strings"
	"unicode"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
	"github.com/agentbrowse-go/agentbrowse/internal/batch"
)

// Demands returns what a control's words and neighbours ask of its value, beyond its
// meaning. Only a protected fill needs that, so it is worked out on demand.
func (r *Result) Demands(t *page.Target) batch.Demands {
	d := r.detector
	if d == nil {
		return batch.Demands{}
	}
	i := slices.IndexFunc(d.fields, func(f *field) bool { return f.Target == t })
	if i < 0 || d.fields[i].group == nil {
		return batch.Demands{}
	}
	f := d.fields[i]
	demands := batch.Demands{NameJoint: d.nameJoint(f), DateOrder: d.dateOrder(f), Before: textBeside(f.Node, -1)}
	if f.fixed { // the user's rule says that the whole value goes here
		return demands
	}
	demands.Excerpt = f.characters == nil && f.boxes == nil && d.asksForExcerpt(f)
	demands.Contradicted = d.isContradicted(f)
	demands.Crossed = d.isCrossed(f)
	demands.Lacking = d.lackingPart(f)
	demands.Rival = d.rivalOf(f)
	demands.Phone = f.said.any(tPhone) && !f.terms.any(tEmail) && !f.said.any(tUsername|tAccount) && d.unknownWords(f.wording) == 0
	demands.Rest = d.restOf(f)
	demands.Domain = d.domainAfter(f)
	return demands
}

// rivalOf returns the kind of identifier that a login offers a field for beside the bound
// one, if that takes only the other kind.
func (d *detector) rivalOf(f *field) batch.Identifier {
	kindOf := func(f *field) batch.Identifier {
		address, name := f.said.any(tEmail) || f.InputType == "email", f.said.any(tUsername|tAccount|tPhone)
		switch {
		case address == name || f.masked || f.ReadOnly || f.Disabled || identifierRank(f) < rankPhone:
			return ""
		case address:
			return batch.EmailAddress
		}
		return batch.Username
	}
	own := kindOf(f)
	if f.bound != forms.Login || own == "" {
		return ""
	}
	rival := d.nearest(f, 1, func(other *field) bool {
		return other.group == f.group && other.bound == "" && !other.fixed && kindOf(other) != "" && kindOf(other) != own
	})
	if rival == nil {
		return ""
	}
	return kindOf(rival)
}

// asksForExcerpt reports whether a label is such as "Last 4 digits of your card",
// "Characters 2, 4 and 7" or "First initial".
func (d *detector) asksForExcerpt(f *field) bool {
	if is(fullName, givenName, familyName, cardholder, cardGivenName, cardFamilyName)(f) {
		return f.said&(tGiven|tMiddle|tFamily) == tGiven && d.mentions(mInitial, f.wording)
	}
	const longestLabel, longestAside = 12, 4 // words; more is advice
	label, aside, _ := strings.Cut(f.wording, "(")
	for _, text := range [...]string{label, aside} {
		found := d.modifiersOf(text)
		if d.scratch.words > longestLabel || text == aside && d.scratch.words > longestAside {
			continue
		}
		numbers := len(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsDigit(r) }))
		counted := found.any(mFirst|mLast) && (numbers > 0 || text == label)
		listed := numbers > 2 && text == label && f.role.isPassword()
		if found.any(mExcerpt) || found.any(mCharacter|mLength|mDigits) && (counted || listed) {
			return true
		}
	}
	return false
}

// restOf returns the empty control beside a field that takes more of the same value.
func (d *detector) restOf(f *field) batch.Rest {
	open := func(r role) func(*field) bool {
		return func(other *field) bool {
			return other.role == r && other.bound == "" && !other.fixed && other.qualifier == "" && other.heading == f.heading
		}
	}
	switch middle := d.nearest(f, nextDoor, open(middleName)); {
	case f.role == givenName && middle != nil && middle.Required:
		return batch.RequiredMiddleName
	case f.role == givenName && middle != nil:
		return batch.MiddleName
	case f.role == familyName && d.following(f, 1, func(next *field) bool { return d.mentions(mSecondSurname, next.wording) && !next.fixed }) != nil:
		return batch.SecondSurname
	case d.preceding(f, 1, open(phoneCountry)) != nil:
		return batch.CallingCode
	}
	return ""
}

// domainAfter returns the "@mail.test" that a page writes after a box, or a lone "@".
func (d *detector) domainAfter(f *field) string {
	word, _, _ := strings.Cut(textBeside(f.Node, 1), " ")
	next := d.following(f, 1, func(next *field) bool { return !next.masked && next.bound == "" })
	if word == "@" && next != nil || strings.HasPrefix(word, "@") && strings.Contains(word, ".") {
		return word
	}
	return ""
}

// textBeside returns the text just before a control (step -1) or just after it (step 1),
// also one with no word in it, which the outline leaves out.
func textBeside(n *driver.Node, step int) string {
	for wrappers := 0; wrappers < nextDoor && n.Parent != nil; wrappers++ {
		siblings := n.Parent.Children
		for i := slices.Index(siblings, n) + step; 0 <= i && i < len(siblings); i += step {
			near := siblings[i]
			for len(near.Children) == 1 {
				near = near.Children[0]
			}
			if text := strings.TrimSpace(near.Text); text != "" || near.Tag != "" {
				return text
			}
		}
		n = n.Parent
	}
	return ""
}

// nameJoint returns what stands between the family and the given name, if a label such as
// "Last name, first name" has them in that order. "Surname and first name" gives no order.
func (d *detector) nameJoint(f *field) string {
	for _, text := range [...]string{f.wording, f.placeholder()} {
		if d.mentions(mFamilyFirst, text) {
			return " "
		}
		words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
		given := slices.IndexFunc(words, func(word string) bool { return (d.prose(word)|d.prose(word+" name"))&(tGiven|tFamily) == tGiven })
		if given < 1 || slices.ContainsFunc(words[given:], func(word string) bool { return d.prose(word).any(tFamily) }) {
			continue
		}
		_, after, _ := strings.Cut(text, words[given-1])
		between, _, _ := strings.Cut(after, words[given])
		mark := strings.TrimSpace(between)
		previous := d.prose(words[given-1])
		isFamily := previous.any(tFamily) || previous.any(tName) && (mark == "," && given == 1 || given > 1 && d.prose(words[given-2]).any(tFamily))
		switch {
		case !isFamily:
		case mark == "," && strings.Count(text, ",") == 1:
			return ", "
		case mark == "/" && text == f.placeholder():
			return "/"
		default:
			return " "
		}
	}
	return ""
}

// dateOrder returns "dmy" or the like, if a field's texts name the three parts in words.
func (d *detector) dateOrder(f *field) string {
	if !f.role.isDate() {
		return ""
	}
	var order strings.Builder
	for _, part := range d.partsNamed(3, d.page.Hints(f.Target)) {
		order.WriteByte(part[0])
	}
	return order.String()
}
