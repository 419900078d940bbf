package script

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/field"
)

// htmlMembers returns what an HTML element other than a control has, beyond the
// properties that only mirror an attribute.
func htmlMembers(className string) members {
	text := textProp((*dom.Node).TextContent, (*dom.Node).SetTextContent)
	referrerPolicy := reflected("referrerpolicy", func(n *dom.Node) string { return n.Attr("referrerpolicy") })
	crossOrigin := getSet(func(_ *realm, n *dom.Node) value {
		if strings.EqualFold(n.Attr("crossorigin"), "use-credentials") {
			return "use-credentials"
		}
		return orNull("anonymous", n.HasAttr("crossorigin"))
	}, setOrRemove("crossorigin"))
	loading := enumerated("loading", "auto", "auto", "lazy eager")
	fetched := members{"referrerPolicy": referrerPolicy, "crossOrigin": crossOrigin, "fetchPriority": enumerated("fetchpriority", "auto", "auto", "high low")}

	switch className {
	case "HTMLAnchorElement":
		return linkMembers().with(members{"text": text, "referrerPolicy": referrerPolicy})
	case "HTMLAreaElement":
		return linkMembers()
	case "HTMLTitleElement":
		return members{"text": text}
	case "HTMLScriptElement":
		return fetched.with(members{"text": text,
			"async": boolProp(func(n *dom.Node) bool { return n.HasAttr("async") }, func(n *dom.Node, on bool) { n.ToggleAttr("async", on) })})
	case "HTMLLinkElement":
		return fetched.with(members{"relList": tokenListMember("rel"), "sheet": get(sheetOf), "as": enumerated("as", "", "", "fetch font image script style track")})
	case "HTMLStyleElement":
		return members{"sheet": get(sheetOf), "disabled": boolProp((*dom.Node).SheetDisabled, (*dom.Node).SetSheetDisabled)}
	case "HTMLImageElement":
		none := func(*dom.Node) int { return 0 }
		return fetched.with(members{"loading": loading, "decoding": enumerated("decoding", "auto", "auto", "sync async"),
			"complete": prop((*dom.Node).ImageComplete), "width": integerAttr("width", none), "height": integerAttr("height", none)})
	case "HTMLIFrameElement":
		return iframeMembers().with(members{"sandbox": tokenListMember("sandbox"), "loading": loading, "referrerPolicy": referrerPolicy})
	case "HTMLFrameElement":
		return iframeMembers()
	case "HTMLTemplateElement":
		return members{"content": prop((*dom.Node).Content)}
	case "HTMLSlotElement":
		return slotMembers()
	case "HTMLDialogElement":
		return dialogElementMembers()
	case "HTMLProgressElement", "HTMLMeterElement":
		return members{"value": numberAttr("value", 0), "max": numberAttr("max", 1), "labels": liveMember("NodeList", (*dom.Node).Labels)}.
			with(meterMembers(className))
	}
	return tableMembers(className)
}

func scriptBinding() binding {
	return binding{members: htmlMembers("HTMLScriptElement"), statics: members{"supports": function(func(c call) value {
		return slices.Contains([]string{"classic", "module", "importmap", "speculationrules"}, c.text(0))
	})}}
}

func meterMembers(className string) members {
	if className != "HTMLMeterElement" {
		return nil
	}
	return members{"min": numberAttr("min", 0), "low": numberAttr("low", 0), "high": numberAttr("high", 1), "optimum": numberAttr("optimum", 0.5)}
}

func numberAttr(attr string, fallback float64) member {
	return getSet(func(_ *realm, n *dom.Node) value {
		if number, ok := field.Number.Parse(n.Attr(attr)); ok {
			return number
		}
		return fallback
	}, func(_ *realm, n *dom.Node, v goja.Value) { n.SetAttr(attr, toString(v.ToNumber())) })
}

func linkMembers() members {
	load := func(n *dom.Node) *fetch.URL {
		url, err := n.Document().ResolveURL(n.Attr("href"))
		if err != nil || !n.HasAttr("href") {
			return nil
		}
		return url
	}
	return members{
		"relList":  tokenListMember("rel"),
		"toString": method(func(_ call, n *dom.Node) value { return urlAttr(n, "href") }),
	}.with(urlMembers(load, func(_ *realm, n *dom.Node, u *fetch.URL, _ string) { n.SetAttr("href", u.String()) }))
}

