package html

import (
	"slices"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
)

// flattened lists what a slot shows, with the slots in that replaced likewise.
func flattened(slot *dom.Node) []*dom.Node {
	nodes := slot.AssignedNodes()
	if len(nodes) == 0 && slot.TreeHost() != nil {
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

func slotMembers() js.Members {
	assigned := func(c js.Call, slot *dom.Node) []*dom.Node {
		if c.Options(0).Bool("flatten") {
			return flattened(slot)
		}
		return slices.Clone(slot.AssignedNodes())
	}
	return js.Members{
		"assign": js.Action(func(c js.Call, slot *dom.Node) {
			nodes := domapi.NodeArgs(c)
			if slices.ContainsFunc(nodes, func(n *dom.Node) bool { return !n.IsElement() && n.Kind() != dom.TextNode }) {
				panic(c.NewTypeError("The provided value is not of type '(Element or Text)'."))
			}
			slot.Assign(nodes)
		}),
		"assignedNodes": js.Method(func(c js.Call, slot *dom.Node) js.Value { return assigned(c, slot) }),
		"assignedElements": js.Method(func(c js.Call, slot *dom.Node) js.Value {
			return slices.DeleteFunc(assigned(c, slot), func(n *dom.Node) bool { return !n.IsElement() })
		}),
	}
}
