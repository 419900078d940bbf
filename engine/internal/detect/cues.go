package detect

import (
	"net/url"
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

// cueFields reads the shape of the form.
func (d *detector) cueFields(g *group) {
	var secrets, names terms
	personal, identifiers := 0, 0
	var declared []role
	for _, f := range g.fields {
		if f.role != username && f.role != account { // "login" is a name for those anywhere
			names |= f.terms &^ f.said
		}
		switch {
		case f.role.isPassword():
			secrets |= f.terms
			declared = append(declared, f.declared)
		case f.role == email, f.role == username, f.role == phone:
			identifiers++
		case f.role.isPersonal() && (f != g.first() || len(g.fields) > 2), f.role == givenName, f.role == familyName, f.Kind == page.Textarea:
			personal++
		}
	}
	names |= g.first().terms &^ g.first().said &^ tSignIn
	g.cueTerms(fromFields, "their names", names&(tSignIn|tSignUp|tRecover|tSubscribe), fieldNameCue)
	if personal > 0 {
		g.cue(fromFields, "personal details", signUpKind, min(personal, 3)*formCue)
	}
	if g.has(cardNumber) && g.has(cardExpiry, cardCode) {
		g.cue(fromFields, "a payment card", checkoutKind, buttonCue)
	}
	if identifiers > 1 {
		g.cue(fromFields, "several identifiers", signUpKind, formCue)
	}
	switch {
	case g.passwords == 0:
		if strings.Contains(g.first().Node.Attr("autocomplete"), "username") {
			g.hint(fromAutocomplete, "username")
		}
		switch first := g.first(); {
		case first.role != username:
		case first.said.all(tNew | tUsername), d.termsAt(first.heading).all(tNew | tUsername):
			g.cue(fromFields, "a new username", signUpKind, headingCue)
		case !d.mentions(mWeak, first.Label):
			g.hint(fromFields, "a username")
		}
		if g.has(oneTimeCode) {
			g.cue(fromFields, "a one-time code", loginKind, formCue)
		}
	case g.passwords > 1 && (secrets.all(tCurrent|tNew) || slices.Contains(declared, oldPassword) && slices.Contains(declared, newPassword)):
		g.cue(fromFields, "an old and a new password", changeKind, 3*buttonCue)
	case g.passwords > 1:
		g.cue(fromFields, "several passwords", signUpKind, 2*buttonCue)
	default:
		if advice := d.nearTerms(g.last(), textMark, 1, 2); advice.all(tNew|tPassword) && !advice.any(actionTerms) {
			secrets |= tNew
		}
		g.cueOnePassword(secrets, declared[0])
	}
}

func (g *group) cueOnePassword(found terms, declared role) {
	g.cue(fromFields, "one password", loginKind, onePasswordCue)
	switch declared {
	case oldPassword:
		g.cue(fromAutocomplete, string(declared), loginKind, formCue)
	case newPassword:
		g.cue(fromAutocomplete, string(declared), signUpKind, headingCue)
	}
	if found.any(tNew) {
		g.cue(fromFields, "a new password", signUpKind, headingCue)
	}
}

// cueButton reads the control that sends the form.
func (d *detector) cueButton(g *group) {
	best, top := -1, 0
	last := g.last().at
	for at := max(g.first().at, last-lookBack); at < min(g.end, last+4*lookAhead); at++ {
		if rank := d.buttonRank(g, at); rank > top {
			best, top = at, rank
		}
	}
	if best < 0 {
		return
	}
	m, found, weight := &d.marks[best], d.termsAt(best), buttonCue
	g.button = m.text()
	if m.kind == linkMark {
		weight = captionCue
	}
	if found&(actionTerms|tNext|tConfirm) == tNext && g.passwords == 0 {
		g.hint(fromButton, m.text())
	}
	if !found.any(actionTerms) {
		found, weight = d.markup(m.node, "id", "name", "class"), fieldNameCue
	}
	g.cueTerms(fromButton, m.text(), found, weight)
}

// buttonRank says how much a mark looks like the group's own submit button.
func (d *detector) buttonRank(g *group, at int) int {
	m := &d.marks[at]
	if m.kind != buttonMark && m.kind != linkMark {
		return 0
	}
	found := d.termsAt(at)
	near := at < g.last().at+lookAhead && (g.container.holds(at) || g.container.depth > g.first().box.depth-2)
	submits := m.target.Submits() && m.target.Form == g.form
	switch {
	case found.any(tAside), m.target.Form != nil && m.target.Form != g.form, m.target.InputType == "reset":
		return 0
	case found.any(tRecover) && (g.passwords > 0 || !submits) && (m.kind == linkMark || !found.any(tPassword) || !submits):
		return count(m.kind == buttonMark && g.passwords == 0)
	case submits && at > g.last().at && len(g.fields) == 1 && g.passwords == 0 && found.any(tSignUp) && !found.any(tSignIn):
		return 5 // beside "Next", it leads away from a login's first step
	case submits && at > g.last().at:
		return 6 - count(found.any(tRecover) && g.passwords > 0)
	case submits:
		return 4
	case !near:
		return 0
	case m.kind == buttonMark && at > g.last().at:
		return 2 + count(found.any(actionTerms|tNext))
	}
	return count(at > g.last().at && at < g.last().at+4 && found.any(tSignIn|tSubscribe))
}

// cueHeading reads the nearest heading that names a kind, and reports whether
// that is surely the group's own.
func (d *detector) cueHeading(g *group) bool {
	first := g.first()
	for at, seen := first.at-1, 0; at >= max(g.start, first.at-4*lookBack) && seen < 2; at-- {
		if d.marks[at].kind != headingMark {
			continue
		}
		if landmark := first.box.landmark; landmark != nil && !landmark.holds(at) {
			break
		}
		seen++
		found := d.termsAt(at)
		if found.all(tNew|tPassword) && g.passwords > 0 {
			found, g.asksForNew = found|tChange, true
		} else if found == tNew|tPassword {
			found |= tRecover
		}
		if found.any(actionTerms) {
			weight := headingCue
			if !g.container.holds(at) && at != first.heading || at < first.at-2*lookBack {
				weight = wrapperCue
			}
			g.cueTerms(fromHeading, d.marks[at].text(), found, weight)
			return weight == headingCue
		}
	}
	return false
}

// cueCaption reads the text just before the fields. A short one may stand in for
// a heading; a sentence counts only where it explains a form with no password.
func (d *detector) cueCaption(g *group, headed bool) {
	first := g.first()
	for at := first.at - 1; at >= max(g.start, g.container.start, first.at-lookBack); at-- {
		m := &d.marks[at]
		if m.kind != textMark || first.said&^actionTerms != 0 && strings.Contains(m.node.Text, first.Label) {
			continue
		}
		found := d.prose(m.node.Text) & actionTerms
		if headed || d.scratch.words > captionWords {
			found &= tRecover | tSubscribe
			if g.passwords > 0 {
				continue
			}
		}
		if found != 0 {
			g.cueTerms(fromNearby, m.node.Text, found, captionCue)
			return
		}
	}
}

// cueMarkup reads the names that the form and its wrappers have in the markup.
func (d *detector) cueMarkup(g *group) {
	if g.form != nil {
		action := g.form.Attr("action")
		g.cueTerms(fromMarkup, action, specific(d.address(action)), formCue)
		g.cueTerms(fromMarkup, "the form's name", specific(d.markup(g.form, "id", "name", "class", "aria-label")), captionCue)
	}
	const wrappers = 5
	b := g.first().box.around(g.last().at)
	for range wrappers {
		if b == nil || b.depth < g.container.depth {
			return
		}
		if b.node != g.form {
			if found := d.markup(b.node, "id", "class") & (tSignIn | tSignUp | tRecover | tSubscribe); found != 0 {
				g.cueTerms(fromMarkup, "a wrapper's name", specific(found), wrapperCue)
				return
			}
		}
		b = b.parent
	}
}

// specific drops "login" from a name that says more: sites file their sign-up and
// recovery under it, as in /login/forgot.
func specific(found terms) terms {
	if found.any(tSignUp | tRecover) {
		return found &^ tSignIn
	}
	return found
}

// address returns the terms of a URL's path, and of the query's values that are
// not addresses to return to.
func (d *detector) address(raw string) terms {
	u, err := url.Parse(raw)
	if err != nil {
		return 0
	}
	found := d.identifier(u.Path)
	for pair := range strings.SplitSeq(u.RawQuery, "&") {
		if pair != "" && !strings.ContainsAny(pair, "/%") {
			found |= d.identifier(pair)
		}
	}
	return found
}

// cueCompanions looks for what only a login has beside it: "remember me", and a
// way to recover the password.
func (d *detector) cueCompanions(g *group) {
	var remember, forgot bool
	for at := max(g.start, g.first().at-2); at < min(g.end, g.last().at+lookAhead); at++ {
		switch m := &d.marks[at]; {
		case m.kind == checkMark && !remember:
			remember = (d.termsAt(at) | d.markup(m.node, "name")).any(tRemember)
			if remember {
				g.cue(fromCheckbox, m.text(), loginKind, formCue)
			}
		case (m.kind == linkMark || m.kind == buttonMark && !m.target.Submits()) && !forgot && g.container.holds(at):
			forgot = d.termsAt(at).any(tRecover) && m.target.InputType != "reset"
			if forgot {
				g.cue(fromLink, m.text(), loginKind, captionCue)
			}
		}
	}
}

// cueWayOut looks beside a form with a button for "Have an account? Log in", which
// is a sign-up's link to the login.
func (d *detector) cueWayOut(g *group) {
	start, end := max(g.start, g.first().at-nearby), min(g.end, g.last().at+lookAhead)
	button := slices.IndexFunc(d.marks[g.last().at:end], func(m mark) bool { return m.kind == buttonMark })
	if button < 0 {
		return
	}
	for at := start; at < end; at++ {
		m := &d.marks[at]
		leadsAway := m.kind == linkMark || m.kind == buttonMark && at > g.last().at+button && !m.target.Submits() && m.text() != g.button
		if !leadsAway || d.termsAt(at)&(actionTerms|tAside) != tSignIn {
			continue
		}
		for _, question := range [...]int{at, max(at-1, start)} {
			if text := d.marks[question].text(); strings.ContainsAny(text, "?？") && d.termsAt(question)&actionTerms == tSignIn {
				g.cue(fromLink, text, signUpKind, formCue+captionCue*count(at < g.first().at)) // above, it counted as a caption too
				return
			}
		}
	}
}

// cueFirstStep looks beside a lone identifier for what the first step of a login has: a
// spare password box for password managers, and a way to sign up instead.
func (d *detector) cueFirstStep(g *group) {
	if g.passwords > 0 || len(g.fields) != 1 || identifierRank(g.first()) < rankPhone {
		return
	}
	sends := d.prose(g.button)
	if g.button == "" || sends.any(tSignUp) || g.score(checkoutKind)+g.score(newsletterKind)+g.score(recoveryKind) > 0 {
		return
	}
	if d.sparePasswords(g) == 1 {
		g.cue(fromFields, "a hidden password box", loginKind, formCue)
	}
	if !sends.any(tNext | tSignIn) {
		return
	}
	for at := max(g.start, g.first().at-nearby); at < min(g.end, g.last().at+lookAhead); at++ {
		m := &d.marks[at]
		if (m.kind == linkMark || m.kind == buttonMark) && d.termsAt(at)&actionTerms == tSignUp && g.container.holds(at) {
			// The text that leads up to it is no caption of this form.
			g.cues = slices.DeleteFunc(g.cues, func(c cue) bool { return c.source == fromNearby && c.kind == signUpKind })
			g.hint(fromLink, m.text())
			return
		}
	}
}

// sparePasswords counts the password boxes of a group's form that nobody sees.
func (d *detector) sparePasswords(g *group) int {
	if d.spares == nil {
		d.spares = map[*driver.Node]int{}
		for t := range d.page.AllTargets() {
			unseen := t.Hidden || t.Concealed || hiddenFromReaders(t.Node)
			if t.InputType == "password" && t.Form != nil {
				// A new password, or one that shows, makes the count something else than one.
				d.spares[t.Form] += 1 + count(!unseen || t.Node.Attr("autocomplete") == string(newPassword))
			}
		}
	}
	return d.spares[g.form]
}

// cueSharedForm judges a group whose buttons and names are another's too by its fields:
// of a login and a registration, the login is the one that asks for less.
func (d *detector) cueSharedForm(g *group) {
	if !g.sharesForm || len(g.fields) != 2 || g.passwords != 1 || (g.first().terms | g.last().terms).any(tSignUp|tNew) {
		return
	}
	for _, other := range [...]*field{d.neighbour(g.first(), -1), d.neighbour(g.last(), 1)} {
		if other != nil && other.group.owner == g.owner && len(other.group.fields) > len(g.fields) {
			g.cues = slices.DeleteFunc(g.cues, func(c cue) bool {
				return c.kind == signUpKind && c.source != fromFields && c.source != fromAutocomplete
			})
			g.cue(fromFields, "a registration beside it", loginKind, headingCue)
			return
		}
	}
}

// cuePage reads the page's title and address, which are about its main form.
func (d *detector) cuePage(g *group) {
	if g.first().box.landmark != nil || g.passwords == 0 && d.hasRival(g) {
		return
	}
	frame := g.first().Frame
	found := d.prose(frame.Title) & (tSignIn | tSignUp | tRecover)
	text, weight := frame.Title, pageCue
	if found == 0 {
		found, text, weight = specific(d.address(frame.URL))&(tSignIn|tSignUp|tRecover), "its address", captionCue
	}
	if d.hasRival(g) {
		weight = sharedPageCue
	}
	g.cueTerms(fromPage, text, found, weight)
}

// hasRival reports whether the page has another form that its title may be about.
func (d *detector) hasRival(g *group) bool {
	const many = 8
	return len(d.groups) > many || slices.ContainsFunc(d.groups, func(other *group) bool {
		return other != g && (other.passwords > 0 || other.first().box.landmark == nil && len(other.fields) > len(g.fields))
	})
}
