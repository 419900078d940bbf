package play

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/harness/fixture"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/leak"
	"github.com/agentbrowse-go/agentbrowse/harness/trace"
)

// A tracer notes what each step set off, as it comes. Only a trace that is asked for
// pays for being put together and redacted.
type tracer struct {
	mu    sync.Mutex
	steps []*tracedStep
}

type tracedStep struct {
	trace.Step
	started time.Time
	// firstRequest is the index of the first that the server got in the step.
	firstRequest int
	page         *pageState
}

// The limits of a trace.
const (
	maxConsoleLines = 200 // in one step; errors get as many again
	// A text is searched for secrets far beyond where it is cut, so that none is cut in two.
	longestSearched = 64 << 10
	longestShown    = 2000
)

func (t *tracer) begin(step trace.Step, firstRequest int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.steps = append(t.steps, &tracedStep{Step: step, started: time.Now(), firstRequest: firstRequest})
}

// note changes the running step's record.
func (t *tracer) note(change func(*tracedStep)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	change(t.steps[len(t.steps)-1])
}

func (t *tracer) logConsole(message driver.Message) {
	t.note(func(step *tracedStep) {
		switch {
		case message.Level == driver.LevelApproximated:
			if !slices.Contains(step.Approximated, message.Text) {
				step.Approximated = append(step.Approximated, message.Text)
			}
		case len(step.Console) < maxConsoleLines, message.Level == driver.LevelError && len(step.Console) < 2*maxConsoleLines:
			message.Text = trace.Clip(message.Text, longestSearched)
			step.Console = append(step.Console, message)
		default:
			step.Dropped++
		}
	})
}

// build puts the trace together.
func (t *tracer) build(
	results []Step, requests []fixture.Request, hideKnown func(string) string, hideSplit func([]string) []string,
) *trace.Trace {
	t.mu.Lock()
	defer t.mu.Unlock()
	live := leak.New(liveTokens(requests))
	hide := func(text string) string { return live.Hide(hideKnown(text)) }
	show := func(text string) string {
		return trace.Clip(withoutCredentials(hide(trace.Clip(text, longestSearched))), longestShown)
	}
	built := &trace.Trace{}
	for i, noted := range t.steps {
		step := noted.Step
		if step.Number > 0 && step.Number <= len(results) {
			step.Result = results[step.Number-1].Result.Rewrite(live.Hide).Append(nil)
		}
		step.Console, step.PageErrors = shownMessages(step.Console, hideSplit, show), shownMessages(step.PageErrors, hideSplit, show)
		end := len(requests)
		if i+1 < len(t.steps) {
			end = t.steps[i+1].firstRequest
		}
		for _, request := range requests[noted.firstRequest:end] {
			step.Requests = append(step.Requests, shownRequest(request, show))
		}
		step.Picture = noted.page.picture(hide)
		built.Steps = append(built.Steps, step)
	}
	return built
}

func shownMessages(messages []driver.Message, hideSplit func([]string) []string, show func(string) string) []driver.Message {
	messages = slices.Clone(messages)
	texts := make([]string, len(messages))
	for i, message := range messages {
		texts[i] = message.Text
	}
	for i, text := range hideSplit(texts) {
		messages[i].Text, messages[i].URL = show(text), show(messages[i].URL)
	}
	return messages
}

func shownRequest(r fixture.Request, show func(string) string) trace.Request {
	address := *r.URL
	address.User = nil
	shown := trace.Request{
		Method: r.Method, URL: show(address.String()), Refused: r.Refused,
		Status: r.Answer.Status, Open: !r.Answer.Ended, Routed: r.Answer.Routed, Milliseconds: r.Answer.Took.Milliseconds(),
		Header: shownHeader(r.Header, show), AnswerHeader: shownHeader(r.Answer.Header, show),
		Body: shownBody(r.Body, r.Header, show), AnswerBody: shownBody(r.Answer.Excerpt, r.Answer.Header, show),
	}
	switch err := r.Answer.Err; {
	case errors.Is(err, context.Canceled):
		shown.Error = trace.Canceled
	case err != nil:
		shown.Error = show(err.Error())
	}
	return shown
}

func shownHeader(header http.Header, show func(string) string) http.Header {
	shown := http.Header{}
	for name, values := range header {
		for _, value := range values {
			if credentialName().MatchString(name) && !strings.HasPrefix(name, "Access-Control-") {
				value = leak.Hidden
			}
			shown.Add(name, show(value))
		}
	}
	return shown
}

// shownBody gives only the size of what is not text, as no search would find a secret in it.
func shownBody(body []byte, header http.Header, show func(string) string) string {
	if kind, params, _ := mime.ParseMediaType(header.Get("Content-Type")); kind == "multipart/form-data" {
		return show(asQuery(body, params["boundary"]))
	}
	start := body[:min(len(body), longestSearched)]
	isText := utf8.Valid(start) || len(start) == longestSearched && utf8.Valid(start[:bytes.LastIndexAny(start, " ,&\n")+1])
	if len(body) > 0 && (!isText || bytes.IndexByte(start, 0) >= 0 || header.Get("Content-Encoding") != "") {
		return fmt.Sprintf("(%d bytes)", len(body))
	}
	return show(string(start))
}

// asQuery spells a multipart body as a query. Its fields then stand close enough together
// for a secret that is spread over them to be found.
func asQuery(body []byte, boundary string) string {
	var fields []string
	for name, value := range multipartFields(body, boundary) {
		fields = append(fields, url.QueryEscape(name)+"="+url.QueryEscape(value))
	}
	return strings.Join(fields, "&")
}
