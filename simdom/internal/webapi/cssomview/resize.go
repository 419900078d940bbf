package cssomview

import (
	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
)

// A resizeObserver is the Go side of a ResizeObserver. It reports a target's
// estimated size when observing starts, and when that estimate changes.
type resizeObserver struct {
	domapi.Emitter
	callback goja.Value
	watched
}

func (o *resizeObserver) notify() {
	r := o.Realm
	var entries []js.Value
	for _, s := range o.targets {
		b := BoxOf(s.target)
		if b.x, b.y = 0, 0; s.reported && b == s.box {
			continue
		}
		s.reported, s.box = true, b
		size := []js.Value{r.Record(js.Field("inlineSize", b.Width), js.Field("blockSize", b.Height))}
		entries = append(entries, r.Record(js.Field("target", s.target), js.Field("contentRect", r.Create("DOMRectReadOnly", &b)),
			js.Field("contentBoxSize", size), js.Field("borderBoxSize", size)))
	}
	if entries != nil {
		r.Call(o.callback, o.Object, r.ToJS(entries), o.Object)
	}
}

func resizeObserverBinding() js.Binding {
	return js.Binding{
		Construct: func(c js.Call) any { return &resizeObserver{callback: c.Callback(0)} },
		Members:   watcherMembers(),
	}
}
