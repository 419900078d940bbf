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
	create := func(className, text string) js.Member {
		return js.Function(func(c js.Call) js.Value { return c.Create(className, free(text)) })
	}
	return js.Members{
		"createSVGRect":                create("SVGRect", ""),
		"createSVGTransform":           create("SVGTransform", "matrix(1 0 0 1 0 0)"),
		"createSVGTransformFromMatrix": js.Function(transformFromMatrix),
		"currentScale":                 js.Fixed(1),
		"createSVGLength":              create("SVGLength", ""),
		"getElementById": js.Method(func(c js.Call, n *dom.Node) js.Value {
			id := c.Text(0)
			return domapi.First(domapi.Where(func(el *dom.Node) bool { return el.Attr("id") == id })(n))
		}),
		"suspendRedraw":   js.Returning(1),
		"unsuspendRedraw": js.Returning(nil), "unsuspendRedrawAll": js.Returning(nil), "forceRedraw": js.Returning(nil),
	}
}
