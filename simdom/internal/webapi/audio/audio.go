// Package audio binds Web Audio. A graph is accepted and keeps its settings, and makes no sound.
package audio

import (
	"math"
	"strings"
	"time"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/mediafile"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// Standard is what the package binds.
func Standard() js.Standard {
	interfaces := js.Interfaces{
		"BaseAudioContext":         js.Partial(baseContextMembers),
		"AudioContext":             contextBinding,
		"OfflineAudioContext":      offlineContextBinding,
		"AudioBuffer":              js.Partial(bufferMembers),
		"AudioParam":               js.Partial(paramMembers),
		"AudioNode":                js.Partial(nodeMembers),
		"AudioScheduledSourceNode": js.Partial(sourceMembers),
	}
	for name := range strings.FieldsSeq(nodeKinds) {
		interfaces[classOf(name)] = func() js.Binding { return nodeBinding(name) }
	}
	return js.Standard{Interfaces: interfaces}
}

const usualRate = 44100

// A context is the Go side of either kind of context.
type context struct {
	domapi.Emitter
	rate   float64
	state  string
	played time.Duration // until since
	since  time.Duration
	// rendered is what an offline context makes.
	rendered buffer
}

func (x *context) now() time.Duration {
	if x.state == "running" {
		return x.played + x.Realm.Host.Elapsed() - x.since
	}
	return x.played
}

func (x *context) become(state string) {
	changed := x.state != state
	x.played, x.since, x.state = x.now(), x.Realm.Host.Elapsed(), state
	if changed {
		x.Realm.Host.Post(func() { x.Emit("Event", "statechange") })
	}
}

func baseContextMembers() js.Members {
	ms := js.Members{
		"sampleRate":  js.Prop(func(x *context) float64 { return x.rate }),
		"state":       js.Prop(func(x *context) string { return x.state }),
		"currentTime": js.Prop(func(x *context) float64 { return x.now().Seconds() }),
		"destination": js.Cached(func(r *js.Realm, x *context) js.Value { return r.Spawn("AudioDestinationNode", &node{context: x}) }),
		"createBuffer": js.Function(func(c js.Call) js.Value {
			return c.Create("AudioBuffer", &buffer{channels: c.Int(0), length: c.Int(1), rate: c.Arg(2).ToFloat()})
		}),
		"decodeAudioData": js.Method(decode),
	}
	for name := range strings.FieldsSeq(nodeKinds) {
		if name != "Destination" {
			ms["create"+name] = js.Method(func(c js.Call, x *context) js.Value { return c.Spawn(classOf(name), &node{context: x}) })
		}
	}
	return ms
}

// decode gives silence of the file's length.
func decode(c js.Call, x *context) js.Value {
	data, _ := c.BytesOf(c.Arg(0))
	seconds, ok := mediafile.Duration(data)
	r, succeeded, failed := c.Realm, c.Arg(1), c.Arg(2)
	env.Approximated(r, "BaseAudioContext.decodeAudioData")
	p := r.Later(func() js.Value {
		if !ok || math.IsInf(seconds, 0) {
			panic(r.Exception("EncodingError", "Unable to decode audio data"))
		}
		return r.Create("AudioBuffer", &buffer{channels: 2, length: int(seconds * x.rate), rate: x.rate})
	})
	if js.IsFunction(succeeded) || js.IsFunction(failed) {
		r.Invoke(p, "then", succeeded, failed)
	}
	return p
}

func contextBinding() js.Binding {
	change := func(state string) js.Member {
		return js.Method(func(c js.Call, x *context) js.Value {
			if state == "running" && x.state == "suspended" && !env.Window(c.Realm).HasBeenActive() {
				return c.NewPromise().Object // It waits for the user.
			}
			return c.Promised(func() js.Value {
				if x.state == "closed" {
					panic(c.Exception("InvalidStateError", "The AudioContext has been closed."))
				}
				x.become(state)
				return nil
			})
		})
	}
	return js.Binding{
		Construct: func(c js.Call) any {
			x := &context{rate: usualRate, state: "suspended", since: c.Host.Elapsed()}
			if rate := c.Options(0).Field("sampleRate"); rate != nil {
				x.rate = rate.ToFloat()
			}
			if env.Window(c.Realm).HasBeenActive() {
				x.state = "running"
			}
			return x
		},
		Members: js.Members{"resume": change("running"), "suspend": change("suspended"), "close": change("closed")},
	}
}

func offlineContextBinding() js.Binding {
	return js.Binding{
		Construct: func(c js.Call) any {
			if options := c.Options(0); options.Object != nil {
				c = c.Arguments(js.OrUndefined(options.Field("numberOfChannels")), js.OrUndefined(options.Field("length")), js.OrUndefined(options.Field("sampleRate")))
			}
			rate := c.Arg(2).ToFloat()
			return &context{rate: rate, state: "suspended", rendered: buffer{channels: max(c.Int(0), 1), length: c.Int(1), rate: rate}}
		},
		Members: js.Members{
			"length": js.Prop(func(x *context) int { return x.rendered.length }),
			"startRendering": js.Method(func(c js.Call, x *context) js.Value {
				env.Approximated(c.Realm, "OfflineAudioContext.startRendering")
				return c.Later(func() js.Value {
					rendered := c.Create("AudioBuffer", &x.rendered)
					x.become("closed")
					x.Emit("OfflineAudioCompletionEvent", "complete", js.Field("renderedBuffer", rendered))
					return rendered
				})
			}),
		},
	}
}

// A buffer is the Go side of an AudioBuffer.
type buffer struct {
	channels, length int
	rate             float64
}

func (b *buffer) duration() float64 { return float64(b.length) / b.rate }

func bufferMembers() js.Members {
	channel := func(c js.Call, b *buffer, i int) *goja.Object {
		if i < 0 || i >= b.channels {
			panic(c.Exception("IndexSizeError", "The channel index is out of range."))
		}
		return c.Remembered(c.InstanceBehind(c.This), i, func() js.Value { return c.NewBuiltin("Float32Array", c.ToValue(b.length)) }).(*goja.Object)
	}
	return js.Members{
		"length":           js.Prop(func(b *buffer) int { return b.length }),
		"sampleRate":       js.Prop(func(b *buffer) float64 { return b.rate }),
		"numberOfChannels": js.Prop(func(b *buffer) int { return b.channels }),
		"duration":         js.Prop((*buffer).duration),
		"getChannelData":   js.Method(func(c js.Call, b *buffer) js.Value { return channel(c, b, c.Int(0)) }),
		"copyToChannel":    js.Action(func(c js.Call, b *buffer) { c.Invoke(channel(c, b, c.Int(1)), "set", c.Arg(0), c.Arg(2)) }),
	}
}
