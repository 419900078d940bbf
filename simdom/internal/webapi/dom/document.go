package dom

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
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
		Statics: js.Members{"parseHTMLUnsafe": js.Function(func(c js.Call) js.Value {
			return &env.Document(c.Realm).ParseDocument(c.Text(0), dom.ParseOptions{ShadowRoots: true}).Node
		})},
		Members: js.Members{
			"URL": url, "documentURI": url,
			"characterSet": charset, "charset": charset, "inputEncoding": charset,
			"contentType":           js.Fixed("text/html"),
			"customElementRegistry": js.Get(registryOf),
			"compatMode": DocProp(func(d *dom.Document) string {
				if d.Quirks() {
					return "BackCompat"
				}
				return "CSS1Compat"
			}),
			"implementation": Singleton("DOMImplementation"),
		}.With(documentTreeMembers(), factoryMembers(), xpathMembers(), parentMembers(), searchMembers(), rootMembers()),
	}
}

func documentTreeMembers() js.Members {
	return js.Members{
		"documentElement": js.Prop((*dom.Node).FirstElementChild),
		"head":            DocProp((*dom.Document).Head),
		"currentScript":   DocProp((*dom.Document).CurrentScript),
		"body": js.GetSet(func(_ *js.Realm, n *dom.Node) js.Value { return n.Document().Body() }, func(r *js.Realm, n *dom.Node, v goja.Value) {
			body := NodeArg(r.Arguments(v), 0)
			if old := n.Document().Body(); old != nil {
				r.Check(old.Parent().ReplaceChild(body, old))
			} else {
				r.Check(cmp.Or(n.FirstElementChild(), n).AppendChild(body))
			}
		}),
		"doctype": js.Prop(func(n *dom.Node) *dom.Node {
			return First(slices.DeleteFunc(slices.Collect(n.Children()), func(n *dom.Node) bool { return n.Kind() != dom.DoctypeNode }))
		}),
		"forms":          LiveMember("HTMLCollection", Where(Tagged("form"))),
		"images":         LiveMember("HTMLCollection", Where(Tagged("img"))),
		"scripts":        LiveMember("HTMLCollection", Where(Tagged("script"))),
		"links":          StatefulMember(Where(func(n *dom.Node) bool { return n.HasAttr("href") && Tagged("a", "area")(n) })),
		"getElementById": js.Method(elementByID),
		"getElementsByName": js.Method(func(c js.Call, n *dom.Node) js.Value {
			name := c.Text(0)
			return LiveList(c.Realm, "NodeList", n, Where(func(el *dom.Node) bool { return el.HasAttr("name") && el.Attr("name") == name }))
		}),
	}
}

func createElement(c js.Call, d *dom.Document, namespace css.Namespace, name string, init goja.Value) js.Value {
	start, _ := utf8.DecodeRuneInString(name)
	if name == "" || strings.ContainsAny(name, " \t\n\r\f\x00/>") || start < unicode.MaxASCII && !unicode.IsLetter(start) && start != '_' && start != ':' {
		panic(c.Exception("InvalidCharacterError", "The tag name provided ('%s') is not a valid name.", name))
	}
	is := js.OptionsOf(init).Text("is", "")
	if def := definitionFor(c.Realm, name, is); def != nil && namespace == css.HTML && d == env.Document(c.Realm) {
		return c.Reflect("construct", def.constructor, c.NewArray())
	}
	return d.CreateElement(namespace, name)
}

func factoryMembers() js.Members {
	return js.Members{
		"createElement": DocMethod(func(c js.Call, d *dom.Document) js.Value {
			return createElement(c, d, css.HTML, strings.ToLower(c.Text(0)), c.Arg(1))
		}),
		"createElementNS": DocMethod(func(c js.Call, d *dom.Document) js.Value {
			return createElement(c, d, namespaceOf(js.NullAsEmpty(c.Arg(0))), c.Text(1), c.Arg(2))
		}),
		"createTextNode":         DocMethod(func(c js.Call, d *dom.Document) js.Value { return d.CreateText(c.Text(0)) }),
		"createComment":          DocMethod(func(c js.Call, d *dom.Document) js.Value { return d.CreateComment(c.Text(0)) }),
		"createDocumentFragment": DocMethod(func(_ js.Call, d *dom.Document) js.Value { return d.CreateFragment() }),
		"createAttribute": js.Function(func(c js.Call) js.Value {
			return c.Create("Attr", &attribute{name: validName(c.Realm, strings.ToLower(c.Text(0)))})
		}),
		"createEvent":        js.Function(createEvent),
		"createRange":        js.Method(func(c js.Call, n *dom.Node) js.Value { return c.Create("Range", newRange(n)) }),
		"createTreeWalker":   js.Function(func(c js.Call) js.Value { return c.Create("TreeWalker", newWalker(c)) }),
		"createNodeIterator": js.Function(func(c js.Call) js.Value { return c.Create("NodeIterator", &iterator{walker: newWalker(c)}) }),
		"importNode":         DocMethod(func(c js.Call, d *dom.Document) js.Value { return NodeArg(c, 0).Clone(d, c.Bool(1)) }),
		"adoptNode": DocMethod(func(c js.Call, d *dom.Document) js.Value {
			n := NodeArg(c, 0)
			d.Adopt(n)
			return n
		}),
	}
}

func implementationBinding() js.Binding {
	return js.Binding{Members: js.Members{
		"hasFeature": js.Returning(true),
		"createHTMLDocument": js.Function(func(c js.Call) js.Value {
			d := env.Document(c.Realm).ParseDocument("<!doctype html>", dom.ParseOptions{})
			if c.Has(0) {
				d.SetTitle(c.Text(0))
			}
			return &d.Node
		}),
	}}
}

func domParserBinding() js.Binding {
	return js.Binding{
		Construct: func(c js.Call) any { return c.Realm },
		Members: js.Members{"parseFromString": js.Function(func(c js.Call) js.Value {
			if c.Text(1) != "text/html" {
				c.Unsupported("DOMParser.parseFromString with " + c.Text(1))
			}
			return &env.Document(c.Realm).ParseDocument(c.Text(0), dom.ParseOptions{}).Node
		})},
	}
}

func doctypeMembers() js.Members { return js.Members{"name": js.Prop((*dom.Node).LocalName)} }
