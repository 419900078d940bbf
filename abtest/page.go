package abtest

import (
	"context"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/harness"
	"github.com/agentbrowse-go/agentbrowse/harness/fixture"
	"github.com/agentbrowse-go/agentbrowse/harness/report"
	"github.com/agentbrowse-go/agentbrowse/internal/mirror"
	"github.com/agentbrowse-go/agentbrowse/simdom"
)

// must ends the test on the error of a call.
func must(t testing.TB, caller string, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("abtest.%s: %s", caller, report.Printable(err.Error()))
	}
}

// Page returns a copy of the current tab as it is now. Live values and checked state
// are attributes, and a textarea's value is its text. A shadow root is a template
// element in its host, and a frame's document is in its iframe. Protected values read
// as "[redacted]".
func Page(t testing.TB, s *engine.Session) *goquery.Document {
	t.Helper()
	top, err := s.ReadDOM(t.Context())
	must(t, "Page", err)
	return mirror.Document(top)
}

// Mutate changes the live page as change changes its [Page], and lets it settle.
// Elements that stay keep their refs, listeners and state, and the page's observers
// hear of each change. Setting a value fires no input event.
func Mutate(t testing.TB, s *engine.Session, change func(*goquery.Document)) {
	t.Helper()
	top, err := s.ReadDOM(t.Context())
	must(t, "Mutate", err)
	page := mirror.New(top)
	change(page.Document)
	must(t, "Mutate", commit(t.Context(), s, page))
}

// commit makes the page like its mirror, and then makes the extra changes.
func commit(ctx context.Context, s *engine.Session, page *mirror.Mirror, extra ...driver.DOMChange) error {
	changes, err := page.Changes()
	if err != nil {
		return err
	}
	return s.Probe(ctx, func(b driver.Browser, id driver.PageID) error { return b.ChangeDOM(ctx, id, append(changes, extra...)) })
}

// Selector returns a matcher for goquery's FindMatcher and its kin that takes what
// Chrome takes, such as :is, :has and :invalid. It panics on a selector that is not valid.
func Selector(selectors string) goquery.Matcher {
	matcher, err := simdom.Matcher(selectors)
	if err != nil {
		panic("abtest.Selector: " + err.Error())
	}
	return matcher
}

// Target observes, and returns the one target with a label. As in a scenario, it waits
// up to 5 s for one, and else ends the test with the nearest labels.
func Target(t testing.TB, s *engine.Session, label string) engine.Target {
	t.Helper()
	target, err := harness.FindTarget(t.Context(), s, label)
	must(t, "Target", err)
	return target
}

// Field is [Target] by meaning, such as "email" or "cc-number".
func Field(t testing.TB, s *engine.Session, meaning forms.Meaning) engine.Target {
	t.Helper()
	target, err := harness.FindField(t.Context(), s, meaning)
	must(t, "Field", err)
	return target
}

// Form is [Target] for the fillable form with a purpose.
func Form(t testing.TB, s *engine.Session, purpose forms.Purpose) engine.Form {
	t.Helper()
	form, err := harness.FindForm(t.Context(), s, purpose)
	must(t, "Form", err)
	return form
}

// Requests returns those that the session's pages have made, oldest first. They are as
// the server saw them, secrets included.
func Requests(t testing.TB, s *engine.Session) []harness.Request {
	t.Helper()
	return harness.Requests(openedOf(t, s, "Requests").server)
}

// Eval runs JavaScript in the top frame, behind the engine's back, and lets the page
// settle. A script that throws ends the test.
func Eval(t testing.TB, s *engine.Session, script string) {
	t.Helper()
	must(t, "Eval", s.Probe(t.Context(), func(b driver.Browser, page driver.PageID) error { return b.Eval(t.Context(), page, script) }))
}

// Sleep lets time pass on the session's pages, at no cost on the simulator. To wait
// for something, use [engine.Session.Wait].
func Sleep(t testing.TB, s *engine.Session, d time.Duration) {
	t.Helper()
	must(t, "Sleep", s.Probe(t.Context(), func(b driver.Browser, _ driver.PageID) error { return b.Wait(t.Context(), d) }))
}

// Fault breaks the session's browser, as a scenario's fault step does.
func Fault(t testing.TB, s *engine.Session, fault harness.Fault) {
	t.Helper()
	must(t, "Fault", openedOf(t, s, "Fault").Inject(t.Context(), fault))
}

// SaveState writes the session's cookies and local storage for [fixture.World.State].
func SaveState(t testing.TB, s *engine.Session, path string) {
	t.Helper()
	state, err := s.State(t.Context())
	must(t, "SaveState", err)
	must(t, "SaveState", fixture.WriteState(path, state))
}
