package detect

import "slices"

// A kind is what a group of fields is for.
type kind string

const (
	loginKind      kind = "login"
	signUpKind     kind = "sign-up"
	recoveryKind   kind = "recovery"
	changeKind     kind = "change of password or settings"
	newsletterKind kind = "newsletter"
	contactKind    kind = "contact"
	checkoutKind   kind = "checkout"
	searchKind     kind = "search"
)

// kindTerms gives the term that speaks for each kind. The earlier kind wins a
// tie, so a doubtful form is no login.
var kindTerms = [...]struct {
	kind kind
	term terms
}{
	{signUpKind, tSignUp}, {recoveryKind, tRecover}, {changeKind, tChange}, {newsletterKind, tSubscribe},
	{contactKind, tContact}, {checkoutKind, tPay}, {searchKind, tSearch}, {loginKind, tSignIn},
}

const actionTerms = tSignIn | tSignUp | tRecover | tChange | tSubscribe | tContact | tPay | tSearch

// A cue is one piece of evidence for a kind.
type cue struct {
	source source
	text   string
	kind   kind
	weight int
	// hint is set on what suits the first step of a login, but that of a sign-up or
	// a recovery as well.
	hint bool
}

// The weights of the cues.
const (
	buttonCue      = 60
	headingCue     = 40
	formCue        = 30
	captionCue     = 20
	pageCue        = 30
	fieldNameCue   = 15
	onePasswordCue = 25
	sharedPageCue  = 5 // a page's title, where it has several forms
	wrapperCue     = 10

	// How many marks before and after its fields are read for a group.
	lookBack, lookAhead = 8, 14
	// captionWords is the length up to which a text may be a heading in all but markup.
	captionWords = 6
)

func (g *group) cue(from source, text string, k kind, weight int) {
	g.cues = append(g.cues, cue{source: from, text: text, kind: k, weight: weight})
}

func (g *group) hint(from source, text string) {
	g.cues = append(g.cues, cue{from, text, loginKind, captionCue, true})
	g.hints += captionCue
}

// cueTerms counts a text for each kind that it names.
func (g *group) cueTerms(from source, text string, found terms, weight int) {
	switch {
	case found.any(tSubscribe): // one signs up for a newsletter too
		found &^= tSignUp | tSignIn
	case found.any(tRecover) && g.passwords == 0: // "Forgot your login?"
		found &^= tSignIn
	}
	if found.all(tSignIn|tSignUp) && g.passwords == 0 && len(g.fields) == 1 && from != fromMarkup && from != fromFields {
		found &^= tSignUp // "Sign in or create an account" starts both with the identifier
	}
	if found.any(tCode|tOneTime) || g.first().said.any(tOneTime) { // "Send code"
		found &^= tContact
	}
	if g.passwords > 0 {
		// Nothing that takes a password is a search or a newsletter, and checkouts have logins.
		found &^= tSearch | tSubscribe | tContact | tPay
	}
	for _, k := range kindTerms {
		switch {
		case !found.any(k.term):
		case k.kind == recoveryKind && g.passwords == 0: // it lives in the login's pages, under their headings
			g.cue(from, text, k.kind, weight*3/2)
		case k.kind == newsletterKind && from != fromNearby: // in many languages its button says "sign in"
			g.cue(from, text, k.kind, weight*2)
		default:
			g.cue(from, text, k.kind, weight)
		}
	}
}

func (g *group) score(k kind) int {
	total := 0
	for _, c := range g.cues {
		if c.kind == k {
			total += c.weight
		}
	}
	return total
}

// best returns the kind with the highest score, one kind aside.
func (g *group) best(except kind) (best kind, top int) {
	for _, k := range kindTerms {
		if score := g.score(k.kind); k.kind != except && score > top {
			best, top = k.kind, score
		}
	}
	return best, top
}

// judgeKind decides what a group is for, where it could be a login.
func (d *detector) judgeKind(g *group) {
	g.countPasswords()
	if !d.Explain && len(g.fields) > 1 && !slices.ContainsFunc(g.fields, couldLogIn) {
		return
	}
	g.cues = make([]cue, 0, 12)
	d.cueFields(g)
	d.cueButton(g)
	d.cueCaption(g, d.cueHeading(g))
	d.cueMarkup(g)
	d.cueCompanions(g)
	d.cueWayOut(g)
	d.cuePage(g)
	d.cueFirstStep(g)
	d.cueSharedForm(g)
	g.kind, _ = g.best("")
	if rival, score := g.best(loginKind); g.kind == loginKind && g.score(loginKind)-g.hints < score {
		g.kind, g.unbound = rival, "it has no password, and the words of the page speak more for "+string(rival)
	}
}

func couldLogIn(f *field) bool {
	return f.role.isPassword() || f.role == pin || f.role == oneTimeCode || identifierRank(f) >= rankPhone
}
