package cssomview

import (
	"slices"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// observers holds those of a realm that have targets, in the order in which they got their first.
type observers struct {
	resize       []*resizeObserver
	intersection []*intersectionObserver
}

var observersOf = js.PerRealm[observers]()

// observe has a realm's observers look at the page in the next frame, and in each that follows a change.
func observe(r *js.Realm) {
	w, all := env.Window(r), observersOf.Of(r)
	if w.OnLayout == nil {
		w.OnLayout = func() {
			all.deliverSizes(r)
			all.queueIntersections(r)
			if len(all.resize)+len(all.intersection) == 0 {
				w.OnLayout = nil
			}
		}
	}
	w.RequestLayout()
}

// A targetList holds what an observer last said of each of its targets, in the order in which it got them.
type targetList[T any] struct {
	states map[*dom.Node]*T
	order  []target[T]
}

type target[T any] struct {
	element *dom.Node
	state   *T
}

func (l *targetList[T]) add(n *dom.Node, state T) {
	if l.states == nil {
		l.states = map[*dom.Node]*T{}
	}
	l.states[n] = &state
	l.order = append(l.order, target[T]{n, &state})
}

// current returns the targets. One that is removed stays in order until then, so that removing is quick.
func (l *targetList[T]) current() []target[T] {
	l.order = slices.DeleteFunc(l.order, func(t target[T]) bool { return l.states[t.element] != t.state })
	return l.order
}

func elementArg(c js.Call) *dom.Node {
	n, _ := js.As[*dom.Node](c.Realm, c.Arg(0))
	if n == nil || !n.IsElement() {
		panic(c.NewTypeError("parameter 1 is not of type 'Element'."))
	}
	return n
}
