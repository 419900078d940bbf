package layout

import "github.com/agentbrowse-go/agentbrowse/simdom/internal/css"

// farRight is how far past the viewport's right edge a box counts as off the page.
const farRight = 5000

// OutOfSight reports whether no scrolling would show an element: it is off the
// page, or at most one pixel wide or high, or clipped to that. Unless its style or
// that of an ancestor can bring that about, nothing is laid out.
func (d *Document) OutOfSight(n Node) bool {
	if !d.mayBeOutOfSight(n) {
		return false
	}
	b := d.Box(n)
	if b == nil {
		return false
	}
	bounds := b.Bounds()
	size, at := bounds.Size(), bounds.Origin()
	for inner, around := b, b.Container(); around != nil; inner, around = around, around.Container() {
		if !inner.staysInViewport() {
			at = at.Plus(around.Scroll())
		}
		if around == d.root || around == d.body || around.kind == inlineBox {
			continue
		}
		if around.style.OverflowX != css.OverflowVisible {
			size.Width = min(size.Width, around.Bounds().Width-around.border.horizontal())
		}
		if around.style.OverflowY != css.OverflowVisible {
			size.Height = min(size.Height, around.Bounds().Height-around.border.vertical())
		}
	}
	return size.Width <= 1 || size.Height <= 1 || b.isClippedAway() ||
		at.X+bounds.Width <= 0 || at.Y+bounds.Height <= 0 || at.X >= d.view.rect.Width+farRight
}

func (b *Box) isClippedAway() bool {
	for ; b != nil; b = b.parent {
		if clip := b.clipBounds(); clip.Width <= 1 || clip.Height <= 1 {
			return true
		}
		if b.inTopLayer {
			break
		}
	}
	return false
}

func (d *Document) mayBeOutOfSight(n Node) bool {
	styles := d.host.Styles()
	if styles.Viewport.Width < smallSize || mayVanish(styles.Style(n.Styled()), n.HTMLTag() == "iframe") {
		return true
	}
	clipped, cramped := false, false
	for at := n; at != nil; at = at.FlatParent() {
		style := styles.Style(at.Styled())
		if mayDisplace(style) {
			return true
		}
		isPage := at.HTMLTag() == "html" || at.HTMLTag() == "body"
		clipped = clipped || at != n && !isPage && (style.OverflowX != css.OverflowVisible || style.OverflowY != css.OverflowVisible)
		cramped = cramped || mayLeaveNoRoom(style)
	}
	return clipped && cramped
}

// smallSize is a size in pixels from which a box is surely seen.
const smallSize = 2

// mayBeSmall reports whether a size may come to next to nothing.
func mayBeSmall(size css.Length) bool {
	return size.IsValue() && (size.HasPercent() || size.Resolve(0) < smallSize)
}

// mayVanish reports whether a control or a frame may have next to no size.
func mayVanish(s *css.Style, isFrame bool) bool {
	frame := resolveEdges(&s.Padding, 0).plus(s.Border)
	sizedByText := !isFrame && (s.Font.Size < smallSize || s.NoAppearance) || s.SizedByContent || s.Contain&css.ContainHeight != 0
	narrow := mayBeSmall(s.Width) || mayBeSmall(s.MaxWidth) || sizedByText || !s.MinWidth.IsAuto() || !s.FlexBasis.IsAuto()
	low := mayBeSmall(s.Height) || mayBeSmall(s.MaxHeight) || sizedByText
	return narrow && frame.horizontal() < smallSize || low && frame.vertical() < smallSize
}

// mayDisplace reports whether a style may move a box off the page, or clip it.
func mayDisplace(s *css.Style) bool {
	if s.Transform != nil || s.Clip != nil || s.ClipPath != nil || s.RTL || s.TextIndent != (css.Length{}) {
		return true
	}
	for side, margin := range s.Margin {
		moved := s.Position != css.PositionStatic && !s.Inset[side].IsAuto()
		if length := margin.Resolve(farRight); moved || length < 0 || length >= farRight {
			return true
		}
	}
	return s.Width.Resolve(0) >= farRight
}

// mayLeaveNoRoom reports whether a style may make a box, or one around or in it, smaller than what that holds.
func mayLeaveNoRoom(s *css.Style) bool {
	kind := kindOf(s.Display)
	return kind == flexBox || kind == gridBox || s.FixedTable || s.Position.IsOutOfFlow() || s.Contain != 0 || s.AspectRatio.Ratio > 0 ||
		mayBeSmall(s.Height) || mayBeSmall(s.MaxHeight) || mayBeNarrow(s.Width) || mayBeNarrow(s.MaxWidth) || s.Float != css.FloatNone
}

// mayBeNarrow takes a percentage to be of a width that is not small. If it is, the style of that box says so.
func mayBeNarrow(width css.Length) bool {
	const usualWidth = 100
	return width.IsValue() && width.Resolve(usualWidth) < smallSize
}
