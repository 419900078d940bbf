package cssomview

import (
	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
)

// caretFromPoint makes a method that finds the caret's place for a point of the viewport.
func caretFromPoint(wrap func(r *js.Realm, at dom.Point) js.Value) js.Member {
	return js.Method(func(c js.Call, root *dom.Node) js.Value {
		p := pointArg(c)
		switch hit := domapi.First(root.ElementsFromPoint(p, 1)); {
		case hit == nil:
			return goja.Null()
		case hit.IsField():
			return wrap(c.Realm, dom.Before(hit))
		default:
			return wrap(c.Realm, hit.CaretAt(p))
		}
	})
}

func caretMembers() js.Members {
	return js.Members{
		"caretRangeFromPoint":    caretFromPoint(func(_ *js.Realm, at dom.Point) js.Value { return dom.NewRange(at, at) }),
		"caretPositionFromPoint": caretFromPoint(func(r *js.Realm, at dom.Point) js.Value { return r.Create("CaretPosition", at) }),
	}
}

func caretPositionMembers() js.Members {
	return js.Members{
		"offsetNode": js.Prop(func(at dom.Point) *dom.Node { return at.Node }),
		"offset":     js.Prop(func(at dom.Point) int { return at.Offset }),
		"getClientRect": js.Method(func(c js.Call, at dom.Point) js.Value {
			return c.Invoke(c.ToJS(dom.NewRange(at, at)).(*goja.Object), "getBoundingClientRect")
		}),
	}
}
