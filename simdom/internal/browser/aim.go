package browser

import (
	"math"
	"slices"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/layout"
)

// aimAt finds a point on an element and follows it out through each frame above.
// It returns the point in the top frame's viewport.
func (t *Tab) aimAt(n *dom.Node, pressed bool) (layout.Point, error) {
	aim := driver.Aim
	if pressed {
		aim = driver.AimAgain
	}
	at, err := aim(geometry{tab: t, element: n, pressed: pressed})
	for owner := n.Document().Container(); err == nil && owner != nil; owner = owner.Document().Container() {
		at, err = aim(geometry{tab: t, element: owner, pressed: pressed, inner: &layout.Point{X: at.X, Y: at.Y}})
	}
	return layout.Point{X: at.X, Y: at.Y}, err
}

// A geometry implements [driver.Geometry].
type geometry struct {
	tab     *Tab
	element *dom.Node
	pressed bool
	inner   *layout.Point // for an iframe, the point in its own viewport
}

func (g geometry) Hit(spots []driver.Spot) (driver.Hit, error) {
	n := g.element
	if !n.InActiveDocument() || g.pressed && !n.LaidOut() {
		return driver.Hit{}, driver.ErrGone
	}
	var cover *dom.Node
	for i, p := range g.points(spots) {
		met := n.Document().ElementAt(p)
		if slices.Contains(flatAncestry(met), n) {
			return driver.Hit{Lands: true, X: p.X, Y: p.Y}, nil
		}
		if i == 0 && met != nil {
			cover = met.SeenFrom(n)
		}
	}
	style := n.Document().Style()
	left := style.TimesLeft(n.Styled())
	if cover != nil {
		left = append(left, style.TimesLeft(cover.Styled())...)
	}
	return driver.Hit{By: cover.ID(), Moving: driver.LongestAwaited(left)}, nil
}

func (g geometry) Wait(d time.Duration) error {
	g.tab.browser.Wait(d)
	return nil
}

func (g geometry) points(spots []driver.Spot) (points []layout.Point) {
	if g.inner != nil {
		if b := g.element.Box(); b != nil && showsFrame(b) {
			points = append(points, b.PointInViewport(g.inner.Plus(b.ContentBox().Origin())))
		}
		return points
	}
	areas := areasInView(g.element)
	for _, spot := range spots {
		for _, area := range areas {
			points = append(points, layout.Point{X: area.X + area.Width*spot.X, Y: area.Y + area.Height*spot.Y})
		}
	}
	return points
}

// areasInView returns an element's client rects, or else those of its contents, as cut to the viewport.
func areasInView(n *dom.Node) []layout.Rect {
	var rects []layout.Rect
	if b := n.Box(); b != nil {
		rects = slices.DeleteFunc(b.Rects(), layout.Rect.IsEmpty)
	}
	if len(rects) == 0 {
		rects = dom.ContentRects(n)
	}
	view := n.Document().Layout().Viewport().ClientRect()
	for i, r := range rects {
		rects[i], _ = r.Intersect(view)
	}
	return slices.DeleteFunc(rects, layout.Rect.IsEmpty)
}

var blockAlignments = map[driver.Alignment]layout.ScrollAlign{
	driver.AlignStart: layout.ScrollStart, driver.AlignCenter: layout.ScrollCenter, driver.AlignEnd: layout.ScrollEnd,
}

func (g geometry) ScrollTo(position driver.ScrollPosition) error {
	n := g.element
	for n != nil && n.Box() == nil {
		n = n.FlatParent()
	}
	if n == nil {
		return nil
	}
	before := n.Box().Bounds()
	n.ScrollIntoView(blockAlignments[position.Block], layout.ScrollCenter)
	for _, scroller := range n.Box().UserScrollers() {
		if scroller != n.Box() {
			scroller.ScrollBy(layout.Point{Y: -math.Trunc(position.Lower * math.Round(scroller.ClientRect().Height))})
		}
	}
	if b := g.tab.browser; n.Box().Bounds() != before {
		b.Wait(b.untilFrame())
	}
	return nil
}
