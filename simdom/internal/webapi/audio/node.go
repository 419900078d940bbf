package audio

import (
	"cmp"
	"strings"
	"time"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/loop"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// A node is the Go side of any AudioNode.
type node struct {
	domapi.Emitter
	context *context
	ending  *loop.Task // of a source that has started
}

// nodeKinds names the nodes as the context's methods do.
const nodeKinds = "Destination Gain Oscillator BufferSource DynamicsCompressor BiquadFilter StereoPanner Delay Analyser"

func classOf(kind string) string {
	if kind == "Destination" || kind == "BufferSource" {
		kind = "Audio" + kind
	}
	return kind + "Node"
}

// param makes a property that holds an AudioParam.
func param(initial float64) js.Member {
	return js.Cached(func(r *js.Realm, _ any) js.Value { return r.Create("AudioParam", &parameter{initial, initial}) })
}

func nodeBinding(kind string) js.Binding {
	ms := map[string]js.Members{
		"Destination":  {"maxChannelCount": js.Fixed(2)},
		"Gain":         {"gain": param(1)},
		"StereoPanner": {"pan": param(0)},
		"Delay":        {"delayTime": param(0)},
		"Oscillator":   {"type": js.Stored("sine"), "frequency": param(440), "detune": param(0)},
		"BiquadFilter": {"type": js.Stored("lowpass"), "frequency": param(350), "detune": param(0), "Q": param(1), "gain": param(0)},
		"Analyser":     {"fftSize": js.Stored(2048.0), "minDecibels": js.Stored(-100.0), "maxDecibels": js.Stored(-30.0), "smoothingTimeConstant": js.Stored(0.8)},
		"DynamicsCompressor": {
			"threshold": param(-24), "knee": param(30), "ratio": param(12), "attack": param(0.003), "release": param(0.25), "reduction": js.Fixed(0),
		},
		"BufferSource": {
			"buffer": js.Stored(goja.Null()), "playbackRate": param(1), "detune": param(0), "start": js.Action(startBuffer),
			"loop": js.Stored(false), "loopStart": js.Stored(0.0), "loopEnd": js.Stored(0.0),
		},
	}[kind]
	return js.Binding{Members: ms, Construct: func(c js.Call) any {
		return c.Initialised(classOf(kind), &node{context: js.Arg[*context](c, 0, "BaseAudioContext")}, c.Options(1))
	}}
}

func nodeMembers() js.Members {
	return js.Members{
		"context":      js.Prop(func(n *node) goja.Value { return n.context.Object }),
		"channelCount": js.Stored(2.0), "channelCountMode": js.Stored("max"), "channelInterpretation": js.Stored("speakers"),
		"connect":    js.Function(func(c js.Call) js.Value { return c.Arg(0) }),
		"disconnect": js.Returning(nil),
	}
}

// endAt fires ended at a time of the context's, if its clock is running.
func (n *node) endAt(seconds float64) {
	n.ending.Cancel()
	if n.context.state == "running" {
		wait := time.Duration(seconds*float64(time.Second)) - n.context.now()
		n.ending = env.Window(n.Realm).After(wait, func() { n.Emit("Event", "ended") })
	}
}

func secondsArg(c js.Call, i int) float64 {
	if !c.Has(i) {
		return 0
	}
	return c.Arg(i).ToFloat()
}

func startBuffer(c js.Call, n *node) {
	b, ok := js.As[*buffer](c.Realm, n.Object.Get("buffer"))
	if ok && !n.Object.Get("loop").ToBoolean() {
		n.endAt(max(secondsArg(c, 0), n.context.now().Seconds()) + cmp.Or(secondsArg(c, 2), b.duration()-secondsArg(c, 1)))
	}
}

func sourceMembers() js.Members {
	return js.Members{"start": js.Returning(nil), "stop": js.Action(func(c js.Call, n *node) { n.endAt(secondsArg(c, 0)) })}
}

// A parameter is the Go side of an AudioParam. Automation does not change what it reads as.
type parameter struct{ initial, value float64 }

func paramMembers() js.Members {
	ms := js.Members{
		"defaultValue": js.Prop(func(p *parameter) float64 { return float64(float32(p.initial)) }),
		"value": js.GetSet(func(_ *js.Realm, p *parameter) js.Value { return float64(float32(p.value)) },
			func(_ *js.Realm, p *parameter, v goja.Value) { p.value = v.ToFloat() }),
	}
	for name := range strings.FieldsSeq(`setValueAtTime linearRampToValueAtTime exponentialRampToValueAtTime setTargetAtTime
		setValueCurveAtTime cancelScheduledValues cancelAndHoldAtTime`) {
		ms[name] = js.Function(func(c js.Call) js.Value { return c.This })
	}
	return ms
}
