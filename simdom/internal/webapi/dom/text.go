package dom

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// dataRange returns a node's text in UTF-16, and the bounds of count units from offset.
func dataRange(r *js.Realm, n *dom.Node, offset, count int) (text []uint16, start, end int) {
	text = js.Units(n.Data())
	if offset > len(text) {
		panic(r.Exception("IndexSizeError", "The offset %d is greater than the node's length (%d).", offset, len(text)))
	}
	return text, offset, offset + min(count, len(text)-offset)
}

func replaceData(r *js.Realm, n *dom.Node, offset, count int, data string) {
	text, start, end := dataRange(r, n, offset, count)
	n.SetData(js.FromUnits(slices.Replace(text, start, end, js.Units(data)...)))
}

func splitText(r *js.Realm, n *dom.Node, offset int) *dom.Node {
	text, start, _ := dataRange(r, n, offset, 0)
	rest := n.Document().CreateText(js.FromUnits(text[start:]))
	if parent := n.Parent(); parent != nil {
		r.Check(parent.InsertBefore(rest, n.NextSibling()))
	}
	n.SetData(js.FromUnits(text[:start]))
	return rest
}

func characterDataBinding() js.Binding {
	return js.Binding{Members: js.Members{
		"data": js.GetSet(func(_ *js.Realm, n *dom.Node) js.Value { return n.Data() },
			func(_ *js.Realm, n *dom.Node, v goja.Value) { n.SetData(js.NullAsEmpty(v)) }),
		"length":     js.Prop(func(n *dom.Node) int { return len(js.Units(n.Data())) }),
		"appendData": js.Action(func(c js.Call, n *dom.Node) { n.SetData(n.Data() + c.Text(0)) }),
		"insertData": js.Action(func(c js.Call, n *dom.Node) { replaceData(c.Realm, n, js.ToOffset(c.Arg(0)), 0, c.Text(1)) }),
		"deleteData": js.Action(func(c js.Call, n *dom.Node) {
			replaceData(c.Realm, n, js.ToOffset(c.Arg(0)), js.ToOffset(c.Arg(1)), "")
		}),
		"replaceData": js.Action(func(c js.Call, n *dom.Node) {
			replaceData(c.Realm, n, js.ToOffset(c.Arg(0)), js.ToOffset(c.Arg(1)), c.Text(2))
		}),
		"substringData": js.Method(func(c js.Call, n *dom.Node) js.Value {
			text, start, end := dataRange(c.Realm, n, js.ToOffset(c.Arg(0)), js.ToOffset(c.Arg(1)))
			return js.FromUnits(text[start:end])
		}),
	}.With(childMembers())}
}

// constructNode makes the object under construction a new node's own.
func constructNode(create func(c js.Call) *dom.Node) func(c js.Call) any {
	return func(c js.Call) any {
		n := create(c)
		n.Wrapper = &js.Wrapper{Realm: c.Realm, Object: c.This.(*goja.Object)}
		return n
	}
}

func textBinding() js.Binding {
	return js.Binding{
		Construct: constructNode(func(c js.Call) *dom.Node { return env.Document(c.Realm).CreateText(c.TextOr(0, "")) }),
		Members: js.Members{
			"assignedSlot": js.Prop(openSlot),
			"splitText":    js.Method(func(c js.Call, n *dom.Node) js.Value { return splitText(c.Realm, n, js.ToOffset(c.Arg(0))) }),
			"wholeText": js.Prop(func(n *dom.Node) string {
				for n.PreviousSibling() != nil && n.PreviousSibling().Kind() == dom.TextNode {
					n = n.PreviousSibling()
				}
				var text strings.Builder
				for ; n != nil && n.Kind() == dom.TextNode; n = n.NextSibling() {
					text.WriteString(n.Data())
				}
				return text.String()
			}),
		},
	}
}

// IsSpace reports whether a character is white space in HTML.
func IsSpace(r rune) bool { return r == ' ' || r == '\n' || r == '\t' || r == '\r' || r == '\f' }

func commentBinding() js.Binding {
	return js.Binding{Construct: constructNode(func(c js.Call) *dom.Node { return env.Document(c.Realm).CreateComment(c.TextOr(0, "")) })}
}
