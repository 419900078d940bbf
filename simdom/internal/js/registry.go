package js

import (
	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/vm"
)

// An Instance is the Go side of a script's object.
type Instance struct {
	class  *Class
	Native any
	// kept has what was made for it on demand, such as an element's classList.
	kept map[keptKey]goja.Value
}

type keptKey struct {
	realm *Realm
	key   any
}

// Remembered returns the value that an instance keeps under a key, and creates
// it the first time.
func (r *Realm) Remembered(in *Instance, key any, create func() Value) goja.Value {
	v, ok := in.kept[keptKey{r, key}]
	if !ok {
		v = r.ToJS(create())
		r.Remember(in, key, v)
	}
	return v
}

// Remember keeps a value with an instance, under a key.
func (r *Realm) Remember(in *Instance, key any, v goja.Value) {
	if in.kept == nil {
		in.kept = map[keptKey]goja.Value{}
	}
	in.kept[keptKey{r, key}] = v
}

// A registry finds the instance behind an object. A Go map is fast but would keep
// every event of a long session alive, so when it is full it moves to a WeakMap.
type registry struct {
	recent           map[*goja.Object]*Instance
	older            *goja.Object // or nil
	getOld, storeOld vm.Native
}

const mostRecent = 8192

// A heldInstance lets an instance be the value of a WeakMap.
type heldInstance struct {
	goja.Value
	*Instance
}

// notAnInstance stands for any other value. It is never changed.
var notAnInstance Instance

// InstanceBehind returns the Go side of an object. For any other value it is empty, and must not be changed.
func (r *Realm) InstanceBehind(v goja.Value) *Instance {
	o, ok := v.(*goja.Object)
	if found := r.recent[o]; found != nil {
		return found
	}
	if ok && o != nil && r.older != nil {
		if held, ok := r.getOld(goja.FunctionCall{This: r.older, Arguments: []goja.Value{o}}).(heldInstance); ok {
			return held.Instance
		}
	}
	return &notAnInstance
}

func (r *Realm) register(o *goja.Object, in *Instance) {
	if len(r.recent) >= mostRecent {
		r.retireRecent()
	}
	r.recent[o] = in
}

func (r *Realm) retireRecent() {
	if r.older == nil {
		r.older = r.NewBuiltin("WeakMap")
		r.getOld, r.storeOld = vm.NativeOf(r.older.Get("get")), vm.NativeOf(r.older.Get("set"))
	}
	for o, in := range r.recent {
		r.storeOld(goja.FunctionCall{This: r.older, Arguments: []goja.Value{o, heldInstance{goja.Undefined(), in}}})
	}
	clear(r.recent)

}

// NativeOf returns the Go side of a value, or nil.
func (r *Realm) NativeOf(v goja.Value) any { return r.InstanceBehind(v).Native }

// ClassOf returns the class of a value that is one of the platform's objects, or nil.
func (r *Realm) ClassOf(v goja.Value) *Class { return r.InstanceBehind(v).class }
