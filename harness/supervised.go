package harness

import (
	"context"
	"net/url"
	"slices"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/harness/fixture"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/play"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/scenario"
)

// A Supervised is a session that Go code drives, held to what a scenario is held to: no
// leak, no uncaught page error, and nothing that the simulator lacks.
type Supervised struct {
	*engine.Session
	supervisor *play.Supervisor
}

// Supervise launches a session. Name starts each of its failures.
func Supervise(ctx context.Context, name string, backend Backend, options engine.Options, allowPageErrors bool) (*Supervised, error) {
	stage := play.Stage{File: name, Backend: scenario.Backend(backend.Name), Launcher: backend.Launcher}
	supervisor, err := play.Supervise(ctx, stage, options, allowPageErrors)
	if err != nil {
		return nil, err
	}
	return &Supervised{supervisor.Session, supervisor}, nil
}

// Finish closes the browser, and returns what went wrong in the session's life.
func (s *Supervised) Finish(ctx context.Context) []string { return s.supervisor.Finish(ctx) }

// Leak names a secret of the session's that an outcome holds, or returns "".
func (s *Supervised) Leak(o Outcome) string { return s.supervisor.Leak(o.content) }

// Hide takes the session's secrets out of text that did not come from the engine.
func (s *Supervised) Hide(text string) string { return s.supervisor.Hide(text) }

// A Fault is a way to break the browser, as a scenario's fault step names it.
type Fault = scenario.Fault

// The faults. A lost connection stays lost; any other is used once.
const (
	ConnectionLost  = scenario.ConnectionLost
	PageClosed      = scenario.PageClosed
	SnapshotError   = scenario.SnapshotError
	InputError      = scenario.InputError
	ScreenshotError = scenario.ScreenshotError
	CloseError      = scenario.CloseError
)

// Inject arms a fault at the seam, so that the engine's own handling of it runs.
func (s *Supervised) Inject(ctx context.Context, fault Fault) error {
	return s.supervisor.Inject(ctx, fault)
}

// FindTarget observes, and returns the one target with a label. Like a step, it waits
// for one, and names the nearest if there is none.
func FindTarget(ctx context.Context, s *engine.Session, label string) (engine.Target, error) {
	return play.FindTarget(ctx, s, "label", label)
}

// FindField is [FindTarget] by meaning.
func FindField(ctx context.Context, s *engine.Session, meaning forms.Meaning) (engine.Target, error) {
	return play.FindTarget(ctx, s, "meaning", string(meaning))
}

// FindForm is [FindTarget] for the fillable form with a purpose.
func FindForm(ctx context.Context, s *engine.Session, purpose forms.Purpose) (engine.Form, error) {
	return play.FindForm(ctx, s, purpose)
}

// A Request is one that a page made, with its fields as a check step reads them.
type Request struct {
	fixture.Request
	// Form has the fields of the query, and then those of a form's or a JSON body.
	Form url.Values
}

// Requests returns those that a server has seen, oldest first.
func Requests(server *fixture.Server) []Request {
	all := server.Requests()
	requests := make([]Request, len(all))
	for i := range all {
		query, body := play.Fields(all[:i+1])
		for name, values := range body {
			query[name] = slices.Concat(query[name], values)
		}
		requests[i] = Request{all[i], query}
	}
	return requests
}
