package cssomview

import (
	"math"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/layout"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/geometry"
)

// whole rounds as Chrome's layout does: a half goes up.
func whole(length float64) int { return int(math.Floor(length + 0.5)) }

// zoomOf is what the lengths of an element's box are divided by for a script, but for its client rects.
func zoomOf(n *dom.Node) float64 {
	if !n.LaidOut() {
		return 1
	}
	return n.Document().Style().Style(n.Styled()).Zoom
}

// rectMembers makes four integer properties, such as clientLeft, of a rectangle.
func rectMembers(prefix string, rectOf func(*dom.Node) layout.Rect) js.Members {
	return js.Members{
		prefix + "Left":   js.Prop(func(n *dom.Node) int { return whole(rectOf(n).X / zoomOf(n)) }),
		prefix + "Top":    js.Prop(func(n *dom.Node) int { return whole(rectOf(n).Y / zoomOf(n)) }),
		prefix + "Width":  js.Prop(func(n *dom.Node) int { return whole(rectOf(n).Width / zoomOf(n)) }),
		prefix + "Height": js.Prop(func(n *dom.Node) int { return whole(rectOf(n).Height / zoomOf(n)) }),
	}
}

func rectsOf(n *dom.Node) []layout.Rect {
	if b := n.Box(); b != nil {
		return b.Rects()
	}
	return nil
}

// clientRectMembers are getClientRects and getBoundingClientRect.
func clientRectMembers[T any](rects func(T) []layout.Rect) js.Members {
	return js.Members{
		"getClientRects": js.Method(func(c js.Call, this T) js.Value { return geometry.NewRectList(c.Realm, rects(this)) }),
		"getBoundingClientRect": js.Method(func(c js.Call, this T) js.Value {
			return geometry.NewRect(c.Realm, layout.Bounds(rects(this)))
		}),
	}
}

func rangeMembers() js.Members { return clientRectMembers((*dom.Range).ClientRects) }

func elementMembers() js.Members {
	return js.Members{
		"checkVisibility": js.Method(checkVisibility),
		"currentCSSZoom":  js.Prop(zoomOf),
	}.With(clientRectMembers(rectsOf), rectMembers("client", clientRect), elementScrollMembers())
}

func checkVisibility(c js.Call, n *dom.Node) js.Value {
	options := c.Options(0)
	if !n.LaidOut() {
		return false
	}
	styles := n.Document().Style()
	if (options.Bool("checkOpacity") || options.Bool("opacityProperty")) && styles.Transparent(n.Styled()) {
		return false
	}
	return n.Rendered() || !options.Bool("checkVisibilityCSS") && !options.Bool("visibilityProperty")
}

func clientRect(n *dom.Node) layout.Rect {
	d := n.Document()
	if n.InActiveDocument() && (!d.Quirks() && n == d.FirstElementChild() || d.Quirks() && n == d.Body()) {
		styles := d.Style()
		border := styles.Style(n.Styled()).Border
		return layout.Rect{X: border[css.Left], Y: border[css.Top], Width: styles.Viewport.Width, Height: styles.Viewport.Height}
	}
	if b := n.Box(); b != nil {
		return b.ClientRect()
	}
	return layout.Rect{}
}

func offsetMembers() js.Members {
	return js.Members{
		"offsetParent": js.Prop(func(n *dom.Node) *dom.Node { return dom.NodeOfBox(n.OffsetParent()) }),
	}.With(rectMembers("offset", func(n *dom.Node) layout.Rect {
		if b := n.Box(); b != nil {
			return b.OffsetRect(n.OffsetParent())
		}
		return layout.Rect{}
	}))
}

func imageMembers() js.Members {
	corner := func(n *dom.Node) layout.Rect {
		if b := n.Box(); b != nil {
			return b.OffsetRect(nil)
		}
		return layout.Rect{}
	}
	return js.Members{
		"x": js.Prop(func(n *dom.Node) int { return int(corner(n).X) }),
		"y": js.Prop(func(n *dom.Node) int { return int(corner(n).Y) }),
	}
}

// pointArg reads the first two arguments, which must be finite.
func pointArg(c js.Call) layout.Point {
	p := layout.Point{X: c.Arg(0).ToFloat(), Y: c.Arg(1).ToFloat()}
	if sum := p.X + p.Y; math.IsNaN(sum) || math.IsInf(sum, 0) {
		panic(c.NewTypeError("The provided double value is non-finite."))
	}
	return p
}

// hitMembers are those of documents and shadow roots.
func hitMembers() js.Members {
	return js.Members{
		"elementFromPoint": js.Method(func(c js.Call, root *dom.Node) js.Value {
			return domapi.First(root.ElementsFromPoint(pointArg(c), 1))
		}),
		"elementsFromPoint": js.Method(func(c js.Call, root *dom.Node) js.Value {
			return root.ElementsFromPoint(pointArg(c), math.MaxInt)
		}),
	}
}
