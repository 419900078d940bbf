package dom

import (
	"cmp"
	"math"
	"slices"
)

// A tabStop is an element in the order of Tab, with what follows it as a unit:
// the content of a shadow host, a slot, a details or a frame.
type tabStop struct {
	element *Node
	index   int
	inside  []tabStop
}

// A tabMove is one press of Tab.
type tabMove struct {
	from     *Node
	backward bool
}

// order lists the stops of one focus scope, with the element that the move is from.
func (m tabMove) order(scope *Node) []tabStop { return m.sort(m.collect(nil, scope)) }

func (m tabMove) sort(stops []tabStop) []tabStop {
	byIndex := func(a, b tabStop) int { return cmp.Compare(cmp.Or(a.index, math.MaxInt), cmp.Or(b.index, math.MaxInt)) }
	at := slices.IndexFunc(stops, func(s tabStop) bool { return s.index < 0 })
	if at >= 0 {
		m.place(stops, at)
	}
	if len(stops) > 0 && stops[0].element != nil && stops[0].element.isSummary() {
		stops[0].index = -1 // it has a scope of its own, before the rest of its details
	}
	slices.SortStableFunc(stops, byIndex)
	return stops
}

// place gives a start that is outside the order a place in it: beside its
// neighbour in the tree or, for the body or without a neighbour, at one end.
func (m tabMove) place(stops []tabStop, at int) {
	start := &stops[at]
	switch fromBody := start.element.Is("body"); {
	case fromBody && m.backward:
		start.index = 0
		copy(stops, append(slices.Clone(stops[1:]), stops[0]))
	case fromBody, m.backward && at == 0: // a negative index comes first
	case m.backward:
		start.index = stops[at-1].index
	case at+1 < len(stops):
		start.index = stops[at+1].index
	case slices.ContainsFunc(stops, func(s tabStop) bool { return s.index == 0 }):
		start.index = 0 // Chrome starts over
		copy(stops, append([]tabStop{*start}, stops[:at]...))
	}
}

// collect adds the stops inside n. A popover's come after the button that opened it.
func (m tabMove) collect(stops []tabStop, n *Node) []tabStop {
	for child := range n.FlatChildren {
		if child.kind != ElementNode || child.opener() != nil {
			continue
		}
		stops = m.add(stops, child)
		for _, popover := range child.doc.topLayer {
			if popover.opener() == child {
				stops = append(stops, tabStop{index: max(child.TabIndex(), 0), inside: m.sort(m.add(nil, popover))})
			}
		}
	}
	return stops
}

// opener returns the element outside an open popover that opened it, or nil.
func (n *Node) opener() *Node {
	if !n.has(popoverOpen) {
		return nil
	}
	if invoker := n.overlay().invoker; invoker != nil && invoker.Rendered() && !n.containsFlat(invoker) {
		return invoker
	}
	return nil
}

// add adds the stop of an element, if it is one, and those inside it.
func (m tabMove) add(stops []tabStop, n *Node) []tabStop {
	from, stop := m.from, tabStop{index: n.TabIndex()}
	if n == from || stop.index >= 0 && n.Focusable() && !n.skippedByTab(from) {
		stop.element = n
	}
	switch content := n.ContentDocument(); {
	case content != nil && (stop.element != nil || content.embeds(from.doc)):
		stop.inside = m.order(&content.Node)
		if len(stop.inside) > 0 {
			stop.element = nil
		}
	case n.ShadowRoot() != nil || n.Is("slot") || n.Is("details"):
		if !n.HasAttr("tabindex") {
			stop.index = 0
		}
		if stop.index >= 0 || n.containsFlat(from) {
			stop.inside = m.order(n)
		}
	default:
		if stop.element != nil {
			stops = append(stops, stop)
		}
		return m.collect(stops, n)
	}
	if stop.element != nil || len(stop.inside) > 0 {
		stops = append(stops, stop)
	}
	return stops
}

// skippedByTab reports whether a radio leaves the stop to another of its group.
func (n *Node) skippedByTab(from *Node) bool {
	group := n.radioGroup()
	if group.owner == nil {
		return false
	}
	stop := cmp.Or(n.checkedInGroup(), n.doc.focusedRadios[group])
	return from.radioGroup() == group || stop != nil && stop != n && stop.radioGroup() == group && stop.Focusable()
}

func flattenTabStops(order []*Node, stops []tabStop) []*Node {
	for _, stop := range stops {
		if stop.element != nil {
			order = append(order, stop.element)
		}
		order = flattenTabStops(order, stop.inside)
	}
	return order
}

// tab moves focus as the Tab key does. Past the last stop, focus leaves the page.
func (d *Document) tab(backward bool) {
	from := cmp.Or(d.focused, d.tabStart)
	if from == nil || !from.InActiveDocument() {
		from = cmp.Or(d.Body(), &d.Node)
	}
	order := flattenTabStops(nil, tabMove{from, backward}.order(&d.Top().Node))
	if backward {
		slices.Reverse(order)
	}
	next := slices.Index(order, from) + 1
	if next == len(order) {
		d.moveFocus(nil)
		d.tabStart = nil
		return
	}
	n := order[next]
	if content := n.ContentDocument(); content != nil {
		content.view.Focus()
		return
	}
	if n.Type().IsTyped() {
		n.SetSelection(Selection{End: math.MaxInt32})
	}
	n.Focus()
}
