package page

import (
	"cmp"
	"slices"
	"strings"
)

// Invalid reports whether the control fails a constraint or is marked invalid.
func (t *Target) Invalid() bool {
	return t.Node.Control != nil && t.Node.Control.Validity != 0 || t.MarkedInvalid()
}

// MarkedInvalid reports whether the page has set aria-invalid on the control.
func (t *Target) MarkedInvalid() bool {
	mark := firstToken(t.Node.Attr("aria-invalid"))
	return mark != "" && mark != "false"
}

// StyledInvalid reports whether the control has a class such as "is-invalid". Only
// a change in it means much: some frameworks put one on untouched fields.
func (t *Target) StyledInvalid() bool { return classWord(t.Node.Attr("class"), isErrorWord) }

// ErrorAfter returns the error message that stands just after the field, or "".
func (p *Page) ErrorAfter(t *Target) string {
	if p.errors == nil {
		p.errors = map[*Target]string{}
		for _, signal := range p.Signals {
			if signal.IsError() && signal.FollowsField() {
				p.errors[signal.After] = signal.Text
			}
		}
	}
	return p.errors[t]
}

// IsError reports whether the signal is styled as an error.
func (s Signal) IsError() bool { return classWord(s.Node.Attr("class"), isErrorWord) }

// FollowsField reports whether the signal is close to After, as its message would be.
func (s Signal) FollowsField() bool {
	if s.After == nil || s.Node.Parent == nil {
		return false
	}
	return Contains(cmp.Or(s.Node.Parent.Parent, s.Node.Parent), s.After.Node)
}

// requests are how a message asks for a field to be filled in or corrected.
var requests = []string{
	"is required", "are required", "required field", "please enter", "please fill", "please select", "please choose",
	"please accept", "please correct", "enter a valid", "is not valid", "is not a valid", "must be at", "must contain",
	"must accept", "must agree", "be blank", "be empty", "do not match", "don't match",
}

// AsksForInput reports whether a message, in English, asks for a field to be filled
// in or corrected. An alert that marks no field can't otherwise be told from good news.
func AsksForInput(message string) bool { return saysAny(message, requests) }

// verdicts are how a message says that a submit was taken, and turned down.
var verdicts = []string{
	"incorrect", "wrong", "declined", "failed", "not found", "no account", "no results", "not recogni", "locked",
	"invalid credentials", "invalid login", "or password",
}

// IsVerdict reports whether a message, in English, answers a submit rather than
// stopping it, as "Wrong password" does.
func IsVerdict(message string) bool { return saysAny(message, verdicts) && !AsksForInput(message) }

func saysAny(message string, phrases []string) bool {
	message = strings.ToLower(message)
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(message, phrase) })
}
