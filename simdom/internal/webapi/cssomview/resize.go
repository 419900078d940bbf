package cssomview

import (
	"math"
	"slices"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/layout"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/geometry"
)

// A resizeObserver is the Go side of a ResizeObserver.
type resizeObserver struct {
	domapi.Emitter
	callback goja.Value
	targets  targetList[observedSize]
	listed   bool // in its realm's observers
}

// An observedSize is the size of one of a target's boxes, as it was last reported.
type observedSize struct {
	box  string
	size layout.Size
}

// A resizeEntry is the Go side of a ResizeObserverEntry.
type resizeEntry struct {
	target  *dom.Node
	content layout.Rect
	border  layout.Size
}

func measure(n *dom.Node) *resizeEntry {
	e := &resizeEntry{target: n}
	if b := n.Box(); b != nil && !b.IsInline() && n.LaidOut() {
		e.content, e.border = b.ContentBox(), b.Size()
		e.content.X, e.content.Y = b.Padding()[css.Left], b.Padding()[css.Top]
		for _, length := range []*float64{&e.content.X, &e.content.Y, &e.content.Width, &e.content.Height, &e.border.Width, &e.border.Height} {
			*length /= b.Style().Zoom
		}
	}
	return e
}

func (e *resizeEntry) size(box string) layout.Size {
	switch box {
	case "border-box":
		return e.border
	case "device-pixel-content-box":
		return layout.Size{Width: math.Round(e.content.Width), Height: math.Round(e.content.Height)}
	}
	return e.content.Size()
}

func depthOf(n *dom.Node) (depth int) {
	for ; n != nil; n = n.FlatParent() {
		depth++
	}
	return depth
}

// deliverSizes calls back until no size changes. Each round takes only targets deeper than the last, so it ends.
func (all *observers) deliverSizes(r *js.Realm) {
	skipped := false
	for depth := 0; depth < math.MaxInt; {
		all.resize = slices.DeleteFunc(all.resize, func(o *resizeObserver) bool {
			o.listed = len(o.targets.states) > 0
			return !o.listed
		})
		observers := slices.Clone(all.resize)
		changed := make([][]target[observedSize], len(observers))
		shallowest := math.MaxInt
		skipped = false
		for i, o := range observers {
			for _, t := range o.targets.current() {
				if measure(t.element).size(t.state.box) == t.state.size {
					continue
				}
				if own := depthOf(t.element); own > depth {
					changed[i], shallowest = append(changed[i], t), min(shallowest, own)
				} else {
					skipped = true
				}
			}
		}
		for i, o := range observers {
			o.deliver(changed[i])
		}
		depth = shallowest
	}
	if skipped {
		w := env.Window(r)
		e := domapi.NewEvent(r, "ErrorEvent", "error", js.Field("message", "ResizeObserver loop completed with undelivered notifications."))
		w.Fire(w, e)
		w.RequestLayout()
	}
}

func (o *resizeObserver) deliver(changed []target[observedSize]) {
	r := o.Realm
	var entries []js.Value
	for _, t := range changed {
		if o.targets.states[t.element] == t.state {
			entry := measure(t.element)
			t.state.size = entry.size(t.state.box)
			entries = append(entries, r.Create("ResizeObserverEntry", entry))
		}
	}
	if entries != nil {
		r.Enter(func() { r.Call(o.callback, o.Object, r.ToJS(entries), o.Object) })
		r.Agent.Budget.Checkpoint()
	}
}

func (o *resizeObserver) observe(c js.Call) {
	n := elementArg(c)
	box := keyword(c, c.Options(1), "box", "content-box", "border-box", "device-pixel-content-box")
	if known := o.targets.states[n]; known != nil && known.box == box {
		return
	}
	// No box has this size, so the first is always reported.
	o.targets.add(n, observedSize{box, layout.Size{Width: -1}})
	if all := observersOf.Of(o.Realm); !o.listed {
		o.listed, all.resize = true, append(all.resize, o)
	}
	observe(o.Realm)
}

func resizeObserverBinding() js.Binding {
	return js.Binding{
		Construct: func(c js.Call) any { return &resizeObserver{callback: c.Callback(0)} },
		Members: js.Members{
			"observe":    js.Action(func(c js.Call, o *resizeObserver) { o.observe(c) }),
			"unobserve":  js.Action(func(c js.Call, o *resizeObserver) { delete(o.targets.states, elementArg(c)) }),
			"disconnect": js.Action(func(_ js.Call, o *resizeObserver) { clear(o.targets.states) }),
		},
	}
}

func resizeEntryMembers() js.Members {
	sizes := func(box string) js.Member {
		return js.Cached(func(r *js.Realm, e *resizeEntry) js.Value {
			return []js.Value{r.Create("ResizeObserverSize", e.size(box))}
		})
	}
	return js.Members{
		"target":                    js.Prop(func(e *resizeEntry) *dom.Node { return e.target }),
		"contentRect":               js.Cached(func(r *js.Realm, e *resizeEntry) js.Value { return geometry.NewReadOnlyRect(r, e.content) }),
		"contentBoxSize":            sizes("content-box"),
		"borderBoxSize":             sizes("border-box"),
		"devicePixelContentBoxSize": sizes("device-pixel-content-box"),
	}
}

func resizeSizeMembers() js.Members {
	return js.Members{
		"inlineSize": js.Prop(func(s layout.Size) float64 { return s.Width }),
		"blockSize":  js.Prop(func(s layout.Size) float64 { return s.Height }),
	}
}
