package cssomview

import (
	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
)

// An intersectionObserver is the Go side of an IntersectionObserver. Everything
// fits on the screen here, so a target is wholly in view if it has a box.
type intersectionObserver struct {
	domapi.Emitter
	callback goja.Value
	root     *dom.Node // or nil
	watched
}

func (o *intersectionObserver) notify() {
	r := o.Realm
	var entries []js.Value
	for _, s := range o.targets {
		inView := LaidOut(s.target) && (o.root == nil || o.root.Contains(s.target))
		if !s.reported || inView != s.inView {
			s.reported, s.inView = true, inView
			entries = append(entries, r.Create("IntersectionObserverEntry", new(*s)))
		}
	}
	if entries != nil {
		r.Call(o.callback, o.Object, r.ToJS(entries), o.Object)
	}
}

func intersectionObserverBinding() js.Binding {
	return js.Binding{
		Construct: func(c js.Call) any {
			root, _ := js.As[*dom.Node](c.Realm, c.Options(1).Field("root"))
			return &intersectionObserver{callback: c.Callback(0), root: root}
		},
		Members: js.Members{
			"root":        js.Prop(func(o *intersectionObserver) *dom.Node { return o.root }),
			"takeRecords": js.Returning([]js.Value{}),
		}.With(watcherMembers()),
	}
}

func intersectionEntryBinding() js.Binding {
	rect := func(of func(*observation) *dom.Node) js.Member {
		return js.Cached(func(r *js.Realm, s *observation) js.Value { return r.Create("DOMRectReadOnly", new(BoxOf(of(s)))) })
	}
	target := func(s *observation) *dom.Node { return s.target }
	return js.Binding{Members: js.Members{
		"target":         js.Prop(target),
		"time":           js.Cached(func(r *js.Realm, _ any) js.Value { return r.Elapsed() }),
		"isIntersecting": js.Prop(func(s *observation) bool { return s.inView }),
		"intersectionRatio": js.Prop(func(s *observation) int {
			if s.inView {
				return 1
			}
			return 0
		}),
		"boundingClientRect": rect(target), "intersectionRect": rect(target),
		"rootBounds": rect(func(s *observation) *dom.Node { return s.target.Document().FirstElementChild() }),
	}}
}
