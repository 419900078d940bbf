package chrome

import (
	"context"
	"errors"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/runtime"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome/internal/wire"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

var errUnreachable = errors.New("no scrolling brings the element under the mouse")

// An aim is what aim and aimThrough in input.js return: a point in a frame's
// viewport, or why there is none.
type aim struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Gone   bool    `json:"gone"`
	Missed bool    `json:"missed"`
	By     int     `json:"by"` // the element that is there instead, if any
}

func (b *browser) click(ctx context.Context, t *tab, el element) error {
	at, err := b.aimAt(ctx, t, el, false)
	if err != nil {
		return goneIfRefused(err)
	}
	move := input.DispatchMouseEventParams{Type: input.DispatchMouseEventTypeMouseMoved, X: at.X, Y: at.Y}
	down := move
	down.Type, down.Button, down.Buttons, down.ClickCount, down.Force = input.DispatchMouseEventTypeMousePressed, input.MouseButtonLeft, 1, 1, 0.5
	up := down
	up.Type, up.Buttons, up.Force = input.DispatchMouseEventTypeMouseReleased, 0, 0
	s := el.session()
	var sent []wire.Reply[cdp.Empty]
	if !b.hasForeignFrame(t, el) {
		sent = append(sent, wire.Send(s, input.DispatchMouseEvent, move))
	} else if err := el.hover(ctx, move); err != nil {
		return err
	}
	if err := waitAll(ctx, append(sent, wire.Send(s, input.DispatchMouseEvent, down))...); err != nil {
		return err
	}
	// The press takes focus from a field, whose error message may then push the
	// element from under the mouse. If it is out of reach, the release stays put.
	if !read(b, el.frame.isolated.session.held) {
		if moved, err := b.aimAt(ctx, t, el, true); err == nil {
			up.X, up.Y = moved.X, moved.Y
		}
	}
	return waitAll(ctx, wire.Send(s, input.DispatchMouseEvent, up))
}

// hasForeignFrame reports whether a frame in another process lies within the
// element's own.
func (b *browser) hasForeignFrame(t *tab, el element) bool {
	return read(b, func() bool {
		for _, f := range t.frames {
			if s := f.isolated.session; s != nil && s.parent == el.frame.isolated.session {
				return true
			}
		}
		return false
	})
}

const (
	paintWait  = time.Second // for a frame that Chrome does not draw
	hoverTries = 5
)

// hover moves the mouse until the element has it. Chrome picks the process that
// gets a mouse event by what it last drew, which lags behind a scroll.
func (el element) hover(ctx context.Context, move input.DispatchMouseEventParams) error {
	world := el.frame.isolated
	for range hoverTries {
		painting, cancel := context.WithTimeout(ctx, paintWait)
		// Whatever is wrong with the page fails the move itself, just after.
		_, _ = world.start(runtime.CallFunctionOnParams{FunctionDeclaration: "abtest.painted", AwaitPromise: new(true)}, nil).wait(painting)
		cancel()
		if err := waitAll(ctx, wire.Send(el.session(), input.DispatchMouseEvent, move)); err != nil {
			return err
		}
		var hovered bool
		if err := world.call("isHovered", el.object).value(ctx, &hovered); err != nil || hovered {
			return goneIfRefused(err)
		}
	}
	return nil // the page itself moves the element from under the mouse
}

// aimAt finds a point on the element and follows it out through each frame
// above. It returns the point in the outermost frame of the element's session.
// Once the button is pressed, it scrolls only if the element has left the view.
func (b *browser) aimAt(ctx context.Context, t *tab, el element, pressed bool) (aim, error) {
	at, err := el.takeAim(ctx, el.frame.isolated.callForNodes("aim", el.object, pressed))
	local, sameSession := at, true
	for inner := el; err == nil && inner.frame.parent != nil; {
		var owner driver.NodeID
		if owner, err = b.findOwner(&inner.frame).wait(ctx); err != nil {
			break
		}
		if inner, err = b.element(ctx, t, owner); err != nil {
			break
		}
		at, err = inner.takeAim(ctx, inner.frame.isolated.callForNodes("aimThrough", inner.object, at.X, at.Y, pressed))
		if sameSession = sameSession && inner.session() == el.session(); sameSession {
			local = at
		}
	}
	return local, err
}

func (el element) takeAim(ctx context.Context, call scriptCall) (at aim, err error) {
	nodes, err := call.nodes(ctx, &at)
	switch {
	case err != nil:
		return at, err
	case at.Gone:
		return at, driver.ErrGone
	case at.By != 0:
		return at, &driver.CoveredError{By: nodeID(el.frame.document, nodes[at.By])}
	case at.Missed:
		return at, errUnreachable
	}
	return at, nil
}
