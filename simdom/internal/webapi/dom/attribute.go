package dom

import (
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

// validName returns the name of an attribute, or throws if it can't be one.
func validName(r *js.Realm, name string) string {
	if name == "" || strings.ContainsAny(name, " \t\n\r\f\x00/>=") {
		panic(r.Exception("InvalidCharacterError", "'%s' is not a valid name.", name))
	}
	return name
}

// attrName is the first argument as the name of an attribute of n.
func attrName(c js.Call, n *dom.Node) string {
	if n.HTMLTag() != "" {
		return strings.ToLower(c.Text(0))
	}
	return c.Text(0)
}

// namespacedName is the name that a namespace and a local name stand for. The
// DOM keeps an attribute under its qualified name alone.
func namespacedName(c js.Call) string {
	name := c.Text(1)
	switch js.NullAsEmpty(c.Arg(0)) {
	case "http://www.w3.org/1999/xlink":
		return "xlink:" + strings.TrimPrefix(name, "xlink:")
	case "http://www.w3.org/XML/1998/namespace":
		return "xml:" + strings.TrimPrefix(name, "xml:")
	}
	return name
}

func attributeMembers() js.Members {
	return js.Members{
		"attributes":        js.Cached(func(r *js.Realm, n *dom.Node) js.Value { return r.Create("NamedNodeMap", attributeMap{n}) }),
		"hasAttributes":     js.Method(func(_ js.Call, n *dom.Node) js.Value { return len(n.Attrs()) > 0 }),
		"getAttributeNames": js.Method(func(_ js.Call, n *dom.Node) js.Value { return attrNames(n) }),
		"getAttribute":      js.Method(func(c js.Call, n *dom.Node) js.Value { return js.OrNull(n.LookupAttr(attrName(c, n))) }),
		"hasAttribute":      js.Method(func(c js.Call, n *dom.Node) js.Value { return n.HasAttr(attrName(c, n)) }),
		"setAttribute":      js.Action(func(c js.Call, n *dom.Node) { n.SetAttr(validName(c.Realm, attrName(c, n)), c.Text(1)) }),
		"removeAttribute":   js.Action(func(c js.Call, n *dom.Node) { n.RemoveAttr(attrName(c, n)) }),
		"getAttributeNS":    js.Method(func(c js.Call, n *dom.Node) js.Value { return js.OrNull(n.LookupAttr(namespacedName(c))) }),
		"hasAttributeNS":    js.Method(func(c js.Call, n *dom.Node) js.Value { return n.HasAttr(namespacedName(c)) }),
		"setAttributeNS":    js.Action(func(c js.Call, n *dom.Node) { n.SetAttr(validName(c.Realm, namespacedName(c)), c.Text(2)) }),
		"removeAttributeNS": js.Action(func(c js.Call, n *dom.Node) { n.RemoveAttr(namespacedName(c)) }),
		"toggleAttribute": js.Method(func(c js.Call, n *dom.Node) js.Value {
			name := validName(c.Realm, attrName(c, n))
			has := n.HasAttr(name)
			wanted := c.Has(1) && c.Bool(1) || !c.Has(1) && !has
			if wanted != has {
				n.ToggleAttr(name, wanted)
			}
			return wanted
		}),
		"getAttributeNode": js.Method(func(c js.Call, n *dom.Node) js.Value { return wrapAttribute(c.Realm, n, attrName(c, n)) }),
		"setAttributeNode": js.Method(setAttributeNode),
		"removeAttributeNode": js.Method(func(c js.Call, n *dom.Node) js.Value {
			return removeAttribute(c.Realm, n, js.Arg[*attribute](c, 0, "Attr").name)
		}),
	}
}

func attrNames(n *dom.Node) []string {
	names := make([]string, len(n.Attrs()))
	for i, attr := range n.Attrs() {
		names[i] = attr.Name
	}
	return names
}

// An attribute is the Go side of an Attr.
type attribute struct {
	owner *dom.Node // or nil
	name  string
	last  string // its value, for when it is on no element
}

func wrapAttribute(r *js.Realm, n *dom.Node, name string) goja.Value {
	v, ok := n.LookupAttr(name)
	if !ok {
		return goja.Null()
	}
	return r.Remembered(r.InstanceBehind(WrapNode(r, n)), name, func() js.Value { return r.Create("Attr", &attribute{n, name, v}) })
}

func (a *attribute) element() *dom.Node {
	if a.owner != nil && a.owner.HasAttr(a.name) {
		return a.owner
	}
	return nil
}

func (a *attribute) value() string {
	if a.element() != nil {
		a.last = a.owner.Attr(a.name)
	}
	return a.last
}

func (a *attribute) setValue(v string) {
	if a.last = v; a.element() != nil {
		a.owner.SetAttr(a.name, v)
	}
}

func setAttributeNode(c js.Call, n *dom.Node) js.Value {
	a := js.Arg[*attribute](c, 0, "Attr")
	old, v := wrapAttribute(c.Realm, n, a.name), a.value()
	a.owner = n
	c.Remember(c.InstanceBehind(WrapNode(c.Realm, n)), a.name, c.Arg(0))
	n.SetAttr(a.name, v)
	return old
}

func removeAttribute(r *js.Realm, n *dom.Node, name string) js.Value {
	old := wrapAttribute(r, n, name)
	a, ok := js.As[*attribute](r, old)
	if !ok {
		panic(r.Exception("NotFoundError", "No item with name '%s' was found.", name))
	}
	a.value()
	n.RemoveAttr(name)
	return old
}

func attrBinding() js.Binding {
	name, text := js.Prop(func(a *attribute) string { return a.name }), js.TextProp((*attribute).value, (*attribute).setValue)
	return js.Binding{Members: js.Members{
		"name": name, "nodeName": name, "localName": name,
		"value": text, "nodeValue": text, "textContent": text,
		"nodeType": js.Fixed(2), "specified": js.Fixed(true), "prefix": js.Fixed(goja.Null()), "namespaceURI": js.Fixed(goja.Null()),
		"ownerElement": js.Prop((*attribute).element),
		"cloneNode":    js.Method(func(c js.Call, a *attribute) js.Value { return c.Create("Attr", &attribute{nil, a.name, a.value()}) }),
	}}
}

// An attributeMap is the Go side of a NamedNodeMap.
type attributeMap struct{ *dom.Node }

func namedNodeMapBinding() js.Binding {
	list := &js.Properties{
		Length: func(this any) int { return len(this.(attributeMap).Attrs()) },
		Item: func(r *js.Realm, this any, i int) js.Value {
			n := this.(attributeMap).Node
			return wrapAttribute(r, n, n.Attrs()[i].Name)
		},
		Named: func(r *js.Realm, this any, name string) js.Value {
			if n := this.(attributeMap).Node; n.HasAttr(name) {
				return wrapAttribute(r, n, name)
			}
			return nil
		},
	}
	return js.Binding{Properties: list, Members: list.ListMembers().With(js.Members{
		"getNamedItem":    js.Method(func(c js.Call, m attributeMap) js.Value { return wrapAttribute(c.Realm, m.Node, attrName(c, m.Node)) }),
		"setNamedItem":    js.Method(func(c js.Call, m attributeMap) js.Value { return setAttributeNode(c, m.Node) }),
		"removeNamedItem": js.Method(func(c js.Call, m attributeMap) js.Value { return removeAttribute(c.Realm, m.Node, attrName(c, m.Node)) }),
	})}
}

// URLAttr returns an attribute as an absolute URL, or as it is if it is not a URL.
func URLAttr(n *dom.Node, attr string) string {
	ref, ok := n.LookupAttr(attr)
	if url, err := n.Document().ResolveURL(ref); ok && err == nil {
		return url.String()
	}
	return ref
}

// LacksInheritedMembers has what an Attr inherits from Node fail by name.
func (*attribute) LacksInheritedMembers() {}
