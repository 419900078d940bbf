package html

import (
	"math"
	"slices"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/browser"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/field"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	fileapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/file"
)

// validationMembers are those of everything that a form validates. node returns
// the element behind an instance.
func validationMembers[T any](node func(T) *dom.Node) js.Members {
	list := js.Cached(func(r *js.Realm, t T) js.Value { return domapi.LiveList(r, "NodeList", node(t), (*dom.Node).Labels) })
	labels := js.Member{Getter: func(r *js.Realm, this *js.Instance) js.Value {
		if node(this.Native.(T)).Type() == field.Hidden {
			return goja.Null()
		}
		return list.Getter(r, this)
	}}
	return js.Members{
		"form":              js.Prop(func(t T) *dom.Node { return node(t).Form() }),
		"labels":            labels,
		"willValidate":      js.Prop(func(t T) bool { return node(t).WillValidate() }),
		"validationMessage": js.Prop(func(t T) string { return node(t).ValidationMessage() }),
		"validity":          js.Cached(func(r *js.Realm, t T) js.Value { return r.Create("ValidityState", validityState{node(t)}) }),
		"checkValidity":     js.Method(func(_ js.Call, t T) js.Value { return node(t).CheckValidity() }),
		"reportValidity":    js.Method(func(_ js.Call, t T) js.Value { return node(t).ReportValidity() }),
	}
}

// controlMembers are those of the built-in controls.
func controlMembers() js.Members {
	return validationMembers(func(n *dom.Node) *dom.Node { return n }).With(js.Members{
		"setCustomValidity": js.Action(func(c js.Call, n *dom.Node) { n.SetCustomValidity(c.Text(0)) }),
		"value": js.GetSet(func(_ *js.Realm, n *dom.Node) js.Value { return n.Value() },
			func(r *js.Realm, n *dom.Node, v goja.Value) { r.Check(n.SetValue(js.NullAsEmpty(v))) }),
	})
}

type validityState struct{ element *dom.Node }

// validityFlags names the bits of a [driver.Validity], lowest first.
func validityFlags() []string {
	return []string{"valueMissing", "typeMismatch", "patternMismatch", "tooLong", "tooShort",
		"rangeUnderflow", "rangeOverflow", "stepMismatch", "badInput", "customError"}
}

func validityBinding() js.Binding {
	ms := js.Members{"valid": js.Prop(func(v validityState) bool { return v.element.Validity() == 0 })}
	for bit, name := range validityFlags() {
		ms[name] = js.Prop(func(v validityState) bool { return v.element.Validity()&(driver.Validity(1)<<bit) != 0 })
	}
	return js.Binding{Members: ms}
}

func autocompleteMember() js.Member {
	return reflected("autocomplete", func(n *dom.Node) string {
		return field.Autofill(n.Attr("autocomplete"), n.Type() == field.Hidden)
	})
}

// actionMember is a form's action or a button's formAction.
func actionMember(attr string) js.Member {
	return reflected(attr, func(n *dom.Node) string {
		if n.Attr(attr) == "" {
			return n.Document().URL().String()
		}
		return domapi.URLAttr(n, attr)
	})
}

func submitterMembers() js.Members {
	return js.Members{
		"formAction": actionMember("formaction"),
	}
}

func buttonBinding() js.Binding {
	return js.Binding{Members: js.Members{
		"type":    reflected("type", func(n *dom.Node) string { return string(n.ButtonType()) }),
		"command": reflected("command", func(n *dom.Node) string { return n.Attr("command") }),
	}.With(controlMembers(), submitterMembers())}
}

