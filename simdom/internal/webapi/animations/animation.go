package animations

import (
	"math"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// An animation is the Go side of an Animation.
type animation struct {
	domapi.Emitter
	*css.Animation
	timeline *timeline
	id       string
	effect   *effect // nil until a script asks, for one that a style has started
	// ready and finished are nil until a script asks, and again once they are out of date.
	ready, finished *js.Promise
	resolved        bool // finished
	// pending is set from a play or a pause to the next frame.
	pending bool
}

var classNames = [...]string{css.Transition: "CSSTransition", css.CSSAnimation: "CSSAnimation", css.ScriptAnimation: "Animation"}

// wrap returns an animation's object.
func (t *timeline) wrap(r *js.Realm, of *css.Animation) js.Value {
	if of.Handle == nil {
		a := &animation{Animation: of, timeline: t}
		of.Handle = a
		r.Spawn(classNames[of.Kind], a)
	}
	a := of.Handle.(*animation)
	return r.ImportValue(a.Realm, a.Object)
}

// newAnimation takes an effect that may be nil.
func newAnimation(r *js.Realm, f *effect) *animation {
	d := env.Document(r)
	if f != nil && f.Target != nil {
		d = dom.NodeOf(f.Target).Document()
	}
	t := timelineOf(r, d)
	a := &animation{Animation: t.cascade().NewAnimation(nil), timeline: t}
	a.Handle = a
	a.setEffect(f)
	return a
}

func animate(c js.Call, n *dom.Node) js.Value {
	f := newEffect(c.Realm, n, c.Arg(0), c.Arg(1))
	c.Spawn("KeyframeEffect", f)
	a := newAnimation(c.Realm, f)
	a.id = c.Options(1).Text("id", "")
	object := c.Spawn("Animation", a)
	a.play()
	return object
}

func (a *animation) name() string { return a.Name }

func (a *animation) setEffect(f *effect) {
	if a.effect != nil {
		a.effect.animation = nil
	}
	a.effect, a.Effect = f, nil
	if f != nil {
		if f.animation != nil {
			f.animation.setEffect(nil)
		}
		a.Effect, f.animation = f.Effect, a
	}
	a.EffectChanged()
}

func (a *animation) effectObject(r *js.Realm) js.Value {
	if a.Effect == nil {
		return goja.Null()
	}
	if a.effect == nil {
		a.effect = &effect{Effect: a.Effect, animation: a}
		r.Spawn("KeyframeEffect", a.effect)
	}
	return r.ImportValue(a.effect.Realm, a.effect.Object)
}

// settle brings the finished promise up to date.
func (a *animation) settle() {
	switch state := a.PlayState(); {
	case a.finished == nil:
	case state == css.PlayFinished:
		a.resolved = true
		a.finished.Resolve(a.Object)
	case a.resolved:
		a.finished, a.resolved = nil, false
	case state == css.PlayIdle:
		a.abort(a.finished)
		a.finished = nil
	}
}

// abort rejects a promise, which counts as handled.
func (a *animation) abort(p *js.Promise) {
	a.Realm.Then(p.Object, nil, func(goja.Value) {})
	p.Reject(a.Realm.Exception("AbortError", "The user aborted a request."))
}

func (a *animation) finishedPromise() *goja.Object {
	if a.resolved && a.PlayState() != css.PlayFinished {
		a.settle()
	}
	if a.finished == nil {
		a.finished = new(a.Realm.NewPromise())
	}
	if a.PlayState() == css.PlayFinished {
		a.settle()
	}
	return a.finished.Object
}

func (a *animation) readyPromise() *goja.Object {
	if a.ready == nil {
		a.ready = new(a.Realm.NewPromise())
	}
	if !a.pending {
		a.ready.Resolve(a.Object)
	}
	return a.ready.Object
}

// await makes the animation pending until the next frame.
func (a *animation) await() {
	if a.pending {
		return
	}
	a.pending, a.ready = true, nil
	env.Window(a.Realm).RequestFrame(func() { a.Realm.Enter(a.becomeReady) })
}

func (a *animation) becomeReady() {
	a.pending = false
	if a.ready != nil {
		a.ready.Resolve(a.Object)
	}
}

// require throws unless the animation could do what it was asked to.
func (a *animation) require(done bool) {
	if !done {
		panic(a.Realm.Exception("InvalidStateError", "The animation has no end, or its playbackRate is 0."))
	}
}

func (a *animation) play() {
	was := a.PlayState()
	a.require(a.Play())
	if was != css.PlayRunning {
		a.await()
	}
}

func (a *animation) pause() {
	if a.PlayState() != css.PlayPaused {
		a.require(a.Pause())
		a.await()
	}
}

func (a *animation) finish() {
	a.require(a.Finish())
	a.becomeReady()
	a.settle()
}

func (a *animation) cancel() {
	if a.PlayState() == css.PlayIdle {
		return
	}
	if a.pending && a.ready != nil {
		a.abort(a.ready)
		a.ready = nil
	}
	a.pending = false
	a.Cancel()
	a.settle()
}

func (a *animation) reverse() {
	a.require(a.PlaybackRate() <= 0 || !math.IsInf(a.Timing().EndTime(), 1) || a.CurrentTime() > 0)
	a.SetPlaybackRate(-a.PlaybackRate())
	a.play()
}

func (a *animation) commitStyles() {
	if a.Effect == nil || a.Effect.Target == nil {
		return
	}
	n := dom.NodeOf(a.Effect.Target)
	if a.Effect.Pseudo != "" {
		panic(a.Realm.Exception("NoModificationAllowedError", "Animation not associated with an element that can have a style attribute."))
	}
	style := n.Document().Style()
	if !n.InActiveDocument() || !style.LaidOut(a.Effect.Target) {
		panic(a.Realm.Exception("InvalidStateError", "Target element is not rendered."))
	}
	declarations := n.InlineStyle()
	for _, name := range a.Effect.Properties() {
		declarations, _ = declarations.With(name, a.Value(name), false, false)
	}
	n.SetInlineStyle(declarations)
}

func (a *animation) replaceState() string {
	switch {
	case a.Persists:
		return "persisted"
	case a.Replaced:
		return "removed"
	}
	return "active"
}

func (a *animation) overallProgress() js.Value {
	time, end := a.CurrentTime(), a.Timing().EndTime()
	switch {
	case a.Effect == nil || math.IsNaN(time):
		return goja.Null()
	case end == 0 && time >= 0:
		return 1
	}
	return min(max(time/end, 0), 1)
}

// finite converts as Web IDL's double does.
func finite(r *js.Realm, v goja.Value) float64 {
	n := v.ToFloat()
	if math.IsNaN(n) || math.IsInf(n, 0) {
		panic(r.NewTypeError("The provided double value is non-finite."))
	}
	return n
}

func setCurrentTime(r *js.Realm, a *animation, v goja.Value) {
	if !js.IsNothing(v) {
		a.SetCurrentTime(finite(r, v))
	} else if a.PlayState() != css.PlayIdle {
		panic(r.NewTypeError("currentTime may not be changed from resolved to unresolved"))
	}
}

func setStartTime(r *js.Realm, a *animation, v goja.Value) {
	start := math.NaN()
	if !js.IsNothing(v) {
		start = finite(r, v)
	}
	a.SetStartTime(start)
	a.becomeReady()
}

// current lets a change of style reach an animation that a style has started.
func (a *animation) current() *animation {
	if a.Kind != css.ScriptAnimation {
		d := env.Document(a.timeline.realm)
		d.Style().Flush(d.FirstElementChild().Styled())
	}
	return a
}

func animationBinding() js.Binding {
	action := func(f func(*animation)) js.Member { return js.Action(func(_ js.Call, a *animation) { f(a.current()) }) }
	effectOf := func(r *js.Realm, v goja.Value) *effect {
		f, ok := js.As[*effect](r, v)
		if !ok && !js.IsNothing(v) {
			panic(r.NewTypeError("The provided value is not of type 'AnimationEffect'."))
		}
		return f
	}
	setRate := func(r *js.Realm, a *animation, v goja.Value) { a.SetPlaybackRate(finite(r, v)) }
	return js.Binding{
		Construct: func(c js.Call) any { return newAnimation(c.Realm, effectOf(c.Realm, c.Arg(0))) },
		Members: js.Members{
			"id": js.TextProp(func(a *animation) string { return a.id }, func(a *animation, id string) { a.id = id }),
			"effect": js.GetSet(func(r *js.Realm, a *animation) js.Value { return a.effectObject(r) },
				func(r *js.Realm, a *animation, v goja.Value) { a.setEffect(effectOf(r, v)) }),
			"timeline": js.Get(func(r *js.Realm, a *animation) js.Value {
				return r.ToJS(&env.Document(a.timeline.realm).Node).(*goja.Object).Get("timeline")
			}),
			"currentTime":     js.Settable(js.Prop(func(a *animation) js.Value { return timeValue(a.CurrentTime()) }), setCurrentTime),
			"startTime":       js.Settable(js.Prop(func(a *animation) js.Value { return timeValue(a.StartTime()) }), setStartTime),
			"playbackRate":    js.Settable(js.Prop((*animation).PlaybackRate), setRate),
			"playState":       js.Prop(func(a *animation) string { return string(a.current().PlayState()) }),
			"pending":         js.Prop(func(a *animation) bool { return a.pending }),
			"replaceState":    js.Prop((*animation).replaceState),
			"overallProgress": js.Prop((*animation).overallProgress),
			"ready":           js.Prop((*animation).readyPromise),
			"finished":        js.Prop((*animation).finishedPromise),

			"play": action((*animation).play), "pause": action((*animation).pause), "finish": action((*animation).finish),
			"cancel": action((*animation).cancel), "reverse": action((*animation).reverse),
			"commitStyles":       action((*animation).commitStyles),
			"updatePlaybackRate": js.Action(func(c js.Call, a *animation) { setRate(c.Realm, a, c.Arg(0)) }),
			"persist": action(func(a *animation) {
				a.Persists, a.Replaced = true, false
				a.EffectChanged()
			}),
		},
	}
}
