package script

import (
	"math"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/field"
)

// validationMembers are those of everything that a form validates. node returns
// the element behind an instance.
func validationMembers[T any](node func(T) *dom.Node) members {
	return members{
		"form":              prop(func(t T) *dom.Node { return node(t).Form() }),
		"labels":            cached(func(r *realm, t T) value { return r.liveList("NodeList", node(t), (*dom.Node).Labels) }),
		"willValidate":      prop(func(t T) bool { return node(t).WillValidate() }),
		"validationMessage": prop(func(t T) string { return node(t).ValidationMessage() }),
		"validity":          cached(func(r *realm, t T) value { return r.create("ValidityState", validityState{node(t)}) }),
		"checkValidity":     method(func(_ call, t T) value { return node(t).CheckValidity() }),
		"reportValidity":    method(func(_ call, t T) value { return node(t).ReportValidity() }),
	}
}

// controlMembers are those of the built-in controls.
func controlMembers() members {
	return validationMembers(func(n *dom.Node) *dom.Node { return n }).with(members{
		"setCustomValidity": action(func(c call, n *dom.Node) { n.SetCustomValidity(c.text(0)) }),
		"value": getSet(func(_ *realm, n *dom.Node) value { return n.Value() },
			func(r *realm, n *dom.Node, v goja.Value) { r.check(n.SetValue(nullAsEmpty(v))) }),
	})
}

type validityState struct{ element *dom.Node }

// validityFlags names the bits of a [driver.Validity], lowest first.
func validityFlags() []string {
	return []string{"valueMissing", "typeMismatch", "patternMismatch", "tooLong", "tooShort",
		"rangeUnderflow", "rangeOverflow", "stepMismatch", "badInput", "customError"}
}

func validityBinding() binding {
	ms := members{"valid": prop(func(v validityState) bool { return v.element.Validity() == 0 })}
	for bit, name := range validityFlags() {
		ms[name] = prop(func(v validityState) bool { return v.element.Validity()&(driver.Validity(1)<<bit) != 0 })
	}
	return binding{members: ms}
}

func autocompleteMember() member {
	return reflected("autocomplete", func(n *dom.Node) string {
		return strings.Join(strings.Fields(strings.ToLower(n.Attr("autocomplete"))), " ")
	})
}

const (
	urlEncoded  = "application/x-www-form-urlencoded"
	formMethods = "get post dialog"
	formTypes   = urlEncoded + " multipart/form-data text/plain"
)

// actionMember is a form's action or a button's formAction.
func actionMember(attr string) member {
	return reflected(attr, func(n *dom.Node) string {
		if n.Attr(attr) == "" {
			return n.Document().URL().String()
		}
		return urlAttr(n, attr)
	})
}

// elementByAttr makes a property that is the element whose id an attribute has.
func elementByAttr(attr string) member {
	return getSet(func(_ *realm, n *dom.Node) value { return n.ElementByID(n.Attr(attr)) }, func(r *realm, n *dom.Node, v goja.Value) {
		switch target, _ := as[*dom.Node](r, v); {
		case target == nil:
			n.RemoveAttr(attr)
		case target.Attr("id") == "":
			r.unsupported("an element without an id as the " + attr)
		default:
			n.SetAttr(attr, target.Attr("id"))
		}
	})
}

func submitterMembers() members {
	return members{
		"formAction":           actionMember("formaction"),
		"formMethod":           enumerated("formmethod", "", "get", formMethods),
		"formEnctype":          enumerated("formenctype", "", urlEncoded, formTypes),
		"popoverTargetElement": elementByAttr("popovertarget"),
		"popoverTargetAction":  enumerated("popovertargetaction", "toggle", "toggle", "show hide"),
	}
}

func buttonBinding() binding {
	return binding{members: members{
		"type":              reflected("type", func(n *dom.Node) string { return string(n.ButtonType()) }),
		"command":           reflected("command", func(n *dom.Node) string { return n.Attr("command") }),
		"commandForElement": elementByAttr("commandfor"),
	}.with(controlMembers(), submitterMembers())}
}

func inputBinding() binding {
	return binding{members: members{
		"type":          reflected("type", func(n *dom.Node) string { return string(n.Type()) }),
		"autocomplete":  autocompleteMember(),
		"checked":       boolProp((*dom.Node).Checked, (*dom.Node).SetChecked),
		"indeterminate": boolProp((*dom.Node).Indeterminate, (*dom.Node).SetIndeterminate),
		"list": prop(func(n *dom.Node) *dom.Node {
			if list := n.ElementByID(n.Attr("list")); list.HTMLTag() == "datalist" {
				return list
			}
			return nil
		}),
		"files": getSet(func(r *realm, n *dom.Node) value {
			if n.Type() != field.File {
				return goja.Null()
			}
			return r.create("FileList", &[]value{})
		}, func(r *realm, _ *dom.Node, _ goja.Value) { r.unsupported("assigning to HTMLInputElement.files") }),
		"valueAsNumber": getSet(func(_ *realm, n *dom.Node) value { return n.ValueAsNumber() },
			func(r *realm, n *dom.Node, v goja.Value) { r.check(n.SetValueAsNumber(v.ToFloat())) }),
		"valueAsDate": getSet(valueAsDate, setValueAsDate),
		"stepUp":      action(func(c call, n *dom.Node) { c.check(n.Step(c.steps())) }),
		"stepDown":    action(func(c call, n *dom.Node) { c.check(n.Step(-c.steps())) }),
	}.with(controlMembers(), submitterMembers(), selectionMembers())}
}

