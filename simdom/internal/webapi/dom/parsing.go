package dom

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

func domParserBinding() js.Binding {
	return js.Binding{
		Construct: func(c js.Call) any { return env.Document(c.Realm) },
		Members: js.Members{"parseFromString": js.Method(func(c js.Call, from *dom.Document) js.Value {
			switch source, kind := c.Text(0), c.Text(1); kind {
			case "text/html":
				return &from.ParseDocument(source, dom.ParseOptions{}).Node
			case "text/xml", "application/xml", "application/xhtml+xml", "image/svg+xml":
				d, _ := from.ParseXMLDocument(source, kind) // The document tells of its error.
				return &d.Node
			}
			panic(c.NewTypeError("The provided value '%s' is not a valid enum value of type SupportedType.", c.Text(1)))
		})},
	}
}

func xmlSerializerBinding() js.Binding {
	return js.Binding{
		Construct: func(js.Call) any { return struct{}{} },
		Members:   js.Members{"serializeToString": js.Function(func(c js.Call) js.Value { return dom.SerializeXML(NodeArg(c, 0)) })},
	}
}

// markupMembers are those of elements and shadow roots.
func markupMembers() js.Members {
	return js.Members{
		"innerHTML": js.GetSet(func(_ *js.Realm, n *dom.Node) js.Value { return n.InnerHTML() },
			func(r *js.Realm, n *dom.Node, v goja.Value) {
				r.Check(n.SetInnerHTML(js.NullAsEmpty(v), dom.ParseOptions{}))
			}),
		"setHTMLUnsafe": js.Action(func(c js.Call, n *dom.Node) { c.Check(n.SetInnerHTML(c.Text(0), dom.ParseOptions{ShadowRoots: true})) }),
		"getHTML": js.Method(func(c js.Call, n *dom.Node) js.Value {
			var listed []*dom.Node
			if roots := c.Options(0).Field("shadowRoots"); roots != nil {
				listed = NodeArgs(c.Arguments(c.List(roots)...))
			}
			serializable := c.Options(0).Bool("serializableShadowRoots")
			return n.HTML(func(root *dom.Node) bool {
				return serializable && root.ShadowInit().Serializable || slices.Contains(listed, root)
			})
		}),
	}
}

// NodeArgs returns all the arguments, which must be nodes.
func NodeArgs(c js.Call) []*dom.Node {
	nodes := make([]*dom.Node, len(c.Args))
	for i := range nodes {
		nodes[i] = NodeArg(c, i)
	}
	return nodes
}

// parseWithin parses markup as if it stood inside a node of any kind.
func parseWithin(r *js.Realm, context *dom.Node, markup string, options dom.ParseOptions) *dom.Node {
	if !context.IsElement() || context.Is("html") {
		context = context.Document().CreateHTMLElement("body")
	}
	fragment, err := context.ParseFragment(markup, options)
	r.Check(err)
	return fragment
}
