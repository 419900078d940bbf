package script

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
)

// docProp makes a read-only property of a method of documents.
func docProp[V any](read func(*dom.Document) V) member {
	return prop(func(n *dom.Node) V { return read(n.Document()) })
}

func docMethod(f func(c call, d *dom.Document) value) member {
	return method(func(c call, n *dom.Node) value { return f(c, n.Document()) })
}

func documentBinding() binding {
	url := docProp(func(d *dom.Document) string { return d.URL().String() })
	charset := docProp(func(d *dom.Document) string { return d.Charset().Name() })
	return binding{
		statics: members{"parseHTMLUnsafe": function(func(c call) value {
			return &c.doc.ParseDocument(c.text(0), dom.ParseOptions{ShadowRoots: true}).Node
		})},
		members: members{
			"URL": url, "documentURI": url,
			"characterSet": charset, "charset": charset, "inputEncoding": charset,
			"contentType": fixed("text/html"), "hidden": docProp((*dom.Document).Hidden),
			"visibilityState": docProp(func(d *dom.Document) string {
				if d.Hidden() {
					return "hidden"
				}
				return "visible"
			}),
			"all":                   fixed(nil), // It passes for undefined in Chrome too.
			"fonts":                 singleton("FontFaceSet"),
			"startViewTransition":   function(startViewTransition),
			"customElementRegistry": get(registryOf),
			"prerendering":          fixed(false), "wasDiscarded": fixed(false),
			"designMode": settable(fixed("off"), func(r *realm, _ any, _ goja.Value) { r.unsupported("Document.designMode") }),
			"referrer":   docProp((*dom.Document).Referrer),
			"domain":     docProp(func(d *dom.Document) string { return d.BaseURL().Hostname() }),
			"readyState": docProp(func(d *dom.Document) string { return string(d.ReadyState()) }),
			"compatMode": docProp(func(d *dom.Document) string {
				if d.Quirks() {
					return "BackCompat"
				}
				return "CSS1Compat"
			}),
			"title": textProp(func(n *dom.Node) string { return n.Document().Title() },
				func(n *dom.Node, title string) { n.Document().SetTitle(title) }),
			"cookie": getSet(func(r *realm, n *dom.Node) value { return r.withCookies(n).Cookie() },
				func(r *realm, n *dom.Node, v goja.Value) { r.withCookies(n).SetCookie(toString(v)) }),
			"dir": textProp(func(n *dom.Node) string { return cmp.Or(n.FirstElementChild(), n).Attr("dir") },
				func(n *dom.Node, dir string) { cmp.Or(n.FirstElementChild(), n).SetAttr("dir", dir) }),
			"defaultView": docProp(func(d *dom.Document) *dom.Frame {
				if w := d.Window(); w != nil && !w.Closed() {
					return w.Frame()
				}
				return nil
			}),
			"location": getSet(func(r *realm, n *dom.Node) value {
				if n.Document() != r.doc {
					return goja.Null()
				}
				return r.global.proxy.Get("location")
			}, func(r *realm, _ *dom.Node, v goja.Value) { r.navigate(r.window.Frame(), toString(v), false) }),
			"execCommand":    docMethod(execCommand),
			"hasFocus":       docMethod(func(_ call, d *dom.Document) value { return d.HasFocus() }),
			"implementation": singleton("DOMImplementation"),
		}.with(documentTreeMembers(), factoryMembers(), writingMembers(), xpathMembers(), parentMembers(), searchMembers(), rootMembers()),
	}
}

func (r *realm) withCookies(n *dom.Node) *dom.Document {
	if n.Document().Origin() == driver.OpaqueOrigin {
		panic(r.exception("SecurityError", "Cookies are disabled in this document."))
	}
	return n.Document()
}

func documentTreeMembers() members {
	return members{
		"documentElement":  prop((*dom.Node).FirstElementChild),
		"scrollingElement": prop((*dom.Node).FirstElementChild),
		"head":             docProp((*dom.Document).Head),
		"currentScript":    docProp((*dom.Document).CurrentScript),
		"body": getSet(func(_ *realm, n *dom.Node) value { return n.Document().Body() }, func(r *realm, n *dom.Node, v goja.Value) {
			body := call{r, nil, []goja.Value{v}}.node(0)
			if old := n.Document().Body(); old != nil {
				r.check(old.Parent().ReplaceChild(body, old))
			} else {
				r.check(cmp.Or(n.FirstElementChild(), n).AppendChild(body))
			}
		}),
		"doctype": prop(func(n *dom.Node) *dom.Node {
			return first(slices.DeleteFunc(slices.Collect(n.Children()), func(n *dom.Node) bool { return n.Kind() != dom.DoctypeNode }))
		}),
		"forms":          liveMember("HTMLCollection", where(tagged("form"))),
		"images":         liveMember("HTMLCollection", where(tagged("img"))),
		"scripts":        liveMember("HTMLCollection", where(tagged("script"))),
		"links":          statefulMember(where(func(n *dom.Node) bool { return n.HasAttr("href") && tagged("a", "area")(n) })),
		"getElementById": method(elementByID),
		"getElementsByName": method(func(c call, n *dom.Node) value {
			name := c.text(0)
			return c.liveList("NodeList", n, where(func(el *dom.Node) bool { return el.HasAttr("name") && el.Attr("name") == name }))
		}),
	}
}

