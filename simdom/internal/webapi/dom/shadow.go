package dom

import (
	"slices"

	"github.com/dop251/goja"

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
	assignment := o.Text("slotAssignment", "named")
	if assignment != "named" && assignment != "manual" {
		panic(c.NewTypeError("The provided value '%s' is not a valid enum value of type SlotAssignmentMode.", assignment))
	}
	if def, ok := n.Document().DefinitionOf(n.HTMLTag(), n.IsValue()).(*definition); ok && slices.Contains(def.disabled, "shadow") {
		panic(c.Exception("NotSupportedError", "attachShadow() is disabled by disabledFeatures static field."))
	}
	root, err := n.AttachShadow(dom.ShadowInit{
		Closed: mode == "closed", ManualSlots: assignment == "manual",
		DelegatesFocus: o.Bool("delegatesFocus"), Clonable: o.Bool("clonable"), Serializable: o.Bool("serializable"),
	})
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
		Construct:   constructNode(func(c js.Call) *dom.Node { return env.Document(c.Realm).CreateFragment() }),
		Unscopables: parentUnscopables,
		Members:     js.Members{"getElementById": js.Method(elementByID)}.With(parentMembers()),
	}
}

// rootMembers are those of documents and shadow roots.
func rootMembers() js.Members {
	return js.Members{
		"activeElement":           js.Prop((*dom.Node).ActiveElement),
		"getSelection":            DocMethod(func(c js.Call, d *dom.Document) js.Value { return SelectionObject(c.Realm, d) }),
		"fullscreenElement":       js.Fixed(goja.Null()),
		"pointerLockElement":      js.Fixed(goja.Null()),
		"pictureInPictureElement": js.Fixed(goja.Null()),
	}
}

func shadowRootBinding() js.Binding {
	return js.Binding{Members: js.Members{
		"host":           js.Prop((*dom.Node).Host),
		"delegatesFocus": js.Prop(func(n *dom.Node) bool { return n.ShadowInit().DelegatesFocus }),
		"clonable":       js.Prop(func(n *dom.Node) bool { return n.ShadowInit().Clonable }),
		"slotAssignment": js.Prop(func(n *dom.Node) string {
			if n.ShadowInit().ManualSlots {
				return "manual"
			}
			return "named"
		}),
		"customElementRegistry": js.Get(registryOf),
		"mode":                  js.Prop(func(n *dom.Node) string { return n.ShadowInit().Mode() }),
		"serializable":          js.Prop(func(n *dom.Node) bool { return n.ShadowInit().Serializable }),
	}.With(markupMembers(), rootMembers())}
}
