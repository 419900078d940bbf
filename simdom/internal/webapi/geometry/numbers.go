package geometry

import (
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

// numberMembers makes a property for each of some numbers that an object holds.
// They can be set unless the interface is a read-only one.
func numberMembers[T any](className string, names []string, number func(this T, i int) *float64) js.Members {
	ms := js.Members{}
	for i, name := range names {
		m := js.Prop(func(this T) float64 { return *number(this, i) })
		if !isReadOnly(className) {
			m = js.Settable(m, func(_ *js.Realm, this T, v goja.Value) { *number(this, i) = v.ToFloat() })
		}
		ms[name] = m
	}
	return ms
}

func isReadOnly(className string) bool { return strings.HasSuffix(className, "ReadOnly") }

// toJSON makes the method that copies some properties into a plain object.
func toJSON(names ...string) js.Member {
	return js.Function(func(c js.Call) js.Value {
		fields := make([]js.Pair, len(names))
		for i, name := range names {
			fields[i] = js.Field(name, js.OptionsOf(c.This).Field(name))
		}
		return c.Record(fields...)
	})
}

// readArguments overwrites numbers with the arguments that are given.
func readArguments(c js.Call, numbers []float64) {
	for i := range numbers {
		if c.Has(i) {
			numbers[i] = c.Arg(i).ToFloat()
		}
	}
}

// readFields overwrites numbers with the fields that a dictionary has.
func readFields(from js.Options, names []string, numbers []float64) {
	for i, name := range names {
		if v := from.Field(name); v != nil {
			numbers[i] = v.ToFloat()
		}
	}
}
