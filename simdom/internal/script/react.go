package script

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
)

// IdleKeyRoot implements [dom.Host]. React listens to every key at its root, and
// hands it to the onKey… props that it keeps on each element on the way there.
func (r *realm) IdleKeyRoot(n *dom.Node) (root *dom.Node) {
	r.run(func() {
		for at := n; at != nil; at = at.Parent() {
			if at != n && ownWithPrefix(at, "_reactListening") != nil {
				root = at
				return
			}
			props, ok := ownWithPrefix(at, "__reactProps$").(*goja.Object)
			if !ok || slices.ContainsFunc(props.Keys(), func(name string) bool { return strings.HasPrefix(name, "onKey") }) {
				return
			}
		}
	})
	return root
}

// ownWithPrefix returns a property that a script gave the node, or nil.
func ownWithPrefix(n *dom.Node, prefix string) goja.Value {
	w, ok := n.Wrapper.(*wrapper)
	if !ok {
		return nil
	}
	for _, name := range w.object.Keys() {
		if strings.HasPrefix(name, prefix) {
			return w.object.Get(name)
		}
	}
	return nil
}
