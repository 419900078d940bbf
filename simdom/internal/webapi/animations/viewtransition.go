package animations

import (
	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// A viewTransition is the Go side of a ViewTransition. It makes its update in the
// next frame and, as its pictures are for the eye only, is then over.
type viewTransition struct{ done js.Promise }

func startViewTransition(c js.Call) js.Value {
	update, t := c.Arg(0), viewTransition{c.NewPromise()}
	if !js.IsFunction(update) {
		update = c.Options(0).Field("update")
	}
	run := func() js.Value {
		if js.IsNothing(update) {
			return nil
		}
		return c.Call(update, goja.Undefined())
	}
	active, object := activeTransitionOf.Of(c.Realm), c.Create("ViewTransition", t)
	active.object = object
	env.Window(c.Realm).RequestFrame(func() {
		c.Enter(func() {
			t.done.Settle(run)
			if active.object == object {
				active.object = nil
			}
		})
	})
	return object
}

// An activeTransition holds the ViewTransition that a realm's document has not ended, or nil.
type activeTransition struct{ object *goja.Object }

var activeTransitionOf = js.PerRealm[activeTransition]()

func activeViewTransition(r *js.Realm, _ *js.Instance) js.Value {
	if active := activeTransitionOf.Of(r); active.object != nil {
		return active.object
	}
	return goja.Null()
}

func viewTransitionMembers() js.Members {
	done := js.Prop(func(t viewTransition) *goja.Object { return t.done.Object })
	return js.Members{"updateCallbackDone": done, "ready": done, "finished": done, "skipTransition": js.Returning(nil)}
}
