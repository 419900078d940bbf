// Package assist is the engine's way to a language model: one small interface,
// an adapter for OpenAI-compatible servers, and scripted and recorded runtimes
// for tests that run offline.
package assist

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"sync/atomic"
)

// The two failures that callers tell apart with [errors.Is].
var (
	ErrNoRuntime = errors.New("no assistive runtime is set; set one in the session's options or with assist.SetDefault")
	ErrTruncated = errors.New("the model's answer was cut off at the output limit")
)

// A Runtime answers a prompt with JSON that fits a schema. It is safe for
// concurrent use. An answer that was cut off is [ErrTruncated].
type Runtime interface {
	Complete(ctx context.Context, req Request) (Response, error)
}

// A Request is one prompt.
type Request struct {
	Messages []Message
	// Schema is the JSON Schema of the answer.
	Schema json.RawMessage
	// Image is an optional PNG that goes with the last message.
	Image           []byte
	Temperature     float64
	MaxOutputTokens int // zero leaves it to the runtime
}

func (r Request) holdsReleased() bool {
	return slices.ContainsFunc(r.Messages, func(m Message) bool { return m.Released })
}

// A Message is one turn of a prompt.
type Message struct {
	Role    Role   `json:"role"`
	Content string `json:"content"`
	// Released marks a message that holds a protected value, which its owner
	// released with the policy llm_assisted. Whatever logs or stores prompts must
	// leave it out.
	Released bool `json:"released,omitempty"`
}

// A Role says who speaks.
type Role string

// The roles.
const (
	System Role = "system"
	User   Role = "user"
)

// A Response is the model's answer.
type Response struct {
	Data  json.RawMessage
	Usage Usage
}

// Usage counts the tokens of one call.
type Usage struct {
	InputTokens, OutputTokens int
}

var processDefault atomic.Pointer[Runtime]

// SetDefault sets the runtime of every session that has none of its own. It is
// meant for scripts; nil removes it.
func SetDefault(r Runtime) { processDefault.Store(&r) }

// Default returns the runtime set with [SetDefault], or nil.
func Default() Runtime {
	if r := processDefault.Load(); r != nil {
		return *r
	}
	return nil
}
