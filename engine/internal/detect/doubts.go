package detect

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/agentbrowse-go/agentbrowse/engine/forms"
)

// A form with one secret is a login unless something says otherwise. These are the
// things that do, and most of them yield to a page that says "sign in".

// saysLogin reports whether anything but the shape of its fields speaks for a login.
func (g *group) saysLogin() bool {
	return slices.ContainsFunc(g.cues, func(c cue) bool { return c.kind == loginKind && c.source != fromFields && !c.hint })
}

// doubtSecret returns what a form is instead of a login, and why its secret is not the
// one that its user signs in with. It returns no reason if there is no doubt.
func (d *detector) doubtSecret(g *group, identifier, secret *field) (kind, string) {
	switch {
	case secret.fixed:
	case secret.role == oneTimeCode:
		if identifier == nil && !g.saysLogin() && d.isBareCode(secret) {
			return "", "nothing says that its code is for signing in"
		}
	case d.createsSecret(secret):
		return signUpKind, "its password is being chosen"
	case d.callsItselfLogin(g):
	case d.mentions(mOptional, secret.wording), identifier != nil && identifier.qualifier != "" && identifier.qualifier != forms.Old:
		return signUpKind, "its password is optional, or its identifier is not the user's present one"
	case identifier == nil && !secret.masked && secret.declared == "" && !g.saysLogin() && d.unknownWords(secret.wording) > 0:
		return "", "it is a plain text box that only mentions a password"
	case g.has(cardNumber) && g.has(cardExpiry) && identifierRank(cmp.Or(identifier, secret)) < rankUsername:
		return checkoutKind, "its secret is a card's"
	case identifier == nil && d.mentions(mLocked, d.textsOver(secret)...):
		return "", "its password opens a file or a page, not an account"
	case d.mentions(mSetting, secret.Label), identifier != nil && d.mentions(mSetting, identifier.Label),
		!g.saysLogin() && (d.mentions(mSetting, g.button) || slices.ContainsFunc(g.fields, d.isSetting)):
		return changeKind, "it holds the settings of something else, and does not call itself a login"
	case g.saysLogin():
	case slices.ContainsFunc(d.nearTexts(secret, -1), func(text string) bool { return d.prose(text).any(tSignUp) }) && identifier != nil:
		return signUpKind, "the text over its password offers an account, and nothing says that it is a login"
	case secret.role == pin && secret.said.any(tNew|tConfirm) && g.passwords == 0 && len(g.fields) > 1:
		return signUpKind, "it sets a PIN"
	case secret.role != pin && slices.ContainsFunc(d.textsUnder(secret), d.statesLength):
		return signUpKind, "it gives the rules for a password, and nothing says that it is a login"
	case slices.ContainsFunc(g.fields, func(f *field) bool { return f.role == giftCode && f.at > secret.at }):
		return signUpKind, "it asks for a referral or a coupon, and nothing says that it is a login"
	}
	return loginKind, ""
}

// createsSecret reports whether a label is such as "Create a password" or "New password".
func (d *detector) createsSecret(f *field) bool {
	label, _, _ := strings.Cut(f.wording, "(")
	found := d.modifiersOf(label)
	return f.declared != oldPassword && d.scratch.words < sentenceWords && d.prose(label).any(tPassword) && found.any(mCreate|mNew)
}

// callsItselfLogin reports whether the words of the form itself say so. Its page and
// its markup may be about another form, and "Enter" or "Unlock" opens anything.
func (d *detector) callsItselfLogin(g *group) bool {
	return slices.ContainsFunc(g.cues, func(c cue) bool {
		switch c.source {
		case fromButton, fromHeading, fromLink, fromCheckbox:
			return c.kind == loginKind && !c.hint && !d.mentions(mWeak, c.text)
		}
		return false
	})
}

// statesLength reports whether a text is such as "8 characters or more".
func (d *detector) statesLength(text string) bool {
	return strings.ContainsFunc(text, unicode.IsDigit) && d.mentions(mLength, text)
}

// isSetting reports whether a field's label, or the name of a secret that is not
// labelled as a password, is that of a setting. A token beside a password is a second factor.
func (d *detector) isSetting(f *field) bool {
	if f.masked && !f.said.any(tPassword|tPIN) && d.mentions(mSetting, f.Node.Attr("name")) {
		return true
	}
	return f.role != someCode && f.role != oneTimeCode && d.mentions(mSetting, f.Label)
}

// textsOver returns a field's label, its heading and the texts just before it.
func (d *detector) textsOver(f *field) []string {
	texts := append(d.nearTexts(f, -1), f.Label)
	if f.heading != noHeading {
		texts = append(texts, d.marks[f.heading].text())
	}
	return texts
}

// textsUnder returns a field's own texts, and those just after it.
func (d *detector) textsUnder(f *field) []string {
	return append(d.nearTexts(f, 1), f.Label, f.placeholder(), d.page.Description(f.Target))
}

// nearTexts returns the few texts that stand before a field (step -1) or after it
// (step 1) with nothing else between.
func (d *detector) nearTexts(f *field, step int) []string {
	const reach = 3
	var texts []string
	for at := f.at + step; len(texts) < reach && 0 <= at && at < len(d.marks) && d.marks[at].kind == textMark; at += step {
		texts = append(texts, d.marks[at].text())
	}
	return texts
}

// isBareCode reports whether a lone code has a name that many kinds of code go by, and
// neither its length nor its page says that it verifies someone.
func (d *detector) isBareCode(f *field) bool {
	const shortest = 5
	sized := len(f.boxes) > 0 || shortest <= f.length() && f.length() <= maxCodeBoxes
	if sized || f.declared == oneTimeCode || f.terms.any(tOneTime|tSent) || !d.mentions(mWeak, f.Label) {
		return false
	}
	around := d.section(f) | d.buttonAfter(f)&^tConfirm | d.nearTerms(f, linkMark, 1, nearby)&tSent | d.prose(f.Frame.Title) | d.address(f.Frame.URL)
	for _, text := range append(d.nearTexts(f, -1), d.textsUnder(f)...) {
		around |= d.prose(text) &^ tSecurity // which its own label has
	}
	return !around.any(tSecurity | tSignIn | tOneTime | tSent | tConfirm)
}
