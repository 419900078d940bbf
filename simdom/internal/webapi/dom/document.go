package dom

import (
	"cmp"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// DocProp makes a read-only property of a method of documents.
func DocProp[V any](read func(*dom.Document) V) js.Member {
	return js.Prop(func(n *dom.Node) V { return read(n.Document()) })
}

// DocMethod makes a method of documents.
func DocMethod(f func(c js.Call, d *dom.Document) js.Value) js.Member {
	return js.Method(func(c js.Call, n *dom.Node) js.Value { return f(c, n.Document()) })
}

func documentBinding() js.Binding {
	url := DocProp(func(d *dom.Document) string { return d.URL().String() })
	charset := DocProp(func(d *dom.Document) string { return d.Charset().Name() })
	return js.Binding{
		Construct: func(c js.Call) any {
			n := &env.Document(c.Realm).CreateDocument("application/xml").Node
			n.Wrapper = &js.Wrapper{Realm: c.Realm, Object: c.This.(*goja.Object)}
			return n
		},
		Unscopables: parentUnscopables,
		Statics: js.Members{"parseHTMLUnsafe": js.Function(func(c js.Call) js.Value {
			return &env.Document(c.Realm).ParseDocument(c.Text(0), dom.ParseOptions{ShadowRoots: true}).Node
		})},
		Members: js.Members{
			"URL": url, "documentURI": url,
			"characterSet": charset, "charset": charset, "inputEncoding": charset,
			"contentType":           DocProp((*dom.Document).ContentType),
			"customElementRegistry": js.Get(registryOf),
			"compatMode": DocProp(func(d *dom.Document) string {
				if d.Quirks() {
					return "BackCompat"
				}
				return "CSS1Compat"
			}),
			"implementation": js.Cached(func(r *js.Realm, n *dom.Node) js.Value { return r.Create("DOMImplementation", n.Document()) }),
			"xmlEncoding":    DocProp(func(d *dom.Document) js.Value { return js.EmptyAsNull(d.XMLDeclaration().Encoding) }),
			"xmlStandalone":  DocProp(func(d *dom.Document) bool { return d.XMLDeclaration().Standalone }),
			"xmlVersion":     DocProp(func(d *dom.Document) js.Value { return js.OrNull("1.0", d.XML()) }),
		}.With(documentTreeMembers(), factoryMembers(), xpathMembers(), parentMembers(), searchMembers(), rootMembers()),
	}
}

func documentTreeMembers() js.Members {
	embeds := LiveMember("HTMLCollection", Where(Tagged("embed")))
	return js.Members{
		"documentElement": js.Prop((*dom.Node).FirstElementChild),
		"head":            DocProp((*dom.Document).Head),
		"currentScript":   DocProp((*dom.Document).CurrentScript),
		"body": js.GetSet(func(_ *js.Realm, n *dom.Node) js.Value { return n.Document().Body() }, func(r *js.Realm, n *dom.Node, v goja.Value) {
			body := NodeArg(r.Arguments(v), 0)
			if !Tagged("body", "frameset")(body) {
				panic(r.Exception("HierarchyRequestError", "The new body element must be a 'BODY' or 'FRAMESET' element."))
			}
			if old := n.Document().Body(); old != nil {
				r.Check(old.Parent().ReplaceChild(body, old))
			} else {
				r.Check(cmp.Or(n.FirstElementChild(), n).AppendChild(body))
			}
		}),
		"doctype": DocProp((*dom.Document).Doctype),
		"rootElement": js.Prop(func(n *dom.Node) *dom.Node {
			if root := n.FirstElementChild(); root != nil && root.Name().Namespace == dom.SVGNamespace {
				return root
			}
			return nil
		}),
		"anchors": StatefulMember(Where(func(n *dom.Node) bool { return n.Is("a") && n.HasAttr("name") })),
		"applets": LiveMember("HTMLCollection", Where(Tagged())),
		"embeds":  embeds, "plugins": embeds,
		"forms":          LiveMember("HTMLCollection", Where(Tagged("form"))),
		"images":         LiveMember("HTMLCollection", Where(Tagged("img"))),
		"scripts":        LiveMember("HTMLCollection", Where(Tagged("script"))),
		"links":          StatefulMember(Where(func(n *dom.Node) bool { return n.HasAttr("href") && Tagged("a", "area")(n) })),
		"getElementById": js.Method(elementByID),
		"getElementsByName": js.Method(func(c js.Call, n *dom.Node) js.Value {
			name := c.Text(0)
			return LiveList(c.Realm, "NodeList", n, Where(func(el *dom.Node) bool { return el.HTMLTag() != "" && el.HasAttr("name") && el.Attr("name") == name }))
		}),
	}
}

func doctypeBinding() js.Binding {
	return js.Binding{Unscopables: childUnscopables, Members: childMembers().With(js.Members{
		"name":     js.Prop((*dom.Node).LocalName),
		"publicId": js.Prop(func(n *dom.Node) string { return n.Attr("public") }),
		"systemId": js.Prop(func(n *dom.Node) string { return n.Attr("system") }),
	})}
}
