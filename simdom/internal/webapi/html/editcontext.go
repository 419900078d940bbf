package html

import (
	"slices"
	"unicode/utf16"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/field"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
)

// An editContext is the Go side of an EditContext, and a [dom.EditContext].
type editContext struct {
	domapi.Emitter
	text          []uint16
	anchor, focus int
	element       *dom.Node // or nil
}

// span orders two offsets, and keeps them within the text.
func (x *editContext) span(a, b int) (start, end int) {
	return min(a, b, len(x.text)), min(max(a, b), len(x.text))
}

func (x *editContext) Insert(text string) {
	start, end := x.span(x.anchor, x.focus)
	x.edit(start, end, text)
}

func (x *editContext) Delete(forward bool) {
	start, end := x.span(x.anchor, x.focus)
	// size is the length of the character that a unit belongs to.
	size := func(i int) int {
		if utf16.IsSurrogate(rune(x.text[i])) {
			return 2
		}
		return 1
	}
	switch {
	case start != end:
	case forward && end < len(x.text):
		end = min(end+size(end), len(x.text))
	case !forward && start > 0:
		start = max(start-size(start-1), 0)
	default:
		return
	}
	x.edit(start, end, "")
}

func (x *editContext) edit(start, end int, text string) {
	x.text = slices.Replace(x.text, start, end, js.Units(text)...)
	x.anchor = start + field.Length(text)
	x.focus = x.anchor
	x.Emit("TextUpdateEvent", "textupdate", js.Field("text", text),
		js.Field("updateRangeStart", start), js.Field("updateRangeEnd", end),
		js.Field("selectionStart", x.anchor), js.Field("selectionEnd", x.focus))
}

func editContextBinding() js.Binding {
	return js.Binding{
		Construct: func(c js.Call) any {
			offset := func(name string) int { return js.ToOffset(js.OrUndefined(c.Options(0).Field(name))) }
			return &editContext{text: js.Units(c.Options(0).Text("text", "")), anchor: offset("selectionStart"), focus: offset("selectionEnd")}
		},
		Members: js.Members{
			"text":           js.Prop(func(x *editContext) string { return js.FromUnits(x.text) }),
			"selectionStart": js.Prop(func(x *editContext) int { return x.anchor }),
			"selectionEnd":   js.Prop(func(x *editContext) int { return x.focus }),
			"updateSelection": js.Action(func(c js.Call, x *editContext) {
				x.anchor, x.focus = min(js.ToOffset(c.Arg(0)), len(x.text)), min(js.ToOffset(c.Arg(1)), len(x.text))
			}),
			"updateText": js.Action(func(c js.Call, x *editContext) {
				start, end := x.span(js.ToOffset(c.Arg(0)), js.ToOffset(c.Arg(1)))
				x.text = slices.Replace(x.text, start, end, js.Units(c.Text(2))...)
			}),
			"attachedElements": js.Method(func(_ js.Call, x *editContext) js.Value {
				if x.element == nil {
					return []js.Value{}
				}
				return []js.Value{x.element}
			}),
			// These place the window of an input method, which only a person would see.
			"updateControlBounds": js.Returning(nil), "updateSelectionBounds": js.Returning(nil), "updateCharacterBounds": js.Returning(nil),
		},
	}
}

func editContextOf(r *js.Realm, n *dom.Node) js.Value {
	if x, ok := n.EditContext().(*editContext); ok {
		return r.ImportValue(x.Realm, x.Object)
	}
	return goja.Null()
}

func setEditContext(r *js.Realm, n *dom.Node, v goja.Value) {
	if old, ok := n.EditContext().(*editContext); ok {
		old.element = nil
		n.SetEditContext(nil)
	}
	if js.IsNothing(v) {
		return
	}
	x := js.Arg[*editContext](r.Arguments(v), 0, "EditContext")
	if x.element != nil {
		panic(r.Exception("NotSupportedError", "An EditContext can be only be associated with a single element."))
	}
	x.element = n
	n.SetEditContext(x)
}
