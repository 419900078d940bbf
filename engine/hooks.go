package engine

import (
	"context"
	"encoding/json"
	"time"
	"unicode/utf8"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// Hooks hear of each command, for tracing and diagnostics. They are called while no
// command of that caller runs, so they may use the session; its commands then come
// to the hooks too.
type Hooks struct {
	Before func(ctx context.Context, call Call)
	After  func(ctx context.Context, call Call, report Report)
}

// A Call is a command as it was asked for. It holds no value and no text.
type Call struct {
	Command Command
	// Target and Action are set for act, and Key for a press of a key such as "Enter".
	Target TargetRef
	Action Action
	Key    string
}

func (req ActRequest) call() Call {
	call := Call{Command: CommandAct, Target: req.Target, Action: req.Action}
	if req.Action == Press && utf8.RuneCountInString(req.Value) > 1 { // one character may be part of a secret
		key, _ := driver.KeyNamed(req.Value)
		call.Key = key.Code
	}
	return call
}

// A Report says how a command ended. It is redacted, like the result.
type Report struct {
	// Result is the wire form of the result, or of Err.
	Result json.RawMessage
	// Err is nil or an [*Error].
	Err      error
	Duration time.Duration
}

// runCall is [run] for a command with more to tell the hooks than its name.
func runCall[R any](ctx context.Context, s *Session, call Call, fallback Code, body func() (R, error)) (R, error) {
	hooks := s.opts.Hooks
	if hooks.Before != nil {
		hooks.Before(ctx, call)
	}
	start := time.Now()
	result, failure := takeTurn(ctx, s, fallback, body)
	s.log(ctx, call.Command, failure)
	if hooks.After != nil {
		report := Report{Duration: time.Since(start)}
		if failure != nil {
			report.Err = failure
			report.Result, _ = json.Marshal(failure)
		} else {
			report.Result, _ = json.Marshal(result) // every result has a wire form
		}
		hooks.After(ctx, call, report)
	}
	if failure != nil {
		return result, failure
	}
	return result, nil
}
