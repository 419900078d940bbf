package script

import (
	"slices"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
)

func attachShadow(c call, n *dom.Node) value {
	o := c.options(0)
	mode := o.text("mode", "")
	if mode != "open" && mode != "closed" {
		panic(c.NewTypeError("The provided value '%s' is not a valid enum value of type ShadowRootMode.", mode))
	}
	if o.text("slotAssignment", "named") != "named" {
		c.unsupported("Element.attachShadow with manual slot assignment")
	}
	root, err := n.AttachShadow(dom.ShadowInit{Closed: mode == "closed", DelegatesFocus: o.bool("delegatesFocus"), Clonable: o.bool("clonable")})
	c.check(err)
	return root
}

// openSlot is assignedSlot, which hides the slots of closed roots.
func openSlot(n *dom.Node) *dom.Node {
	if slot := n.AssignedSlot(); slot != nil && !slot.ShadowInit().Closed {
		return slot
	}
	return nil
}

func elementByID(c call, root *dom.Node) value {
	id := c.text(0)
	if root.Kind() == dom.DocumentNode || root.Host() != nil {
		return root.ElementByID(id)
	}
	return first(where(func(el *dom.Node) bool { return id != "" && el.Attr("id") == id })(root))
}

func first(nodes []*dom.Node) *dom.Node {
	if len(nodes) == 0 {
		return nil
	}
	return nodes[0]
}

func fragmentBinding() binding {
	return binding{
		construct: constructNode(func(c call) *dom.Node { return c.doc.CreateFragment() }),
		members:   members{"getElementById": method(elementByID)}.with(parentMembers()),
	}
}

// rootMembers are those of documents and shadow roots.
func rootMembers() members {
	return members{
		"activeElement":      prop((*dom.Node).ActiveElement),
		"adoptedStyleSheets": adoptedSheetsMember(),
		"styleSheets":        get(styleSheets),
		"getSelection":       function(func(c call) value { return c.selectionObject() }),
		"getAnimations":      returning([]value{}),
		"fullscreenElement":  fixed((*dom.Node)(nil)),
	}
}

func shadowRootBinding() binding {
	return binding{members: members{
		"host":                  prop((*dom.Node).Host),
		"delegatesFocus":        prop(func(n *dom.Node) bool { return n.ShadowInit().DelegatesFocus }),
		"clonable":              prop(func(n *dom.Node) bool { return n.ShadowInit().Clonable }),
		"slotAssignment":        fixed("named"),
		"customElementRegistry": get(registryOf),
		"mode": prop(func(n *dom.Node) string {
			if n.ShadowInit().Closed {
				return "closed"
			}
			return "open"
		}),
	}.with(markupMembers(), rootMembers())}
}

// flattened lists what a slot shows, with the slots in that replaced likewise.
func flattened(slot *dom.Node) []*dom.Node {
	nodes := slot.AssignedNodes()
	if len(nodes) == 0 {
		nodes = slices.Collect(slot.Children())
	}
	var flat []*dom.Node
	for _, n := range nodes {
		if n.HTMLTag() == "slot" && n.Root().Host() != nil {
			flat = append(flat, flattened(n)...)
		} else if n.Kind() != dom.CommentNode {
			flat = append(flat, n)
		}
	}
	return flat
}

func slotMembers() members {
	assigned := func(c call, slot *dom.Node) []*dom.Node {
		if c.options(0).bool("flatten") {
			return flattened(slot)
		}
		return slices.Clone(slot.AssignedNodes())
	}
	return members{
		"assignedNodes": method(func(c call, slot *dom.Node) value { return assigned(c, slot) }),
		"assignedElements": method(func(c call, slot *dom.Node) value {
			return slices.DeleteFunc(assigned(c, slot), func(n *dom.Node) bool { return !n.IsElement() })
		}),
	}
}
