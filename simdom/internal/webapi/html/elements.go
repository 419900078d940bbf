package html

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/field"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	urlapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/url"
)

// htmlMembers returns what an HTML element other than a control has, beyond the
// properties that only mirror an attribute.
func htmlMembers(className string) js.Members {
	text := js.TextProp((*dom.Node).TextContent, (*dom.Node).SetTextContent)
	referrerPolicy, fetched := referrerPolicyMember(), FetchingMembers()
	switch className {
	case "HTMLAnchorElement":
		return linkMembers().With(js.Members{"text": text, "referrerPolicy": referrerPolicy})
	case "HTMLAreaElement":
		return linkMembers()
	case "HTMLTitleElement":
		return js.Members{"text": text}
	case "HTMLScriptElement":
		return fetched.With(js.Members{"text": text,
			"async": js.BoolProp(func(n *dom.Node) bool { return n.HasAttr("async") }, func(n *dom.Node, on bool) { n.ToggleAttr("async", on) })})
	case "HTMLLinkElement":
		return fetched.With(js.Members{"relList": domapi.TokenListMember("rel"), "as": Enumerated("as", "", "", "fetch font image script style track")})
	case "HTMLStyleElement":
		return js.Members{"disabled": js.BoolProp((*dom.Node).SheetDisabled, (*dom.Node).SetSheetDisabled)}
	case "HTMLIFrameElement":
		return iframeMembers().With(js.Members{"sandbox": domapi.TokenListMember("sandbox"), "loading": LoadingMember(), "referrerPolicy": referrerPolicy})
	case "HTMLFrameElement":
		return iframeMembers()
	case "HTMLTemplateElement":
		return js.Members{"content": js.Prop((*dom.Node).Content)}
	case "HTMLSlotElement":
		return slotMembers()
	case "HTMLDialogElement":
		return dialogElementMembers()
	case "HTMLProgressElement", "HTMLMeterElement":
		return js.Members{"value": numberAttr("value", 0), "max": numberAttr("max", 1), "labels": domapi.LiveMember("NodeList", (*dom.Node).Labels)}.
			With(meterMembers(className))
	}
	return tableMembers(className)
}

func scriptBinding() js.Binding {
	return js.Binding{Members: htmlMembers("HTMLScriptElement"), Statics: js.Members{"supports": js.Function(func(c js.Call) js.Value {
		return slices.Contains([]string{"classic", "module", "importmap", "speculationrules"}, c.Text(0))
	})}}
}

func meterMembers(className string) js.Members {
	if className != "HTMLMeterElement" {
		return nil
	}
	return js.Members{"min": numberAttr("min", 0), "low": numberAttr("low", 0), "high": numberAttr("high", 1), "optimum": numberAttr("optimum", 0.5)}
}

func numberAttr(attr string, fallback float64) js.Member {
	return js.GetSet(func(_ *js.Realm, n *dom.Node) js.Value {
		if number, ok := field.Number.Parse(n.Attr(attr)); ok {
			return number
		}
		return fallback
	}, func(_ *js.Realm, n *dom.Node, v goja.Value) { n.SetAttr(attr, js.ToString(v.ToNumber())) })
}

func linkMembers() js.Members {
	load := func(n *dom.Node) *fetch.URL {
		url, err := n.Document().ResolveURL(n.Attr("href"))
		if err != nil || !n.HasAttr("href") {
			return nil
		}
		return url
	}
	return js.Members{
		"relList":  domapi.TokenListMember("rel"),
		"toString": js.Method(func(_ js.Call, n *dom.Node) js.Value { return domapi.URLAttr(n, "href") }),
	}.With(urlapi.Members(load, func(_ *js.Realm, n *dom.Node, u *fetch.URL, _ string) { n.SetAttr("href", u.String()) }))
}

func dialogElementMembers() js.Members {
	closer := func(end func(*dom.Node, *string)) js.Member {
		return js.Action(func(c js.Call, n *dom.Node) {
			if c.Has(0) {
				end(n, new(c.Text(0)))
			} else {
				end(n, nil)
			}
		})
	}
	return js.Members{
		"returnValue":  js.TextProp((*dom.Node).ReturnValue, (*dom.Node).SetReturnValue),
		"closedBy":     reflected("closedby", (*dom.Node).ClosedBy),
		"show":         js.Action(func(c js.Call, n *dom.Node) { c.Check(n.Show()) }),
		"showModal":    js.Action(func(c js.Call, n *dom.Node) { c.Check(n.ShowModal()) }),
		"close":        closer((*dom.Node).CloseDialog),
		"requestClose": closer((*dom.Node).RequestClose),
	}
}

// childrenTagged returns a function that finds a node's children with some tags.
func childrenTagged(tags ...string) func(*dom.Node) []*dom.Node {
	return func(n *dom.Node) []*dom.Node {
		return slices.DeleteFunc(domapi.ElementChildren(n), func(child *dom.Node) bool { return !slices.Contains(tags, child.HTMLTag()) })
	}
}

