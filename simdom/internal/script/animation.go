package script

import (
	"strings"
	"time"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/loop"
)

// An animation is the Go side of an Animation. It takes its time and changes no style.
type animation struct {
	emitter
	state    string
	end      *loop.Task
	finished *promise // once a script has asked
}

// longestAnimation is the time, in milliseconds, past which one counts as endless.
const longestAnimation = 1 << 31

func animate(c call, n *dom.Node) value {
	timing := c.options(1)
	number := func(name string, fallback float64) float64 {
		if v := timing.get(name); v != nil && goja.IsNumber(v) {
			return v.ToFloat()
		}
		return fallback
	}
	total := number("delay", 0) + number("duration", 0)*number("iterations", 1) + number("endDelay", 0)
	if goja.IsNumber(c.arg(1)) {
		total = c.arg(1).ToFloat()
	}
	if fill := timing.text("fill", ""); (fill == "forwards" || fill == "both") && c.mayHide(n, c.arg(0), timing.text("direction", "normal") == "normal") {
		c.unsupported("Element.animate with a fill that may leave the element hidden or shown")
	}
	a := &animation{state: "running"}
	object := c.spawn("Animation", a)
	if total < longestAnimation {
		a.end = c.window.After(time.Duration(max(total, 0)*float64(time.Millisecond)), func() { a.realm.run(func() { a.stop("finished", "finish") }) })
	}
	return object
}

// mayHide reports whether keyframes may leave an element more or less in sight
// than its style does. A fade-in of what is opaque anyway does not.
func (r *realm) mayHide(n *dom.Node, keyframes goja.Value, endsAtLast bool) bool {
	frames := []goja.Value{keyframes}
	if list, ok := keyframes.(*goja.Object); ok && list.ClassName() == "Array" {
		frames = r.list(list)
	}
	opacity := ""
	for _, frame := range frames {
		opacity = optionsOf(frame).text("opacity", opacity)
		for _, name := range []string{"display", "visibility", "height", "maxHeight", "width", "clipPath"} {
			if optionsOf(frame).get(name) != nil {
				return true
			}
		}
	}
	last := opacity[strings.LastIndexByte(opacity, ',')+1:]
	return opacity != "" && (last != "1" || !endsAtLast || n.Document().Style().Transparent(n.Styled()))
}

func (a *animation) stop(state, eventType string) {
	if a.state == state {
		return
	}
	a.end.Cancel()
	a.state = state
	a.settle()
	a.realm.post(func() { a.emit("AnimationPlaybackEvent", eventType) })
}

func (a *animation) settle() {
	r := a.realm
	switch {
	case a.finished == nil:
	case a.state == "finished":
		a.finished.resolve(a.object)
	case a.state == "idle":
		r.then(a.finished.object, nil, func(goja.Value) {}) // It counts as handled.
		a.finished.reject(r.exception("AbortError", "The user aborted a request."))
	}
}

func animationBinding() binding {
	return binding{members: members{
		"id":        stored(""),
		"playState": prop(func(a *animation) string { return a.state }),
		"ready":     cached(func(r *realm, a *animation) value { return r.later(func() value { return a.object }) }),
		"finished": cached(func(r *realm, a *animation) value {
			a.finished = new(r.newPromise())
			a.settle()
			return a.finished.object
		}),
		"finish": action(func(_ call, a *animation) { a.stop("finished", "finish") }),
		"cancel": action(func(_ call, a *animation) { a.stop("idle", "cancel") }),
	}}
}

// startViewTransition makes the update in the next frame, and is then over.
func startViewTransition(c call) value {
	update, done := c.arg(0), c.newPromise()
	if !isFunction(update) {
		update = c.options(0).get("update")
	}
	c.window.RequestFrame(func() {
		c.run(func() {
			done.settle(func() value {
				if update == nil {
					return nil
				}
				return c.Call(update, goja.Undefined())
			})
		})
	})
	return c.record(pair{"updateCallbackDone", done.object}, pair{"ready", done.object}, pair{"finished", done.object},
		pair{"skipTransition", func(goja.FunctionCall) goja.Value { return goja.Undefined() }})
}
