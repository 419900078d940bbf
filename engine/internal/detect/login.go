package detect

import (
	"cmp"
	"slices"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

// How well a field would serve as a login's identifier.
const (
	rankNone = iota
	rankUnknown
	rankPhone
	rankAccount
	rankUsername
)

// stepScore is the evidence that a form with no secret needs to be the first step
// of a login. Most lone email fields are something else.
const stepScore = 40

func identifierRank(f *field) int {
	if f.isDropdown() || f.Kind == page.Textarea || f.masked || f.role.isDate() {
		return rankNone
	}
	const shortest = 5 // a branch or a sub-account has fewer digits
	switch {
	case f.terms.any(tSubscribe) && !f.terms.any(tSignIn) && f.said&^(tEmail|tSubscribe|tSignUp|tAddress|tContact) == 0 && f.declared != username:
		return rankNone
	case f.role == account && len(f.boxes) == 0 && 0 < f.MaxLength() && f.MaxLength() < shortest:
		return rankUnknown
	}
	if f.personalNumber && (f.role.isOpen() || f.role == unrelated || f.role == documentNumber || f.role == giftCode) {
		return rankAccount
	}
	switch f.role {
	case username, email:
		if f.terms.any(tCompany) && f.role == username { // the tenant, not the user
			return rankPhone
		}
		return rankUsername
	case account:
		return rankAccount
	case phone:
		return rankPhone
	case search, captcha, cardCode, cardholder, oneTimeCode, securityCode, pin, password, oldPassword, newPassword:
		return rankNone
	}
	return count(!f.fixed) * rankUnknown
}

func (d *detector) bindLogins() {
	ownLogin := slices.ContainsFunc(d.groups, func(g *group) bool { return g.kind == loginKind && g.realm == nil })
	sureLogin := slices.ContainsFunc(d.groups, func(g *group) bool {
		return g.kind == loginKind && g.passwords > 0 && g.score(loginKind) >= onePasswordCue+buttonCue
	})
	for _, g := range d.groups {
		if g.kind == loginKind && g.passwords > 0 && sureLogin && g.score(loginKind) <= onePasswordCue+sharedPageCue {
			g.kind, g.unbound = signUpKind, "nothing says that it is a login, and another form of the page is one"
		}
		if g.kind == loginKind {
			d.bindLogin(g, ownLogin)
		}
		d.settleCredentials(g)
	}
}

func (d *detector) bindLogin(g *group, pageHasLogin bool) {
	secret := loginSecret(g)
	identifier := loginIdentifier(g, secret)
	step := forms.StepFull
	if identifier != nil && identifier.terms.any(tConfirm) && secret != nil {
		identifier = cmp.Or(d.preceding(identifier, 1, is(identifier.role)), identifier)
	}
	switch {
	case secret == nil && identifier == nil:
		g.kind = ""
		return
	case secret != nil && secret.fixed && secret.role == newPassword:
		g.kind, g.unbound = signUpKind, "your rules call its password a new one"
		return
	case secret == nil:
		step = forms.StepIdentifier
		if why := d.doubtIdentifierStep(g, identifier); why != "" {
			g.kind, g.unbound = "", why
			return
		}
	case identifier == nil:
		step = forms.StepPassword
	}

	if secret != nil {
		if other, why := d.doubtSecret(g, identifier, secret); why != "" {
			g.kind, g.unbound = other, why
			return
		}
	}
	if step == forms.StepFull && identifierRank(identifier) == rankUnknown && (identifier.role == website || d.mentions(mSetting, identifier.wording)) {
		identifier, step = nil, forms.StepPassword // it names a server or a workspace, and no user
	}

	var b formBuilder
	if identifier != nil {
		if identifier.role != email && identifier.declared != phone {
			identifier.settle(username, "it is the login's identifier")
		}
		b.bind(identifier, forms.KeyUsername, "")
		if again := d.following(identifier, 1, is(identifier.role)); again != nil && again.group == g && again.terms.any(tConfirm) {
			b.bind(again, forms.KeyUsername, "")
		}
	}
	if secret != nil {
		if secret.role != oneTimeCode {
			secret.settle(oldPassword, "its form is a login")
		}
		b.bind(secret, forms.KeyPassword, "")
	}
	switch {
	case b.fields[0].Frame.Origin == driver.OpaqueOrigin:
		g.unbound = "its frame has an opaque origin"
	case g.realm != nil && step != forms.StepFull && pageHasLogin:
		g.unbound = "it is half a login, in a frame of another origin than the page's own login"
	default:
		d.addForm(&b, forms.Login, step)
	}
}

// loginSecret returns the field for the stored password. A PIN or a one-time code
// is that only where there is no password.
func loginSecret(g *group) *field {
	for _, test := range [...]func(*field) bool{
		func(f *field) bool { return f.role.isPassword() && f.masked },
		func(f *field) bool { return f.role.isPassword() },
		is(pin),
		is(oneTimeCode),
		func(f *field) bool { return f.role == securityCode && f.masked },
	} {
		if i := slices.IndexFunc(g.fields, test); i >= 0 {
			return g.fields[i]
		}
	}
	return nil
}

// loginIdentifier returns the best field for the username, and among equals the
// last before the secret.
func loginIdentifier(g *group, secret *field) *field {
	var best *field
	top := rankNone
	for _, f := range g.fields {
		rank := identifierRank(f)
		after := secret != nil && f.at > secret.at
		switch {
		case f == secret, rank == rankNone, after && (rank < rankAccount || best != nil):
		case secret == nil && f.role == cardNumber && len(g.fields) == 1 && g.score(loginKind)-g.hints >= headingCue: // at a bank
			return f
		case secret == nil && f.role == someNumber && len(g.fields) == 1 && g.score(loginKind)-g.hints >= headingCue: // "Policy number"
			return f
		case rank == rankUnknown && (secret == nil || secret.role == oneTimeCode):
		case rank == rankUnknown && f.role == unrelated && f.said.any(tTopic) && !g.saysLogin():
		case rank == top && best.said != 0 && f.said == 0 && f.Label != "": // only its markup speaks for it
		case rank > top, rank == top && secret != nil:
			best, top = f, rank
		}
	}
	// A second step shows who is signing in, in a field that takes no input.
	if best != nil && secret != nil && (best.ReadOnly && !unlocksOnFocus(best, secret) || best.Disabled && !secret.Disabled) {
		best.settle(username, "it shows who is signing in")
		return nil
	}
	return best
}

// unlocksOnFocus spots the trick of making a login read-only until it is focused,
// which keeps browsers from filling it.
func unlocksOnFocus(identifier, secret *field) bool {
	return secret.ReadOnly || identifier.Node.HasAttr("onfocus")
}

func (d *detector) doubtIdentifierStep(g *group, identifier *field) string {
	_, rival := g.best(loginKind)
	others := 0
	for _, f := range g.fields {
		others += count(f != identifier && f.role != captcha && f.role != securityCode && !f.isDropdown())
	}
	switch score := g.score(loginKind); {
	case others > 0:
		return "it has no password, and asks for more than an identifier"
	case score < stepScore || score-rival < wrapperCue:
		return "it has no password, and too little says that it is the first step of a login"
	case identifier.role == email && d.onlyEnrols(g):
		return "its word for signing in is that for subscribing too, and nothing else speaks for a login"
	}
	return ""
}

// onlyEnrols reports whether all that speaks for a login is a word such as "anmelden", on
// its button or in a sentence. As a whole heading or the page's title it is believed.
func (d *detector) onlyEnrols(g *group) bool {
	return !slices.ContainsFunc(g.cues, func(c cue) bool {
		switch {
		case c.kind != loginKind:
			return false
		case c.source == fromButton, c.source == fromNearby, c.source == fromHeading && d.unknownWords(c.text) > 0:
			return !d.mentions(mEnrol, c.text)
		}
		return true
	})
}

// settleCredentials names the passwords and accounts that no login took.
func (d *detector) settleCredentials(g *group) {
	seen := 0
	hasUsername := g.has(username)
	for _, f := range g.fields {
		switch {
		case f.role == account && !hasUsername && (g.passwords > 0 && !f.terms.any(tNumber) || g.kind == recoveryKind || f.terms.any(tSignIn)):
			f.settle(username, "its form is about an account")
			hasUsername = true
		case f.role == username && f.declared == "" && (f.bound == "" && f.votedFor(email) || f.InputType == "email"):
			f.settle(email, "it is an email address that serves as the username")
		case len(g.fields) == 1 && (g.kind == newsletterKind || f.said.any(tSubscribe)) && f.TakesKeys() && f.Kind == page.Input && (f.role == "" || f.role == addressLine1):
			f.settle(email, "it is the only field of a newsletter form")
		case f == g.first() && f.role == "" && d.isSubscription(g):
			f.settle(email, "the text before it offers a newsletter")
		case len(g.fields) == 1 && g.kind == recoveryKind && f.TakesKeys() && (f.role == "" || f.role == fullName):
			f.settle(username, "it is the only field of a recovery form")
		case f.role == pin && f.masked && g.passwords == 0 && g.kind == signUpKind:
			f.settle(newPassword, "its form is a sign-up")
		case f.role == password:
			if isCurrent(g, f, seen) {
				f.settle(oldPassword, "it asks for the password in use")
			} else {
				f.settle(newPassword, "its form sets a password")
			}
		}
		seen += count(f.role.isPassword())
	}
}

// isSubscription reports whether a form of a box or two, with no words of their own, stands
// under an offer of mail.
func (d *detector) isSubscription(g *group) bool {
	first := g.first()
	if len(g.fields) > 2 || first.Kind != page.Input || !first.TakesKeys() || first.said&^tSignUp != 0 || g.last().role != "" {
		return false
	}
	return slices.ContainsFunc(d.nearTexts(first, -1), func(text string) bool {
		found := d.prose(text)
		return found.any(tSubscribe) || found.any(tSignUp) && len(g.fields) == 1 && d.unknownWords(text) > 1 // "Sign up for our weekly offers"
	})
}

// isCurrent reports whether the nth password of a form is the one in use.
func isCurrent(g *group, f *field, nth int) bool {
	switch {
	case f.terms.any(tCurrent):
		return true
	case f.terms.any(tNew):
		return false
	case g.passwords == 1:
		return g.kind != signUpKind && g.kind != recoveryKind && !g.asksForNew
	case nth > 0:
		return false
	}
	return g.passwords == 3 || slices.ContainsFunc(g.fields, func(other *field) bool {
		return other.role.isPassword() && other.terms.any(tNew) && !other.terms.any(tConfirm)
	})
}
