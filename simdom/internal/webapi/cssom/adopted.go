package cssom

import (
	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/rule"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

// adoptedSheetsMember is an array that tells its root of each change to it.
func adoptedSheetsMember() js.Member {
	key := new(js.Member)
	arrayOf := func(r *js.Realm, root *js.Instance) *goja.Object {
		return r.Remembered(root, key, func() js.Value { return r.NewArray() }).(*goja.Object)
	}
	return js.Member{
		Getter: func(r *js.Realm, root *js.Instance) js.Value {
			array := arrayOf(r, root)
			return r.Remembered(root, array, func() js.Value { return observedArray(r, root.Native.(*dom.Node), array) })
		},
		Setter: func(r *js.Realm, root *js.Instance, v goja.Value) {
			sheets, array := r.List(v), arrayOf(r, root)
			for _, sheet := range sheets {
				checkAdoptable(r, root.Native.(*dom.Node), sheet)
			}
			_ = array.Set("length", 0)
			r.Call(r.ArrayMethod("push"), array, sheets...)
			adopt(r, root.Native.(*dom.Node), sheets)
		},
	}
}

func observedArray(r *js.Realm, root *dom.Node, array *goja.Object) *goja.Object {
	return r.Proxy(array, &goja.ProxyTrapConfig{Set: func(_ *goja.Object, name string, v, _ goja.Value) bool {
		if name != "" && name[0] <= '9' {
			checkAdoptable(r, root, v)
		}
		err := array.Set(name, v)
		adopt(r, root, r.List(array))
		return err == nil
	}})
}

func checkAdoptable(r *js.Realm, root *dom.Node, v goja.Value) {
	s, ok := js.As[*styleSheet](r, v)
	switch {
	case !ok:
		panic(r.NewTypeError("Failed to convert value to 'CSSStyleSheet'."))
	case s.document != root.Document():
		panic(r.Exception("NotAllowedError", "Only a sheet that this document has constructed can be adopted."))
	}
}

func adopt(r *js.Realm, root *dom.Node, values []goja.Value) {
	var sheets []*rule.Sheet
	for _, v := range values {
		s, ok := js.As[*styleSheet](r, v)
		if !ok { // a hole, while the array is spliced
			continue
		}
		if s.adopted == nil {
			s.adopted = map[*dom.Node]bool{}
		}
		if !s.adopted[root] {
			s.adopted[root], s.adopters = true, append(s.adopters, root)
		}
		sheets = append(sheets, s.Sheet)
	}
	root.SetAdoptedSheets(sheets)
}
