package identity_test

import (
	"testing"

	"github.com/agentbrowse-go/agentbrowse/engine/internal/identity"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page/pagetest"
)

const form = `<form id=pay><label><span id=text>Code</span> <input id=code name=code type=password></label></form><form id=other></form>`

func TestRecognises(t *testing.T) {
	for script, want := range map[string]bool{
		`code.type = "text"`:              true,
		`code.autocomplete = "off"`:       true,
		`code.after(" is too short")`:     true,
		`code.type = "email"`:             false,
		`code.name = "comment"`:           false,
		`text.textContent = "Comment"`:    false,
		`code.ariaLabel = "Gift message"`: false,
	} {
		pages := pagetest.ReadEach(t, form, script)
		was := identity.NewIndex(pages[0]).Control(pages[0].Targets[0])
		if got := was.Recognises(pages[1].Targets[0]); got != want {
			t.Errorf("after %s: got %t, want %t", script, got, want)
		}
	}
}

func TestOnlyAnIdenticalAndLoneControlIsATwin(t *testing.T) {
	for script, want := range map[string]bool{
		`pay.outerHTML = pay.outerHTML`:                            true,
		`pay.innerHTML += pay.innerHTML`:                           false,
		`other.innerHTML = pay.innerHTML; pay.innerHTML = ""`:      false,
		`pay.innerHTML = pay.innerHTML.replace("Code", "Note")`:    false,
		`pay.innerHTML = pay.innerHTML.replace("password", "url")`: false,
	} {
		pages := pagetest.ReadEach(t, form, script)
		was := identity.NewIndex(pages[0]).Control(pages[0].Targets[0])
		if got := identity.NewIndex(pages[1]).Twin(&was) != nil; got != want {
			t.Errorf("after %s: got %t, want %t", script, got, want)
		}
	}
}
