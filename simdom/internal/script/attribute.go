package script

import (
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/field"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/surface"
)

// validName returns the name of an attribute, or throws if it can't be one.
func (r *realm) validName(name string) string {
	if name == "" || strings.ContainsAny(name, " \t\n\r\f\x00/>=") {
		panic(r.exception("InvalidCharacterError", "'%s' is not a valid name.", name))
	}
	return name
}

// attrName is the first argument as the name of an attribute of n.
func (c call) attrName(n *dom.Node) string {
	if n.HTMLTag() != "" {
		return strings.ToLower(c.text(0))
	}
	return c.text(0)
}

// namespacedName is the name that a namespace and a local name stand for. The
// DOM keeps an attribute under its qualified name alone.
func (c call) namespacedName() string {
	name := c.text(1)
	switch nullAsEmpty(c.arg(0)) {
	case "http://www.w3.org/1999/xlink":
		return "xlink:" + strings.TrimPrefix(name, "xlink:")
	case "http://www.w3.org/XML/1998/namespace":
		return "xml:" + strings.TrimPrefix(name, "xml:")
	}
	return name
}

func attributeMembers() members {
	return members{
		"attributes":        cached(func(r *realm, n *dom.Node) value { return r.create("NamedNodeMap", attributeMap{n}) }),
		"hasAttributes":     method(func(_ call, n *dom.Node) value { return len(n.Attrs()) > 0 }),
		"getAttributeNames": method(func(_ call, n *dom.Node) value { return attrNames(n) }),
		"getAttribute":      method(func(c call, n *dom.Node) value { return orNull(n.LookupAttr(c.attrName(n))) }),
		"hasAttribute":      method(func(c call, n *dom.Node) value { return n.HasAttr(c.attrName(n)) }),
		"setAttribute":      action(func(c call, n *dom.Node) { n.SetAttr(c.validName(c.attrName(n)), c.text(1)) }),
		"removeAttribute":   action(func(c call, n *dom.Node) { n.RemoveAttr(c.attrName(n)) }),
		"getAttributeNS":    method(func(c call, n *dom.Node) value { return orNull(n.LookupAttr(c.namespacedName())) }),
		"hasAttributeNS":    method(func(c call, n *dom.Node) value { return n.HasAttr(c.namespacedName()) }),
		"setAttributeNS":    action(func(c call, n *dom.Node) { n.SetAttr(c.validName(c.namespacedName()), c.text(2)) }),
		"removeAttributeNS": action(func(c call, n *dom.Node) { n.RemoveAttr(c.namespacedName()) }),
		"toggleAttribute": method(func(c call, n *dom.Node) value {
			name := c.validName(c.attrName(n))
			has := n.HasAttr(name)
			wanted := c.has(1) && c.bool(1) || !c.has(1) && !has
			if wanted != has {
				n.ToggleAttr(name, wanted)
			}
			return wanted
		}),
		"getAttributeNode": method(func(c call, n *dom.Node) value { return c.wrapAttribute(n, c.attrName(n)) }),
		"setAttributeNode": method(setAttributeNode),
		"removeAttributeNode": method(func(c call, n *dom.Node) value {
			return c.removeAttribute(n, arg[*attribute](c, 0, "Attr").name)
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

func (r *realm) wrapAttribute(n *dom.Node, name string) goja.Value {
	v, ok := n.LookupAttr(name)
	if !ok {
		return goja.Null()
	}
	return r.remembered(r.instanceOf(r.wrapNode(n)), name, func() value { return r.create("Attr", &attribute{n, name, v}) })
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

func setAttributeNode(c call, n *dom.Node) value {
	a := arg[*attribute](c, 0, "Attr")
	old, v := c.wrapAttribute(n, a.name), a.value()
	a.owner = n
	c.remember(c.instanceOf(c.wrapNode(n)), a.name, c.arg(0))
	n.SetAttr(a.name, v)
	return old
}

func (r *realm) removeAttribute(n *dom.Node, name string) value {
	old := r.wrapAttribute(n, name)
	a, ok := as[*attribute](r, old)
	if !ok {
		panic(r.exception("NotFoundError", "No item with name '%s' was found.", name))
	}
	a.value()
	n.RemoveAttr(name)
	return old
}

func attrBinding() binding {
	name, text := prop(func(a *attribute) string { return a.name }), textProp((*attribute).value, (*attribute).setValue)
	return binding{members: members{
		"name": name, "nodeName": name, "localName": name,
		"value": text, "nodeValue": text, "textContent": text,
		"nodeType": fixed(2), "specified": fixed(true), "prefix": fixed(goja.Null()), "namespaceURI": fixed(goja.Null()),
		"ownerElement": prop((*attribute).element),
		"cloneNode":    method(func(c call, a *attribute) value { return c.create("Attr", &attribute{nil, a.name, a.value()}) }),
	}}
}

// An attributeMap is the Go side of a NamedNodeMap.
type attributeMap struct{ *dom.Node }

func namedNodeMapBinding() binding {
	list := &properties{
		length: func(this any) int { return len(this.(attributeMap).Attrs()) },
		item: func(r *realm, this any, i int) value {
			n := this.(attributeMap).Node
			return r.wrapAttribute(n, n.Attrs()[i].Name)
		},
		named: func(r *realm, this any, name string) value {
			if n := this.(attributeMap).Node; n.HasAttr(name) {
				return r.wrapAttribute(n, name)
			}
			return nil
		},
	}
	return binding{properties: list, members: list.listMembers().with(members{
		"getNamedItem":    method(func(c call, m attributeMap) value { return c.wrapAttribute(m.Node, c.attrName(m.Node)) }),
		"setNamedItem":    method(func(c call, m attributeMap) value { return setAttributeNode(c, m.Node) }),
		"removeNamedItem": method(func(c call, m attributeMap) value { return c.removeAttribute(m.Node, c.attrName(m.Node)) }),
	})}
}

// reflectedMember makes a property that Chrome was seen to keep in an attribute.
func reflectedMember(listed surface.Member) member {
	attr, initial, _ := strings.Cut(listed.Detail, ":")
	switch listed.Kind {
	case surface.Boolean:
		return boolProp(func(n *dom.Node) bool { return n.HasAttr(attr) }, func(n *dom.Node, on bool) { n.ToggleAttr(attr, on) })
	case surface.Nullable:
		return getSet(func(_ *realm, n *dom.Node) value { return orNull(n.LookupAttr(attr)) }, setOrRemove(attr))
	case surface.URL:
		return reflected(attr, func(n *dom.Node) string { return urlAttr(n, attr) })
	case surface.Integer:
		fallback, _ := strconv.Atoi(initial)
		return integerAttr(attr, func(*dom.Node) int { return fallback })
	}
	return reflected(attr, func(n *dom.Node) string { return n.Attr(attr) })
}

// reflected makes a property that sets an attribute, and reads it in its own way.
func reflected(attr string, read func(*dom.Node) string) member {
	return textProp(read, func(n *dom.Node, v string) { n.SetAttr(attr, v) })
}

func setOrRemove(attr string) func(*realm, *dom.Node, goja.Value) {
	return func(_ *realm, n *dom.Node, v goja.Value) {
		if isNothing(v) {
			n.RemoveAttr(attr)
		} else {
			n.SetAttr(attr, toString(v))
		}
	}
}

func urlAttr(n *dom.Node, attr string) string {
	ref, ok := n.LookupAttr(attr)
	if url, err := n.Document().ResolveURL(ref); ok && err == nil {
		return url.String()
	}
	return ref
}

func integerAttr(attr string, fallback func(*dom.Node) int) member {
	return getSet(func(_ *realm, n *dom.Node) value {
		if i, ok := field.ParseInt(n.Attr(attr)); ok && (i >= 0 || attr == "tabindex" || attr == "start" || attr == "value") {
			return i
		}
		return fallback(n)
	}, func(_ *realm, n *dom.Node, v goja.Value) { n.SetAttr(attr, strconv.Itoa(toInt(v))) })
}

// enumerated makes a property that reads as one of some keywords: missing if the
// attribute is absent, and invalid if it is none of them.
func enumerated(attr, missing, invalid, keywords string) member {
	known := strings.Fields(keywords)
	return reflected(attr, func(n *dom.Node) string {
		v, ok := n.LookupAttr(attr)
		switch v = strings.ToLower(v); {
		case !ok:
			return missing
		case slices.Contains(known, v):
			return v
		}
		return invalid
	})
}
