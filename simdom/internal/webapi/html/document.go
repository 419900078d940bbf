package html

import (
	"cmp"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/browser"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// documentMembers are what HTML adds to documents.
func documentMembers() js.Members {
	return js.Members{
		"hidden": domapi.DocProp((*dom.Document).Hidden),
		"visibilityState": domapi.DocProp(func(d *dom.Document) string {
			if d.Hidden() {
				return "hidden"
			}
			return "visible"
		}),
		"all":          js.Fixed(nil), // It passes for undefined in Chrome too.
		"prerendering": js.Fixed(false),
		"wasDiscarded": js.Fixed(false),
		"designMode":   js.Settable(js.Fixed("off"), func(r *js.Realm, _ any, _ goja.Value) { r.Unsupported("Document.designMode") }),
		"referrer": domapi.DocProp(func(d *dom.Document) string {
			if w := browser.WindowOf(d); w != nil {
				return w.Referrer()
			}
			return ""
		}),
		"domain":     domapi.DocProp(func(d *dom.Document) string { return d.BaseURL().Hostname() }),
		"readyState": domapi.DocProp(func(d *dom.Document) string { return string(d.ReadyState()) }),
		"title": js.TextProp(func(n *dom.Node) string { return n.Document().Title() },
			func(n *dom.Node, title string) { n.Document().SetTitle(title) }),
		"cookie": js.GetSet(func(r *js.Realm, n *dom.Node) js.Value { return env.CookieWindow(r, n).Cookie() },
			func(r *js.Realm, n *dom.Node, v goja.Value) { env.CookieWindow(r, n).SetCookie(js.ToString(v)) }),
		"dir": js.TextProp(func(n *dom.Node) string { return cmp.Or(n.FirstElementChild(), n).Attr("dir") },
			func(n *dom.Node, dir string) { cmp.Or(n.FirstElementChild(), n).SetAttr("dir", dir) }),
		"defaultView": domapi.DocProp(func(d *dom.Document) *browser.Frame {
			if w := browser.WindowOf(d); w != nil && !w.Closed() {
				return w.Frame()
			}
			return nil
		}),
		"location": js.GetSet(func(r *js.Realm, n *dom.Node) js.Value {
			if n.Document() != env.Document(r) {
				return goja.Null()
			}
			return r.Global().Get("location")
		}, func(r *js.Realm, _ *dom.Node, v goja.Value) {
			navigate(r, env.Window(r).Frame(), js.ToString(v), false)
		}),
		"execCommand": domapi.DocMethod(execCommand),
		"hasFocus":    domapi.DocMethod(func(_ js.Call, d *dom.Document) js.Value { return d.HasFocus() }),
	}.With(writingMembers())
}

// htmlDocumentBinding adds the forms, images and frames that a document has by name.
func htmlDocumentBinding() js.Binding {
	return js.Binding{Properties: &js.Properties{
		Named: func(r *js.Realm, this any, name string) js.Value {
			return namedInDocument(r, this.(*dom.Node).Document(), name)
		},
	}}
}

// namedElements caches a document's elements by the names that expose them.
type namedElements struct {
	doc     *dom.Document
	version int64
	byName  map[string][]*dom.Node
}

func namedInDocument(r *js.Realm, d *dom.Document, name string) js.Value {
	named := namedInDocuments.Of(r)
	if named.doc != d || named.version != d.Shape() {
		*named = namedElements{d, d.Shape(), map[string][]*dom.Node{}}
		for _, el := range domapi.Where(domapi.Tagged("form", "img", "iframe", "embed", "object"))(&d.Node) {
			named.byName[el.Attr("name")] = append(named.byName[el.Attr("name")], el)
		}
	}
	switch found := named.byName[name]; {
	case name == "" || len(found) == 0:
		return nil
	case len(found) > 1:
		return r.Create("HTMLCollection", &domapi.NodeList{Nodes: found})
	case browser.FrameOf(found[0]) != nil:
		return browser.FrameOf(found[0])
	default:
		return found[0]
	}
}

func execCommand(c js.Call, d *dom.Document) js.Value {
	switch strings.ToLower(c.Text(0)) {
	case "inserttext":
		return d.ExecInsertText(c.TextOr(2, ""))
	case "delete":
		return d.ExecDelete()
	}
	c.Unsupported("Document.execCommand with " + c.Text(0))
	return nil
}

var namedInDocuments = js.PerRealm[namedElements]()
