package js

import (
	"strings"

	"github.com/dop251/goja"
)

// A Backed is the Go side of an interface that behaves as a Set or a Map, and keeps its items in one.
type Backed struct {
	Items *goja.Object
	// Changed, if set, is called after a script may have changed the items.
	Changed func()
}

// SetlikeBinding has the members of a Set, for instances that are a *[Backed].
func SetlikeBinding() Binding { return Binding{Iterator: "values", Members: backedMembers("add", "")} }

// MaplikeBinding is SetlikeBinding for a Map.
func MaplikeBinding() Binding {
	return Binding{Iterator: "entries", Members: backedMembers("set", "get")}
}

func backedMembers(adder, getter string) Members {
	ms := Members{"size": Prop(func(b *Backed) Value { return b.Items.Get("size") })}
	for name := range strings.FieldsSeq("entries forEach has keys values " + getter) {
		ms[name] = Method(func(c Call, b *Backed) Value { return c.Invoke(b.Items, name, c.Args...) })
	}
	for _, name := range []string{adder, "delete", "clear"} {
		ms[name] = Method(func(c Call, b *Backed) Value {
			result := c.Invoke(b.Items, name, c.Args...)
			if b.Changed != nil {
				b.Changed()
			}
			if name == adder {
				return c.This
			}
			return result
		})
	}
	return ms
}
