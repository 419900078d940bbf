package script

import "github.com/dop251/goja"

// A resizeObserver is the Go side of a ResizeObserver. It reports a target's
// estimated size when observing starts, and when that estimate changes.
type resizeObserver struct {
	emitter
	callback goja.Value
	watched
}

func (o *resizeObserver) notify() {
	r := o.realm
	var entries []value
	for _, s := range o.targets {
		b := boxOf(s.target)
		if b.x, b.y = 0, 0; s.told && b == s.box {
			continue
		}
		s.told, s.box = true, b
		size := []value{r.record(pair{"inlineSize", b.width}, pair{"blockSize", b.height})}
		entries = append(entries, r.record(pair{"target", s.target}, pair{"contentRect", r.create("DOMRectReadOnly", &b)},
			pair{"contentBoxSize", size}, pair{"borderBoxSize", size}))
	}
	if entries != nil {
		r.Call(o.callback, o.object, r.toJS(entries), o.object)
	}
}

func resizeObserverBinding() binding {
	return binding{
		construct: func(c call) any { return &resizeObserver{callback: c.callback(0)} },
		members:   watcherMembers(),
	}
}