func tableRows(table *dom.Node) []*dom.Node {
	var rows []*dom.Node
	for _, part := range slices.Concat(childrenTagged("thead")(table), childrenTagged("tbody", "tr")(table), childrenTagged("tfoot")(table)) {
		if part.HTMLTag() == "tr" {
			rows = append(rows, part)
		}
		rows = append(rows, childrenTagged("tr")(part)...)
	}
	return rows
}

// tableList makes the members that list, insert and delete rows or cells.
func tableList(name, noun, tag string, find func(*dom.Node) []*dom.Node) js.Members {
	index := func(c js.Call, most int) int {
		i := c.Int(0)
		if !c.Has(0) || i == -1 {
			return most
		}
		if i < 0 || i > most {
			panic(c.Exception("IndexSizeError", "The index provided (%d) is out of range.", i))
		}
		return i
	}
	return js.Members{
		name: domapi.LiveMember("HTMLCollection", find),
		"insert" + noun: js.Method(func(c js.Call, n *dom.Node) js.Value {
			items, added := find(n), n.Document().CreateElement(css.HTML, tag)
			switch i := index(c, len(items)); {
			case i < len(items):
				c.Check(items[i].Parent().InsertBefore(added, items[i]))
			case i > 0:
				c.Check(items[i-1].Parent().AppendChild(added))
			case n.HTMLTag() == "table":
				c.Check(tablePart(c.Realm, n, "tbody").AppendChild(added))
			default:
				c.Check(n.AppendChild(added))
			}
			return added
		}),
		"delete" + noun: js.Action(func(c js.Call, n *dom.Node) {
			if items := find(n); len(items) > 0 {
				items[index(c, len(items)-1)].Remove()
			}
		}),
	}
}

// tablePart returns a table's first child with a tag, which is made if need be.
func tablePart(r *js.Realm, table *dom.Node, tag string) *dom.Node {
	part := domapi.First(childrenTagged(tag)(table))
	if part == nil {
		var before *dom.Node
		if part = table.Document().CreateElement(css.HTML, tag); tag == "thead" {
			before = domapi.First(childrenTagged("tbody", "tr", "tfoot")(table))
		}
		r.Check(table.InsertBefore(part, before))
	}
	return part
}

func tableMembers(className string) js.Members {
	part := func(tag string) js.Member {
		return js.Prop(func(n *dom.Node) *dom.Node { return domapi.First(childrenTagged(tag)(n)) })
	}
	create := func(tag string) js.Member {
		return js.Method(func(c js.Call, n *dom.Node) js.Value { return tablePart(c.Realm, n, tag) })
	}
	indexIn := func(container string, find func(*dom.Node) []*dom.Node) js.Member {
		return js.Prop(func(n *dom.Node) int {
			parent := n.ParentElement()
			for parent != nil && container != "" && parent.HTMLTag() != container {
				parent = parent.ParentElement()
			}
			if parent == nil {
				return -1
			}
			return slices.Index(find(parent), n)
		})
	}
	switch className {
	case "HTMLTableElement":
		return tableList("rows", "Row", "tr", tableRows).With(js.Members{
			"tBodies": domapi.LiveMember("HTMLCollection", childrenTagged("tbody")),
			"caption": part("caption"), "tHead": part("thead"), "tFoot": part("tfoot"),
			"createTBody": js.Method(func(c js.Call, n *dom.Node) js.Value {
				body := n.Document().CreateElement(css.HTML, "tbody")
				c.Check(n.InsertBefore(body, domapi.First(childrenTagged("tfoot")(n))))
				return body
			}),
			"createTHead": create("thead"), "createTFoot": create("tfoot"),
		})
	case "HTMLTableSectionElement":
		return tableList("rows", "Row", "tr", childrenTagged("tr"))
	case "HTMLTableRowElement":
		return tableList("cells", "Cell", "td", childrenTagged("td", "th")).With(js.Members{
			"rowIndex": indexIn("table", tableRows), "sectionRowIndex": indexIn("", childrenTagged("tr")),
		})
	case "HTMLTableCellElement":
		return js.Members{"cellIndex": indexIn("", childrenTagged("td", "th")), "scope": Enumerated("scope", "", "", "row col rowgroup colgroup")}
	}
	return nil
}

func referrerPolicyMember() js.Member {
	return reflected("referrerpolicy", func(n *dom.Node) string { return n.Attr("referrerpolicy") })
}

// LoadingMember makes the loading property of images and frames.
func LoadingMember() js.Member { return Enumerated("loading", "auto", "auto", "lazy eager") }

// FetchingMembers are those of the elements that request a resource.
func FetchingMembers() js.Members {
	return js.Members{
		"referrerPolicy": referrerPolicyMember(),
		"fetchPriority":  Enumerated("fetchpriority", "auto", "auto", "high low"),
		"crossOrigin": js.GetSet(func(_ *js.Realm, n *dom.Node) js.Value {
			if strings.EqualFold(n.Attr("crossorigin"), "use-credentials") {
				return "use-credentials"
			}
			return js.OrNull("anonymous", n.HasAttr("crossorigin"))
		}, setOrRemove("crossorigin")),
	}
}

func membersOf(table func(className string) js.Members, className string) func() js.Binding {
	return js.Partial(func() js.Members { return table(className) })
}
