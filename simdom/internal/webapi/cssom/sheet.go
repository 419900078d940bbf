package cssom

import (
	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/rule"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// A styleSheet is the Go side of a CSSStyleSheet.
type styleSheet struct {
	*rule.Sheet
	self js.Wrapper
	// element is the one that the sheet was made for, or nil.
	element *dom.Node
	// document has constructed the sheet, and adopters are the roots that have ever adopted it.
	document *dom.Document
	adopters []*dom.Node
	adopted  map[*dom.Node]bool
}

func (s *styleSheet) Bind(r *js.Realm, o *goja.Object) {
	s.self, s.Wrapper = js.Wrapper{Realm: r, Object: o}, s
}

// wrapSheet takes nil for no sheet, and for no element.
func wrapSheet(r *js.Realm, sheet *rule.Sheet, element *dom.Node) js.Value {
	if sheet == nil {
		return goja.Null()
	}
	if sheet.Wrapper == nil {
		r.Spawn("CSSStyleSheet", &styleSheet{Sheet: sheet, element: element})
	}
	self := sheet.Wrapper.(*styleSheet).self
	return r.ImportValue(self.Realm, self.Object)
}

func sheetOf(r *js.Realm, element *dom.Node) js.Value { return wrapSheet(r, element.Sheet(), element) }

func (s *styleSheet) ownerNode() *dom.Node {
	if s.element == nil || s.element.Sheet() != s.Sheet {
		return nil
	}
	return s.element
}

func (s *styleSheet) isFetched() bool { return s.element.Is("link") || s.Owner != nil }

// readable returns the sheet, and throws if it has come from another origin without its leave.
func (s *styleSheet) readable(r *js.Realm) *rule.Sheet {
	if !s.isFetched() || s.element != nil && s.element.HasAttr("crossorigin") {
		return s.Sheet
	}
	url, err := fetch.ParseURL(s.URL, nil)
	if err == nil && url.Scheme() != "data" && fetch.Origin(url) != env.Document(s.self.Realm).Origin() {
		panic(r.Exception("SecurityError", "Cannot access rules"))
	}
	return s.Sheet
}

func styleSheetMembers() js.Members {
	return js.Members{
		"type":             js.Fixed("text/css"),
		"ownerNode":        js.Prop((*styleSheet).ownerNode),
		"href":             js.Prop(func(s *styleSheet) js.Value { return js.OrNull(s.URL, s.isFetched()) }),
		"parentStyleSheet": js.Get(func(r *js.Realm, s *styleSheet) js.Value { return wrapSheet(r, s.Parent(), nil) }),
		"title": js.Prop(func(s *styleSheet) js.Value {
			if s.element == nil || s.element.TreeHost() != nil {
				return goja.Null()
			}
			return js.OrNull(s.element.Attr("title"), s.element.Attr("title") != "")
		}),
		"media": mediaMember(func(s *styleSheet) *mediaList {
			return &mediaList{func() string { return s.Media }, func(queries string) {
				s.Media = queries
				s.Changed()
			}}
		}),
		"disabled": js.BoolProp(func(s *styleSheet) bool { return s.Disabled }, func(s *styleSheet, disabled bool) {
			s.Disabled = disabled
			s.Changed()
		}),
	}
}

func constructSheet(c js.Call) any {
	d, o := env.Document(c.Realm), c.Options(0)
	base, err := d.ResolveURL(o.Text("baseURL", ""))
	if err != nil {
		base = d.BaseURL()
	}
	s := &styleSheet{Sheet: rule.NewSheet("", base.String(), nil), document: d}
	s.Constructed, s.Quirks, s.Media, s.Disabled = true, d.Quirks(), o.Text("media", ""), o.Bool("disabled")
	s.OnChange = func() {
		for _, root := range s.adopters {
			root.SetAdoptedSheets(root.AdoptedSheets())
		}
	}
	return s
}

func replaceRules(c js.Call, s *styleSheet) {
	if !s.Constructed {
		panic(c.Exception("NotAllowedError", "Can't call replace on non-constructed CSSStyleSheets."))
	}
	s.Replace(c.Text(0))
}

func cssStyleSheetBinding() js.Binding {
	list := js.Cached(func(r *js.Realm, s *styleSheet) js.Value { return r.Create("CSSRuleList", s.Sheet) })
	rules := js.Member{Getter: func(r *js.Realm, this *js.Instance) js.Value {
		this.Native.(*styleSheet).readable(r)
		return list.Getter(r, this)
	}}
	remove := func(c js.Call, s *styleSheet) { c.Check(s.readable(c.Realm).Delete(js.ToOffset(c.Arg(0)))) }
	return js.Binding{Construct: constructSheet, Members: js.Members{
		"cssRules": rules, "rules": rules,
		"ownerRule": js.Get(func(r *js.Realm, s *styleSheet) js.Value {
			if s.Parent() == nil {
				return goja.Null()
			}
			return wrapRule(r, s.Owner)
		}),
		"insertRule": js.Method(func(c js.Call, s *styleSheet) js.Value { return insertRule(c, s.readable(c.Realm)) }),
		"deleteRule": js.Action(func(c js.Call, s *styleSheet) { deleteRule(c, s.readable(c.Realm)) }),
		"removeRule": js.Action(remove),
		"addRule": js.Method(func(c js.Call, s *styleSheet) js.Value {
			index := len(s.readable(c.Realm).Rules())
			if c.Has(2) {
				index = js.ToOffset(c.Arg(2))
			}
			c.Check(s.Insert(c.TextOr(0, "undefined")+" { "+c.TextOr(1, "")+" }", index))
			return -1
		}),
		"replaceSync": js.Action(replaceRules),
		"replace": js.Method(func(c js.Call, s *styleSheet) js.Value {
			p := c.NewPromise()
			p.Settle(func() js.Value {
				replaceRules(c, s)
				return c.This
			})
			return p.Object
		}),
	}}
}

// A sheetList is the Go side of a StyleSheetList.
type sheetList struct{ root *dom.Node }

func sheetListBinding() js.Binding {
	list := &js.Properties{
		Length: func(this any) int { return len(this.(sheetList).root.SheetOwners()) },
		Item:   func(r *js.Realm, this any, i int) js.Value { return sheetOf(r, this.(sheetList).root.SheetOwners()[i]) },
	}
	return js.Binding{Properties: list, Members: list.ListMembers()}
}

// sheetRootMembers are those of documents and shadow roots.
func sheetRootMembers() js.Members {
	return js.Members{
		"adoptedStyleSheets": adoptedSheetsMember(),
		"styleSheets":        js.Cached(func(r *js.Realm, root *dom.Node) js.Value { return r.Create("StyleSheetList", sheetList{root}) }),
	}
}

// sheetOwnerMembers are those of link and style elements.
func sheetOwnerMembers() js.Members { return js.Members{"sheet": js.Get(sheetOf)} }
