package script

import (
	"slices"
	"strconv"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
)

// optionListMembers are those that a select shares with its options collection.
func optionListMembers[T any](list func(T) *dom.Node) members {
	return members{
		"selectedIndex": getSet(func(_ *realm, t T) value { return list(t).SelectedIndex() },
			func(_ *realm, t T, v goja.Value) { list(t).SetSelectedIndex(toInt(v)) }),
		"length": getSet(func(_ *realm, t T) value { return len(list(t).Options()) },
			func(r *realm, t T, v goja.Value) { r.resizeSelect(list(t), toOffset(v)) }),
		"add": action(func(c call, t T) {
			parent := list(t)
			before, isNode := as[*dom.Node](c.realm, c.arg(1))
			if !isNode && !isNothing(c.arg(1)) {
				before = optionAt(parent, c.int(1))
			}
			if before != nil && parent.Contains(before) {
				parent = before.Parent()
			}
			c.check(parent.InsertBefore(c.node(0), before))
		}),
		"remove": action(func(c call, t T) {
			if len(c.args) == 0 {
				list(t).Remove()
			} else if option := optionAt(list(t), c.int(0)); option != nil {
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

func (r *realm) resizeSelect(list *dom.Node, length int) {
	options := slices.Clone(list.Options())
	for _, option := range options[min(length, len(options)):] {
		option.Remove()
	}
	for i := len(options); i < length && length <= mostOptions; i++ {
		r.check(list.AppendChild(list.Document().CreateElement(css.HTML, "option")))
	}
}

// assignOption is select[i] = option. It reports false for any other name.
func (r *realm) assignOption(list *dom.Node, name string, v goja.Value) bool {
	i, err := strconv.Atoi(name)
	if err != nil || i < 0 {
		return false
	}
	option, old := call{r, nil, []goja.Value{v}}.nodeOrNil(0), optionAt(list, i)
	switch {
	case option == nil && old != nil:
		old.Remove()
	case old != nil:
		r.check(old.Parent().ReplaceChild(option, old))
	case option != nil:
		r.resizeSelect(list, i)
		r.check(list.AppendChild(option))
	}
	return true
}

func selectBinding() binding {
	options := indexed((*dom.Node).Options)
	options.assign = func(r *realm, this any, name string, v goja.Value) bool {
		return r.assignOption(this.(*dom.Node), name, v)
	}
	return binding{properties: options, members: options.listMembers().with(members{
		"autocomplete": autocompleteMember(),
		"type": prop(func(n *dom.Node) string {
			if n.HasAttr("multiple") {
				return "select-multiple"
			}
			return "select-one"
		}),
		"options": liveMember("HTMLOptionsCollection", (*dom.Node).Options),
		"selectedOptions": statefulMember(func(n *dom.Node) []*dom.Node {
			return slices.DeleteFunc(slices.Clone(n.Options()), func(option *dom.Node) bool { return !option.Selected() })
		}),
		"namedItem": method(func(c call, n *dom.Node) value {
			return first(where(func(el *dom.Node) bool { return el.HTMLTag() == "option" && isNamed(el, c.text(0)) })(n))
		}),
	}, controlMembers(), optionListMembers(func(n *dom.Node) *dom.Node { return n }))}
}

func optionsCollectionBinding() binding {
	options := collectionBinding(firstNamed).properties
	options.assign = func(r *realm, this any, name string, v goja.Value) bool {
		return r.assignOption(this.(*nodeList).owner, name, v)
	}
	return binding{properties: options, members: optionListMembers(func(l *nodeList) *dom.Node { return l.owner })}
}

func optionBinding() binding {
	return binding{members: members{
		"value":    reflected("value", (*dom.Node).Value),
		"text":     textProp((*dom.Node).OptionText, (*dom.Node).SetTextContent),
		"selected": boolProp((*dom.Node).Selected, (*dom.Node).SetSelected),
		"form":     prop(func(n *dom.Node) *dom.Node { return formOf(n.OwnerSelect()) }),
		"label": reflected("label", func(n *dom.Node) string {
			if label, ok := n.LookupAttr("label"); ok {
				return label
			}
			return n.OptionText()
		}),
		"index": prop(func(n *dom.Node) int {
			if list := n.OwnerSelect(); list != nil {
				return max(slices.Index(list.Options(), n), 0)
			}
			return 0
		}),
	}}
}

// newOption is new Option(text, value, defaultSelected, selected).
func newOption(c call) *dom.Node {
	option := c.doc.CreateElement(css.HTML, "option")
	option.SetTextContent(c.textOr(0, ""))
	if c.has(1) {
		option.SetAttr("value", c.text(1))
	}
	option.ToggleAttr("selected", c.bool(2))
	if option.Selected() != c.bool(3) {
		option.SetSelected(c.bool(3))
	}
	return option
}
