package messaging

import (
	"reflect"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

// A Snapshot is a value taken by the structured clone algorithm. It belongs to
// no realm, and any may restore it.
type Snapshot struct {
	primitive goja.Value
	// kind is the name of the constructor, or "" for a primitive.
	kind string
	// args are what the constructor is given.
	args []*Snapshot
	// keys and values are properties or, for a Map or a Set, entries.
	keys, values []*Snapshot
	bytes        []byte
	native       Cloneable
}

// Cloneable is the Go side of an interface that is serializable or transferable.
type Cloneable interface {
	// Restore returns the object that stands for it in a realm that receives it.
	Restore(r *js.Realm) goja.Value
}

// Mutable is a Cloneable that could change while it is on its way.
type Mutable interface{ Copy() Cloneable }

type cloner struct {
	r    *js.Realm
	seen map[*goja.Object]*Snapshot
}

// TakeSnapshot copies a value, or throws a DataCloneError.
func TakeSnapshot(r *js.Realm, v goja.Value) *Snapshot {
	return cloner{r, map[*goja.Object]*Snapshot{}}.take(v, 0)
}

func (c cloner) refuse(what string) {
	panic(c.r.Exception("DataCloneError", "%s could not be cloned.", what))
}

func (c cloner) take(v goja.Value, depth int) *Snapshot {
	o, isObject := v.(*goja.Object)
	if _, isSymbol := v.(*goja.Symbol); isSymbol {
		c.refuse("A symbol")
	}
	if !isObject {
		return &Snapshot{primitive: js.OrUndefined(v)}
	}
	if s := c.seen[o]; s != nil {
		return s
	}
	c.r.CheckDepth(depth)
	c.r.Poll()
	s := &Snapshot{kind: c.kindOf(o)}
	c.seen[o] = s
	take := func(v goja.Value) *Snapshot { return c.take(v, depth+1) }
	switch s.kind {
	case platformObject:
		s.native = c.r.NativeOf(o).(Cloneable)
		if mutable, ok := s.native.(Mutable); ok {
			s.native = mutable.Copy()
		}
	case "ArrayBuffer":
		bytes, _ := c.r.BytesOf(o)
		s.bytes = slices.Clone(bytes)
	case "Map", "Set":
		for _, entry := range c.r.List(c.r.Invoke(o, "entries")) {
			pair := c.r.List(entry)
			s.keys, s.values = append(s.keys, take(pair[0])), append(s.values, take(pair[1]))
		}
	case "BigInt":
		s.primitive = c.r.Invoke(o, "valueOf")
	case "Object", "Array":
		for _, key := range o.Keys() {
			s.keys, s.values = append(s.keys, take(c.r.ToValue(key))), append(s.values, take(o.Get(key)))
		}
	}
	if s.isError() {
		for _, name := range []string{"stack", "cause"} {
			if v := o.Get(name); v != nil {
				s.keys, s.values = append(s.keys, take(c.r.ToValue(name))), append(s.values, take(v))
			}
		}
	}
	for _, v := range c.arguments(s.kind, o) {
		s.args = append(s.args, take(v))
	}
	return s
}

func (s *Snapshot) isError() bool { return strings.HasSuffix(s.kind, "Error") }

func (c cloner) arguments(kind string, o *goja.Object) []goja.Value {
	switch {
	case kind == "Array":
		return []goja.Value{o.Get("length")}
	case kind == "DOMException":
		return []goja.Value{o.Get("message"), o.Get("name")}
	case kind == "Date", kind == "Number", kind == "String", kind == "Boolean":
		return []goja.Value{c.r.Invoke(o, "valueOf")}
	case kind == "RegExp":
		return []goja.Value{o.Get("source"), o.Get("flags")}
	case kind == "DataView":
		return []goja.Value{o.Get("buffer"), o.Get("byteOffset"), o.Get("byteLength")}
	case strings.HasSuffix(kind, "Error"):
		return []goja.Value{o.Get("message")}
	case strings.HasSuffix(kind, "Array"):
		return []goja.Value{o.Get("buffer"), o.Get("byteOffset"), o.Get("length")}
	}
	return nil
}

var proxyType = reflect.TypeFor[goja.Proxy]()

// platformObject is the kind of a [Cloneable].
const platformObject = "platform object"

func (c cloner) kindOf(o *goja.Object) string {
	if class := c.r.ClassOf(o); class != nil {
		if _, ok := c.r.NativeOf(o).(Cloneable); ok {
			return platformObject
		}
		if class.Inherits("DOMException") {
			return "DOMException"
		}
		c.refuse(class.Name() + " object")
	}
	if js.IsFunction(o) || !c.r.IsForeign(o) && o.ExportType() == proxyType {
		c.refuse("A function or a proxy")
	}
	if c.r.Invoke(c.r.Intrinsic("Array"), "isArray", o).ToBoolean() {
		return "Array"
	}
	switch kind := o.ClassName(); kind {
	case "Date", "RegExp", "Number", "String", "Boolean":
		return kind
	case "Error":
		known := []string{"EvalError", "RangeError", "ReferenceError", "SyntaxError", "TypeError", "URIError"}
		if name := js.ToString(o.Get("name")); slices.Contains(known, name) {
			return name
		}
		return kind
	}
	tag := js.ToString(js.OrUndefined(o.GetSymbol(goja.SymToStringTag)))
	if _, isBytes := c.r.BytesOf(o); isBytes || tag == "BigInt" || tag == "Map" || tag == "Set" {
		return tag
	}
	if tag == "Promise" || tag == "WeakMap" || tag == "WeakSet" {
		c.refuse("#<" + tag + ">")
	}
	return "Object"
}

// Restore makes this realm's copy of a snapshot.
func Restore(r *js.Realm, s *Snapshot) goja.Value { return rebuild(r, s, map[*Snapshot]goja.Value{}) }

func rebuild(r *js.Realm, s *Snapshot, made map[*Snapshot]goja.Value) goja.Value {
	switch {
	case s.kind == "":
		return s.primitive
	case made[s] != nil:
		return made[s]
	case s.kind == "BigInt":
		made[s] = s.primitive.ToObject(r.Runtime)
		return made[s]
	case s.native != nil:
		made[s] = s.native.Restore(r)
		return made[s]
	case s.kind == "ArrayBuffer":
		made[s] = r.ToValue(r.NewArrayBuffer(slices.Clone(s.bytes)))
		return made[s]
	}
	args := make([]goja.Value, len(s.args))
	for i, a := range s.args {
		args[i] = rebuild(r, a, made)
	}
	if s.kind == "DOMException" {
		return r.Exception(args[1].String(), "%s", args[0])
	}
	var o *goja.Object
	if s.kind == "Object" {
		o = r.NewObject()
	} else {
		o = r.NewBuiltin(s.kind, args...)
	}
	made[s] = o
	for i := range s.keys {
		key, v := rebuild(r, s.keys[i], made), rebuild(r, s.values[i], made)
		switch s.kind {
		case "Map":
			r.Invoke(o, "set", key, v)
		case "Set":
			r.Invoke(o, "add", v)
		default:
			_ = o.DefineDataProperty(key.String(), v, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.ToFlag(!s.isError()))
		}
	}
	return o
}

func cloneGlobals() js.Members {
	return js.Members{
		"structuredClone": js.Function(func(c js.Call) js.Value { return Restore(c.Realm, NewMessage(c.Realm, c.Arg(0), c.Arg(1)).data) }),
	}
}
