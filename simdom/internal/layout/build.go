package layout

import (
	"slices"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
)

// A change says what an update did to a box, as the box around it sees it.
type change uint8

const (
	unchanged change = iota
	resized          // it must be laid out again
	reshaped         // and the box around it must sort its children anew
)

// A role is what decides a box's place among its siblings.
type role struct {
	kind     kind
	display  css.Display
	position css.Position
	float    css.Float
	order    int
}

func (b *Box) role() role {
	if b.style == nil {
		return role{}
	}
	return role{b.kind, b.style.Display, b.style.Position, b.style.Float, b.style.Order}
}

// update brings a node's box up to date. Unless deep is set, it trusts boxes that are not stale.
func (d *Document) update(n Node, owner *Box, deep bool) (*Box, change) {
	memo := n.Memo()
	if memo.box == nil {
		if n.Styled() == nil {
			memo.box = d.newTextBox()
		} else {
			memo.box = d.newBox()
		}
		memo.box.node, memo.box.tag = n, n.HTMLTag()
	}
	b := memo.box
	deep = deep || b.owner != owner
	b.owner = owner
	if b.kind != textBox && !deep && !b.stale {
		return b, unchanged
	}
	b.stale = false
	e := n.Styled()
	if e == nil {
		return b, b.setText(n.Text(), owner.style)
	}
	before, style := b.role(), d.styles.Style(e)
	inside := unchanged
	if b.peek().given != nil {
		b.style, b.more.given = b.more.given, nil
	}
	if style != b.style || b.inTopLayer != n.InTopLayer() || d.fontsChanged {
		b.style, b.font, b.inTopLayer, inside = style, nil, n.InTopLayer(), reshaped
	}
	if b.classify() || b.kind != before.kind {
		inside = reshaped
	}
	inside = max(inside, b.updateItems(deep))
	if b.kind == noBox && before.kind == noBox {
		return b, unchanged
	}
	return b, b.finishUpdate(before, inside)
}

func (b *Box) finishUpdate(before role, inside change) change {
	if inside == unchanged {
		return unchanged
	}
	if b.kind == contentsBox || b.kind == noBox {
		return inside
	}
	b.arrange(inside)
	if b.role() != before {
		// What it is decides whether its children are formatting contexts of their own.
		for _, child := range b.children {
			if !child.isText() {
				child.forgetLayout()
			}
		}
		return reshaped
	}
	if b.isFragmented() && (inside == reshaped || b.hasAnonymousChild()) {
		return reshaped
	}
	return resized
}

func (b *Box) setText(text string, style *css.Style) change {
	if b.kind == textBox && b.text == text && b.style == style && !b.doc.fontsChanged {
		return unchanged
	}
	b.kind, b.text, b.style, b.font = textBox, text, style, nil
	return reshaped
}

// classify sets the kind of an element's box, and reports whether
// what its attributes say of its size has changed.
func (b *Box) classify() bool {
	oldNatural, oldCell := b.peek().natural, b.peek().cell
	b.kind, b.hugs = kindOf(b.style.Display), false
	if b.more != nil {
		b.more.natural = natural{}
	}
	switch svg := b.node.SVGTag(); {
	case b.kind == noBox || b.kind == contentsBox:
	case svg != "" || b.owner.drawsShapes():
		b.classifySVG(svg)
		return true
	default:
		b.classifyHTML()
	}
	return b.peek().natural != oldNatural || b.peek().cell != oldCell
}

func kindOf(display css.Display) kind {
	switch display {
	case css.DisplayNone:
		return noBox
	case css.DisplayContents:
		return contentsBox
	case css.DisplayInline:
		return inlineBox
	case css.DisplayFlex, css.DisplayInlineFlex:
		return flexBox
	case css.DisplayGrid, css.DisplayInlineGrid:
		return gridBox
	case css.DisplayTable, css.DisplayInlineTable:
		return tableBox
	case css.DisplayRowGroup, css.DisplayHeaderGroup, css.DisplayFooterGroup:
		return sectionBox
	case css.DisplayRow:
		return rowBox
	case css.DisplayColumn, css.DisplayColumnGroup:
		return columnBox
	}
	return blockBox
}

func (b *Box) classifyHTML() {
	switch b.tag {
	case "noscript":
		b.kind = noBox
	case "br", "wbr":
		b.kind = breakBox
	case "button", "fieldset", "legend", "marquee":
		if b.kind != flexBox && b.kind != gridBox {
			b.kind = blockBox
		}
		b.hugs = b.tag == "button"
	case "details":
		b.extra().natural.closed = !hasAttr(b.node, "open")
	case "td", "th":
		b.extra().cell = cellSpanOf(b.node)
	case "col", "colgroup":
		b.extra().cell = cellSpan{columns: countAttr(b.node, "span", 1, maxColumnSpan)}
	case "input", "textarea", "select", "progress", "meter":
		b.classifyControl()
	case "img":
		b.classifyImage()
	case "iframe", "frame", "canvas", "video", "audio", "embed", "object":
		b.classifyEmbedded()
	}
}

// showsChildren reports whether the node's children may have boxes.
func (b *Box) showsChildren() bool {
	switch b.kind {
	case noBox, breakBox, controlBox:
		return false
	case replacedBox:
		return b.drawsShapes()
	}
	return b.tag != "img" && b.tag != "input"
}

