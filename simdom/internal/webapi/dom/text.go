package dom

import (
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// offsetArg returns a required argument that is an offset within a node.
func offsetArg(c js.Call, i int, n *dom.Node) int {
	c.Require(i + 1)
	offset := js.ToOffset(c.Arg(i))
	c.Check(n.CheckOffset(offset))
	return offset
}

func countArg(c js.Call) int {
	c.Require(2)
	return js.ToOffset(c.Arg(1))
}

func characterDataBinding() js.Binding {
	return js.Binding{Unscopables: childUnscopables, Members: js.Members{
		"data": js.GetSet(func(_ *js.Realm, n *dom.Node) js.Value { return n.Data() },
			func(_ *js.Realm, n *dom.Node, v goja.Value) { n.SetData(js.NullAsEmpty(v)) }),
		"length":      js.Prop((*dom.Node).Length),
		"appendData":  js.Action(func(c js.Call, n *dom.Node) { n.ReplaceData(n.Length(), 0, c.Text(0)) }),
		"insertData":  js.Action(func(c js.Call, n *dom.Node) { n.ReplaceData(offsetArg(c, 0, n), 0, c.Text(1)) }),
		"deleteData":  js.Action(func(c js.Call, n *dom.Node) { n.ReplaceData(offsetArg(c, 0, n), countArg(c), "") }),
		"replaceData": js.Action(func(c js.Call, n *dom.Node) { n.ReplaceData(offsetArg(c, 0, n), countArg(c), c.Text(2)) }),
		"substringData": js.Method(func(c js.Call, n *dom.Node) js.Value {
			count, offset := countArg(c), offsetArg(c, 0, n)
			return n.Substring(offset, offset+min(count, n.Length()))
		}),
	}.With(childMembers(), siblingMembers())}
}

const (
	childUnscopables  = "after before remove replaceWith "
	parentUnscopables = "append prepend replaceChildren "
)

func instructionMembers() js.Members { return js.Members{"target": js.Prop((*dom.Node).LocalName)} }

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
			"splitText":    js.Method(func(c js.Call, n *dom.Node) js.Value { return n.SplitText(offsetArg(c, 0, n)) }),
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
