package cssomview

import (
	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/layout"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/geometry"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/svg"
)

func graphicsMembers() js.Members {
	return js.Members{
		"getBBox": js.Method(func(c js.Call, n *dom.Node) js.Value {
			var bounds layout.Rect
			if b := n.Box(); b != nil {
				bounds, _ = b.BBox()
			}
			return svg.NewRect(c.Realm, bounds.X, bounds.Y, bounds.Width, bounds.Height)
		}),
		"getScreenCTM": js.Method(func(c js.Call, n *dom.Node) js.Value { return userSpace(c.Realm, n, css.Identity) }),
		"getCTM": js.Method(func(c js.Call, n *dom.Node) js.Value {
			outermost := n
			for outermost.Box() != nil && outermost.Box().IsShape() {
				outermost = outermost.FlatParent()
			}
			fromViewport := css.Identity
			if b := outermost.Box(); b != nil {
				fromViewport, _ = layout.Invert(b.ToViewport())
			}
			return userSpace(c.Realm, n, fromViewport)
		}),
	}
}

// userSpace returns the matrix from an element's user space to the viewport, and on from there.
func userSpace(r *js.Realm, n *dom.Node, onward css.Matrix) js.Value {
	b := n.Box()
	if b == nil {
		return goja.Null()
	}
	_, toViewport := b.BBox()
	return geometry.NewSVGMatrix(r, onward.Times(toViewport))
}

func outlineLength(_ js.Call, n *dom.Node) js.Value {
	if b := n.Box(); b != nil {
		return float64(float32(b.OutlineLength()))
	}
	return 0
}

func shapeMembers() js.Members { return js.Members{"getTotalLength": js.Method(outlineLength)} }

func svgTextMembers() js.Members {
	return js.Members{"getComputedTextLength": js.Method(outlineLength)}
}
