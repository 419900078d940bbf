package dom

import (
	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

// The answers of a NodeFilter.
const (
	filterAccept = iota + 1
	filterReject
	filterSkip
)

// A walker is the Go side of a TreeWalker or a NodeIterator.
type walker struct {
	r             *js.Realm
	root, current *dom.Node
	show          uint32
	filter        goja.Value
	// past is set when an iterator stands after its current node.
	past bool
}

func newWalker(c js.Call) *walker {
	w := &walker{r: c.Realm, root: NodeArg(c, 0), current: NodeArg(c, 0), show: ^uint32(0), filter: goja.Null()}
	if c.Has(1) {
		w.show = uint32(c.Int(1))
	}
	if !js.IsNothing(c.Arg(2)) {
		w.filter = c.Arg(2)
	}
	return w
}

func (w *walker) judge(n *dom.Node) int {
	switch {
	case w.show&(1<<(n.NodeType()-1)) == 0:
		return filterSkip
	case goja.IsNull(w.filter):
		return filterAccept
	case js.IsFunction(w.filter):
		return js.ToInt(w.r.Call(w.filter, goja.Undefined(), WrapNode(w.r, n)))
	}
	return js.ToInt(w.r.Invoke(w.filter.ToObject(w.r.Runtime), "acceptNode", WrapNode(w.r, n)))
}

// A direction is a way through the tree.
type direction struct{ child, sibling func(*dom.Node) *dom.Node }

var (
	forwards  = direction{(*dom.Node).FirstChild, (*dom.Node).NextSibling}
	backwards = direction{(*dom.Node).LastChild, (*dom.Node).PreviousSibling}
)

// among returns the first accepted node from n through its siblings, looking
// inside those that are skipped.
func (w *walker) among(n *dom.Node, d direction) *dom.Node {
	for ; n != nil; n = d.sibling(n) {
		switch w.judge(n) {
		case filterAccept:
			return n
		case filterReject:
		default:
			if inside := w.among(d.child(n), d); inside != nil {
				return inside
			}
		}
	}
	return nil
}

func (w *walker) parent() *dom.Node {
	for n := w.current; n != w.root && n.Parent() != nil; {
		n = n.Parent()
		if w.judge(n) == filterAccept {
			return n
		}
	}
	return nil
}

func (w *walker) sibling(d direction) *dom.Node {
	for n := w.current; n != w.root; {
		if found := w.among(d.sibling(n), d); found != nil {
			return found
		}
		n = n.Parent()
		if n == nil || n == w.root || w.judge(n) == filterAccept {
			break
		}
	}
	return nil
}

func (w *walker) next() *dom.Node {
	found := w.among(w.current.FirstChild(), forwards)
	for n := w.current; found == nil && n != nil && n != w.root; n = n.Parent() {
		found = w.among(n.NextSibling(), forwards)
	}
	return found
}

func (w *walker) previous() *dom.Node {
	for n := w.current; n != w.root && n.Parent() != nil; {
		if found := w.among(n.PreviousSibling(), backwards); found != nil {
			for last := found; last != nil; last = w.among(found.LastChild(), backwards) {
				found = last
			}
			return found
		}
		n = n.Parent()
		if w.judge(n) == filterAccept {
			return n
		}
	}
	return nil
}

func walkerMembers() js.Members {
	return js.Members{
		"root":       js.Prop(func(w *walker) *dom.Node { return w.root }),
		"whatToShow": js.Prop(func(w *walker) uint32 { return w.show }),
		"filter":     js.Prop(func(w *walker) goja.Value { return w.filter }),
	}
}

func treeWalkerBinding() js.Binding {
	move := func(find func(*walker) *dom.Node) js.Member {
		return js.Method(func(_ js.Call, w *walker) js.Value {
			found := find(w)
			if found != nil {
				w.current = found
			}
			return found
		})
	}
	return js.Binding{Members: walkerMembers().With(js.Members{
		"currentNode": js.GetSet(func(_ *js.Realm, w *walker) js.Value { return w.current },
			func(r *js.Realm, w *walker, v goja.Value) { w.current = NodeArg(r.Arguments(v), 0) }),
		"parentNode":      move((*walker).parent),
		"nextNode":        move((*walker).next),
		"previousNode":    move((*walker).previous),
		"firstChild":      move(func(w *walker) *dom.Node { return w.among(w.current.FirstChild(), forwards) }),
		"lastChild":       move(func(w *walker) *dom.Node { return w.among(w.current.LastChild(), backwards) }),
		"nextSibling":     move(func(w *walker) *dom.Node { return w.sibling(forwards) }),
		"previousSibling": move(func(w *walker) *dom.Node { return w.sibling(backwards) }),
	})}
}

// precedingNode is the reverse of [dom.Node.Following].
func precedingNode(n, root *dom.Node) *dom.Node {
	switch {
	case n == root:
		return nil
	case n.PreviousSibling() == nil:
		return n.Parent()
	}
	return lastInside(n.PreviousSibling())
}

func lastInside(n *dom.Node) *dom.Node {
	for n.LastChild() != nil {
		n = n.LastChild()
	}
	return n
}

// An iterator is the Go side of a NodeIterator.
type iterator struct {
	*walker
	// trail is the current node's lineage from the root, each with the node that
	// came before it, which is where to go on from if it is removed.
	trail [][2]*dom.Node
}

// place returns where the iterator stands, after any removals since its last step.
func (it *iterator) place() (n *dom.Node, past bool) {
	for _, at := range it.trail {
		if !it.root.Contains(at[0]) {
			return at[1], true
		}
	}
	return it.current, it.past
}

func (it *iterator) step(forward bool, advance func(n, root *dom.Node) *dom.Node) *dom.Node {
	n, past := it.place()
	for {
		if past == forward {
			n = advance(n, it.root)
		}
		past = forward
		if n == nil {
			return nil
		}
		if it.judge(n) == filterAccept {
			break
		}
	}
	it.current, it.past, it.trail = n, past, nil
	for _, at := range n.Lineage()[len(it.root.Lineage()):] {
		it.trail = append(it.trail, [2]*dom.Node{at, precedingNode(at, it.root)})
	}
	return n
}

func nodeIteratorBinding() js.Binding {
	return js.Binding{Members: js.Members{
		"root":       js.Prop(func(it *iterator) *dom.Node { return it.root }),
		"whatToShow": js.Prop(func(it *iterator) uint32 { return it.show }),
		"filter":     js.Prop(func(it *iterator) goja.Value { return it.filter }),
		"referenceNode": js.Prop(func(it *iterator) *dom.Node {
			n, _ := it.place()
			return n
		}),
		"pointerBeforeReferenceNode": js.Prop(func(it *iterator) bool {
			_, past := it.place()
			return !past
		}),
		"nextNode":     js.Method(func(_ js.Call, it *iterator) js.Value { return it.step(true, (*dom.Node).Following) }),
		"previousNode": js.Method(func(_ js.Call, it *iterator) js.Value { return it.step(false, precedingNode) }),
		"detach":       js.Returning(nil),
	}}
}
