package dom

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

// attrName is the first argument as the qualified name of an attribute of n.
func attrName(c js.Call, n *dom.Node) string {
	if n.FoldsCase() {
		return dom.LowerASCII(c.Text(0))
	}
	return c.Text(0)
}

// A finder returns the index of the attribute that a call's arguments name, or -1.
type finder func(c js.Call, n *dom.Node) int

func byName(c js.Call, n *dom.Node) int { return n.IndexOfAttr(attrName(c, n)) }

func byNamespace(c js.Call, n *dom.Node) int { return n.IndexOfAttrNS(namespaceArg(c), c.Text(1)) }

// nameArgs reads a namespace and a qualified name.
func nameArgs(c js.Call, checkLocal func(string) error) dom.Name {
	name, err := dom.ExtractName(namespaceArg(c), c.Text(1), checkLocal)
	c.Check(err)
	return name
}

func putAttribute(n *dom.Node, i int, name dom.Name, value string) {
	if i >= 0 {
		n.SetAttrAt(i, value)
		return
	}
	n.AppendAttr(name, value)
}

func attributeMembers() js.Members {
	ms := js.Members{
		"attributes":        js.Cached(func(r *js.Realm, n *dom.Node) js.Value { return r.Create("NamedNodeMap", attributeMap{n}) }),
		"hasAttributes":     js.Method(func(_ js.Call, n *dom.Node) js.Value { return len(n.Attrs()) > 0 }),
		"getAttributeNames": js.Method(func(_ js.Call, n *dom.Node) js.Value { return attrNames(n) }),
		"setAttribute": js.Action(func(c js.Call, n *dom.Node) {
			name, value := attrName(c, n), c.Text(1)
			c.Check(dom.CheckAttrName(name))
			putAttribute(n, n.IndexOfAttr(name), dom.Name{Local: name}, value)
		}),
		"setAttributeNS": js.Action(func(c js.Call, n *dom.Node) {
			name, value := nameArgs(c, dom.CheckAttrName), c.Text(2)
			putAttribute(n, n.IndexOfAttrNS(name.Namespace, name.Local), name, value)
		}),
		"toggleAttribute": js.Method(toggleAttribute),
		"removeAttributeNode": js.Method(func(c js.Call, n *dom.Node) js.Value {
			if attr := attrArg(c); attr.OwnerElement() == n {
				return removeAttribute(c, n, attr.AttrIndex())
			}
			return removeAttribute(c, n, -1)
		}),
	}
	for suffix, find := range map[string]finder{"": byName, "NS": byNamespace} {
		ms["getAttribute"+suffix] = js.Method(func(c js.Call, n *dom.Node) js.Value {
			if i := find(c, n); i >= 0 {
				return n.Attrs()[i].Value
			}
			return goja.Null()
		})
		ms["hasAttribute"+suffix] = js.Method(func(c js.Call, n *dom.Node) js.Value { return find(c, n) >= 0 })
		ms["removeAttribute"+suffix] = js.Action(func(c js.Call, n *dom.Node) { n.RemoveAttrAt(find(c, n)) })
		ms["getAttributeNode"+suffix] = js.Method(func(c js.Call, n *dom.Node) js.Value { return n.AttrNode(find(c, n)) })
		ms["setAttributeNode"+suffix] = js.Fallible(func(c js.Call, n *dom.Node) (*dom.Node, error) { return n.SetAttrNode(attrArg(c)) })
	}
	return ms
}

func toggleAttribute(c js.Call, n *dom.Node) js.Value {
	name := attrName(c, n)
	c.Check(dom.CheckAttrName(name))
	i := n.IndexOfAttr(name)
	wanted := c.Has(1) && c.Bool(1) || !c.Has(1) && i < 0
	if !wanted {
		n.RemoveAttrAt(i)
	} else if i < 0 {
		n.AppendAttr(dom.Name{Local: name}, "")
	}
	return wanted
}

func attrNames(n *dom.Node) []string {
	names := make([]string, len(n.Attrs()))
	for i, attr := range n.Attrs() {
		names[i] = attr.Name
	}
	return names
}

func attrArg(c js.Call) *dom.Node {
	attr := js.Arg[*dom.Node](c, 0, "Attr")
	if attr.Kind() != dom.AttributeNode {
		panic(c.NewTypeError("parameter 1 is not of type 'Attr'."))
	}
	return attr
}

// removeAttribute removes the attribute at an index and returns its node, or throws for -1.
func removeAttribute(c js.Call, n *dom.Node, i int) *dom.Node {
	if i < 0 {
		panic(c.Exception("NotFoundError", "The element has no such attribute."))
	}
	attr := n.AttrNode(i)
	n.RemoveAttrAt(i)
	return attr
}

// nameMembers are those of elements and attributes.
func nameMembers() js.Members {
	return js.Members{
		"localName":    js.Prop((*dom.Node).LocalName),
		"prefix":       js.Prop(func(n *dom.Node) js.Value { return js.EmptyAsNull(n.Name().Prefix) }),
		"namespaceURI": js.Prop(func(n *dom.Node) js.Value { return js.EmptyAsNull(n.Name().Namespace) }),
	}
}

func attrMembers() js.Members {
	return nameMembers().With(js.Members{
		"name":         js.Prop((*dom.Node).NodeName),
		"value":        js.TextProp((*dom.Node).AttrValue, (*dom.Node).SetAttrValue),
		"specified":    js.Fixed(true),
		"ownerElement": js.Prop((*dom.Node).OwnerElement),
	})
}

// An attributeMap is the Go side of a NamedNodeMap.
type attributeMap struct{ element *dom.Node }

func (m attributeMap) names() []string {
	return slices.DeleteFunc(appendNew(nil, attrNames(m.element)), func(name string) bool {
		return m.element.FoldsCase() && dom.LowerASCII(name) != name
	})
}

func namedNodeMapBinding() js.Binding {
	list := &js.Properties{
		Length: func(this any) int { return len(this.(attributeMap).element.Attrs()) },
		Item:   func(_ *js.Realm, this any, i int) js.Value { return this.(attributeMap).element.AttrNode(i) },
		Named: func(_ *js.Realm, this any, name string) js.Value {
			if m := this.(attributeMap); slices.Contains(m.names(), name) {
				return m.element.AttrNode(m.element.IndexOfAttr(name))
			}
			return nil
		},
		Names:  func(this any) []string { return this.(attributeMap).names() },
		Hidden: true,
	}
	ms := list.ListMembers()
	for suffix, find := range map[string]finder{"": byName, "NS": byNamespace} {
		ms["getNamedItem"+suffix] = js.Method(func(c js.Call, m attributeMap) js.Value { return m.element.AttrNode(find(c, m.element)) })
		ms["setNamedItem"+suffix] = js.Fallible(func(c js.Call, m attributeMap) (*dom.Node, error) { return m.element.SetAttrNode(attrArg(c)) })
		ms["removeNamedItem"+suffix] = js.Method(func(c js.Call, m attributeMap) js.Value {
			return removeAttribute(c, m.element, find(c, m.element))
		})
	}
	return js.Binding{Construct: js.Illegal, Properties: list, Members: ms}
}

// URLAttr returns an attribute as an absolute URL, or as it is if it is not a URL.
func URLAttr(n *dom.Node, attr string) string {
	ref, ok := n.LookupAttr(attr)
	if url, err := n.Document().ResolveURL(ref); ok && err == nil {
		return url.String()
	}
	return ref
}
