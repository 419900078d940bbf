package html

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
)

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
		if i == -1 || !c.Has(0) {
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
			items, added := find(n), n.Document().CreateHTMLElement(tag)
			switch i := index(c, len(items)); {
			case i < len(items):
				c.Check(items[i].Parent().InsertBefore(added, items[i]))
			case i > 0:
				c.Check(items[i-1].Parent().AppendChild(added))
			case n.HTMLTag() == "table":
				c.Check(lastBody(c.Realm, n).AppendChild(added))
			default:
				c.Check(n.AppendChild(added))
			}
			return added
		}),
		"delete" + noun: js.Action(func(c js.Call, n *dom.Node) {
			if items := find(n); len(items) > 0 || c.Int(0) != -1 {
				items[index(c, len(items)-1)].Remove()
			}
		}),
	}
}

func lastBody(r *js.Realm, table *dom.Node) *dom.Node {
	if bodies := childrenTagged("tbody")(table); len(bodies) > 0 {
		return bodies[len(bodies)-1]
	}
	return addBody(r, table)
}

// addBody puts a new tbody after the table's last one.
func addBody(r *js.Realm, table *dom.Node) *dom.Node {
	body := table.Document().CreateHTMLElement("tbody")
	var before *dom.Node
	if bodies := childrenTagged("tbody")(table); len(bodies) > 0 {
		before = bodies[len(bodies)-1].NextSibling()
	}
	r.Check(table.InsertBefore(body, before))
	return body
}

// tablePart makes the members that read, set, create and delete a table's caption, head or foot.
func tablePart(name, tag string, place func(table *dom.Node) (before *dom.Node)) js.Members {
	find := func(table *dom.Node) *dom.Node { return domapi.First(childrenTagged(tag)(table)) }
	remove := func(table *dom.Node) {
		if part := find(table); part != nil {
			part.Remove()
		}
	}
	noun := strings.ToUpper(name[:1]) + name[1:]
	return js.Members{
		name: js.Settable(js.Prop(find), func(r *js.Realm, table *dom.Node, v goja.Value) {
			part := domapi.NodeArgOrNil(r.Arguments(v), 0)
			if part != nil && !part.Is(tag) {
				panic(r.Exception("HierarchyRequestError", "Not a %s element.", tag))
			}
			remove(table)
			if part != nil {
				r.Check(table.InsertBefore(part, place(table)))
			}
		}),
		"create" + noun: js.Method(func(c js.Call, table *dom.Node) js.Value {
			if find(table) == nil {
				c.Check(table.InsertBefore(table.Document().CreateHTMLElement(tag), place(table)))
			}
			return find(table)
		}),
		"delete" + noun: js.Action(func(_ js.Call, table *dom.Node) { remove(table) }),
	}
}

func tableMembers() js.Members {
	afterColumns := func(table *dom.Node) *dom.Node {
		return domapi.First(slices.DeleteFunc(domapi.ElementChildren(table), domapi.Tagged("caption", "colgroup")))
	}
	return js.Members{
		"tBodies":     domapi.LiveMember("HTMLCollection", childrenTagged("tbody")),
		"createTBody": js.Method(func(c js.Call, n *dom.Node) js.Value { return addBody(c.Realm, n) }),
	}.With(
		tableList("rows", "Row", "tr", tableRows),
		tablePart("caption", "caption", (*dom.Node).FirstChild),
		tablePart("tHead", "thead", afterColumns),
		tablePart("tFoot", "tfoot", func(*dom.Node) *dom.Node { return nil }),
	)
}

// indexIn makes a property that is an element's place in a list of its container, or -1.
func indexIn(container func(*dom.Node) *dom.Node, find func(*dom.Node) []*dom.Node) js.Member {
	return js.Prop(func(n *dom.Node) int {
		if parent := container(n); parent != nil {
			return slices.Index(find(parent), n)
		}
		return -1
	})
}

func sectionMembers() js.Members { return tableList("rows", "Row", "tr", childrenTagged("tr")) }

func rowMembers() js.Members {
	return tableList("cells", "Cell", "td", childrenTagged("td", "th")).With(js.Members{
		"rowIndex":        indexIn(func(n *dom.Node) *dom.Node { return n.Ancestor("table") }, tableRows),
		"sectionRowIndex": indexIn((*dom.Node).ParentElement, childrenTagged("tr")),
	})
}

func cellMembers() js.Members {
	return js.Members{"cellIndex": indexIn((*dom.Node).ParentElement, childrenTagged("td", "th"))}
}
