package dom

import (
	"cmp"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/property"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/selector"
)

// Style returns the document's cascade, brought up to date. Ask for it anew
// after any change.
func (d *Document) Style() *css.Document {
	for len(d.dirtySheets) > 0 {
		s := d.dirtySheets[0]
		d.dirtySheets = d.dirtySheets[1:]
		s.collectSheets()
	}
	d.fitViewport()
	return d.style
}

// Timeline returns the cascade for its animations. Unlike Style, it reads no sheet.
func (d *Document) Timeline() *css.Document { return d.style }

func (s *scope) styleTree() *css.Tree {
	if s == nil {
		return nil
	}
	if s.tree == nil {
		s.tree = s.root.doc.style.NewTree(s.host.Styled())
	}
	return s.tree
}

// Rendered reports whether a connected element is laid out and visible in its own frame.
func (n *Node) Rendered() bool { return n.InActiveDocument() && n.doc.Style().Rendered(n.Styled()) }

// Matches reports whether the element matches a selector. The element that
// :scope stands for may be nil.
func (n *Node) Matches(list selector.List, scope *Node) bool {
	return n.doc.style.Matches(list, n.Styled(), scope.Styled())
}

// InlineStyle returns the declarations of the element's style attribute.
func (n *Node) InlineStyle() property.Block {
	return n.doc.style.InlineStyle(n.Styled(), n.styleText())
}

// SetInlineStyle sets the style attribute.
func (n *Node) SetInlineStyle(declarations property.Block) {
	text := n.doc.style.SetInlineStyle(n.Styled(), declarations)
	n.flags |= settingStyle
	n.SetAttr("style", text)
}

// styleText is the text of the style attribute or, if a policy has refused that, the last one that it allowed.
func (n *Node) styleText() string {
	if kept := n.peek().keptStyle; kept != nil {
		return *kept
	}
	return n.Attr("style")
}

// checkStyleAttr holds a new style attribute to the document's policy, which element.style is not under.
func (n *Node) checkStyleAttr(old string) {
	text, byProperty := n.Attr("style"), n.has(settingStyle)
	n.flags &^= settingStyle
	switch kept := n.peek().keptStyle; {
	case text != "" && !byProperty && n.doc.view != nil && !n.doc.view.AllowsStyleAttr(text):
		n.extra().keptStyle = cmp.Or(kept, new(old))
	case kept != nil:
		n.rare.keptStyle = nil
	}
}

// invalidateStyle tells the cascade of an element that has a new place in the flat tree. It passes over other nodes.
func (n *Node) invalidateStyle() {
	n.parent.invalidateBox()
	if n.kind == ElementNode {
		n.doc.style.SubtreeChanged(n.Styled())
	}
}

// invalidateChildStyles is invalidateStyle for each child.
func (n *Node) invalidateChildStyles() {
	n.invalidateBox()
	for child := n.first; child != nil; child = child.next {
		child.invalidateStyle()
	}
}

// styleRemoved tells the cascade of a child that n has lost.
func (n *Node) styleRemoved(child *Node) {
	if child.kind != ElementNode {
		return
	}
	n.doc.style.Removed(child.Styled())
	if host := n.Host(); host != nil {
		n = host
	}
	n.doc.style.ChildrenChanged(n.Styled())
}

// resolveStyleURL leaves a reference that is no URL as it is. A base of "" is the document's.
func (d *Document) resolveStyleURL(base, ref string) string {
	against, err := fetch.ParseURL(base, nil)
	if err != nil {
		against = d.BaseURL()
	}
	resolved, err := against.Parse(ref)
	if err != nil {
		return ref
	}
	return resolved.String()
}
