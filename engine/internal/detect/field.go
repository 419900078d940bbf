package detect

import (
	"slices"
	"strings"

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

	masked bool // of type password, now or earlier
	votes  []vote
	said   terms // by its label and placeholder
	terms  terms // by those and by its markup

	role  role
	score int
	part  forms.Part // of a date
	// whole is set if a date's format names several parts.
	whole bool
	// unitAfter is set if the text after it names its part, as in "[1990] 年".
	unitAfter bool
	// saysThree is set if it asks for "3 digits".
	saysThree bool
	// declared is what its autocomplete attribute says.
	declared role
	// fixed is set if the user gave the role.
	fixed bool
	// settledBy says what changed the role after the votes.
	settledBy string
	options   optionKind

	boxes []*field // on the first box of a split value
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
	optionsWeight     = 60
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
	trustWordsOverToken(f)
	if f.role == "" && f.masked {
		f.role = password
	}
	if f.role == addressLine1 && f.Kind == page.Textarea {
		f.role = streetAddress
	}
	if why := d.honeypotReason(f); why != "" && !overridden {
		f.role, f.settledBy = honeypot, why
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
	if f.Kind == "searchbox" {
		f.vote(fromType, string(f.Kind), search, typeWeight)
	}
}

func (d *detector) readTexts(f *field) {
	if f.LabelSource == page.FromARIA || f.LabelSource == page.FromLabel {
		d.readText(f, fromLabel, f.Label, labelWeight)
	}
	placeholder := f.placeholder()
	if isExampleAddress(placeholder) {
		f.vote(fromPlaceholder, placeholder, email, placeholderWeight)
	} else {
		d.readText(f, fromPlaceholder, placeholder, placeholderWeight)
	}
	if isExampleCard(placeholder) {
		f.vote(fromPlaceholder, placeholder, cardNumber, markupWeight)
	}
	d.readText(f, fromTitle, f.Node.Attr("title"), titleWeight)

	switch {
	case d.readUnit(f):
	case f.LabelSource == page.FromNearby:
		d.readText(f, fromNearby, f.Nearby, nearbyWeight)
	case f.said == 0 && f.Nearby != f.Label:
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
	f.said |= found
	f.saysThree = f.saysThree || d.saysThreeDigits(text)
	f.readPart(found)
	r, strength := f.roleOf(found)
	f.vote(from, text, r, weight*strength/sure)
}

// roleOf is [roleOf] for one field: nobody masks a subject or a quantity.
func (f *field) roleOf(found terms) (role, int) {
	if f.masked {
		found &^= tTopic
	}
	return roleOf(found)
}

// gist returns the terms of what a label starts with, if the rest is only help, as
// in "Email (we send your password there)" or "Card number. We take gift cards too".
func (d *detector) gist(text string, whole terms) terms {
	if cut := strings.IndexAny(text, "(（"); cut > 0 {
		head := d.prose(text[:cut])
		if r, strength := roleOf(head); strength >= likely && r != securityCode && r != fullName && !r.isDate() {
			return head
		}
	}
	wholeRole, _ := roleOf(whole)
	const shortest, longest = 2, 4
	for words, end := 1, 0; words <= longest; words++ {
		space := strings.IndexByte(text[end:], ' ')
		if space < 0 {
			break
		}
		if end += space + 1; words < shortest {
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
