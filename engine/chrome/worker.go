package chrome

import (
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/debugger"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome/internal/wire"
)

// pauseBeforeScript stops a new worker again just before its script runs.
// Until then it has no timers, and none of the other globals that we count work by.
func (s *session) pauseBeforeScript() {
	wire.Send(s.Session, debugger.Enable, debugger.EnableParams{})
	wire.Send(s.Session, debugger.SetInstrumentationBreakpoint, debugger.SetInstrumentationBreakpointParams{
		Instrumentation: debugger.SetInstrumentationBreakpointInstrumentationBeforeScriptExecution,
	})
}

func (s *session) handleWorker(e wire.Event) {
	wire.On(e, debugger.Paused, func(*debugger.EventPaused) {
		s.inject(trackerScript())
		if s.kind == typeSharedWorker {
			s.inject(tracker + "?.awaitClient()")
		}
		wire.Send(s.Session, debugger.Disable, cdp.Empty{}) // which resumes it
	})
}
