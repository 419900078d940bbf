package detect

import (
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

// A field is a control and all that is known of it.
type field struct {
	*page.Target
	at      int // its mark
	index   int // among the page's fields
	box     *box
	heading int // the mark of the heading over it

	// wording is its label, without icons.
	wording   string
	qualifier forms.Qualifier
	// personalNumber is set if it asks for a number that a person is known by, such as a taxpayer's.
	personalNumber bool

	masked bool // of type password, now or earlier
	votes  []vote
	said   terms // by its label and placeholder
	terms  terms // by those and by its markup

	role  role
	score int
	part  forms.Part // of a date
	// whole is set if a date's format names several parts.
	whole bool
	// unit is the part that the text after it names, as in "[1990] 年".
	unit terms
	// inRow is set if it is one of three inputs that share a date's label.
	inRow bool
	// saysThree is set if it asks for "3 digits".
	saysThree bool
	// declared is what its autocomplete attribute says.
	declared role
	// fixed is set if the user gave the role.
	fixed bool
	// settledBy says what changed the role after the votes.
	settledBy string
	options   optionKind

	boxes      []*field // on the first box of a split value
	characters []Character
	// fragmentOf is the role of a value that it is a box of, if that could not be put together.
	fragmentOf role
	// unproven is set on a card field with no sign of payment.
	unproven bool
	// standIn is set on a control that is filled through another: a later box, or
	// the drawn face of a select.
	standIn bool
	face    *field
	group   *group
	bound   forms.Purpose
}

// A vote is one piece of evidence for a role.
type vote struct {
	source source
	text   string
	role   role
	weight int
}

// A source is where a piece of evidence comes from.
type source string

const (
	fromAutocomplete source = "autocomplete"
	fromType         source = "type"
	fromLabel        source = "label"
	fromNearby       source = "nearby text"
	fromPlaceholder  source = "placeholder"
	fromTitle        source = "title"
	fromName         source = "name"
	fromID           source = "id"
	fromMarkup       source = "markup"
	fromFrame        source = "frame title"
	fromOptions      source = "options"
	fromRules        source = "your rules"
	fromButton       source = "button"
	fromLink         source = "link"
	fromCheckbox     source = "checkbox"
	fromHeading      source = "heading"
	fromFields       source = "fields"
	fromPage         source = "page"
)

// The weights of a field's sources. What people read outweighs markup.
const (
	userWeight         = 1000
	autocompleteWeight = 120
	// Pages put new-password and one-time-code on anything, to keep autofill away.
	abusedTokenWeight = 35
	optionsWeight     = 58
	labelWeight       = 60
	placeholderWeight = 45
	nameWeight        = 45
	nearbyWeight      = 50
	typeWeight        = 50
	titleWeight       = 30
	idWeight          = 30
	markupWeight      = 15

	// sentenceWords is the length from which a text mentions more than it names.
	sentenceWords = 9
)

// isDropdown reports whether the field offers choices and takes no text.
func (f *field) isDropdown() bool { return !f.TakesText() }

// settle gives the field its role in the light of its surroundings.
func (f *field) settle(r role, why string) {
	if f.fixed || f.role == r {
		return
	}
	f.role, f.settledBy = r, why
	for _, box := range f.boxes {
		box.role, box.settledBy = r, why
	}
}

func (f *field) meaning() forms.Meaning {
	switch {
	case strings.HasPrefix(string(f.role), "~"):
		return ""
	case f.part != "" && (f.role == birthDate || f.role == cardExpiry):
		return forms.Meaning(string(f.role) + "-" + string(f.part))
	}
	return forms.Meaning(f.role)
}

// judgeField gives a field the role that its own evidence favours.
func (d *detector) judgeField(f *field) {
	f.votes = make([]vote, 0, 5)
	f.masked = f.InputType == "password" || d.Masked[f.Node.ID]
	f.wording = d.page.Wording(f.Target)
	f.qualifier = d.qualify(f)
	f.personalNumber = d.mentions(mPersonalNumber, f.wording)
	overridden := d.override(f)
	readAutocomplete(f)
	readType(f)
	d.readOptions(f)
	d.readTexts(f)
	d.readIdentifiers(f)
	if f.isMute() {
		d.readSurroundings(f)
	}
	f.role, f.score = f.best("")
	preferSurerEvidence(f)
	trustWordsOverToken(f)
	if f.role == "" && (f.masked || d.standsInForPassword(f)) {
		f.role = password
	}
	if f.masked && f.role == password && !f.terms.any(tPassword|tPIN|tCode) && (f.said.any(tBirth|tPostal) || isQuestion(f.wording)) {
		f.settle(unrelated, "it hides another answer than a password")
	}
	if f.personalNumber && f.role.isCard() && f.declared == "" {
		f.settle(unrelated, "it is the number of a card's holder")
	}
	if f.role == addressLine1 && f.Kind == page.Textarea {
		f.role = streetAddress
	}
	if why := d.honeypotReason(f); why != "" && !overridden {
		f.role, f.settledBy = honeypot, why
	}
}

// isQuestion tells a security question from a label that ends in a link such as "Forgot it?".
func isQuestion(label string) bool {
	const fewestWords = 5
	return strings.HasSuffix(label, "?") && len(strings.Fields(label)) >= fewestWords
}

// standsInForPassword reports whether a text box has a hidden password box just beside
// it, and an identifier before it. Old pages swap the two on focus, for want of placeholders.
func (d *detector) standsInForPassword(f *field) bool {
	const fewSiblings = 32
	siblings := f.Node.Parent.Children
	if f.InputType != "text" || f.index == 0 || len(siblings) > fewSiblings || identifierRank(d.fields[f.index-1]) < rankPhone {
		return false
	}
	elements := slices.DeleteFunc(slices.Clone(siblings), func(n *driver.Node) bool { return n.Tag == "" })
	at := slices.Index(elements, f.Node)
	return f.Label == "" && slices.ContainsFunc(elements[max(at-1, 0):min(at+2, len(elements))], func(n *driver.Node) bool {
		t := d.page.Target(n.ID)
		return t != nil && t.Hidden && t.InputType == "password"
	})
}

// preferSurerEvidence keeps many small votes from outweighing a valid autocomplete
// token, and markup from outweighing the label that a person reads.
func preferSurerEvidence(f *field) {
	if f.fixed || f.role == "" {
		return
	}
	if f.declared != "" && f.declared != oneTimeCode && !f.declared.isPassword() {
		// Words may say which kind of name or username it is.
		narrows := f.declared == username && f.role == email || f.declared == fullName && someName.supports(f.role)
		if !narrows && !f.declared.supports(f.role) {
			f.settle(f.declared, "its autocomplete attribute says so")
		}
		return
	}
	seen := func(v vote) bool {
		return v.source == fromLabel || v.source == fromNearby || v.source == fromPlaceholder
	}
	agrees := func(v vote) bool {
		return (seen(v) || v.source == fromType || v.source == fromOptions || v.source == fromAutocomplete) &&
			(v.role == f.role || v.role.supports(f.role) || f.role.supports(v.role))
	}
	if slices.ContainsFunc(f.votes, agrees) {
		return
	}
	for _, v := range f.votes {
		isLabel := seen(v) && v.text == f.wording && f.score < autocompleteWeight
		if isLabel && (v.weight >= placeholderWeight || v.role == someName && f.role.isCard() && f.said == tName) {
			f.settle(v.role, "its label outweighs its name and id")
			f.score = v.weight
			return
		}
	}
}

// vote records evidence, unless the control could not have that role.
func (f *field) vote(from source, text string, r role, weight int) {
	switch {
	case r == "":
		return
	case from == fromAutocomplete, from == fromRules:
	case f.isDropdown() && !r.suitsSelect(),
		f.masked && !r.suitsMask(),
		r.isPassword() && (f.InputType == "search" || f.Kind == "searchbox"),
		f.Kind == page.Textarea && r != addressLine1 && r != unrelated && r != search,
		(f.InputType == "date" || f.InputType == "month") && !r.isDate() && r != unrelated:
		return
	}
	f.votes = append(f.votes, vote{from, text, r, weight})
}

func (f *field) votedFor(r role) bool {
	return slices.ContainsFunc(f.votes, func(v vote) bool { return v.role == r })
}

// best returns the role with the highest score, one role aside. The earlier vote
// wins a tie.
func (f *field) best(except role) (best role, top int) {
	for _, candidate := range f.votes {
		if candidate.role == except || except != "" && candidate.role.supports(except) {
			continue
		}
		score := 0
		for _, v := range f.votes {
			if v.role == candidate.role || v.role.supports(candidate.role) {
				score += v.weight
			}
		}
		if score > top {
			best, top = candidate.role, score
		}
	}
	return best, top
}

func readType(f *field) {
	if f.masked {
		f.vote(fromType, "password", password, markupWeight)
	}
	switch f.InputType {
	case "email":
		f.vote(fromType, f.InputType, email, typeWeight)
	case "url":
		f.vote(fromType, f.InputType, website, typeWeight)
	case "search":
		f.vote(fromType, f.InputType, search, titleWeight)
	case "tel": // pages use it for any digits
		f.vote(fromType, f.InputType, phone, markupWeight/3)
	case "date", "month":
		f.vote(fromType, f.InputType, someDate, markupWeight)
		f.whole = true
	}
	if f.InputType == "text" && f.Node.Attr("inputmode") == "email" {
		f.vote(fromType, "inputmode=email", email, markupWeight)
	}
	if f.Kind == "searchbox" {
		f.vote(fromType, string(f.Kind), search, typeWeight)
	}
}

func (d *detector) readTexts(f *field) {
	if f.unit != 0 {
		f.readPart(f.unit)
		f.vote(fromNearby, d.wordAt(f.at+1), someDate, titleWeight)
	}
	if f.LabelSource == page.FromARIA || f.LabelSource == page.FromLabel {
		d.readText(f, fromLabel, f.wording, labelWeight)
	}
	placeholder := f.placeholder()
	if isExampleAddress(placeholder) {
		f.vote(fromPlaceholder, placeholder, email, placeholderWeight)
	} else {
		d.readText(f, fromPlaceholder, placeholder, placeholderWeight)
	}
	if isExamplePhone(placeholder) {
		f.vote(fromPlaceholder, placeholder, phone, titleWeight)
	}
	if isExampleCard(placeholder) {
		f.vote(fromPlaceholder, placeholder, cardNumber, markupWeight)
	}
	d.readText(f, fromTitle, f.Node.Attr("title"), titleWeight)

	switch {
	case d.followsUnit(f):
	case f.LabelSource == page.FromNearby:
		d.readText(f, fromNearby, f.Nearby, nearbyWeight)
	case f.said&^(tNumber|tCode) == 0 && f.Nearby != f.Label:
		d.readText(f, fromNearby, f.Nearby, nearbyWeight/2)
	}
}

func (d *detector) readText(f *field, from source, text string, weight int) {
	if text == "" {
		return
	}
	found := d.prose(text)
	if d.readUserWords(f, text, false) {
		return
	}
	if found.any(tCard|tAccount|tDocument) && strings.ContainsAny(text, "#№°º") {
		found |= tNumber
	}
	f.terms |= found
	if d.scratch.words >= sentenceWords {
		weight /= 2
	}
	if d.scratch.words > 2 {
		found = d.gist(text, found)
	}
	if found.all(tCountry | tRegion) { // some countries are called regions
		found &^= tRegion
	}
	f.said |= found
	f.saysThree = f.saysThree || d.saysThreeDigits(text)
	f.readPart(found)
	r, strength := f.roleOf(found)
	f.vote(from, text, r, weight*strength/sure)
}

// roleOf is [roleOf] for one field: nobody masks a subject or a quantity, and a plain
// box that searches for passwords takes none.
func (f *field) roleOf(found terms) (role, int) {
	switch {
	case f.masked:
		found &^= tTopic
	case found.any(tSearch | tTopic):
		found &^= tPassword
	}
	return roleOf(found)
}

// gist returns the terms of what a label starts with, if the rest is only help, as
// in "Email (we send your password there)" or "Card number. We take gift cards too".
func (d *detector) gist(text string, whole terms) terms {
	if cut := strings.IndexAny(text, "(（"); cut > 0 {
		head := d.prose(text[:cut])
		if aside, _, _ := strings.Cut(text[cut:], ")"); head == tName && d.prose(aside).any(tUsername|tAccount) && d.scratch.words == 1 {
			return tUsername // "Name (login)"
		}
		if r, strength := roleOf(head); strength >= likely && r != securityCode && r != fullName && !r.isDate() {
			return head
		}
	}
	wholeRole, _ := roleOf(whole)
	if icon, rest, _ := strings.Cut(text, " "); icon == strings.ToLower(icon) && rest != strings.ToLower(rest) {
		// An icon font's word stands before the label, as in "tel Card number".
		label := d.prose(rest)
		if r, strength := roleOf(label); strength == sure && r.isCard() && wholeRole != giftCode && whole&^label&(tNever|tTopic) == 0 {
			return label
		}
	}
	const shortest, longest = 2, 4
	for words, end := 1, 0; words <= longest; words++ {
		space := strings.IndexByte(text[end:], ' ')
		if space < 0 {
			break
		}
		end += space + 1
		if words < shortest {
			continue
		}
		head := d.prose(text[:end])
		r, strength := roleOf(head)
		if r != wholeRole && (strength == sure && (r == cardNumber || r == cardCode) || r == securityCode && wholeRole == captcha) {
			return head
		}
	}
	return whole
}

func (d *detector) readIdentifiers(f *field) {
	name, id := f.Node.Attr("name"), f.Node.Attr("id")
	votes := len(f.votes)
	d.readIdentifier(f, fromName, name, nameWeight)
	switch {
	case name == "q", name == "s":
		f.vote(fromName, name, search, nameWeight)
	case id == name:
	case len(f.votes) > votes: // an id mostly repeats the name
		d.readIdentifier(f, fromID, id, markupWeight)
	default:
		d.readIdentifier(f, fromID, id, nameWeight)
	}
	if f.declared == "" {
		d.readIdentifier(f, fromAutocomplete, f.Node.Attr("autocomplete"), idWeight)
	}
}

// readIdentifier goes by the last step of a path such as "billing[card][zip]", and
// by the whole only if that is vague.
func (d *detector) readIdentifier(f *field, from source, text string, weight int) {
	if text == "" {
		return
	}
	found, ending := d.scan(text, true)
	if d.readUserWords(f, text, true) {
		return
	}
	f.terms |= found
	if found.any(tCard) { // as in a donation's "gift_cc_number"; its neighbours will tell
		found &^= tGift
	}
	if found.any(tPay) { // "order[payment][number]"
		found &^= tTopic
	}
	r, strength := f.roleOf(found)
	if specific, sureness := roleOf(ending); sureness == sure && r.isPrefix() && !specific.supports(r) {
		r, strength = specific, sureness
	}
	if last := lastStep(text); last != text {
		own := d.identifier(last)
		f.terms |= own
		ownRole, ownStrength := roleOf(own)
		if ownStrength >= likely && !ownRole.supports(r) || r == "" || ownRole == someName && r == username {
			found, r, strength = own, ownRole, ownStrength
		} else if own == 0 {
			strength = min(strength, vague)
		}
		f.readPart(own)
	}
	if found.any(tSearch) && f.said == tSearch && (r == country || r == region || r == city) {
		weight = autocompleteWeight // it filters a list of places, and so chooses one
	}
	if r == unrelated || r == search { // a prefix may name the whole form's topic
		strength = min(strength, likely)
	}
	f.readPart(found)
	f.vote(from, text, r, weight*strength/sure)
}

func lastStep(path string) string {
	path = strings.TrimRight(path, "[]")
	if step := path[strings.LastIndexAny(path, "[.$:")+1:]; strings.Trim(step, "0123456789") != "" {
		return step
	}
	return path
}
