package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
	"github.com/agentbrowse-go/agentbrowse/internal/redact"
)

// DefaultWaitTimeout is the timeout of a [WaitRequest] that sets none.
const DefaultWaitTimeout = 10 * time.Second

// A WaitRequest says what to wait for on the current page. All that are set must
// hold at once. They see the page as a result would show it, redacted.
type WaitRequest struct {
	// Target is the label or the ref of a target that is to be shown.
	Target string
	// Gone is the label or the ref of a target, or a whole line of text such as
	// "Loading…", that is to be shown no longer.
	Gone string
	// Text is to be part of the visible text, however that is spaced.
	Text string
	// URL is a regular expression that is to match part of the page's URL.
	URL string
	// Until is to return true. In what it is given, only what an earlier command
	// has listed has a ref. It must not call the session's commands.
	Until func(Observation) bool

	// Timeout is in the page's time, which is virtual on the simulator.
	Timeout time.Duration
}

// A WaitResult is the result of [Session.Wait].
type WaitResult struct {
	Outcome
	Location
	// Status is the document's HTTP status, if that is 400 or more.
	Status int `json:"status,omitempty"`
	// TargetRef is the first target that the request's Target names.
	TargetRef TargetRef `json:"targetRef,omitempty"`
}

// The page is looked at often at first, as most waits are short.
const (
	firstWaitStep = 50 * time.Millisecond
	lastWaitStep  = 200 * time.Millisecond
)

// Wait lets time pass until a condition holds, or fails with [CodeWaitTimedOut].
// What comes and goes meanwhile gets no ref, so refs don't depend on timing.
func (s *Session) Wait(ctx context.Context, req WaitRequest) (WaitResult, error) {
	return run(ctx, s, CommandWait, CodeWaitFailed, func() (WaitResult, error) {
		c, err := s.newCondition(req)
		if err != nil {
			return WaitResult{}, err
		}
		t, v, err := s.await(ctx, c, cmp.Or(req.Timeout, DefaultWaitTimeout))
		if err != nil {
			return WaitResult{}, err
		}
		result := WaitResult{Outcome: succeeded(WaitCompleted), Location: t.location(), Status: t.errorStatus()}
		if c.Target != "" {
			target := c.find(t, v, c.Target)
			s.bindAll(t, v)
			result.TargetRef = t.targets[target.Node.ID].ref
		}
		return result, nil
	})
}

func (s *Session) await(ctx context.Context, c *condition, timeout time.Duration) (*tab, *view, error) {
	deadline := s.conn.browser.Now().Add(timeout)
	var last *view
	var unmet string
	for step := firstWaitStep; ; step = min(2*step, lastWaitStep) {
		left := deadline.Sub(s.conn.browser.Now())
		t, err := s.openTab(ctx, "")
		if err != nil {
			return nil, nil, err
		}
		v, err := s.look(ctx, t)
		if err != nil {
			return nil, nil, err
		}
		if v != last {
			last, unmet = v, c.unmet(t, v)
		}
		switch {
		case unmet == "":
			return t, v, nil
		case left <= 0:
			return nil, nil, errorf(CodeWaitTimedOut, "after %v on %s, %s", timeout, t.URL, unmet)
		}
		_, err = read(ctx, &s.conn, func(b driver.Browser) (struct{}, error) { return struct{}{}, b.Wait(ctx, min(step, left)) })
		if err != nil {
			return nil, nil, err
		}
	}
}

// A condition is a wait's request, checked.
type condition struct {
	WaitRequest
	s   *Session
	url *regexp.Regexp
}

func (s *Session) newCondition(req WaitRequest) (*condition, error) {
	for _, text := range []*string{&req.Target, &req.Gone, &req.Text} {
		*text = page.Plain(s.Redact(*text))
	}
	if req.Target == "" && req.Gone == "" && req.Text == "" && req.URL == "" && req.Until == nil {
		return nil, errors.New("there is nothing to wait for; give a target, text, a URL or what is to be gone")
	}
	if req.Timeout < 0 {
		return nil, errors.New("the timeout is negative")
	}
	url, err := regexp.Compile(req.URL)
	if err != nil {
		return nil, fmt.Errorf("the URL is not a regular expression: %w", err)
	}
	return &condition{WaitRequest: req, s: s, url: url}, nil
}

// unmet says what does not hold yet, or returns "".
func (c *condition) unmet(t *tab, v *view) string {
	switch {
	case !c.url.MatchString(c.s.Redact(t.URL)):
		return "the URL does not match " + c.URL
	case c.Target != "" && c.find(t, v, c.Target) == nil:
		return "no target is “" + c.Target + "”"
	case c.Text != "" && !strings.Contains(page.Plain(c.text(v)), c.Text):
		return "the page does not say “" + c.Text + "”"
	case c.Gone != "" && (c.find(t, v, c.Gone) != nil || c.showsLine(v, c.Gone)):
		return "“" + c.Gone + "” is still there"
	case c.Until != nil && !c.Until(redact.Value(c.s.secrets, c.s.preview(t, v), c.s.isCommonOption)):
		return "the page is not yet as wanted"
	}
	return ""
}

// find returns the first shown target with that ref or label, or nil.
func (c *condition) find(t *tab, v *view, name string) *page.Target {
	if b := c.s.refs.targets[TargetRef(name)]; b != nil && b.tab == t {
		if target, _ := b.locate(v); target != nil && !target.Hidden {
			return target
		}
		return nil
	}
	for _, target := range v.Targets {
		if page.Plain(c.s.Redact(target.Label)) == name || page.Plain(c.s.Redact(target.Seen().Label)) == name {
			return target
		}
	}
	return nil
}

func (c *condition) text(v *view) string {
	return c.s.Redact(v.Outline(v.Top().Root, func(t *page.Target) string {
		if t.IsField() {
			return ""
		}
		return t.Label
	}))
}

// showsLine goes by whole lines and elements, so that "Save" is gone from a page
// that says "Saved". It ignores the dots of "Loading...".
func (c *condition) showsLine(v *view, line string) bool {
	bare := func(text string) string { return strings.TrimRight(page.Plain(text), ".… ") }
	line = bare(line)
	return v.Showing(func(text string) bool { return bare(c.s.Redact(text)) == line }) != nil ||
		slices.ContainsFunc(strings.Split(c.text(v), "\n"), func(text string) bool { return bare(text) == line })
}

// preview is what an observe would list, but it issues and retires no refs.
func (s *Session) preview(t *tab, v *view) Observation {
	o := Observation{
		Outcome: succeeded(ObservationCompleted), Location: t.location(), Status: t.errorStatus(),
		Mode: ModeDeterministic, Signals: s.signals(v.Signals),
	}
	for _, target := range v.Targets {
		o.Targets = append(o.Targets, s.present(cmp.Or(t.targets[target.Node.ID], &binding{tab: t}), v, target))
	}
	for _, scope := range v.Scopes {
		b := cmp.Or(t.scopes[scope.Node.ID], &scopeBinding{durable: scope.Kind == page.FormScope})
		o.Scopes = append(o.Scopes, Scope{Ref: b.ref, Kind: ScopeKind(scope.Kind), Label: scope.Label, Lifetime: b.lifetime()})
	}
	for _, detected := range v.detection().Forms {
		o.FillableForms = append(o.FillableForms, previewForm(t, v, detected))
	}
	return o
}
