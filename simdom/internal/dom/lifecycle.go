package dom

import (
	"strconv"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/layout"
)

// initElement sets up the state that a new element's attributes imply.
func (n *Node) initElement() {
	for _, a := range n.attrs {
		n.handlerAttrChanged(a.Name, a.Value, true)
	}
	switch n.HTMLTag() {
	case "input":
		n.control = &control{}
		n.initInput()
	case "select", "textarea", "button", "fieldset", "output", "object":
		n.control = &control{stale: true}
	case "option":
		n.set(selected, n.HasAttr("selected"))
	}
	n.noteControlNames()
}

// enter tells an inserted node and all inside it where they now are.
func (n *Node) enter(s *scope, connect bool, depth int) {
	n.scope = s
	n.set(connected, connect)
	if n.kind != ElementNode && n.kind != FragmentNode {
		return
	}
	if n.kind == ElementNode {
		n.elementEntered(depth)
	}
	if shadow := n.ShadowRoot(); shadow != nil && connect {
		shadow.WalkComposed(func(at *Node) {
			at.flags |= connected
			if at.kind == ElementNode {
				at.elementConnected(at.depth())
			}
		})
	}
	for child := n.first; child != nil; child = child.next {
		child.enter(s, connect, depth+1)
	}
}

func (n *Node) elementEntered(depth int) {
	if n.scope != nil {
		n.scope.addID(n.Attr("id"), n)
	}
	switch n.HTMLTag() {
	case "option":
		n.optionInserted()
	case "input":
		n.claimRadioGroup()
	case "slot":
		n.scope.slotsChanged()
	}
	if n.has(connected) {
		n.elementConnected(depth)
	}
	n.formStateChanged()
}

func (n *Node) elementConnected(depth int) {
	d := n.doc
	d.countElements(1)
	if depth > driver.MaxNesting {
		d.Exceed(driver.LimitNesting, driver.MaxNesting)
	}
	if d.moving {
		n.noteMove()
		n.react(Reaction{Kind: MovedReaction})
		return
	}
	if n.serial != 0 {
		d.known[n.serial-1] = n
	}
	if len(n.attrs) > 0 && n.HasAttr("autofocus") && d.Active() && !d.autofocused {
		d.offerAutofocus(n)
	}
	if d.view != nil {
		d.view.ElementConnected(n)
	}
	switch tag := n.HTMLTag(); {
	case tag == "link" || n.isStyle():
		n.sheetConnected()
	case tag == "base":
		d.base = nil
		d.bases++
	case tag == "title":
		d.titles++
	case tag == "details" && n.HasAttr("open"):
		n.detailsInserted()
	}
	n.formMayHaveChanged()
	n.react(Reaction{Kind: ConnectedReaction})
	n.TryUpgrade()
}

// countElements keeps the count of a document and of its tab. The limit is on
// the tab, or frames would multiply it.
func (d *Document) countElements(change int) {
	d.elements += change
	total := d.elements
	if d.Active() {
		total = d.view.CountElements(change)
	}
	if most := d.agent.limits.Elements; change > 0 && total > most {
		d.Exceed(driver.LimitElements, most)
	}
}

// Exceed fails the running call for a limit that the document has passed.
func (d *Document) Exceed(limit driver.Limit, most int) {
	d.agent.Fail(&driver.LimitError{Limit: limit, Max: strconv.Itoa(most), URL: d.href})
}

// leave tells a removed node and all inside it that they have left a parent. Ranges
// in them move to the gap that it leaves.
func (n *Node) leave(parent *Node, gap func() Point) {
	if list := parent.enclosingSelect(); list != nil {
		list.control.stale = true
	}
	if n.has(connected) {
		n.doc.hoverLeaves(n, parent)
		n.WalkComposed((*Node).disconnect)
	}
	for at := n; at != nil; at = at.Following(n) {
		if at.kind == ElementNode {
			at.scope.removeID(at.Attr("id"))
			if at.Is("slot") {
				at.scope.slotsChanged()
			}
			at.formMayHaveChanged()
			at.formStateChanged()
		}
		at.scope = nil
		at.releaseRanges(gap)
		if c := at.control; c != nil && c.parserForm != nil && !n.Contains(c.parserForm) {
			c.parserForm = nil
		}
	}
}

func (n *Node) disconnect() {
	n.flags &^= connected
	n.box = layout.Memo{}
	if n.kind != ElementNode {
		return
	}
	d := n.doc
	d.countElements(-1)
	if d.moving {
		n.noteMove()
		return
	}
	if n.serial != 0 {
		d.known[n.serial-1] = nil
	}
	if d.focused == n {
		d.focused = nil
	}
	if d.captured == n {
		d.captured = nil
	}
	if n.has(popoverOpen) || n.Is("dialog") {
		n.leaveTopLayer()
	}
	if n.Resource() != nil {
		d.home.ElementDisconnected(n)
	}
	n.dropSheet()
	switch n.HTMLTag() {
	case "base":
		d.base = nil
		d.bases--
	case "title":
		d.titles--
	}
	n.react(Reaction{Kind: DisconnectedReaction})
}

// childrenChanged runs after an element's children, or their text, changed.
func (n *Node) childrenChanged() {
	switch {
	case n.Is("textarea") && !n.control.dirty:
		n.control.selection = n.Selection()
	case n.isStyle() && n.has(connected):
		n.sheetConnected()
	case n.IsScript() && n.InActiveDocument():
		n.doc.view.ScriptChanged(n)
	}
}

// IsScript reports whether the node is an HTML or SVG script element.
func (n *Node) IsScript() bool {
	return n.tag == "script" && n.kind == ElementNode && n.namespace <= css.SVG
}

func (n *Node) isStyle() bool {
	return n.tag == "style" && n.kind == ElementNode && n.namespace <= css.SVG
}
