package differential

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// A runner writes the transcripts of one browser.
type runner struct {
	ctx     context.Context
	site    site
	browser driver.Browser
	page    driver.PageID
	facts   []string
	session *engine.Session
	seen    engine.Observation
	sentTab bool
}

func newRunner(t *testing.T, backend driver.Launcher) *runner {
	t.Helper()
	r := &runner{ctx: t.Context()}
	var err error
	r.browser, err = backend.Launch(r.ctx, driver.Environment{
		Transport: driver.HandlerTransport(&r.site),
		Clock:     time.Date(2026, time.January, 15, 12, 0, 0, 0, time.UTC),
	})
	if err != nil {
		t.Fatal(err)
	}
	pages, err := r.browser.Pages(r.ctx)
	if err != nil {
		t.Fatal(err)
	}
	r.page = pages[0].ID
	return r
}

func (r *runner) close() { r.browser.Close(context.WithoutCancel(r.ctx)) }

// run returns the case with this browser's transcript.
func (r *runner) run(c testCase) testCase {
	r.site.serve(c)
	r.facts, r.session, r.seen = nil, nil, engine.Observation{}
	c.steps = slices.Clone(c.steps)
	for i := range c.steps {
		c.steps[i].transcript = r.transcribe(c.steps[i].command)
		if r.tabbedOut(c.steps[i].command) {
			c.steps = c.steps[:i]
			break
		}
	}
	return c
}

// tabbedOut reports whether a generated Tab left nothing focused. Chrome then
// may or may not come round to the page again, so the case ends there.
func (r *runner) tabbedOut(command string) bool {
	return r.sentTab && strings.HasPrefix(command, "act ") &&
		!slices.ContainsFunc(r.facts, func(fact string) bool { return strings.Contains(fact, " focused") })
}

func (r *runner) transcribe(command string) []string {
	lines, err := r.perform(command)
	if err != nil {
		lines = append(lines, "fails: "+describeError(err))
	}
	lines = append(lines, r.takeEvents()...)
	for _, e := range r.browser.PageErrors() {
		name, _, _ := strings.Cut(e.Message, ":")
		lines = append(lines, "throws "+name)
	}
	lines = append(lines, r.site.takeRequests()...)
	return append(lines, r.changedFacts()...)
}

func describeError(err error) string {
	if limit, ok := errors.AsType[*driver.LimitError](err); ok {
		return string(limit.Limit)
	}
	for _, known := range []error{driver.ErrFocusLost, driver.ErrGone, driver.ErrOutOfReach, errNoDocument} {
		if errors.Is(err, known) {
			return known.Error()
		}
	}
	return err.Error()
}

var errNoDocument = errors.New("no document")

var inputKinds = map[string]driver.InputKind{
	"click": driver.Click, "insert": driver.Insert, "type": driver.Type, "choose": driver.Choose,
	"press": driver.Press, "blur": driver.Blur, "set": driver.Set, "hover": driver.Hover,
}

// perform runs "open [PATH]", "eval SCRIPT", "wait DURATION", or an input as
// "KIND SELECTOR [ARGUMENT]"; or through the engine, "observe" or
// "act #ID ACTION ARGUMENT". An argument may be a quoted Go string.
func (r *runner) perform(command string) ([]string, error) {
	verb, rest, _ := strings.Cut(command, " ")
	r.sentTab = false
	switch verb {
	case "open":
		_, err := r.browser.Navigate(r.ctx, r.page, home+rest)
		if _, limited := errors.AsType[*driver.LimitError](err); err != nil && !limited {
			err = errNoDocument
		}
		return nil, err
	case "observe":
		return r.observe()
	case "eval":
		return nil, r.browser.Eval(r.ctx, r.page, rest)
	case "wait":
		d, err := time.ParseDuration(rest)
		return nil, errors.Join(err, r.browser.Wait(r.ctx, d))
	}
	selector, argument, _ := strings.Cut(rest, " ")
	if verb == "act" {
		action, value, _ := strings.Cut(argument, " ")
		return r.act(selector, engine.Action(action), unquote(value)), nil
	}
	return r.send(inputKinds[verb], selector, unquote(argument))
}

func unquote(s string) string {
	if unquoted, err := strconv.Unquote(s); err == nil {
		return unquoted
	}
	return s
}

