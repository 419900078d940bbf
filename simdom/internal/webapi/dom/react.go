package dom

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

// IdleKeyRoot serves [dom.ScriptHost]. React listens to every key at its root, and
// hands it to the onKey… props that it keeps on each element on the way there.
func IdleKeyRoot(r *js.Realm, n *dom.Node) (root *dom.Node, hasHandler bool) {
	r.Enter(func() {
		for at := n; at != nil; at = at.Parent() {
			if at != n && ownWithPrefix(at, "_reactListening") != nil {
				root = at
				return
			}
			props, ok := ownWithPrefix(at, "__reactProps$").(*goja.Object)
			if !ok || hasKeyProp(props) {
				hasHandler = ok && at == n
				return
			}
		}
	})
	return root, hasHandler
}

// hasKeyProp goes by values, as a component may pass on a prop that nobody gave it.
func hasKeyProp(props *goja.Object) bool {
	return slices.ContainsFunc(props.Keys(), func(name string) bool {
		return strings.HasPrefix(name, "onKey") && props.Get(name).ToBoolean()
	})
}

// ownWithPrefix returns a property that a script gave the node, or nil.
func ownWithPrefix(n *dom.Node, prefix string) goja.Value {
	w, ok := n.Wrapper.(*js.Wrapper)
	if !ok {
		return nil
	}
	for _, name := range w.Object.Keys() {
		if strings.HasPrefix(name, prefix) {
			return w.Object.Get(name)
		}
	}
	return nil
}
