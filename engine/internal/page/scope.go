package page

import (
	"cmp"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// scopeKindOf returns the kind of scope that an element is, or "".
func scopeKindOf(n *driver.Node, m marks) ScopeKind {
	if n.Control != nil {
		return ""
	}
	switch m.role {
	case "dialog", "alertdialog":
		return DialogScope
	case "menu":
		return MenuScope
	case "listbox":
		return ListboxScope
	case "tabpanel":
		return TabPanelScope
	}
	switch {
	case n.Tag == "dialog":
		return DialogScope
	case m.popover:
		return PopoverScope
	case n.Tag == "form", m.role == "form":
		return FormScope
	case n.Tag == "details":
		return DetailsScope
	case n.Tag == "fieldset", m.role == "group", m.role == "radiogroup", m.role == "menubar":
		return GroupScope
	case m.role == "region", n.Tag == "section" && (n.HasAttr("aria-label") || n.HasAttr("aria-labelledby")):
		return RegionScope
	}
	return ""
}

func (r *reader) scope(n *driver.Node, kind ScopeKind, at place) *Scope {
	s := &Scope{
		Node:   n,
		Frame:  at.frame,
		Parent: at.scope,
		Kind:   kind,
		Label:  trimLabel(cmp.Or(r.ariaName(n, at.frame), caption(n), collapse(n.Attr("title")))),
		Hidden: !n.Is(driver.Rendered) || at.frame.Hidden,
	}
	r.scopes[n.ID] = s
	r.Scopes = append(r.Scopes, s)
	return s
}

func caption(n *driver.Node) string {
	for _, child := range n.Children {
		if child.Tag == "legend" && n.Tag == "fieldset" || child.Tag == "summary" && n.Tag == "details" {
			return nameText(child)
		}
	}
	return ""
}

// nameScopes gives a heading's text to the unnamed scopes around it.
func (r *reader) nameScopes(s *Scope, heading *driver.Node) {
	if s == nil || s.Label != "" {
		return
	}
	for text := trimLabel(nameText(heading)); s != nil && s.Label == ""; s = s.Parent {
		s.Label = text
	}
}

// pops reports whether the scope is of a kind that opens over the page.
func (s *Scope) pops() bool {
	return s.Kind == DialogScope || s.Kind == MenuScope || s.Kind == ListboxScope || s.Kind == PopoverScope
}

// Holds reports whether the target is in the scope, at any depth.
func (s *Scope) Holds(t *Target) bool {
	for inner := t.Scope; inner != nil; inner = inner.Parent {
		if inner == s {
			return true
		}
	}
	return false
}

// ClosedScope returns the closed dialog, menu, listbox, popover, tab panel or
// details that hides the target, or nil.
func (t *Target) ClosedScope() *Scope {
	if !t.Hidden {
		return nil
	}
	for s := t.Scope; s != nil; s = s.Parent {
		if s.hides(t) {
			return s
		}
	}
	return nil
}

func (s *Scope) hides(t *Target) bool {
	switch {
	case s.Kind == DetailsScope:
		isSummary := t.Node.Tag == "summary" && t.Node.Parent == s.Node
		return !s.Node.HasAttr("open") && !isSummary
	case s.Node.Tag == "dialog" && s.Node.HasAttr("open"):
		return false
	case s.Parent != nil && s.Parent.Hidden:
		return false // whatever hides its parent is the cause
	}
	return s.Hidden && (s.pops() || s.Kind == TabPanelScope)
}

// Context returns the label of the innermost scope that has one.
func (t *Target) Context() string {
	for s := t.Scope; s != nil; s = s.Parent {
		if s.Label != "" {
			return s.Label
		}
	}
	return ""
}

// applyARIAModal makes inert what lies under a hand-made modal dialog, as the
// browser does for its own. Other pop-ups stay usable: pages append a dialog's
// menus and lists to the body.
func (p *Page) applyARIAModal() {
	var modal *Scope
	for _, t := range p.Targets {
		for s := t.Scope; s != nil && !t.Inert; s = s.Parent {
			if s.Kind == DialogScope && isTrue(s.Node.Attr("aria-modal")) && isPerceived(s.Node) {
				modal = s
				break
			}
		}
	}
	if modal == nil {
		return
	}
	for _, t := range p.Targets {
		if t.Frame.within(modal.Frame) && !t.inPopup() {
			t.Inert = true
		}
	}
}

func isPerceived(n *driver.Node) bool {
	if n.Is(driver.Transparent) || !n.Is(driver.Rendered) {
		return false
	}
	for ; n != nil; n = n.Parent {
		if isTrue(n.Attr("aria-hidden")) {
			return false
		}
	}
	return true
}

func (f *Frame) within(outer *Frame) bool {
	for ; f != nil; f = f.Parent {
		if f == outer {
			return true
		}
	}
	return false
}

func (t *Target) inPopup() bool {
	for s := t.Scope; s != nil; s = s.Parent {
		if s.pops() {
			return true
		}
	}
	return t.Kind == Listbox
}
