package chrome

import (
	"fmt"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome/internal/wire"
)

// clock is where clock.js keeps its state.
const clock = `globalThis[Symbol.for("abtest.clock")]`

// maySkip reports whether the pages' time is ours to run forward: we serve them, we
// have set their clock, and they are in no tab of a user's.
func (b *browser) maySkip() bool {
	return b.env.Transport != nil && !b.env.Clock.IsZero() && b.profile.made
}

// skip moves the clock and the timers of some worlds forward. Chrome runs it
// before whatever we next ask those worlds.
func (b *browser) skip(worlds []world, d time.Duration) {
	b.update(func() {
		b.pacing.passed += d
		b.clockLead += d.Milliseconds()
		script := fmt.Sprintf("%s?.skip(%d, %d); %s?.skip(%[3]d)", clock, b.clockLead, d.Milliseconds(), tracker)
		for _, w := range worlds {
			wire.Send(w.session.Session, runtime.Evaluate, runtime.EvaluateParams{
				Expression: script, UniqueContextID: w.unique, DisableBreaks: new(w.session.tab == nil),
			})
		}
	})
}

// An interval or an animation is skipped through in a hundred small steps, and telling
// documents to come costs more than a step. So past the first few they may lag a little.
const (
	promptSkips = 4
	mostLag     = 200 * time.Millisecond
)

// leadNewDocuments has the next documents start at the time that has been skipped to.
func (b *browser) leadNewDocuments() {
	b.update(func() {
		for _, s := range b.sessions {
			if s.tab != nil {
				b.leadSession(s)
			}
		}
	})
}

func (b *browser) leadSession(s *session) {
	params := page.AddScriptToEvaluateOnNewDocumentParams{Source: fmt.Sprintf("%s.lead = Math.max(%[1]s.lead, %d)", clock, b.clockLead)}
	wire.Then(s.Session, page.AddScriptToEvaluateOnNewDocument, params, func(added page.AddScriptToEvaluateOnNewDocumentResult, _ error) {
		if s.leadScript != "" {
			wire.Send(s.Session, page.RemoveScriptToEvaluateOnNewDocument, page.RemoveScriptToEvaluateOnNewDocumentParams{Identifier: s.leadScript})
		}
		s.leadScript = added.Identifier
	})
}