func inputBinding() js.Binding {
	return js.Binding{Members: js.Members{
		"type":          reflected("type", func(n *dom.Node) string { return string(n.Type()) }),
		"autocomplete":  autocompleteMember(),
		"checked":       js.BoolProp((*dom.Node).Checked, (*dom.Node).SetChecked),
		"indeterminate": js.BoolProp((*dom.Node).Indeterminate, (*dom.Node).SetIndeterminate),
		"list": js.Prop(func(n *dom.Node) *dom.Node {
			if list := n.ElementByID(n.Attr("list")); list.HTMLTag() == "datalist" {
				return list
			}
			return nil
		}),
		"webkitEntries": js.Fixed([]js.Value{}), // only a drop gives any
		"files": js.GetSet(func(r *js.Realm, n *dom.Node) js.Value {
			if n.Type() != field.File {
				return goja.Null()
			}
			return fileapi.WrapList(r, n.Files())
		}, setFiles),
		"valueAsNumber": js.GetSet(func(_ *js.Realm, n *dom.Node) js.Value { return n.ValueAsNumber() },
			func(r *js.Realm, n *dom.Node, v goja.Value) {
				if math.IsInf(v.ToFloat(), 0) {
					panic(r.NewTypeError("The value provided is infinite."))
				}
				r.Check(n.SetValueAsNumber(v.ToFloat()))
			}),
		"width": imageSize("width"), "height": imageSize("height"),
		"valueAsDate": js.GetSet(valueAsDate, setValueAsDate),
		"showPicker":  js.Action(showPicker),
		"stepUp":      js.Action(func(c js.Call, n *dom.Node) { c.Check(n.Step(steps(c))) }),
		"stepDown":    js.Action(func(c js.Call, n *dom.Node) { c.Check(n.Step(-steps(c))) }),
	}.With(controlMembers(), submitterMembers(), selectionMembers())}
}

func steps(c js.Call) int {
	if !c.Has(0) {
		return 1
	}
	return c.Int(0)
}

func hasDate(n *dom.Node) bool { return n.Type().IsTemporal() && n.Type() != "datetime-local" }

func valueAsDate(r *js.Realm, n *dom.Node) js.Value {
	number := n.ValueAsNumber()
	switch {
	case !hasDate(n) || math.IsNaN(number):
		return goja.Null()
	case n.Type() == field.Month:
		return r.NewBuiltin("Date", r.ToValue(1970), r.ToValue(number))
	}
	return r.NewBuiltin("Date", r.ToValue(number))
}

func setValueAsDate(r *js.Realm, n *dom.Node, v goja.Value) {
	date, ok := v.(*goja.Object)
	switch {
	case !hasDate(n):
		panic(r.Exception("InvalidStateError", "This input element does not support Date values."))
	case ok && date.ClassName() != "Date":
		panic(r.NewTypeError("The provided value is not a Date."))
	case !ok:
		r.Check(n.SetValue(""))
	case n.Type() == field.Month:
		r.Check(n.SetValueAsNumber((r.Invoke(date, "getUTCFullYear").ToFloat()-1970)*12 + r.Invoke(date, "getUTCMonth").ToFloat()))
	default:
		r.Check(n.SetValueAsNumber(date.ToFloat()))
	}
}

func textAreaBinding() js.Binding {
	return js.Binding{Members: js.Members{
		"type":         js.Fixed("textarea"),
		"autocomplete": autocompleteMember(),
		"defaultValue": js.TextProp((*dom.Node).DefaultValue, (*dom.Node).SetTextContent),
		"textLength":   js.Prop(func(n *dom.Node) int { return field.Length(n.Value()) }),
	}.With(controlMembers(), selectionMembers())}
}

func selectionIn(r *js.Realm, n *dom.Node) dom.Selection {
	if !n.HasSelection() {
		panic(r.Exception("InvalidStateError", "The input element's type ('%s') does not support selection.", n.Type()))
	}
	return n.Selection()
}

