package script

import (
	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/vm"
)

// An instance is the Go side of a script's object.
type instance struct {
	class  *class
	native any
	// kept has what was made for it on demand, such as an element's classList.
	kept map[keptKey]goja.Value
}

type keptKey struct {
	realm *realm
	key   any
}

// remembered returns the value that an instance keeps under a key, and creates
// it the first time.
func (r *realm) remembered(in *instance, key any, create func() value) goja.Value {
	v, ok := in.kept[keptKey{r, key}]
	if !ok {
		v = r.toJS(create())
		r.remember(in, key, v)
	}
	return v
}

func (r *realm) remember(in *instance, key any, v goja.Value) {
	if in.kept == nil {
		in.kept = map[keptKey]goja.Value{}
	}
	in.kept[keptKey{r, key}] = v
}

// A registry finds the instance behind an object. A Go map is fast but would keep
// every event of a long session alive, so when it is full it moves to a WeakMap.
type registry struct {
	recent           map[*goja.Object]*instance
	older            *goja.Object // or nil
	getOld, storeOld vm.Native
}

const mostRecent = 8192

// A heldInstance lets an instance be the value of a WeakMap.
type heldInstance struct {
	goja.Value
	*instance
}

// notAnInstance stands for any other value. It is never changed.
var notAnInstance instance

func (r *realm) instanceOf(v goja.Value) *instance {
	o, ok := v.(*goja.Object)
	if found := r.recent[o]; found != nil {
		return found
	}
	if ok && o != nil && r.older != nil {
		if held, ok := r.getOld(goja.FunctionCall{This: r.older, Arguments: []goja.Value{o}}).(heldInstance); ok {
			return held.instance
		}
	}
	return &notAnInstance
}

func (r *realm) register(o *goja.Object, in *instance) {
	if len(r.recent) >= mostRecent {
		r.retireRecent()
	}
	r.recent[o] = in
}

func (r *realm) retireRecent() {
	if r.older == nil {
		r.older = r.newBuiltin("WeakMap")
		r.getOld, r.storeOld = vm.NativeOf(r.older.Get("get")), vm.NativeOf(r.older.Get("set"))
	}
	for o, in := range r.recent {
		r.storeOld(goja.FunctionCall{This: r.older, Arguments: []goja.Value{o, heldInstance{goja.Undefined(), in}}})
	}
	clear(r.recent)
	clear(r.controls)
}
