package script

import (
	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
)

// An intersectionObserver is the Go side of an IntersectionObserver. Everything
// fits on the screen here, so a target is wholly in view if it has a box.
type intersectionObserver struct {
	emitter
	callback goja.Value
	root     *dom.Node // or nil
	watched
}

func (o *intersectionObserver) notify() {
	r := o.realm
	var entries []value
	for _, s := range o.targets {
		inView := laidOut(s.target) && (o.root == nil || o.root.Contains(s.target))
		if !s.told || inView != s.inView {
			s.told, s.inView = true, inView
			entries = append(entries, r.create("IntersectionObserverEntry", new(*s)))
		}
	}
	if entries != nil {
		r.Call(o.callback, o.object, r.toJS(entries), o.object)
	}
}

func intersectionObserverBinding() binding {
	return binding{
		construct: func(c call) any {
			root, _ := as[*dom.Node](c.realm, c.options(1).get("root"))
			return &intersectionObserver{callback: c.callback(0), root: root}
		},
		members: members{
			"root":        prop(func(o *intersectionObserver) *dom.Node { return o.root }),
			"takeRecords": returning([]value{}),
		}.with(watcherMembers()),
	}
}

func intersectionEntryBinding() binding {
	rect := func(of func(*sighting) *dom.Node) member {
		return cached(func(r *realm, s *sighting) value { return r.create("DOMRectReadOnly", new(boxOf(of(s)))) })
	}
	target := func(s *sighting) *dom.Node { return s.target }
	return binding{members: members{
		"target":         prop(target),
		"time":           cached(func(r *realm, _ any) value { return r.elapsed() }),
		"isIntersecting": prop(func(s *sighting) bool { return s.inView }),
		"intersectionRatio": prop(func(s *sighting) int {
			if s.inView {
				return 1
			}
			return 0
		}),
		"boundingClientRect": rect(target), "intersectionRect": rect(target),
		"rootBounds": rect(func(s *sighting) *dom.Node { return s.target.Document().FirstElementChild() }),
	}}
}
