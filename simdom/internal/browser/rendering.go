package browser

import (
	"time"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/loop"
)

// This file is HTML's "update the rendering". A frame is drawn only if something asks for
// one: resize and scroll events come first, then its callbacks, then the observers of boxes.

// frameTime is the time between animation frames.
const frameTime = 16 * time.Millisecond

// rendering is a window's part in that.
type rendering struct {
	// OnResize, if set, is called when the viewport has changed its size.
	OnResize func()
	// OnLayout, if set, is called after the callbacks of each frame that follows a change.
	OnLayout func()

	drawing bool // a task of an animation frame is running
	// begunAt and observedAt are the times of the last frames that got so far, plus one.
	begunAt, observedAt time.Duration
	// askedAt is the version for which a frame was last asked for.
	askedAt int64
	// size is that of the viewport as scripts know it, if they follow it.
	size *css.Viewport
}

func (b *Browser) untilFrame() time.Duration { return frameTime - b.loop.Now()%frameTime }

// RequestFrame queues a task for the next animation frame.
func (w *Window) RequestFrame(work func()) *loop.Task {
	return w.After(w.browser.untilFrame(), func() {
		w.drawing = true
		w.beginFrame()
		work()
		w.drawing = false
	})
}

// AfterFrame queues a task for after the callbacks of the frame that is being drawn, or else of the next.
func (w *Window) AfterFrame(work func()) {
	if w.drawing {
		w.Post(work)
		return
	}
	w.RequestFrame(func() { w.Post(work) })
}

func (w *Window) frameStamp() time.Duration { return w.browser.loop.Now()/frameTime + 1 }

func (w *Window) beginFrame() {
	if w.begunAt == w.frameStamp() {
		return
	}
	w.begunAt = w.frameStamp()
	w.frame.tab.followMouse()
	w.noticeResize()
	w.doc.FireScrollEvents()
}

// FollowSize has the window told when its frame changes its size. A top frame never does.
func (w *Window) FollowSize() {
	if w.size == nil && w.frame.parent != nil {
		w.size = new(w.doc.Style().Viewport)
	}
}

func (w *Window) noticeResize() {
	if w.size == nil {
		return
	}
	now := w.doc.Style().Viewport
	if now == *w.size {
		return
	}
	*w.size = now
	w.Fire(w, &dom.Event{Type: "resize"})
	if w.OnResize != nil {
		w.OnResize()
	}
}

// RequestLayout has [rendering.OnLayout] called in this frame, if that is still to come, or else in the next.
func (w *Window) RequestLayout() {
	w.askedAt = w.browser.Version()
	observe := func() {
		if w.OnLayout != nil && w.observedAt != w.frameStamp() {
			w.observedAt = w.frameStamp()
			w.OnLayout()
		}
	}
	inFrame := w.browser.loop.Now()%frameTime == 0 && w.begunAt == w.frameStamp()
	if inFrame && w.observedAt != w.frameStamp() {
		w.Post(observe)
		return
	}
	w.RequestFrame(func() { w.Post(observe) })
}

// watchLayout asks for the frames that a task's changes call for.
func (b *Browser) watchLayout() {
	for _, w := range b.hosts {
		if (w.OnLayout != nil || w.size != nil) && w.askedAt != b.Version() {
			w.RequestLayout()
		}
	}
	for _, t := range b.tabs {
		t.watchMouse()
	}
}
