package animations

import (
	"strings"
	"time"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/loop"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// An animation is the Go side of an Animation. It takes its time and changes no style.
type animation struct {
	domapi.Emitter
	state    string
	end      *loop.Task
	finished *js.Promise // once a script has asked
}

// longestAnimation is the time, in milliseconds, past which one counts as endless.
const longestAnimation = 1 << 31

func animate(c js.Call, n *dom.Node) js.Value {
	timing := c.Options(1)
	number := func(name string, fallback float64) float64 {
		if v := timing.Field(name); v != nil && goja.IsNumber(v) {
			return v.ToFloat()
		}
		return fallback
	}
	total := number("delay", 0) + number("duration", 0)*number("iterations", 1) + number("endDelay", 0)
	if goja.IsNumber(c.Arg(1)) {
		total = c.Arg(1).ToFloat()
	}
	if fill := timing.Text("fill", ""); (fill == "forwards" || fill == "both") && mayHide(c.Realm, n, c.Arg(0), timing.Text("direction", "normal") == "normal") {
		c.Unsupported("Element.animate with a fill that may leave the element hidden or shown")
	}
	a := &animation{state: "running"}
	object := c.Spawn("Animation", a)
	if total < longestAnimation {
		a.end = env.Window(c.Realm).After(time.Duration(max(total, 0)*float64(time.Millisecond)), func() { a.Realm.Enter(func() { a.stop("finished", "finish") }) })
	}
	return object
}

// mayHide reports whether keyframes may leave an element more or less in sight
// than its style does. A fade-in of what is opaque anyway does not.
func mayHide(r *js.Realm, n *dom.Node, keyframes goja.Value, endsAtLast bool) bool {
	frames := []goja.Value{keyframes}
	if list, ok := keyframes.(*goja.Object); ok && list.ClassName() == "Array" {
		frames = r.List(list)
	}
	opacity := ""
	for _, frame := range frames {
		opacity = js.OptionsOf(frame).Text("opacity", opacity)
		for _, name := range []string{"display", "visibility", "height", "maxHeight", "width", "clipPath"} {
			if js.OptionsOf(frame).Field(name) != nil {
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
	a.Realm.Post(func() { a.Emit("AnimationPlaybackEvent", eventType) })
}

func (a *animation) settle() {
	r := a.Realm
	switch {
	case a.finished == nil:
	case a.state == "finished":
		a.finished.Resolve(a.Object)
	case a.state == "idle":
		r.Then(a.finished.Object, nil, func(goja.Value) {}) // It counts as handled.
		a.finished.Reject(r.Exception("AbortError", "The user aborted a request."))
	}
}

func animationBinding() js.Binding {
	return js.Binding{Members: js.Members{
		"id":        js.Stored(""),
		"playState": js.Prop(func(a *animation) string { return a.state }),
		"ready":     js.Cached(func(r *js.Realm, a *animation) js.Value { return r.Later(func() js.Value { return a.Object }) }),
		"finished": js.Cached(func(r *js.Realm, a *animation) js.Value {
			a.finished = new(r.NewPromise())
			a.settle()
			return a.finished.Object
		}),
		"finish": js.Action(func(_ js.Call, a *animation) { a.stop("finished", "finish") }),
		"cancel": js.Action(func(_ js.Call, a *animation) { a.stop("idle", "cancel") }),
	}}
}

// startViewTransition makes the update in the next frame, and is then over.
func startViewTransition(c js.Call) js.Value {
	update, done := c.Arg(0), c.NewPromise()
	if !js.IsFunction(update) {
		update = c.Options(0).Field("update")
	}
	env.Window(c.Realm).RequestFrame(func() {
		c.Enter(func() {
			done.Settle(func() js.Value {
				if update == nil {
					return nil
				}
				return c.Call(update, goja.Undefined())
			})
		})
	})
	return c.Record(js.Field("updateCallbackDone", done.Object), js.Field("ready", done.Object), js.Field("finished", done.Object),
		js.Field("skipTransition", func(goja.FunctionCall) goja.Value { return goja.Undefined() }))
}

// viewTransitionMembers are those of documents.
func viewTransitionMembers() js.Members {
	return js.Members{
		"startViewTransition": js.Function(startViewTransition),
	}
}

// animatableMembers are those of elements.
func animatableMembers() js.Members {
	return js.Members{
		"animate":       js.Method(animate),
		"getAnimations": js.Returning([]js.Value{}),
	}
}

// animationRootMembers are those of documents and shadow roots.
func animationRootMembers() js.Members {
	return js.Members{
		"getAnimations": js.Returning([]js.Value{}),
	}
}
