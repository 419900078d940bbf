package svg

import (
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
)

func owningSVG(n *dom.Node) *dom.Node {
	at := n.ParentElement()
	for at != nil && at.Name() != (dom.Name{Namespace: dom.SVGNamespace, Local: "svg"}) {
		at = at.ParentElement()
	}
	return at
}

func elementMembers() js.Members {
	return js.Members{"ownerSVGElement": js.Prop(owningSVG), "viewportElement": js.Prop(owningSVG)}
}

func rootMembers() js.Members {
	// A value that belongs to no element is kept in one that no script sees.
	free := func(className string) js.Member {
		return js.Method(func(c js.Call, n *dom.Node) js.Value {
			return c.Create(className, attribute{n.Document().CreateElementNS(n.Name()), "value"})
		})
	}
	return js.Members{
		"createSVGRect":   free("SVGRect"),
		"createSVGLength": free("SVGLength"),
		"getElementById": js.Method(func(c js.Call, n *dom.Node) js.Value {
			id := c.Text(0)
			return domapi.First(domapi.Where(func(el *dom.Node) bool { return el.Attr("id") == id })(n))
		}),
		"suspendRedraw":   js.Returning(1),
		"unsuspendRedraw": js.Returning(nil), "unsuspendRedrawAll": js.Returning(nil), "forceRedraw": js.Returning(nil),
	}
}
