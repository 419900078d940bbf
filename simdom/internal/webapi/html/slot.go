package html

import (
	"slices"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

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

func slotMembers() js.Members {
	assigned := func(c js.Call, slot *dom.Node) []*dom.Node {
		if c.Options(0).Bool("flatten") {
			return flattened(slot)
		}
		return slices.Clone(slot.AssignedNodes())
	}
	return js.Members{
		"assignedNodes": js.Method(func(c js.Call, slot *dom.Node) js.Value { return assigned(c, slot) }),
		"assignedElements": js.Method(func(c js.Call, slot *dom.Node) js.Value {
			return slices.DeleteFunc(assigned(c, slot), func(n *dom.Node) bool { return !n.IsElement() })
		}),
	}
}
