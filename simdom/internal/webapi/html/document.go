package html

import (
	"cmp"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/browser"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// documentMembers are what HTML adds to documents.
func documentMembers() js.Members {
	ms := js.Members{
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
		"designMode": js.TextProp(func(n *dom.Node) string { return onOff(n.Document().DesignMode()) }, func(n *dom.Node, v string) {
			v = dom.LowerASCII(v)
			if v == "on" || v == "off" {
				n.Document().SetDesignMode(v == "on")
			}
		}),
		"lastModified": js.Get(func(r *js.Realm, n *dom.Node) js.Value {
			return cmp.Or(browser.HomeOf(n.Document()).LastModified(), r.Now()).UTC().Format("01/02/2006 15:04:05")
		}),
		"fgColor": bodyAttr("text"), "bgColor": bodyAttr("bgcolor"),
		"linkColor": bodyAttr("link"), "vlinkColor": bodyAttr("vlink"), "alinkColor": bodyAttr("alink"),
		"clear": js.Returning(nil), "captureEvents": js.Returning(nil), "releaseEvents": js.Returning(nil),
		"referrer": domapi.DocProp(func(d *dom.Document) string {
			if w := browser.WindowOf(d); w != nil {
				return w.Referrer()
			}
			return ""
		}),
		"domain":     js.Settable(domapi.DocProp(func(d *dom.Document) string { return d.FallbackURL().Hostname() }), setDomain),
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
		"hasFocus": domapi.DocMethod(func(_ js.Call, d *dom.Document) js.Value { return d.HasFocus() }),
	}.With(writingMembers(), commandMembers(), screenStateMembers(), storageAccessMembers())
	ms["webkitHidden"], ms["webkitVisibilityState"] = ms["hidden"], ms["visibilityState"]
	return ms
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
	if !d.MayExpose(name) {
		return nil // so that a missing global costs no walk of the document
	}
	named := namedInDocuments.Of(r)
	if named.doc != d || named.version != d.Shape() {
		*named = namedElements{d, d.Shape(), map[string][]*dom.Node{}}
		for _, el := range domapi.Where(domapi.Tagged("form", "img", "iframe", "embed", "object"))(&d.Node) {
			name, id := el.Attr("name"), el.Attr("id")
			named.byName[name] = append(named.byName[name], el)
			if id != name && (el.Is("object") || el.Is("img") && name != "") {
				named.byName[id] = append(named.byName[id], el)
			}
		}
	}
	switch found := named.byName[name]; {
	case name == "" || len(found) == 0:
		return nil
	case len(found) > 1:
		return r.Create("HTMLCollection", &domapi.NodeList{Nodes: found})
	case found[0].Is("iframe") && browser.FrameOf(found[0]) != nil:
		return browser.FrameOf(found[0])
	default:
		return found[0]
	}
}

var namedInDocuments = js.PerRealm[namedElements]()

func onOff(on bool) string {
	if on {
		return "on"
	}
	return "off"
}

// bodyAttr makes a property of documents that mirrors an attribute of the body.
func bodyAttr(attr string) js.Member {
	return js.TextProp(func(n *dom.Node) string { return cmp.Or(n.Document().Body(), n).Attr(attr) }, func(n *dom.Node, v string) {
		if body := n.Document().Body(); body != nil {
			body.SetAttr(attr, v)
		}
	})
}

// storageAccessMembers tell a page of its own site that it has its cookies. Another site's would have to ask the user.
func storageAccessMembers() js.Members {
	granted := func(result js.Value) js.Member {
		return domapi.DocMethod(func(c js.Call, d *dom.Document) js.Value {
			if fetch.Site(d.FallbackURL()) != fetch.Site(d.Top().FallbackURL()) {
				c.Unsupported("storage access in another site's frame")
			}
			return c.Later(func() js.Value { return result })
		})
	}
	return js.Members{"hasStorageAccess": granted(true), "hasUnpartitionedCookieAccess": granted(true), "requestStorageAccess": granted(nil)}
}
