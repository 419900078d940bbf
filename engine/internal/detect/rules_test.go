package detect

import (
	"testing"

	"github.com/agentbrowse-go/agentbrowse/engine/forms"
)

func TestUserWords(t *testing.T) {
	rules := &forms.Rules{Words: map[forms.Topic][]string{
		"username":          {"Crew number"},
		"current-password":  {"Watchword"},
		"cc-exp-month":      {"mwezi*"},
		"none":              {"Reply email"},
		forms.TopicSignIn:   {"Come aboard"},
		forms.TopicSignUp:   {"Enlist"},
		forms.TopicHoneypot: {"Not for people"},
	}}
	check(t, Options{Rules: rules}, []example{
		{"a label and a button", form("Come aboard", in("CREW NUMBER")), "username", identifierStep},
		{"a name", form("Go", `<input name=crewNumber>`, in("Watchword")), "username current-password", fullLogin},
		{"a part of a date", pan + in("Mwezini"), "cc-number cc-exp-month", "payment_card pan=0 exp_month=1"},
		{"over the built-in words", in("Reply email", "type=email autocomplete=email"), "-", ""},
		{"a sign-up", form("Enlist", credentials), "email new-password", ""},
		{"a honeypot", in("Not for people", "name=email"), "!", ""},
	})
}

func TestOverrides(t *testing.T) {
	rules := &forms.Rules{Overrides: []forms.Override{
		{Host: "shop.test", Path: "/a", Name: "x", Meaning: "postal-code"},
		{Path: "/a/bc", Name: "y", Meaning: "postal-code"},
		{TestID: "pan", Meaning: "cc-number"},
		{Label: "voucher", Meaning: "one-time-code"},
		{ID: "off", Meaning: forms.NoMeaning},
		{ID: "real", Meaning: "email"},
		{ID: "fresh", Meaning: forms.NewPassword},
	}}
	check(t, Options{Rules: rules, TestIDAttribute: "data-qa"}, []example{
		{"by name", in("Email", "name=x autocomplete=email"), "postal-code", ""},
		{"on another host", frame("myshop.test", "", in("Email", "name=x")), "email", ""},
		{"on another path", in("Email", "name=y"), "email", ""},
		{"by test id", "<input data-qa=pan>", "cc-number", "payment_card pan=0"},
		{"by label", form("Go", in("Voucher")), "one-time-code", passwordStep},
		{"no meaning", form("Sign in", in("Email", "id=off"), secret("Password")), "- current-password", "login/password password=1"},
		{"no honeypot after all", in("Email", `id=real style="opacity:0"`), "email", ""},
		{"a new password is never a login's", form("Sign in", in("Email"), secret("Password", "id=fresh")), "email new-password", ""},
	})
}