// htmlDocumentBinding adds the forms, images and frames that a document has by name.
func htmlDocumentBinding() binding {
	return binding{properties: &properties{
		named: func(r *realm, this any, name string) value {
			return r.namedInDocument(this.(*dom.Node).Document(), name)
		},
	}}
}

// namedElements caches a document's elements by the names that expose them.
type namedElements struct {
	doc     *dom.Document
	version int64
	byName  map[string][]*dom.Node
}

func (r *realm) namedInDocument(d *dom.Document, name string) value {
	if r.named.doc != d || r.named.version != d.Shape() {
		r.named = namedElements{d, d.Shape(), map[string][]*dom.Node{}}
		for _, el := range where(tagged("form", "img", "iframe", "embed", "object"))(&d.Node) {
			r.named.byName[el.Attr("name")] = append(r.named.byName[el.Attr("name")], el)
		}
	}
	switch found := r.named.byName[name]; {
	case name == "" || len(found) == 0:
		return nil
	case len(found) > 1:
		return r.create("HTMLCollection", &nodeList{nodes: found})
	case found[0].ContentFrame() != nil:
		return found[0].ContentFrame()
	default:
		return found[0]
	}
}

func (c call) createElement(d *dom.Document, namespace css.Namespace, name string, init goja.Value) value {
	start, _ := utf8.DecodeRuneInString(name)
	if name == "" || strings.ContainsAny(name, " \t\n\r\f\x00/>") || start < unicode.MaxASCII && !unicode.IsLetter(start) && start != '_' && start != ':' {
		panic(c.exception("InvalidCharacterError", "The tag name provided ('%s') is not a valid name.", name))
	}
	is := optionsOf(init).text("is", "")
	if def := c.definitionFor(name, is); def != nil && namespace == css.HTML && d == c.doc {
		return c.reflect("construct", def.constructor, c.NewArray())
	}
	return d.CreateElement(namespace, name)
}

func factoryMembers() members {
	return members{
		"createElement": docMethod(func(c call, d *dom.Document) value {
			return c.createElement(d, css.HTML, strings.ToLower(c.text(0)), c.arg(1))
		}),
		"createElementNS": docMethod(func(c call, d *dom.Document) value {
			return c.createElement(d, namespaceOf(nullAsEmpty(c.arg(0))), c.text(1), c.arg(2))
		}),
		"createTextNode":         docMethod(func(c call, d *dom.Document) value { return d.CreateText(c.text(0)) }),
		"createComment":          docMethod(func(c call, d *dom.Document) value { return d.CreateComment(c.text(0)) }),
		"createDocumentFragment": docMethod(func(_ call, d *dom.Document) value { return d.CreateFragment() }),
		"createAttribute": function(func(c call) value {
			return c.create("Attr", &attribute{name: c.validName(strings.ToLower(c.text(0)))})
		}),
		"createEvent":        function(createEvent),
		"createRange":        method(func(c call, n *dom.Node) value { return c.create("Range", newRange(n)) }),
		"createTreeWalker":   function(func(c call) value { return c.create("TreeWalker", newWalker(c)) }),
		"createNodeIterator": function(func(c call) value { return c.create("NodeIterator", &iterator{walker: newWalker(c)}) }),
		"importNode":         docMethod(func(c call, d *dom.Document) value { return c.node(0).Clone(d, c.bool(1)) }),
		"adoptNode": docMethod(func(c call, d *dom.Document) value {
			n := c.node(0)
			d.Adopt(n)
			return n
		}),
	}
}

func implementationBinding() binding {
	return binding{members: members{
		"hasFeature": returning(true),
		"createHTMLDocument": function(func(c call) value {
			d := c.doc.ParseDocument("<!doctype html>", dom.ParseOptions{})
			if c.has(0) {
				d.SetTitle(c.text(0))
			}
			return &d.Node
		}),
	}}
}

func domParserBinding() binding {
	return binding{
		construct: func(c call) any { return c.realm },
		members: members{"parseFromString": function(func(c call) value {
			if c.text(1) != "text/html" {
				c.unsupported("DOMParser.parseFromString with " + c.text(1))
			}
			return &c.doc.ParseDocument(c.text(0), dom.ParseOptions{}).Node
		})},
	}
}

func execCommand(c call, d *dom.Document) value {
	switch strings.ToLower(c.text(0)) {
	case "inserttext":
		return d.ExecInsertText(c.textOr(2, ""))
	case "delete":
		return d.ExecDelete()
	}
	c.unsupported("Document.execCommand with " + c.text(0))
	return nil
}
