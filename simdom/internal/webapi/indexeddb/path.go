package indexeddb

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

// A keyPath says where in a value its key is. It is nil for a store whose keys are given apart.
type keyPath struct {
	paths  []string
	isList bool
}

var validPath = sync.OnceValue(func() *regexp.Regexp {
	const name = `[\pL\p{Nl}$_][\pL\p{Nl}\p{Mn}\p{Mc}\p{Nd}\p{Pc}$\x{200C}\x{200D}]*`
	return regexp.MustCompile(`^(` + name + `(\.` + name + `)*)?$`)
})

func toKeyPath(r *js.Realm, v goja.Value) *keyPath {
	if o, ok := v.(*goja.Object); ok && !js.IsNothing(o.GetSymbol(goja.SymIterator)) {
		return &keyPath{r.Strings(o), true}
	}
	return &keyPath{paths: []string{js.ToString(v)}}
}

func (p *keyPath) check(r *js.Realm) {
	invalid := func(path string) bool { return !validPath().MatchString(path) }
	require(r, p == nil || len(p.paths) > 0 && !slices.ContainsFunc(p.paths, invalid), "SyntaxError", "The key path is not valid.")
}

func (p *keyPath) value() js.Value {
	switch {
	case p == nil:
		return goja.Null()
	case p.isList:
		return p.paths
	}
	return p.paths[0]
}

// evaluate returns nil if the path leads nowhere in a value.
func (p *keyPath) evaluate(r *js.Realm, v goja.Value) goja.Value {
	var found []goja.Value
	for _, path := range p.paths {
		end := v
		for name := range strings.FieldsFuncSeq(path, func(c rune) bool { return c == '.' }) {
			end = step(r, end, name)
		}
		if end == nil {
			return nil
		}
		found = append(found, end)
	}
	if p.isList {
		return js.ArrayOf(r, found)
	}
	return found[0]
}

// step returns an own property, or what a string or a blob has in the place of one, or nil.
func step(r *js.Realm, v goja.Value, name string) goja.Value {
	if text, ok := v.(goja.String); ok && name == "length" {
		return r.ToValue(text.Length())
	}
	o, ok := v.(*goja.Object)
	if !ok {
		return nil
	}
	if r.ClassOf(o) != nil {
		return o.Get(name)
	}
	return r.DescribeProperty(o, r.ToValue(name)).Value
}

// holder returns the object that a generated key goes into, which it makes if need be, and
// the key's name there. The object is nil if the path leads through anything else.
func (p *keyPath) holder(r *js.Realm, v goja.Value) (*goja.Object, string) {
	names := strings.Split(p.paths[0], ".")
	o, _ := v.(*goja.Object)
	for _, name := range names[:len(names)-1] {
		if o == nil {
			break
		}
		if step(r, o, name) == nil {
			define(o, name, r.NewObject())
		}
		o, _ = o.Get(name).(*goja.Object)
	}
	return o, names[len(names)-1]
}

func define(o *goja.Object, name string, v goja.Value) {
	_ = o.DefineDataProperty(name, v, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE)
}
