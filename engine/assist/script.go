package assist

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"sync"
)

// An Answer is what a [Script] gives for one request: its data, or its error if
// that is set.
type Answer struct {
	Data json.RawMessage
	Err  error
}

// A Script is a [Runtime] for tests. It gives its answers in order, whatever it is
// asked, and fails once they have run out.
type Script struct {
	answers []Answer

	mu       sync.Mutex
	requests []Request
}

// NewScript returns a runtime that gives these answers.
func NewScript(answers ...Answer) *Script { return &Script{answers: slices.Clone(answers)} }

// Complete returns the next answer.
func (s *Script) Complete(ctx context.Context, req Request) (Response, error) {
	if err := ctx.Err(); err != nil {
		return Response{}, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests = append(s.requests, req)
	if len(s.requests) > len(s.answers) {
		return Response{}, fmt.Errorf("the scripted runtime has no answer for request %d; add one", len(s.requests))
	}
	answer := s.answers[len(s.requests)-1]
	if answer.Err != nil {
		return Response{}, answer.Err
	}
	return Response{Data: answer.Data}, nil
}

// Requests returns what the script has been asked, in order.
func (s *Script) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}
