package browser

import (
	"math"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/field"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/layout"
)

// scroll is the input of that name.
func (t *Tab) scroll(n *dom.Node, direction driver.Direction) {
	d := n.Document()
	scrollers := nearestBox(n).UserScrollers()
	if len(scrollers) == 0 && n == d.FirstElementChild() {
		view := d.Layout().Viewport().Size()
		if middle := d.ElementAt(layout.Point{X: view.Width / 2, Y: view.Height / 2}); middle != nil {
			scrollers = nearestBox(middle).UserScrollers()
		}
	}
	if len(scrollers) == 0 {
		return
	}
	distance := scrollers[0].ScrollSize().Height
	if direction == driver.Up || direction == driver.Down {
		distance = math.Round(scrollers[0].ClientRect().Height)
	}
	if direction == driver.Up || direction == driver.Top {
		distance = -distance
	}
	t.browser.activity.Scrolled = scrollers[0].ScrollBy(layout.Point{Y: distance})
}

// nearestBox returns the box of a node or of its nearest ancestor that has one, or else the viewport.
func nearestBox(n *dom.Node) *layout.Box {
	for at := n; at != nil; at = at.FlatParent() {
		if b := at.Box(); b != nil {
			return b
		}
	}
	return n.Document().Layout().Viewport()
}

// A keyScroll is how far a key scrolls: so many lines, pages or whole lengths along one axis.
type keyScroll struct {
	across               bool
	lines, pages, wholes float64
}

// Chrome's steps: a line in pixels, and a page as a share of the view.
const (
	lineStep = 40
	pageStep = 0.875
)

var keyScrolls = map[string]keyScroll{
	"ArrowUp": {lines: -1}, "ArrowDown": {lines: 1},
	"ArrowLeft": {across: true, lines: -1}, "ArrowRight": {across: true, lines: 1},
	"PageUp": {pages: -1}, "PageDown": {pages: 1}, " ": {pages: 1},
	"Home": {wholes: -1}, "End": {wholes: 1},
}

func (k keyScroll) distance(b *layout.Box) layout.Point {
	if k.across {
		return layout.Point{X: k.lines * lineStep}
	}
	page := max(math.Trunc(b.ClientRect().Height*pageStep), 1)
	return layout.Point{Y: k.lines*lineStep + k.pages*page + k.wholes*b.ScrollSize().Height}
}

// keepsKey reports whether an element makes its own use of a key that would scroll.
func keepsKey(n *dom.Node, key string) bool {
	paging := key == "PageUp" || key == "PageDown"
	switch kind := n.Type(); {
	case n.Is("select"), n.IsContentEditable(), kind == field.Range:
		return true
	case n.IsTextControl(), kind.IsTemporal():
		return !paging
	case kind == field.Radio:
		return key == " " || n.Document().Focused() != n // an arrow has found another in its group
	}
	return key == " " && n.ClicksOnSpace()
}

// scrollByKey moves the nearest box around the element with focus that can go the key's way.
func scrollByKey(n *dom.Node, key driver.Key) {
	step, scrolls := keyScrolls[key.Name]
	if !scrolls || !n.InActiveDocument() || keepsKey(n, key.Name) || key.Shift && key.Name != " " {
		return
	}
	if key.Shift {
		step.pages = -1
	}
	for n = n.Document().KeyScrollStart(); n != nil; n = n.Document().Container() {
		for b := nearestBox(n); b != nil; b = b.Container() {
			across, down := b.UserOverflow()
			allowed := step.across && across >= css.OverflowAuto || !step.across && down >= css.OverflowAuto
			if allowed && b.ScrollBy(step.distance(b)) {
				return
			}
		}
	}
}
