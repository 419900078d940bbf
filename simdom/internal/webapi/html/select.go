package html

import (
	"slices"
	"strconv"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// optionListMembers are those that a select shares with its options collection.
func optionListMembers[T any](list func(T) *dom.Node) js.Members {
	return js.Members{
		"selectedIndex": js.GetSet(func(_ *js.Realm, t T) js.Value { return list(t).SelectedIndex() },
			func(_ *js.Realm, t T, v goja.Value) { list(t).SetSelectedIndex(js.ToInt(v)) }),
		"length": js.GetSet(func(_ *js.Realm, t T) js.Value { return len(list(t).Options()) },
			func(r *js.Realm, t T, v goja.Value) { resizeSelect(r, list(t), js.ToOffset(v)) }),
		"add": js.Action(func(c js.Call, t T) {
			if !domapi.Tagged("option", "optgroup")(domapi.NodeArg(c, 0)) {
				panic(c.NewTypeError("The provided value is not of type '(HTMLOptGroupElement or HTMLOptionElement)'."))
			}
			parent := list(t)
			before, isNode := js.As[*dom.Node](c.Realm, c.Arg(1))
			if !isNode && !js.IsNothing(c.Arg(1)) {
				before = optionAt(parent, c.Int(1))
			}
			if before != nil && parent.Contains(before) {
				parent = before.Parent()
			}
			c.Check(parent.InsertBefore(domapi.NodeArg(c, 0), before))
		}),
		"remove": js.Action(func(c js.Call, t T) {
			if len(c.Args) == 0 {
				list(t).Remove()
			} else if option := optionAt(list(t), c.Int(0)); option != nil {
				option.Remove()
			}
		}),
	}
}

func optionAt(list *dom.Node, i int) *dom.Node {
	if options := list.Options(); 0 <= i && i < len(options) {
		return options[i]
	}
	return nil
}

// mostOptions is the length past which Chrome will not grow a select.
const mostOptions = 100_000

func resizeSelect(r *js.Realm, list *dom.Node, length int) {
	options := slices.Clone(list.Options())
	for _, option := range options[min(length, len(options)):] {
		option.Remove()
	}
	for i := len(options); i < length && length <= mostOptions; i++ {
		r.Check(list.AppendChild(list.Document().CreateElement(css.HTML, "option")))
	}
}

// assignOption is select[i] = option. It reports false for any other name.
func assignOption(r *js.Realm, list *dom.Node, name string, v goja.Value) bool {
	i, err := strconv.Atoi(name)
	if err != nil || i < 0 {
		return false
	}
	option, old := domapi.NodeArgOrNil(r.Arguments(v), 0), optionAt(list, i)
	switch {
	case option == nil && old != nil:
		old.Remove()
	case old != nil:
		r.Check(old.Parent().ReplaceChild(option, old))
	case option != nil:
		resizeSelect(r, list, i)
		r.Check(list.AppendChild(option))
	}
	return true
}

func selectBinding() js.Binding {
	options := js.Indexed((*dom.Node).Options)
	options.Assign = func(r *js.Realm, this any, name string, v goja.Value) bool {
		return assignOption(r, this.(*dom.Node), name, v)
	}
	return js.Binding{Properties: options, Members: options.ListMembers().With(js.Members{
		"showPicker":   js.Action(showPicker),
		"autocomplete": autocompleteMember(),
		"type": js.Prop(func(n *dom.Node) string {
			if n.HasAttr("multiple") {
				return "select-multiple"
			}
			return "select-one"
		}),
		"options": domapi.LiveMember("HTMLOptionsCollection", (*dom.Node).Options),
		"selectedOptions": domapi.StatefulMember(func(n *dom.Node) []*dom.Node {
			return slices.DeleteFunc(slices.Clone(n.Options()), func(option *dom.Node) bool { return !option.Selected() })
		}),
		"namedItem": js.Method(func(c js.Call, n *dom.Node) js.Value {
			return domapi.First(domapi.Where(func(el *dom.Node) bool { return el.HTMLTag() == "option" && domapi.IsNamed(el, c.Text(0)) })(n))
		}),
	}, controlMembers(), optionListMembers(func(n *dom.Node) *dom.Node { return n }))}
}

func optionsCollectionBinding() js.Binding {
	options := domapi.CollectionBinding(domapi.FirstNamed).Properties
	options.Assign = func(r *js.Realm, this any, name string, v goja.Value) bool {
		return assignOption(r, this.(*domapi.NodeList).Owner, name, v)
	}
	return js.Binding{Properties: options, Members: optionListMembers(func(l *domapi.NodeList) *dom.Node { return l.Owner })}
}

func optionBinding() js.Binding {
	return js.Binding{Members: js.Members{
		"value":    reflected("value", (*dom.Node).Value),
		"text":     js.TextProp((*dom.Node).OptionText, (*dom.Node).SetTextContent),
		"selected": js.BoolProp((*dom.Node).Selected, (*dom.Node).SetSelected),
		"form":     js.Prop(func(n *dom.Node) *dom.Node { return formOf(n.OwnerSelect()) }),
		"label": reflected("label", func(n *dom.Node) string {
			if label, ok := n.LookupAttr("label"); ok {
				return label
			}
			return n.OptionText()
		}),
		"index": js.Prop(func(n *dom.Node) int {
			if list := n.OwnerSelect(); list != nil {
				return max(slices.Index(list.Options(), n), 0)
			}
			return 0
		}),
	}}
}

// newOption is new Option(text, value, defaultSelected, selected).
func newOption(c js.Call) *dom.Node {
	option := env.Document(c.Realm).CreateElement(css.HTML, "option")
	option.SetTextContent(c.TextOr(0, ""))
	if c.Has(1) {
		option.SetAttr("value", c.Text(1))
	}
	option.ToggleAttr("selected", c.Bool(2))
	option.InitSelected(c.Bool(3))
	return option
}

// optionFactory is Option.
func optionFactory(r *js.Realm) goja.Value {
	return r.Factory("Option", "HTMLOptionElement", func(c js.Call) js.Value { return newOption(c) })
}
