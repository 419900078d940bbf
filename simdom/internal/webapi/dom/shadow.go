package dom

import (
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

func attachShadow(c js.Call, n *dom.Node) js.Value {
	o := c.Options(0)
	mode := o.Text("mode", "")
	if mode != "open" && mode != "closed" {
		panic(c.NewTypeError("The provided value '%s' is not a valid enum value of type ShadowRootMode.", mode))
	}
	if o.Text("slotAssignment", "named") != "named" {
		c.Unsupported("Element.attachShadow with manual slot assignment")
	}
	root, err := n.AttachShadow(dom.ShadowInit{Closed: mode == "closed", DelegatesFocus: o.Bool("delegatesFocus"), Clonable: o.Bool("clonable")})
	c.Check(err)
	return root
}

// openSlot is assignedSlot, which hides the slots of closed roots.
func openSlot(n *dom.Node) *dom.Node {
	if slot := n.AssignedSlot(); slot != nil && !slot.ShadowInit().Closed {
		return slot
	}
	return nil
}

func elementByID(c js.Call, root *dom.Node) js.Value {
	id := c.Text(0)
	if root.Kind() == dom.DocumentNode || root.Host() != nil {
		return root.ElementByID(id)
	}
	return First(Where(func(el *dom.Node) bool { return id != "" && el.Attr("id") == id })(root))
}

// First returns the first of some nodes, or nil.
func First(nodes []*dom.Node) *dom.Node {
	if len(nodes) == 0 {
		return nil
	}
	return nodes[0]
}

func fragmentBinding() js.Binding {
	return js.Binding{
		Construct: constructNode(func(c js.Call) *dom.Node { return env.Document(c.Realm).CreateFragment() }),
		Members:   js.Members{"getElementById": js.Method(elementByID)}.With(parentMembers()),
	}
}

// rootMembers are those of documents and shadow roots.
func rootMembers() js.Members {
	return js.Members{
		"activeElement":     js.Prop((*dom.Node).ActiveElement),
		"getSelection":      js.Function(func(c js.Call) js.Value { return SelectionObject(c.Realm) }),
		"fullscreenElement": js.Fixed((*dom.Node)(nil)),
	}
}

func shadowRootBinding() js.Binding {
	return js.Binding{Members: js.Members{
		"host":                  js.Prop((*dom.Node).Host),
		"delegatesFocus":        js.Prop(func(n *dom.Node) bool { return n.ShadowInit().DelegatesFocus }),
		"clonable":              js.Prop(func(n *dom.Node) bool { return n.ShadowInit().Clonable }),
		"slotAssignment":        js.Fixed("named"),
		"customElementRegistry": js.Get(registryOf),
		"mode": js.Prop(func(n *dom.Node) string {
			if n.ShadowInit().Closed {
				return "closed"
			}
			return "open"
		}),
	}.With(markupMembers(), rootMembers())}
}
