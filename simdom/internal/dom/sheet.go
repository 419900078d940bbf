package dom

import (
	"cmp"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/rule"
)

// A sheet is the style sheet of a style or link element.
type sheet struct {
	// rules is nil until a style element's text is read, as the parser may still add to it.
	rules *rule.Sheet
	// earlier is the last that the element had before its text changed, or nil.
	earlier *rule.Sheet
}

func (s *scope) sheetsChanged() {
	d := s.root.doc
	if last := len(d.dirtySheets) - 1; last < 0 || !s.sheetsDirty || s.tree == nil && d.dirtySheets[last] != s {
		d.dirtySheets = append(d.dirtySheets, s)
	}
	s.sheetsDirty = true
	d.touch()
	d.style.SheetsMayChange()
}

// SheetOwners returns the elements that have a style sheet, in the tree of a document or a shadow root.
func (n *Node) SheetOwners() []*Node {
	s := n.scope
	if s.owners != nil || s.sheets == 0 {
		return s.owners
	}
	for el := range s.root.Descendants() {
		if el.peek().sheet != nil {
			s.owners = append(s.owners, el)
		}
		if len(s.owners) == s.sheets {
			break
		}
	}
	return s.owners
}

func (s *scope) collectSheets() {
	if !s.sheetsDirty {
		return
	}
	s.sheetsDirty = false
	var sources []css.Source
	preferred := ""
	for _, el := range s.root.SheetOwners() {
		// Of the sheets with titles, only those with the first title apply.
		title, alternate := el.Attr("title"), HasToken(el.Attr("rel"), "alternate")
		if preferred == "" && !alternate && s.host == nil {
			preferred = title
		}
		applies := title == "" && !alternate || title != "" && (title == preferred || s.host != nil)
		if sh := el.Sheet(); (applies || el.peek().sheetEnabled) && !sh.Disabled {
			sources = append(sources, css.Source{Sheet: sh.Parsed(), Media: sh.Media, Owner: el.Styled()})
		}
	}
	for _, sh := range s.adopted {
		if !sh.Disabled {
			sources = append(sources, css.Source{Sheet: sh.Parsed(), Media: sh.Media})
		}
	}
	s.styleTree().SetSheets(sources)
}

// Sheet returns the style sheet of a style or link element, or nil.
func (n *Node) Sheet() *rule.Sheet {
	sh := n.peek().sheet
	if sh == nil {
		return nil
	}
	if sh.rules == nil {
		n.readSheet(n.doc.BaseURL().String(), n.ChildText())
	}
	return sh.rules
}

func (n *Node) readSheet(url, text string) {
	rules := rule.NewSheet(text, url, n.doc.importSheet)
	rules.Media, rules.Quirks, rules.OnChange = n.Attr("media"), n.doc.quirks, n.scope.sheetsChanged
	if earlier := n.rare.sheet.earlier; earlier != nil {
		rules.Follow(earlier)
	}
	*n.rare.sheet = sheet{rules: rules}
}

func (n *Node) addSheet() {
	n.dropSheet()
	n.extra().sheet = &sheet{}
	n.scope.sheets++
	n.scope.owners = nil
	n.scope.sheetsChanged()
}

func (n *Node) dropSheet() {
	sh := n.peek().sheet
	if sh == nil {
		return
	}
	if sh.rules != nil {
		sh.rules.OnChange = nil
	}
	n.rare.sheet = nil
	n.scope.sheets--
	n.scope.owners = nil
	n.scope.sheetsChanged()
}

// sheetConnected drops the sheet of a connected style or link element, and loads it anew.
func (n *Node) sheetConnected() {
	old := n.peek().sheet
	n.dropSheet()
	switch d := n.doc; {
	case n.Is("link") && d.Active():
		d.view.LoadLink(n)
	case n.isStyle() && n.TakesCSS() && (d.view == nil || d.view.AllowsStyle(n)):
		n.addSheet()
		if old != nil {
			n.rare.sheet.earlier = cmp.Or(old.rules, old.earlier)
		}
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

// SetLinkedSheet gives a connected link element the style sheet that has arrived for it.
func (n *Node) SetLinkedSheet(url, text string) {
	n.addSheet()
	n.readSheet(url, text)
}

func (n *Node) sheetAttrChanged(name string) {
	if name == "disabled" && n.Is("link") {
		n.extra().sheetEnabled = !n.HasAttr(name)
	}
	switch {
	case !n.has(connected):
	case name == "type", n.Is("link") && (name == "href" || name == "rel" || name == "disabled"):
		n.sheetConnected()
	case name == "media" && n.Sheet() != nil:
		n.Sheet().Media = n.Attr("media")
		n.scope.sheetsChanged()
	case name == "title":
		n.scope.sheetsChanged()
	}
}

// SheetDisabled reports whether the element's style sheet is switched off.
func (n *Node) SheetDisabled() bool { return n.Sheet() != nil && n.Sheet().Disabled }

// SetSheetDisabled switches the element's style sheet off or on.
func (n *Node) SetSheetDisabled(disabled bool) {
	if sh := n.Sheet(); sh != nil {
		sh.Disabled = disabled
		sh.Changed()
	}
}

// SetAdoptedSheets sets the adoptedStyleSheets of a document or a shadow root. Call it again when one of them changes.
func (n *Node) SetAdoptedSheets(sheets []*rule.Sheet) {
	n.scope.adopted = sheets
	n.scope.sheetsChanged()
}

// AdoptedSheets returns what SetAdoptedSheets was given.
func (n *Node) AdoptedSheets() []*rule.Sheet { return n.scope.adopted }

func (d *Document) importSheet(base, ref string) (url, text string, ok bool) {
	if !d.Active() {
		return "", "", false
	}
	return d.view.ImportSheet(base, ref)
}