func dialogElementMembers() members {
	closer := func(end func(*dom.Node, *string)) member {
		return action(func(c call, n *dom.Node) {
			if c.has(0) {
				end(n, new(c.text(0)))
			} else {
				end(n, nil)
			}
		})
	}
	return members{
		"returnValue":  textProp((*dom.Node).ReturnValue, (*dom.Node).SetReturnValue),
		"closedBy":     reflected("closedby", (*dom.Node).ClosedBy),
		"show":         action(func(c call, n *dom.Node) { c.check(n.Show()) }),
		"showModal":    action(func(c call, n *dom.Node) { c.check(n.ShowModal()) }),
		"close":        closer((*dom.Node).CloseDialog),
		"requestClose": closer((*dom.Node).RequestClose),
	}
}

// childrenTagged returns a function that finds a node's children with some tags.
func childrenTagged(tags ...string) func(*dom.Node) []*dom.Node {
	return func(n *dom.Node) []*dom.Node {
		return slices.DeleteFunc(elementChildren(n), func(child *dom.Node) bool { return !slices.Contains(tags, child.HTMLTag()) })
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
func tableList(name, noun, tag string, find func(*dom.Node) []*dom.Node) members {
	index := func(c call, most int) int {
		i := c.int(0)
		if !c.has(0) || i == -1 {
			return most
		}
		if i < 0 || i > most {
			panic(c.exception("IndexSizeError", "The index provided (%d) is out of range.", i))
		}
		return i
	}
	return members{
		name: liveMember("HTMLCollection", find),
		"insert" + noun: method(func(c call, n *dom.Node) value {
			items, added := find(n), n.Document().CreateElement(css.HTML, tag)
			switch i := index(c, len(items)); {
			case i < len(items):
				c.check(items[i].Parent().InsertBefore(added, items[i]))
			case i > 0:
				c.check(items[i-1].Parent().AppendChild(added))
			case n.HTMLTag() == "table":
				c.check(c.tablePart(n, "tbody").AppendChild(added))
			default:
				c.check(n.AppendChild(added))
			}
			return added
		}),
		"delete" + noun: action(func(c call, n *dom.Node) {
			if items := find(n); len(items) > 0 {
				items[index(c, len(items)-1)].Remove()
			}
		}),
	}
}

// tablePart returns a table's first child with a tag, which is made if need be.
func (r *realm) tablePart(table *dom.Node, tag string) *dom.Node {
	part := first(childrenTagged(tag)(table))
	if part == nil {
		var before *dom.Node
		if part = table.Document().CreateElement(css.HTML, tag); tag == "thead" {
			before = first(childrenTagged("tbody", "tr", "tfoot")(table))
		}
		r.check(table.InsertBefore(part, before))
	}
	return part
}

func tableMembers(className string) members {
	part := func(tag string) member {
		return prop(func(n *dom.Node) *dom.Node { return first(childrenTagged(tag)(n)) })
	}
	create := func(tag string) member { return method(func(c call, n *dom.Node) value { return c.tablePart(n, tag) }) }
	indexIn := func(container string, find func(*dom.Node) []*dom.Node) member {
		return prop(func(n *dom.Node) int {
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
		return tableList("rows", "Row", "tr", tableRows).with(members{
			"tBodies": liveMember("HTMLCollection", childrenTagged("tbody")),
			"caption": part("caption"), "tHead": part("thead"), "tFoot": part("tfoot"),
			"createTBody": method(func(c call, n *dom.Node) value {
				body := n.Document().CreateElement(css.HTML, "tbody")
				c.check(n.InsertBefore(body, first(childrenTagged("tfoot")(n))))
				return body
			}),
			"createTHead": create("thead"), "createTFoot": create("tfoot"),
		})
	case "HTMLTableSectionElement":
		return tableList("rows", "Row", "tr", childrenTagged("tr"))
	case "HTMLTableRowElement":
		return tableList("cells", "Cell", "td", childrenTagged("td", "th")).with(members{
			"rowIndex": indexIn("table", tableRows), "sectionRowIndex": indexIn("", childrenTagged("tr")),
		})
	case "HTMLTableCellElement":
		return members{"cellIndex": indexIn("", childrenTagged("td", "th")), "scope": enumerated("scope", "", "", "row col rowgroup colgroup")}
	}
	return nil
}

// legacyFactory returns Audio, Image or Option.
func (r *realm) legacyFactory(name string) *goja.Object {
	return r.newConstructor(name, r.prototypeNamed(classNamed(name).name), func(in goja.ConstructorCall) *goja.Object {
		if name == "Option" {
			return r.wrapNode(newOption(call{r, in.This, in.Arguments})).(*goja.Object)
		}
		if name == "Audio" {
			r.unsupported(name)
		}
		image := r.doc.CreateElement(css.HTML, "img")
		for i, attr := range []string{"width", "height"}[:min(len(in.Arguments), 2)] {
			image.SetAttr(attr, toString(in.Arguments[i]))
		}
		return r.wrapNode(image).(*goja.Object)
	})
}
