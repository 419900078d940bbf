package streams

import (
	"math"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

// A queue holds a stream's chunks, and weighs them by its queuing strategy.
type queue struct {
	highWaterMark float64
	size          func(chunk goja.Value) float64 // nil counts chunks

	items []queued
	total float64
}

type queued struct {
	chunk goja.Value
	size  float64
}

// queueFor reads a queuing strategy.
func queueFor(r *js.Realm, strategy js.Options, highWaterMark float64) queue {
	q := queue{highWaterMark: highWaterMark}
	if size := callbackOf(r, strategy, "size"); size != nil {
		q.size = func(chunk goja.Value) float64 { return r.Call(size, goja.Undefined(), chunk).ToFloat() }
	}
	if mark := strategy.Field("highWaterMark"); mark != nil {
		q.highWaterMark = mark.ToFloat()
	}
	if math.IsNaN(q.highWaterMark) || q.highWaterMark < 0 {
		panic(r.RangeError("A queuing strategy's highWaterMark must be a nonnegative, non-NaN number"))
	}
	return q
}

// push throws if the chunk can't be weighed.
func (q *queue) push(r *js.Realm, chunk goja.Value) {
	size := 1.0
	if q.size != nil {
		size = q.size(chunk)
	}
	if !(size >= 0) || math.IsInf(size, 0) {
		panic(r.RangeError("The return value of a queuing strategy's size function must be a finite, non-NaN, non-negative number"))
	}
	q.items = append(q.items, queued{chunk, size})
	q.total += size
}

func (q *queue) shift() goja.Value {
	first := q.items[0]
	q.items[0] = queued{}
	q.items = q.items[1:]
	q.total = max(q.total-first.size, 0)
	return first.chunk
}

func (q *queue) empty() bool { return len(q.items) == 0 }

func (q *queue) clear() { q.items, q.total = nil, 0 }

func (q *queue) desiredSize() float64 { return q.highWaterMark - q.total }

func byteLength(chunk goja.Value) float64 { return chunk.(*goja.Object).Get("byteLength").ToFloat() }

// A strategy is the Go side of a CountQueuingStrategy or a ByteLengthQueuingStrategy.
type strategy struct{ highWaterMark float64 }

func strategyBinding(size func(c js.Call) js.Value) func() js.Binding {
	return func() js.Binding {
		return js.Binding{
			Construct: func(c js.Call) any {
				mark := c.Options(0).Field("highWaterMark")
				if mark == nil {
					panic(c.NewTypeError("Failed to read the 'highWaterMark' property: Required member is undefined."))
				}
				return strategy{mark.ToFloat()}
			},
			Members: js.Members{
				"highWaterMark": js.Prop(func(s strategy) float64 { return s.highWaterMark }),
				"size": js.Cached(func(r *js.Realm, _ strategy) js.Value {
					return r.Function("size", func(c goja.FunctionCall) goja.Value { return r.ToJS(size(r.Arguments(c.Arguments...))) })
				}),
			},
		}
	}
}
