package layout

import (
	"slices"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
)

// Scroll anchoring keeps what is in view in its place when the content above it changes.

// A scrollAnchor is a box that a scroll container follows, as it was before a layout.
type scrollAnchor struct {
	scroller, box *Box
	top           float64
	// path has the placing of the box and of each around it, up to the scroller.
	path []placing
}

// A placing is the part of a style whose change means that the page itself has moved a box.
type placing struct {
	inset, margin, padding [4]css.Length
	sizes                  [6]css.Length
	position               css.Position
	transform              css.Matrix
}

func (b *Box) placing() placing {
	if b.isText() {
		return placing{}
	}
	s := b.style
	p := placing{
		inset: s.Inset, margin: s.Margin, padding: s.Padding, position: s.Position,
		sizes: [...]css.Length{s.Width, s.Height, s.MinWidth, s.MinHeight, s.MaxWidth, s.MaxHeight},
	}
	if s.Transform != nil {
		p.transform = s.Transform.Matrix(1, 1)
	}
	return p
}

// chooseAnchors is called while the boxes are still as they were last laid out.
func (d *Document) chooseAnchors() (anchors []scrollAnchor) {
	for _, scroller := range d.scrolled {
		if scroller.kind == noBox || scroller.Scroll().Y == 0 || scroller.overflowStyle().NoAnchor {
			continue
		}
		if b := scroller.findAnchor(scroller.scrollPort().Moved(scroller.Scroll())); b != nil {
			a, _ := scroller.anchorAt(b)
			anchors = append(anchors, a)
		}
	}
	return anchors
}

// findAnchor returns the first box in b that is wholly in a view, or else the innermost that is partly so.
func (b *Box) findAnchor(view Rect) *Box {
	for _, child := range b.children {
		position := child.style.Position
		floats := child.isStyled() && (position == css.PositionFixed || position == css.PositionSticky || child.style.NoAnchor)
		if floats || child.kind == breakBox || child.isOutOfFlow() && child.Container() != b {
			continue
		}
		if child.kind == inlineBox {
			if found := child.findAnchor(view); found != nil {
				return found
			}
			continue
		}
		bounds := child.rect
		if !child.isText() {
			bounds = child.reach()
		}
		shown, _ := bounds.Intersect(view)
		switch {
		case shown.IsEmpty():
			continue
		case shown == bounds && child.node != nil, child.isText(), child.isScroller():
			return child
		}
		if found := child.findAnchor(view.Moved(Point{}.Minus(child.rect.Origin()))); found != nil {
			return found
		}
		if child.node != nil {
			return child
		}
	}
	return nil
}

// anchorAt describes a box in the scroller, and reports whether it is still there.
func (b *Box) anchorAt(inner *Box) (scrollAnchor, bool) {
	a := scrollAnchor{scroller: b, box: inner}
	at := inner
	for ; at != nil && at != b && at.kind != noBox; at = at.Container() {
		a.top += at.rect.Y
		a.path = append(a.path, at.placing())
	}
	return a, at == b
}

// follow scrolls as far as the anchor has moved.
func (a scrollAnchor) follow() {
	now, ok := a.scroller.anchorAt(a.box)
	if ok && now.top != a.top && slices.Equal(now.path, a.path) {
		a.scroller.ScrollBy(Point{Y: now.top - a.top})
	}
}
