package animations

import (
	"cmp"
	"math"
	"slices"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/property"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/cssom"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
)

// An effect is the Go side of a KeyframeEffect.
type effect struct {
	*css.Effect
	js.Wrapper
	animation *animation // may be nil
	// frames are the keyframes as a script gave them. They are nil if a style did.
	frames       []keyframe
	autoDuration bool
	composite    string
}

func (f *effect) Bind(r *js.Realm, o *goja.Object) { f.Wrapper = js.Wrapper{Realm: r, Object: o} }

// newEffect takes a target that may be nil.
func newEffect(r *js.Realm, target *dom.Node, keyframes, options goja.Value) *effect {
	f := &effect{Effect: &css.Effect{Target: target.Styled()}, autoDuration: true}
	f.Timing = css.Timing{Iterations: 1, Direction: "normal", Fill: "auto"}
	o := js.OptionsOf(options)
	if o.Object == nil && !js.IsNothing(options) {
		o = js.OptionsOf(r.Record(js.Field("duration", options.ToNumber())))
	}
	f.updateTiming(r, o)
	f.setPseudo(r, o.Field("pseudoElement"))
	f.composite = o.Text("composite", "replace")
	f.setKeyframes(r, keyframes)
	return f
}

func constructEffect(c js.Call) any {
	if source, ok := js.As[*effect](c.Realm, c.Arg(0)); ok {
		return &effect{Effect: new(*source.Effect), frames: source.frames, autoDuration: source.autoDuration, composite: source.composite}
	}
	return newEffect(c.Realm, domapi.NodeArgOrNil(c, 0), c.Arg(1), c.Arg(2))
}

func (f *effect) changed() {
	if f.animation != nil {
		f.animation.EffectChanged()
	}
}

// checkComposite fails for an effect that would leave a sum of values behind.
func (f *effect) checkComposite(r *js.Realm) {
	adds := func(operation string) bool { return operation == "add" || operation == "accumulate" }
	framesAdd := slices.ContainsFunc(f.frames, func(k keyframe) bool { return adds(k.composite) })
	if (adds(f.composite) || framesAdd) && f.Fill != "auto" && f.Fill != "none" {
		r.Unsupported("an animation that fills and has a composite operation")
	}
}

func (f *effect) setPseudo(r *js.Realm, v goja.Value) {
	pseudo, ok := cssom.ParsePseudo(js.NullableText(v))
	if !ok && !js.IsNothing(v) {
		panic(r.Exception("SyntaxError", "A valid pseudo-selector must be null or start with ::."))
	}
	f.Pseudo = pseudo
	f.changed()
}

func parseEasing(r *js.Realm, text string) property.Value {
	easing := property.Declare("animation-timing-function", syntax.Tokenize(text), false, false)
	if easing == nil || len(easing[0].Value) != 1 || easing[0].Value.IsWide() {
		panic(r.NewTypeError("'%s' is not a valid value for easing", text))
	}
	return easing[0].Value
}

func easingText(easing property.Value) string {
	if easing == nil {
		return "linear"
	}
	return easing.String()
}

// updateTiming changes nothing if any of the options is invalid.
func (f *effect) updateTiming(r *js.Realm, o js.Options) {
	number := func(name string, value, least, most float64) float64 {
		if v := o.Field(name); v != nil {
			value = v.ToFloat()
		}
		if math.IsNaN(value) || value < least || value > most {
			panic(r.NewTypeError("%v is not a valid value for %s.", value, name))
		}
		return value
	}
	keyword := func(name, value, allowed string) string {
		value = o.Text(name, value)
		if !syntax.HasWord(allowed, value) {
			panic(r.NewTypeError("'%s' is not a valid value for %s.", value, name))
		}
		return value
	}
	const largest = math.MaxFloat64
	t, auto := f.Timing, f.autoDuration
	t.Delay = number("delay", t.Delay, -largest, largest)
	t.EndDelay = number("endDelay", t.EndDelay, -largest, largest)
	t.Iterations = number("iterations", t.Iterations, 0, math.Inf(1))
	t.IterationStart = number("iterationStart", t.IterationStart, 0, largest)
	t.Direction = keyword("direction", t.Direction, "normal reverse alternate alternate-reverse")
	t.Fill = keyword("fill", t.Fill, "auto none forwards backwards both")
	if o.Text("duration", "") == "auto" {
		t.Duration, auto = 0, true
	} else if o.Field("duration") != nil {
		t.Duration, auto = number("duration", 0, 0, math.Inf(1)), false
	}
	if o.Field("easing") != nil {
		t.Easing = parseEasing(r, o.Text("easing", ""))
	}
	f.Timing, f.autoDuration = t, auto
	f.checkComposite(r)
	f.changed()
}

func (f *effect) timingFields(duration js.Value, fill string) []js.Pair {
	return []js.Pair{
		js.Field("delay", f.Delay), js.Field("direction", f.Direction), js.Field("duration", duration),
		js.Field("easing", easingText(f.Easing)), js.Field("endDelay", f.EndDelay), js.Field("fill", fill),
		js.Field("iterationStart", f.IterationStart), js.Field("iterations", f.Iterations),
	}
}

func getComputedTiming(c js.Call, f *effect) js.Value {
	time, progress, iteration, fill := math.NaN(), math.NaN(), math.NaN(), f.Fill
	if f.animation != nil {
		time = f.animation.current().CurrentTime()
		if p, i, ok := f.animation.Progress(); ok {
			progress, iteration = p, i
		}
	}
	if fill == "auto" {
		fill = "none"
	}
	return c.Record(slices.Concat(f.timingFields(f.Duration, fill), []js.Pair{
		js.Field("activeDuration", f.ActiveDuration()), js.Field("currentIteration", timeValue(iteration)),
		js.Field("endTime", f.EndTime()), js.Field("localTime", timeValue(time)), js.Field("progress", timeValue(progress)),
	})...)
}

func timingMembers() js.Members {
	return js.Members{
		"getTiming": js.Method(func(c js.Call, f *effect) js.Value {
			if f.autoDuration {
				return c.Record(f.timingFields("auto", f.Fill)...)
			}
			return c.Record(f.timingFields(f.Duration, f.Fill)...)
		}),
		"getComputedTiming": js.Method(getComputedTiming),
		"updateTiming":      js.Action(func(c js.Call, f *effect) { f.updateTiming(c.Realm, c.Options(0)) }),
	}
}

func effectBinding() js.Binding {
	return js.Binding{Construct: constructEffect, Members: js.Members{
		"target": js.Settable(js.Prop(func(f *effect) *dom.Node { return dom.NodeOf(f.Target) }), func(r *js.Realm, f *effect, v goja.Value) {
			f.Target = domapi.NodeArgOrNil(r.Arguments(v), 0).Styled()
			f.changed()
		}),
		"pseudoElement": js.Settable(js.Prop(func(f *effect) js.Value { return js.OrNull(pseudoText(f.Pseudo), f.Pseudo != "") }),
			func(r *js.Realm, f *effect, v goja.Value) { f.setPseudo(r, v) }),
		"composite": js.Settable(js.Prop(func(f *effect) string { return cmp.Or(f.composite, "replace") }), func(r *js.Realm, f *effect, v goja.Value) {
			f.composite = js.ToString(v)
			f.checkComposite(r)
		}),
		"getKeyframes": js.Method(getKeyframes),
		"setKeyframes": js.Action(func(c js.Call, f *effect) { f.setKeyframes(c.Realm, c.Arg(0)) }),
	}}
}