func selectionMembers() js.Members {
	part := func(read func(dom.Selection) js.Value, write func(*dom.Selection, goja.Value)) js.Member {
		return js.GetSet(func(_ *js.Realm, n *dom.Node) js.Value {
			if !n.HasSelection() {
				return goja.Null()
			}
			return read(n.Selection())
		}, func(r *js.Realm, n *dom.Node, v goja.Value) {
			s := selectionIn(r, n)
			write(&s, v)
			n.SetSelection(s)
		})
	}
	return js.Members{
		"selectionStart": part(func(s dom.Selection) js.Value { return s.Start },
			func(s *dom.Selection, v goja.Value) { s.Start, s.End = js.ToOffset(v), max(js.ToOffset(v), s.End) }),
		"selectionEnd": part(func(s dom.Selection) js.Value { return s.End }, func(s *dom.Selection, v goja.Value) { s.End = js.ToOffset(v) }),
		"selectionDirection": part(func(s dom.Selection) js.Value {
			if s.Backward {
				return "backward"
			}
			return "forward"
		}, func(s *dom.Selection, v goja.Value) { s.Backward = js.ToString(v) == "backward" }),
		"select": js.Action(func(_ js.Call, n *dom.Node) { n.SelectAll() }),
		"setSelectionRange": js.Action(func(c js.Call, n *dom.Node) {
			selectionIn(c.Realm, n)
			n.SetSelection(dom.Selection{Start: js.ToOffset(c.Arg(0)), End: js.ToOffset(c.Arg(1)), Backward: c.TextOr(2, "") == "backward"})
		}),
		"setRangeText": js.Action(func(c js.Call, n *dom.Node) {
			s := selectionIn(c.Realm, n)
			if c.Has(1) {
				s.Start, s.End = js.ToOffset(c.Arg(1)), js.ToOffset(c.Arg(2))
			}
			mode := c.TextOr(3, "preserve")
			if !slices.Contains([]string{"select", "start", "end", "preserve"}, mode) {
				panic(c.NewTypeError("The provided value '%s' is not a valid enum value of type SelectionMode.", mode))
			}
			c.Check(n.SetRangeText(c.Text(0), s.Start, s.End, mode))
		}),
	}
}

func formOf(n *dom.Node) *dom.Node {
	if n == nil {
		return nil
	}
	return n.Form()
}

const formMethods = "get post dialog"

// showPicker opens what only a person would see.
func showPicker(c js.Call, n *dom.Node) {
	if n.Disabled() || n.HasAttr("readonly") && n.Is("input") {
		panic(c.Exception("InvalidStateError", "showPicker() cannot be used on immutable controls."))
	}
	if n.Type() == field.File {
		n.OpenChooser()
	} else if n.Is("select") {
		c.Unsupported("showPicker for a select")
	}
}

func labelMembers() js.Members {
	return js.Members{
		"control": js.Prop((*dom.Node).LabeledControl),
		"form":    js.Prop(func(n *dom.Node) *dom.Node { return formOf(n.LabeledControl()) }),
	}
}

func legendMembers() js.Members {
	return js.Members{"form": js.Prop(func(n *dom.Node) *dom.Node { return formOf(n.ParentElement()) })}
}

func fieldSetMembers() js.Members {
	return objectMembers().With(js.Members{"type": js.Fixed("fieldset"), "elements": domapi.LiveMember("HTMLCollection", (*dom.Node).Elements)})
}

func outputMembers() js.Members {
	return controlMembers().With(js.Members{
		"type":         js.Fixed("output"),
		"defaultValue": js.TextProp((*dom.Node).DefaultValue, (*dom.Node).SetDefaultValue),
	})
}

func dataListMembers() js.Members {
	return js.Members{"options": domapi.LiveMember("HTMLCollection", domapi.Where(domapi.Tagged("option")))}
}

func setFiles(r *js.Realm, n *dom.Node, v goja.Value) {
	list, isList := js.As[*dom.FileList](r, v)
	switch {
	case !isList && !js.IsNothing(v):
		panic(r.NewTypeError("Failed to set the 'files' property on 'HTMLInputElement': Failed to convert value to 'FileList'."))
	case isList && n.Type() == field.File:
		n.SetFiles(list)
	}
}

// imageSize makes the width or the height of an input, which only an image button has.
func imageSize(attr string) js.Member {
	m := IntegerAttr(attr, func(n *dom.Node) int {
		image := browser.ImageOf(n).Image
		switch {
		case image == nil:
			return 0
		case attr == "width":
			return int(image.Width)
		}
		return int(image.Height)
	})
	read := m.Getter
	m.Getter = func(r *js.Realm, this *js.Instance) js.Value {
		if this.Native.(*dom.Node).Type() != field.Image {
			return 0
		}
		return read(r, this)
	}
	return m
}