// updateItems updates the boxes of the node's children and pseudo-elements.
func (b *Box) updateItems(deep bool) change {
	d := b.doc
	if !b.showsChildren() {
		if b.setItems(nil) {
			return reshaped
		}
		return unchanged
	}
	start := len(d.nodes)
	d.nodes = b.node.AppendChildren(d.nodes)
	list := itemList{old: b.items, room: len(d.nodes) - start}
	list.add(b.updatePseudo(css.Before))
	for i, end := start, len(d.nodes); i < end; i++ {
		list.add(d.update(d.nodes[i], b, deep))
	}
	list.add(b.updatePseudo(css.After))
	d.nodes = d.nodes[:start]
	if b.setItems(list.items()) {
		return reshaped
	}
	return list.change
}

// An itemList gathers a box's items. It copies the old ones only once they differ.
type itemList struct {
	old, fresh []*Box
	same, room int
	change     change
}

func (l *itemList) add(item *Box, c change) {
	l.change = max(l.change, c)
	switch {
	case item == nil:
	case l.fresh != nil:
		l.fresh = append(l.fresh, item)
	case l.same < len(l.old) && l.old[l.same] == item:
		l.same++
	default:
		l.fresh = append(append(make([]*Box, 0, l.room+1), l.old[:l.same]...), item)
	}
}

func (l *itemList) items() []*Box {
	if l.fresh != nil {
		return l.fresh
	}
	return l.old[:l.same]
}

// setItems replaces the items, and reports whether they differ.
func (b *Box) setItems(items []*Box) bool {
	if slices.Equal(b.items, items) {
		return false
	}
	// Take all away and give back those that stay, to find the others.
	former := slices.DeleteFunc(slices.Clone(b.items), func(item *Box) bool { return item.owner != b })
	for _, item := range former {
		item.owner = nil
	}
	for _, item := range items {
		item.owner = b
	}
	for _, item := range former {
		if item.owner == nil {
			item.discard()
		}
	}
	b.items = items
	return true
}

// discard takes a box out of the tree. It keeps its scroll offset, for when its node is shown again.
func (b *Box) discard() {
	b.setItems(nil)
	b.kind, b.owner, b.parent, b.children, b.flow = noBox, nil, nil, nil, nil
}

// updatePseudo returns the box of ::before or ::after, or nil.
func (b *Box) updatePseudo(which css.Pseudo) (*Box, change) {
	if b.drawsShapes() {
		return nil, unchanged
	}
	style := b.doc.styles.PseudoStyle(b.node.Styled(), which)
	if style == nil {
		return nil, unchanged
	}
	slot := &b.extra().before
	if which == css.After {
		slot = &b.more.after
	}
	if pseudo := *slot; pseudo != nil && pseudo.style == style && pseudo.kind != noBox && !b.doc.fontsChanged {
		return pseudo, unchanged
	}
	pseudo := b.doc.newBox()
	pseudo.kind, pseudo.style, pseudo.owner = kindOf(style.Display), style, b
	if style.Content != nil && style.Content.Text != "" {
		pseudo.items = []*Box{pseudo.newText(style.Content.Text)}
	}
	pseudo.arrange(reshaped)
	*slot = pseudo
	return pseudo, reshaped
}

// newText returns a box for text that no node holds.
func (b *Box) newText(text string) *Box {
	box := b.doc.newTextBox()
	box.setText(text, b.style)
	return box
}

// arrange works out what follows from the items, and forgets the last layout.
func (b *Box) arrange(c change) {
	b.forgetLayout()
	if c == reshaped || b.hasAnonymousChild() {
		b.flow = nil
		b.adopt(b.generate(appendShown(nil, b.items)))
	}
	b.summarize()
}

func (b *Box) hasAnonymousChild() bool {
	return slices.ContainsFunc(b.children, func(child *Box) bool { return child.owner == nil && !child.isText() })
}

func appendShown(list, items []*Box) []*Box {
	list = slices.Grow(list, len(items))
	for _, item := range items {
		switch item.kind {
		case noBox:
		case contentsBox:
			list = appendShown(list, item.items)
		default:
			list = append(list, item)
		}
	}
	return list
}

// summarize sets the traits that come from the children, and finds the out-of-flow boxes that b contains.
func (b *Box) summarize() {
	b.hasFloats, b.hasPercentHeights, b.hasLayers = false, false, false
	if b.more != nil {
		b.more.escaping, b.more.absolutes, b.more.table = nil, nil, nil
	}
	for _, child := range b.children {
		if child.isText() {
			continue
		}
		b.hasLayers = b.hasLayers || child.hasLayers || child.IsLayer()
		if child.isOutOfFlow() {
			b.takeOutOfFlow(child)
		} else {
			b.hasPercentHeights = b.hasPercentHeights || child.hasPercentHeights || child.hasPercentHeight()
			b.hasFloats = b.hasFloats || child.isFloat() || child.hasFloats && (child.kind == inlineBox || !child.isIndependent())
		}
		for _, inner := range child.peek().escaping {
			b.takeOutOfFlow(inner)
		}
	}
}

func (b *Box) takeOutOfFlow(inner *Box) {
	more := b.extra()
	if b.contains(inner) {
		more.absolutes, inner.extra().containingBlock = append(more.absolutes, inner), b
	} else {
		more.escaping = append(more.escaping, inner)
	}
}