func (r *runner) send(kind driver.InputKind, selector, argument string) (lines []string, err error) {
	in := driver.Input{Kind: kind, Text: argument}
	in.Key, _ = driver.KeyNamed(argument)
	if in.Target, err = r.find(selector); err == nil && kind == driver.Choose {
		in.Option, err = r.find(argument)
	}
	if err != nil {
		return nil, err
	}
	activity, err := lent{r.browser, r}.Send(r.ctx, r.page, in)
	if covered, ok := errors.AsType[*driver.CoveredError](err); ok {
		cover, _ := r.browser.Inspect(r.ctx, r.page, covered.By) // one that has gone has no name
		lines = append(lines, "is covered by "+cover.Node.Tag+"#"+cover.Node.Attr("id"))
	}
	if activity.Invalid {
		lines = append(lines, "is invalid")
	}
	for _, dialog := range activity.Dialogs {
		lines = append(lines, "dialog "+dialog.Message)
	}
	return lines, err
}

func (r *runner) find(selector string) (driver.NodeID, error) {
	found, err := r.browser.Query(r.ctx, r.page, selector)
	if err != nil {
		return 0, err
	}
	if len(found) != 1 {
		return 0, fmt.Errorf("%d elements match", len(found))
	}
	if n := found[0].Node; n.Tag == "span" && (!n.Is(driver.Rendered) || n.Is(driver.Inert)) {
		return 0, errors.New("it cannot be clicked")
	}
	return found[0].Node.ID, nil
}

// takeEvents gets the log out in an exception, as a change to the page would
// count as an action's progress.
func (r *runner) takeEvents() []string {
	err := r.browser.Eval(r.ctx, r.page, `throw new Error("LOG" + JSON.stringify(window.takeLog ? takeLog() : []))`)
	_, text, _ := strings.Cut(fmt.Sprint(err), "LOG")
	var lines []string
	if json.NewDecoder(strings.NewReader(text)).Decode(&lines) != nil {
		return []string{fmt.Sprint("the log is unreadable: ", err)}
	}
	return lines
}

// changedFacts describes the tabs, and each element with an id, where that differs from before.
func (r *runner) changedFacts() []string {
	pages, err := r.browser.Pages(r.ctx)
	if err != nil {
		return []string{err.Error()}
	}
	var facts []string
	for i, page := range pages {
		if i > 0 || page.URL != home {
			facts = append(facts, fmt.Sprintf("tab %d is at %s (%d)", i, page.URL, page.Status))
		}
	}
	frame, err := r.browser.Snapshot(r.ctx, r.page)
	if err != nil {
		return []string{err.Error()}
	}
	names := map[driver.NodeID]string{}
	var named []*driver.Node
	walk(frame.Root, func(n *driver.Node) {
		if n.HasAttr("id") {
			names[n.ID], named = n.Attr("id"), append(named, n)
		}
	})
	for _, n := range named {
		facts = append(facts, describeNode(n, names))
	}
	before := r.facts
	r.facts = facts
	return slices.DeleteFunc(slices.Clone(facts), func(fact string) bool { return slices.Contains(before, fact) })
}

func walk(n *driver.Node, visit func(*driver.Node)) {
	if n == nil {
		return
	}
	visit(n)
	for _, child := range n.Children {
		walk(child, visit)
	}
	if n.Content != nil && n.Is(driver.Rendered) { // the engine reads no facts in a hidden frame
		walk(n.Content.Root, visit)
	}
}

var (
	factNames     = strings.Fields("hidden transparent out-of-sight inert focused disabled checked")
	validityNames = strings.Fields("missing type pattern long short under over step bad custom")
)

func describeNode(n *driver.Node, names map[driver.NodeID]string) string {
	parts := []string{"#" + n.Attr("id")}
	for i, name := range factNames {
		if (n.Facts^driver.Rendered)&(1<<i) != 0 {
			parts = append(parts, name)
		}
	}
	if c := n.Control; c != nil {
		parts = append(parts, strconv.Quote(c.Value))
		if c.Form != 0 {
			parts = append(parts, "of #"+names[c.Form])
		}
		for i, name := range validityNames {
			if c.Validity&(1<<i) != 0 {
				parts = append(parts, "!"+name)
			}
		}
	}
	if n.HasAttr("open") {
		parts = append(parts, "open")
	}
	if n.Content != nil {
		parts = append(parts, "shows "+n.Content.URL+" as "+n.Content.Origin)
	}
	if n.HasAttr("contenteditable") || n.Tag == "p" {
		var text strings.Builder
		walk(n, func(inner *driver.Node) { text.WriteString(inner.Text) })
		parts = append(parts, strconv.Quote(text.String()))
	}
	return strings.Join(parts, " ")
}
