package script

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
)

// A resizeObserver is the Go side of a ResizeObserver. It reports each target's
// estimated size once, in the next frame, as Chrome does when observing starts.
type resizeObserver struct {
	emitter
	callback goja.Value
	waiting  []*dom.Node
}

func (o *resizeObserver) notify() {
	r := o.realm
	var entries []value
	for _, n := range o.waiting {
		if b := boxOf(n); b.width > 0 {
			size := []value{r.record(pair{"inlineSize", b.width}, pair{"blockSize", b.height})}
			entries = append(entries, r.record(pair{"target", n}, pair{"contentRect", r.create("DOMRectReadOnly", &box{width: b.width, height: b.height})},
				pair{"contentBoxSize", size}, pair{"borderBoxSize", size}))
		}
	}
	if o.waiting = nil; entries != nil {
		r.Call(o.callback, o.object, r.toJS(entries), o.object)
	}
}

func resizeObserverBinding() binding {
	return binding{
		construct: func(c call) any { return &resizeObserver{callback: c.callback(0)} },
		members: members{
			"observe": action(func(c call, o *resizeObserver) {
				o.waiting = append(o.waiting, c.node(0))
				c.window.RequestFrame(func() { o.realm.run(o.notify) })
			}),
			"unobserve": action(func(c call, o *resizeObserver) {
				o.waiting = slices.DeleteFunc(o.waiting, func(n *dom.Node) bool { return n == c.node(0) })
			}),
			"disconnect": action(func(_ call, o *resizeObserver) { o.waiting = nil }),
		},
	}
}
