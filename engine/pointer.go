package engine

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

// actAtPlace hovers or scrolls where there is no target: at some text, in a scope,
// or on the page.
func (a *attempt) actAtPlace(ctx context.Context, req ActRequest) (ActResult, error) {
	var err error
	if a.tab, err = a.s.openTab(ctx, ""); err != nil {
		return ActResult{}, err
	}
	if a.before, err = a.s.look(ctx, a.tab); err != nil {
		return ActResult{}, err
	}
	n := a.place(req.At)
	if n == nil {
		return ActResult{}, errorf(CodeTargetNotActionable, "%s shows no text or scope “%s”", a.tab.URL, req.At)
	}
	_, frame := a.before.Find(n.ID)
	place := &page.Target{Node: n, Frame: frame, Kind: "text", Label: req.At}
	if req.Action == Hover {
		err = a.hover(ctx, place)
	} else {
		err = a.scroll(ctx, place, req.Value)
	}
	if err != nil {
		return ActResult{}, err
	}
	return a.result(req, place, ActionCompleted), nil
}

// place returns the scope with that ref or label, else the element with that
// text, else one whose text has it. With no name it is the root.
func (a *attempt) place(name string) *driver.Node {
	v := a.before
	name = page.Plain(a.s.Redact(name))
	if name == "" {
		return v.Top().Root
	}
	shown := func(text string) string { return page.Plain(a.s.Redact(text)) }
	for _, scope := range v.Scopes {
		if b := a.tab.scopes[scope.Node.ID]; shown(scope.Label) == name || b != nil && b.ref == ScopeRef(name) {
			return scope.Node
		}
	}
	if n := v.Showing(func(text string) bool { return shown(text) == name }); n != nil {
		return n
	}
	return v.Showing(func(text string) bool { return strings.Contains(shown(text), name) })
}

func (a *attempt) hover(ctx context.Context, t *page.Target) error {
	return a.point(ctx, t, driver.Input{Kind: driver.Hover})
}

// scroll moves the box at or around the target and, as a wheel does, goes on to
// the page around a frame that has nowhere to go.
func (a *attempt) scroll(ctx context.Context, t *page.Target, where string) error {
	direction := driver.Direction(strings.ToLower(strings.TrimSpace(where)))
	if !slices.Contains([]driver.Direction{driver.Up, driver.Down, driver.Top, driver.Bottom}, direction) {
		return errors.New("the value is not a way to scroll; use up, down, top or bottom")
	}
	for n, frame := t.Node, t.Frame; n != nil && !a.activity.Scrolled; n, frame = frame.Owner, frame.Parent {
		if err := a.send(ctx, driver.Input{Kind: driver.Scroll, Target: n.ID, Direction: direction}); err != nil {
			return err
		}
	}
	return a.lookAgain(ctx)
}
