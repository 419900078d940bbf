package cssomview

import (
	"math"
	"slices"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/browser"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/layout"
)

// All scrolling is instant, as in the Chrome that we launch.

// finite converts a coordinate. What is not finite counts as zero.
func finite(v goja.Value) float64 {
	if n := v.ToFloat(); !math.IsNaN(n) && !math.IsInf(n, 0) {
		return n
	}
	return 0
}

// keyword reads a field of a dictionary that must be one of some words. The first is its default.
func keyword(c js.Call, options js.Options, name string, words ...string) string {
	word := options.Text(name, words[0])
	if !slices.Contains(words, word) {
		panic(c.NewTypeError("The provided value '%s' is not a valid enum value.", word))
	}
	return word
}

// scrollArguments reads two coordinates or a dictionary. A coordinate that it lacks is nil.
func scrollArguments(c js.Call) (left, top goja.Value) {
	if len(c.Args) >= 2 {
		return c.Arg(0), c.Arg(1)
	}
	options := c.Options(0)
	if options.Object == nil && !js.IsNothing(c.Arg(0)) {
		panic(c.NewTypeError("The provided value is not of type 'ScrollToOptions'."))
	}
	keyword(c, options, "behavior", "auto", "instant", "smooth")
	return options.Field("left"), options.Field("top")
}

// A scroller is an element or a window, as scripts scroll it.
type scroller struct {
	// offset is cheap while nothing has scrolled, and box may be nil.
	offset func() layout.Point
	box    func() *layout.Box
	zoom   float64
}

func elementScroller(n *dom.Node) scroller {
	return scroller{n.ScrollOffset, n.ScrollingBox, zoomOf(n)}
}

func windowScroller(w *browser.Window) scroller {
	page := w.Document().Layout()
	return scroller{page.PageScroll, page.Viewport, 1}
}

// scroll goes to two coordinates, or by them. Either may be nil.
func (s scroller) scroll(left, top goja.Value, relative bool) {
	var given layout.Point
	if left != nil {
		given.X = finite(left) * s.zoom
	}
	if top != nil {
		given.Y = finite(top) * s.zoom
	}
	from := s.offset()
	if relative || left == nil {
		given.X += from.X
	}
	if relative || top == nil {
		given.Y += from.Y
	}
	if given == from {
		return
	}
	switch b := s.box(); {
	case b == nil:
	case relative:
		b.ScrollBy(given.Minus(from))
	default:
		b.ScrollTo(given)
	}
}

func scrollMethods[T any](of func(T) scroller) js.Members {
	method := func(relative bool) js.Member {
		return js.Action(func(c js.Call, this T) {
			left, top := scrollArguments(c)
			of(this).scroll(left, top, relative)
		})
	}
	return js.Members{"scroll": method(false), "scrollTo": method(false), "scrollBy": method(true)}
}

func scrollSize(n *dom.Node) layout.Size {
	if b := n.ScrollingBox(); b != nil {
		return b.ScrollSize()
	}
	return layout.Size{}
}

func elementScrollMembers() js.Members {
	return js.Members{
		"scrollLeft": js.Settable(js.Prop(func(n *dom.Node) float64 { return n.ScrollOffset().X / zoomOf(n) }),
			func(_ *js.Realm, n *dom.Node, v goja.Value) { elementScroller(n).scroll(v, nil, false) }),
		"scrollTop": js.Settable(js.Prop(func(n *dom.Node) float64 { return n.ScrollOffset().Y / zoomOf(n) }),
			func(_ *js.Realm, n *dom.Node, v goja.Value) { elementScroller(n).scroll(nil, v, false) }),
		"scrollWidth":    js.Prop(func(n *dom.Node) int { return whole(scrollSize(n).Width / zoomOf(n)) }),
		"scrollHeight":   js.Prop(func(n *dom.Node) int { return whole(scrollSize(n).Height / zoomOf(n)) }),
		"scrollIntoView": js.Action(scrollIntoView),
		"scrollIntoViewIfNeeded": js.Action(func(c js.Call, n *dom.Node) {
			align := layout.ScrollIfHidden
			if c.Has(0) && !c.Bool(0) {
				align = layout.ScrollNearest
			}
			n.ScrollIntoView(align, align)
		}),
	}.With(scrollMethods(elementScroller))
}

var alignments = map[string]layout.ScrollAlign{
	"start": layout.ScrollStart, "center": layout.ScrollCenter, "end": layout.ScrollEnd, "nearest": layout.ScrollNearest,
}

func scrollIntoView(c js.Call, n *dom.Node) {
	options := c.Options(0)
	keyword(c, options, "behavior", "auto", "instant", "smooth")
	block := keyword(c, options, "block", "start", "center", "end", "nearest")
	inline := keyword(c, options, "inline", "nearest", "start", "center", "end")
	if !js.IsNothing(c.Arg(0)) && !c.Bool(0) {
		block = "end"
	}
	n.ScrollIntoView(alignments[block], alignments[inline])
}

func documentMembers() js.Members {
	return js.Members{
		"scrollingElement": js.Prop(func(n *dom.Node) *dom.Node { return n.Document().ScrollingElement() }),
	}.With(hitMembers(), caretMembers())
}
