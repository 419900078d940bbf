package script

import (
	"reflect"
	"slices"
	"strings"

	"github.com/dop251/goja"
)

// A snapshot is a value taken by the structured clone algorithm. It belongs to
// no realm, and any may restore it.
type snapshot struct {
	primitive goja.Value
	// kind is the name of the constructor, or "" for a primitive.
	kind string
	// args are what the constructor is given.
	args []*snapshot
	// keys and values are properties or, for a Map or a Set, entries.
	keys, values []*snapshot
	bytes        []byte
	blob         *blob
	port         *messagePort
}

type cloner struct {
	r    *realm
	seen map[*goja.Object]*snapshot
}

// snapshot copies a value, or throws a DataCloneError.
func (r *realm) snapshot(v goja.Value) *snapshot {
	return cloner{r, map[*goja.Object]*snapshot{}}.take(v, 0)
}

func (c cloner) refuse(what string) {
	panic(c.r.exception("DataCloneError", "%s could not be cloned.", what))
}

func (c cloner) take(v goja.Value, depth int) *snapshot {
	o, isObject := v.(*goja.Object)
	if _, isSymbol := v.(*goja.Symbol); isSymbol {
		c.refuse("A symbol")
	}
	if !isObject {
		return &snapshot{primitive: orUndefined(v)}
	}
	if s := c.seen[o]; s != nil {
		return s
	}
	c.r.CheckDepth(depth)
	c.r.Poll()
	s := &snapshot{kind: c.kindOf(o)}
	c.seen[o] = s
	take := func(v goja.Value) *snapshot { return c.take(v, depth+1) }
	switch s.kind {
	case "Blob":
		s.blob, _ = as[*blob](c.r, o)
	case "MessagePort":
		s.port, _ = as[*messagePort](c.r, o)
	case "ArrayBuffer":
		bytes, _ := c.r.bytesOf(o)
		s.bytes = slices.Clone(bytes)
	case "Map", "Set":
		for _, entry := range c.r.list(c.r.invoke(o, "entries")) {
			pair := c.r.list(entry)
			s.keys, s.values = append(s.keys, take(pair[0])), append(s.values, take(pair[1]))
		}
	case "Object", "Array":
		for _, key := range o.Keys() {
			s.keys, s.values = append(s.keys, take(c.r.ToValue(key))), append(s.values, take(o.Get(key)))
		}
	}
	for _, v := range c.arguments(s.kind, o) {
		s.args = append(s.args, take(v))
	}
	return s
}

func (c cloner) arguments(kind string, o *goja.Object) []goja.Value {
	switch {
	case kind == "Array":
		return []goja.Value{o.Get("length")}
	case kind == "Date", kind == "Number", kind == "String", kind == "Boolean":
		return []goja.Value{c.r.invoke(o, "valueOf")}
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

func (c cloner) kindOf(o *goja.Object) string {
	if found := c.r.instanceOf(o); found.class != nil {
		switch found.native.(type) {
		case *blob:
			return "Blob"
		case *messagePort:
			return "MessagePort"
		}
		c.refuse(found.class.name + " object")
	}
	if _, foreign := c.r.foreign[o]; isFunction(o) || !foreign && o.ExportType() == proxyType {
		c.refuse("A function or a proxy")
	}
	if c.r.invoke(c.r.builtin("Array"), "isArray", o).ToBoolean() {
		return "Array"
	}
	switch kind := o.ClassName(); kind {
	case "Date", "RegExp", "Number", "String", "Boolean":
		return kind
	case "Error":
		known := []string{"EvalError", "RangeError", "ReferenceError", "SyntaxError", "TypeError", "URIError"}
		if name := toString(o.Get("name")); slices.Contains(known, name) {
			return name
		}
		return kind
	}
	tag := toString(orUndefined(o.GetSymbol(goja.SymToStringTag)))
	if _, isBytes := c.r.bytesOf(o); isBytes || tag == "Map" || tag == "Set" {
		return tag
	}
	if tag == "Promise" || tag == "WeakMap" || tag == "WeakSet" {
		c.refuse("#<" + tag + ">")
	}
	return "Object"
}

// restore makes this realm's copy of a snapshot.
func (r *realm) restore(s *snapshot) goja.Value { return r.rebuild(s, map[*snapshot]goja.Value{}) }

func (r *realm) rebuild(s *snapshot, made map[*snapshot]goja.Value) goja.Value {
	switch {
	case s.kind == "":
		return s.primitive
	case made[s] != nil:
		return made[s]
	case s.blob != nil:
		return r.wrapBlob(s.blob)
	case s.port != nil:
		return r.receivePort(s.port)
	case s.kind == "ArrayBuffer":
		made[s] = r.ToValue(r.NewArrayBuffer(slices.Clone(s.bytes)))
		return made[s]
	}
	args := make([]goja.Value, len(s.args))
	for i, a := range s.args {
		args[i] = r.rebuild(a, made)
	}
	o := r.newBuiltin(s.kind, args...)
	made[s] = o
	for i := range s.keys {
		key, v := r.rebuild(s.keys[i], made), r.rebuild(s.values[i], made)
		switch s.kind {
		case "Map":
			r.invoke(o, "set", key, v)
		case "Set":
			r.invoke(o, "add", v)
		default:
			_ = o.DefineDataProperty(key.String(), v, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE)
		}
	}
	return o
}
