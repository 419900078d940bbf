package abtest_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/abtest"
	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/chrome/chrometest"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom"
)

// inTheEngine has the codes whose cause lies in a call's arguments, in a plan or in
// the model, so that Chrome would show nothing more than the simulator does.
var inTheEngine = []engine.Code{
	engine.CodeBrowserLaunchFailed, engine.CodeBrowserAttachFailed, engine.CodeObserveFailed, engine.CodeUnknownTargetRef,
	engine.CodeActionNotAllowedForTarget, engine.CodeInvalidExtractSchema, engine.CodeUnknownScopeRef, engine.CodeInvalidExtractScope,
	engine.CodeExtractOutputTruncated, engine.CodeExtractFailed, engine.CodeMatchNoMatch, engine.CodeMatchAmbiguous,
	engine.CodeMatchResolverRequired, engine.CodeMatchValueUnavailable, engine.CodeMatchArtifactUnavailable,
}

func TestEveryCodeIsProvoked(t *testing.T) {
	commands := map[engine.Code][]engine.Command{}
	for _, row := range engine.Contract() {
		commands[row.Code] = append(commands[row.Code], row.Command)
	}
	delete(commands, "")
	for code, commands := range commands {
		t.Run(string(code)+"/sim", func(t *testing.T) {
			for _, command := range commands {
				provoke(t, simdom.Backend{}, code, command)
			}
		})
		if !slices.Contains(inTheEngine, code) {
			t.Run(string(code)+"/chrome", func(t *testing.T) {
				t.Parallel()
				provoke(t, chrometest.Launcher(t), code, commands[0])
			})
		}
	}
}

func provoke(t *testing.T, backend driver.Launcher, code engine.Code, command engine.Command) {
	t.Helper()
	p, err := abtest.NewProvocation(t.Context(), backend, code)
	if err != nil {
		t.Fatal(err)
	}
	if code == engine.CodeBrowserConnectionFailed || command == engine.CommandRead && p.Command == engine.CommandExtract {
		p.Command = command
	}
	if err := p.Call(t.Context()); !errors.Is(err, code) || p.Command != command {
		t.Errorf("for %s: %s gave %v", command, p.Command, err)
	}
	if err := p.Close(); err != nil {
		t.Error(err)
	}
}

// recoverFrom is an integrator's own code: it acts, and decides what to do next.
func recoverFrom(ctx context.Context, s *engine.Session, request engine.ActRequest) string {
	switch _, err := s.Act(ctx, request); engine.CodeOf(err) {
	case "":
		return "go on"
	case engine.CodeBrowserConnectionFailed:
		return "start a new session"
	case engine.CodeUnknownTargetRef, engine.CodeStaleTargetRef, engine.CodeStaleTarget, engine.CodeTargetSurfaceNotLive:
		return "observe again"
	case engine.CodeTargetSurfaceInactive, engine.CodeTargetSurfaceUnavailable, engine.CodeTargetNotActionable:
		return "reveal it"
	case engine.CodeTargetGated, engine.CodeValidationBlocked:
		return "fill the other fields"
	case engine.CodeActionNotAllowedForTarget, engine.CodeTargetDisabled, engine.CodeTargetReadonly:
		return "pick another target"
	case engine.CodeNoObservableProgress, engine.CodeActFailed:
		return "ask the user"
	}
	return "unhandled"
}

func TestEveryBranchOfActIsHandled(t *testing.T) {
	for _, code := range engine.CommandAct.Codes() {
		t.Run(string(code), func(t *testing.T) {
			p := abtest.Provoke(t, code)
			if next := recoverFrom(t.Context(), p.Session, p.Act); next == "unhandled" || next == "go on" {
				t.Errorf("the agent would %s", next)
			}
		})
	}
}

// This runs a caller's whole switch over act's codes. In a test, abtest.Provoke(t, code)
// picks the backend and cleans up.
func ExampleProvocation() {
	ctx := context.Background()
	for _, code := range engine.CommandAct.Codes() {
		p, err := abtest.NewProvocation(ctx, simdom.Backend{}, code)
		if err != nil {
			panic(err)
		}
		fmt.Printf("%s: %s\n", code, recoverFrom(ctx, p.Session, p.Act))
		p.Close()
	}
	// Output:
	// browser_connection_failed: start a new session
	// unknown_target_ref: observe again
	// stale_target_ref: observe again
	// action_not_allowed_for_target: pick another target
	// target_surface_not_live: observe again
	// stale_target: observe again
	// target_surface_inactive: reveal it
	// target_surface_unavailable: reveal it
	// target_not_actionable: reveal it
	// target_gated: fill the other fields
	// target_disabled: pick another target
	// target_readonly: pick another target
	// validation_blocked: fill the other fields
	// no_observable_progress: ask the user
	// act_failed: ask the user
}
