// Package trace holds what happened in each step of a run: the console, page errors,
// requests and the page itself. No secret shows in a trace.
package trace

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// A Trace is one run of a scenario.
type Trace struct {
	// Steps starts with the loading of the first page, whose number is zero.
	Steps []Step `json:"steps"`
}

// A Step is what happened while one step ran.
type Step struct {
	Number int    `json:"number"`
	Name   string `json:"step"`
	// Line is the step's in the scenario's file.
	Line         int              `json:"line,omitempty"`
	Milliseconds int64            `json:"ms"`
	Result       json.RawMessage  `json:"result,omitempty"`
	Console      []driver.Message `json:"console,omitempty"`
	// Dropped counts the console's lines that were too many to keep.
	Dropped    int              `json:"droppedConsoleLines,omitempty"`
	PageErrors []driver.Message `json:"pageErrors,omitempty"`
	// Requests are those that were sent in the step, as they stood when the run ended.
	Requests []Request `json:"requests,omitempty"`
	// Approximated names the APIs for which the simulator's answer was not Chrome's.
	Approximated []string `json:"approximated,omitempty"`
	// Picture is the page after the step, if one was taken.
	Picture *Picture `json:"picture,omitempty"`
}

// A Request is one that a page sent, with what came of it.
type Request struct {
	Method string `json:"method"`
	URL    string `json:"url"`
	// Status is zero if no answer came.
	Status int    `json:"status,omitempty"`
	Error  string `json:"error,omitempty"`
	// Open is set if the answer had not ended when the run did.
	Open bool `json:"open,omitempty"`
	// Routed is set if a route matched, and Refused if the host is not allowed.
	Routed       bool  `json:"routed,omitempty"`
	Refused      bool  `json:"refused,omitempty"`
	Milliseconds int64 `json:"ms"`

	Header       http.Header `json:"headers,omitempty"`
	Body         string      `json:"body,omitempty"`
	AnswerHeader http.Header `json:"responseHeaders,omitempty"`
	// AnswerBody is the start of an answer whose status is 400 or more.
	AnswerBody string `json:"responseBody,omitempty"`
}

// Canceled is the Error of a request that its page gave up on.
const Canceled = "canceled"

// Failed reports whether the request went wrong.
func (r Request) Failed() bool {
	return r.Status >= http.StatusBadRequest || r.Error != "" && r.Error != Canceled && !r.Refused
}

// Unanswered reports whether the run ended before even the headers of an answer came.
func (r Request) Unanswered() bool { return r.Open && r.Status == 0 }

// Outcome sums up what came of the request, as "500" or "200, still open".
func (r Request) Outcome() string {
	var words []string
	if r.Status != 0 {
		words = append(words, fmt.Sprint(r.Status))
	}
	switch {
	case r.Refused:
		words = append(words, "refused")
	case r.Error != "":
		words = append(words, r.Error)
	case r.Open:
		words = append(words, "still open")
	}
	if r.Routed && r.Error == "" {
		words = append(words, "routed")
	}
	return strings.Join(words, ", ")
}

// Located gives a message with its script and line.
func Located(m driver.Message) string {
	switch {
	case m.URL == "":
		return m.Text
	case m.Line == 0:
		return fmt.Sprintf("%s (%s)", m.Text, m.URL)
	}
	return fmt.Sprintf("%s (%s:%d)", m.Text, m.URL, m.Line)
}

// The most lines of each kind that [Trace.Clues] gives, and their longest.
const (
	maxClues    = 5
	longestClue = 200
)

// Clues lists the last console errors, and the last requests that failed or have no
// answer. It returns "" if there are none.
func (t *Trace) Clues() string {
	var errors, requests []string
	for _, step := range t.Steps {
		when := "on load"
		if step.Number > 0 {
			when = fmt.Sprintf("step %d", step.Number)
		}
		for _, message := range step.Console {
			if message.Level == driver.LevelError {
				errors = append(errors, when+": "+brief(message.Text))
			}
		}
		for _, r := range step.Requests {
			if r.Failed() || r.Unanswered() {
				requests = append(requests, fmt.Sprintf("%s: %s %s: %s", when, r.Method, brief(r.URL), r.Outcome()))
			}
		}
	}
	return strings.TrimSpace(last("the last console errors", errors) + last("the last requests that failed or had no answer", requests))
}

func last(heading string, lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	return heading + ":\n  " + strings.Join(lines[max(0, len(lines)-maxClues):], "\n  ") + "\n"
}

func brief(text string) string {
	return Clip(cmp.Or(strings.Join(strings.Fields(text), " "), "(empty)"), longestClue)
}

// Clip cuts text that is longer than so many bytes.
func Clip(text string, longest int) string {
	if len(text) <= longest {
		return text
	}
	return strings.ToValidUTF8(text[:longest], "") + "…"
}