func (c call) steps() int {
	if !c.has(0) {
		return 1
	}
	return c.int(0)
}

func hasDate(n *dom.Node) bool { return n.Type().IsTemporal() && n.Type() != "datetime-local" }

func valueAsDate(r *realm, n *dom.Node) value {
	number := n.ValueAsNumber()
	switch {
	case !hasDate(n) || math.IsNaN(number):
		return goja.Null()
	case n.Type() == field.Month:
		return r.newBuiltin("Date", r.ToValue(1970), r.ToValue(number))
	}
	return r.newBuiltin("Date", r.ToValue(number))
}

func setValueAsDate(r *realm, n *dom.Node, v goja.Value) {
	date, ok := v.(*goja.Object)
	switch {
	case !hasDate(n):
		panic(r.exception("InvalidStateError", "This input element does not support Date values."))
	case !ok:
		r.check(n.SetValue(""))
	case n.Type() == field.Month:
		r.check(n.SetValueAsNumber((r.invoke(date, "getUTCFullYear").ToFloat()-1970)*12 + r.invoke(date, "getUTCMonth").ToFloat()))
	default:
		r.check(n.SetValueAsNumber(date.ToFloat()))
	}
}

func textAreaBinding() binding {
	return binding{members: members{
		"type":         fixed("textarea"),
		"autocomplete": autocompleteMember(),
		"defaultValue": textProp((*dom.Node).DefaultValue, (*dom.Node).SetTextContent),
		"textLength":   prop(func(n *dom.Node) int { return field.Length(n.Value()) }),
	}.with(controlMembers(), selectionMembers())}
}

func (r *realm) selectionIn(n *dom.Node) dom.Selection {
	if !n.HasSelection() {
		panic(r.exception("InvalidStateError", "The input element's type ('%s') does not support selection.", n.Type()))
	}
	return n.Selection()
}

func selectionMembers() members {
	part := func(read func(dom.Selection) value, write func(*dom.Selection, goja.Value)) member {
		return getSet(func(_ *realm, n *dom.Node) value {
			if !n.HasSelection() {
				return goja.Null()
			}
			return read(n.Selection())
		}, func(r *realm, n *dom.Node, v goja.Value) {
			s := r.selectionIn(n)
			write(&s, v)
			n.SetSelection(s)
		})
	}
	return members{
		"selectionStart": part(func(s dom.Selection) value { return s.Start },
			func(s *dom.Selection, v goja.Value) { s.Start, s.End = toOffset(v), max(toOffset(v), s.End) }),
		"selectionEnd": part(func(s dom.Selection) value { return s.End }, func(s *dom.Selection, v goja.Value) { s.End = toOffset(v) }),
		"selectionDirection": part(func(s dom.Selection) value {
			if s.Backward {
				return "backward"
			}
			return "forward"
		}, func(s *dom.Selection, v goja.Value) { s.Backward = toString(v) == "backward" }),
		"select": action(func(_ call, n *dom.Node) { n.SelectAll() }),
		"setSelectionRange": action(func(c call, n *dom.Node) {
			c.selectionIn(n)
			n.SetSelection(dom.Selection{Start: toOffset(c.arg(0)), End: toOffset(c.arg(1)), Backward: c.textOr(2, "") == "backward"})
		}),
		"setRangeText": action(func(c call, n *dom.Node) {
			s := c.selectionIn(n)
			if c.has(1) {
				s.Start, s.End = toOffset(c.arg(1)), toOffset(c.arg(2))
			}
			c.check(n.SetRangeText(c.text(0), s.Start, s.End, c.textOr(3, "preserve")))
		}),
	}
}

// formPartMembers returns the members of the lesser elements of a form.
func formPartMembers(className string) members {
	switch className {
	case "HTMLLabelElement":
		return members{
			"control": prop((*dom.Node).LabeledControl),
			"form":    prop(func(n *dom.Node) *dom.Node { return formOf(n.LabeledControl()) }),
		}
	case "HTMLLegendElement":
		return members{"form": prop(func(n *dom.Node) *dom.Node { return formOf(n.ParentElement()) })}
	case "HTMLFieldSetElement":
		return controlMembers().without("value", "labels").with(members{
			"type": fixed("fieldset"), "elements": liveMember("HTMLCollection", (*dom.Node).Elements),
		})
	case "HTMLOutputElement":
		return controlMembers().with(members{
			"type": fixed("output"), "htmlFor": tokenListMember("for"),
			"defaultValue": textProp((*dom.Node).DefaultValue, (*dom.Node).SetTextContent),
		})
	case "HTMLDataListElement":
		return members{"options": liveMember("HTMLCollection", where(tagged("option")))}
	}
	return nil
}

func formOf(n *dom.Node) *dom.Node {
	if n == nil {
		return nil
	}
	return n.Form()
}
