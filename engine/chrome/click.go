package chrome

import (
	"context"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome/internal/wire"
)

// moveTo aims at the element and moves the mouse there. The reply, if there is
// one, is still to be waited for.
func (b *browser) moveTo(ctx context.Context, t *tab, el element) (input.DispatchMouseEventParams, []wire.Reply[cdp.Empty], error) {
	at, err := b.aimAt(ctx, t, el, false)
	move := input.DispatchMouseEventParams{Type: input.DispatchMouseEventTypeMouseMoved, X: at.X, Y: at.Y}
	switch {
	case err != nil:
		return move, nil, goneIfRefused(err)
	case b.hasForeignFrame(t, el):
		return move, nil, el.hover(ctx, move)
	}
	return move, []wire.Reply[cdp.Empty]{wire.Send(el.session(), input.DispatchMouseEvent, move)}, nil
}

func (b *browser) click(ctx context.Context, t *tab, el element) error {
	move, sent, err := b.moveTo(ctx, t, el)
	if err != nil {
		return err
	}
	down := move
	down.Type, down.Button, down.Buttons, down.ClickCount, down.Force = input.DispatchMouseEventTypeMousePressed, input.MouseButtonLeft, 1, 1, 0.5
	up := down
	up.Type, up.Buttons, up.Force = input.DispatchMouseEventTypeMouseReleased, 0, 0
	s := el.session()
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

const hoverTries = 5

// hover moves the mouse until the element has it. Chrome picks the process that
// gets a mouse event by what it last drew, which lags behind a scroll.
func (el element) hover(ctx context.Context, move input.DispatchMouseEventParams) error {
	world := el.frame.isolated
	for range hoverTries {
		world.awaitDrawing(ctx, "painted")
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
