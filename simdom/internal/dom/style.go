package dom

import (
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
)

// A sheet is the stylesheet of a style or link element.
type sheet struct {
	text, url string
	loaded    bool // text is set; a style element reads its own when asked
	disabled  bool
	parsed    *css.Sheet
}

// Style returns the document's cascade, brought up to date. Ask for it anew
// after any change.
func (d *Document) Style() *css.Document {
	for len(d.dirtySheets) > 0 {
		s := d.dirtySheets[0]
		d.dirtySheets = d.dirtySheets[1:]
		s.collectSheets()
	}
	if owner := d.Container(); owner != nil && d.Active() {
		if d.viewportAt != owner.doc.version {
			d.viewportAt = owner.doc.version
			if viewport := owner.doc.Style().FrameViewport(owner.Styled()); viewport != d.style.Viewport {
				d.style.Viewport = viewport
				d.style.Invalidate()
			}
		}
	}
	return d.style
}

func (s *scope) styleTree() *css.Tree {
	if s == nil {
		return nil
	}
	if s.tree == nil {
		s.tree = s.root.doc.style.NewTree(s.host.Styled())
	}
	return s.tree
}

func (s *scope) sheetsChanged() {
	d := s.root.doc
	if last := len(d.dirtySheets) - 1; last < 0 || !s.sheetsDirty || s.tree == nil && d.dirtySheets[last] != s {
		d.dirtySheets = append(d.dirtySheets, s)
	}
	s.sheetsDirty = true
	d.changed()
}

func (s *scope) collectSheets() {
	if !s.sheetsDirty {
		return
	}
	s.sheetsDirty = false
	var sources []css.Source
	preferred := ""
	for el := range s.root.Descendants() {
		sh := el.peek().sheet
		if sh == nil || sh.disabled {
			continue
		}
		// Of the sheets with titles, only those with the first title apply.
		title, alternate := el.Attr("title"), HasToken(el.Attr("rel"), "alternate")
		if preferred == "" && !alternate && s.host == nil {
			preferred = title
		}
		if title == "" && !alternate || title != "" && (title == preferred || s.host != nil) {
			sources = append(sources, css.Source{Sheet: el.parsedSheet(), Media: el.Attr("media"), Owner: el.Styled()})
		}
	}
	for _, adopted := range s.adopted {
		sources = append(sources, css.Source{Sheet: adopted})
	}
	s.styleTree().SetSheets(sources)
	s.root.doc.style.Invalidate()
}

func (n *Node) parsedSheet() *css.Sheet {
	sh, d := n.rare.sheet, n.doc
	if sh.parsed == nil {
		text, _ := n.SheetText()
		if sh.url == "" {
			sh.url = d.BaseURL().String()
		}
		sh.parsed = css.Parse(text, sh.url, d.importSheet)
	}
	return sh.parsed
}

// sheetConnected drops the sheet of a connected style or link element, and loads it anew.
func (n *Node) sheetConnected() {
	if n.peek().sheet != nil {
		n.rare.sheet = nil
		n.scope.sheetsChanged()
	}
	switch d := n.doc; {
	case n.Is("link") && d.Active():
		d.view.LoadLink(n)
	case n.isStyle() && n.TakesCSS() && (d.view == nil || d.view.AllowsStyle(n)):
		n.extra().sheet = &sheet{}
		n.scope.sheetsChanged()
		if d.Active() && (!n.has(parsing) || n.HasAttr("onload")) {
			d.view.Post(func() { n.Fire(&Event{Type: "load"}) })
		}
	}
}

// TakesCSS reports whether the type attribute of a style or link element allows CSS.
func (n *Node) TakesCSS() bool {
	kind, _, _ := strings.Cut(n.Keyword("type"), ";")
	return kind == "" || TrimSpace(kind) == "text/css"
}

// SetLinkedSheet gives a connected link element the stylesheet that has arrived for it.
func (n *Node) SetLinkedSheet(url, text string) {
	n.extra().sheet = &sheet{text: text, url: url, loaded: true}
	n.scope.sheetsChanged()
}

func (n *Node) sheetAttrChanged(name string) {
	if !n.has(connected) {
		return
	}
	switch name {
	case "href", "rel", "type", "disabled":
		n.sheetConnected()
	case "media", "title":
		n.scope.sheetsChanged()
	}
}

// SheetText returns the source of the element's stylesheet, if it has one.
func (n *Node) SheetText() (string, bool) {
	switch sh := n.peek().sheet; {
	case sh == nil:
		return "", false
	case sh.loaded:
		return sh.text, true
	}
	return n.ChildText(), true
}

// SetSheetText replaces the rules of the element's stylesheet, as insertRule
// does, until the element loads it anew.
func (n *Node) SetSheetText(text string) {
	if sh := n.peek().sheet; sh != nil {
		sh.text, sh.loaded, sh.parsed = text, true, nil
		n.scope.sheetsChanged()
	}
}

// SheetDisabled reports whether the element's stylesheet is switched off.
func (n *Node) SheetDisabled() bool { return n.peek().sheet != nil && n.rare.sheet.disabled }

// SetSheetDisabled switches the element's stylesheet off or on.
func (n *Node) SetSheetDisabled(disabled bool) {
	if sh := n.peek().sheet; sh != nil {
		sh.disabled = disabled
		n.scope.sheetsChanged()
	}
}

// SetAdoptedSheets sets the adoptedStyleSheets of a document or a shadow root, by their text.
func (n *Node) SetAdoptedSheets(texts []string) {
	n.scope.adopted = make([]*css.Sheet, len(texts))
	for i, text := range texts {
		n.scope.adopted[i] = css.Parse(text, n.doc.BaseURL().String(), nil)
	}
	n.scope.sheetsChanged()
}

// Rendered reports whether a connected element is laid out and visible in its own frame.
func (n *Node) Rendered() bool { return n.InActiveDocument() && n.doc.Style().Rendered(n.Styled()) }

// Matches reports whether the element matches a selector. The element that
// :scope stands for may be nil.
func (n *Node) Matches(selector *css.Selector, scope *Node) bool {
	return n.doc.style.Matches(selector, n.Styled(), scope.Styled())
}

func (d *Document) importSheet(base, ref string) (url, text string, ok bool) {
	if !d.Active() {
		return "", "", false
	}
	return d.view.ImportSheet(base, ref)
}
