package browser

import (
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
)

// activation is what a window remembers of its user.
type activation struct {
	interactions int
	activeUntil  time.Duration
}

// activeFor is how long after an input a page may do what needs a user.
const activeFor = 5 * time.Second

// activate notes an input in the window of its target, and in those around that.
func activate(n *dom.Node, in driver.Input) {
	byKey := in.Kind == driver.Type || in.Kind == driver.Press && in.Key.Name != "Escape"
	if in.Kind != driver.Click && !byKey {
		return
	}
	for f := WindowOf(n.Document()).frame; f != nil; f = f.Parent() {
		w := f.Window()
		w.interactions++
		w.activeUntil = w.Elapsed() + activeFor
	}
}

// HasBeenActive reports whether the user has ever clicked or typed in the window.
func (w *Window) HasBeenActive() bool { return w.interactions > 0 }

// Interactions counts the clicks and the inputs by key.
func (w *Window) Interactions() int { return w.interactions }

// IsActive reports whether the user has just done so.
func (w *Window) IsActive() bool { return w.Elapsed() < w.activeUntil }
