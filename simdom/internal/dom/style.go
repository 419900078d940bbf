package dom

import (
	"fmt"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/csp"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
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
	if d.active() && d.window.frame.owner != nil {
		if owner := d.window.frame.owner; d.viewportAt != owner.doc.version {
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
		title, alternate := el.Attr("title"), hasToken(el.Attr("rel"), "alternate")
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

func (d *Document) importSheet(base, ref string) (url, text string, ok bool) {
	baseURL, err := fetch.ParseURL(base, nil)
	if err != nil {
		return "", "", false
	}
	resolved, err := baseURL.Parse(ref)
	if err != nil || !d.active() {
		return "", "", false
	}
	return d.readSheet(d.fetchResource(resolved.String(), fetch.Request{}))
}

// readSheet decodes a response, which may be nil, if it is a stylesheet.
func (d *Document) readSheet(resp *fetch.Response) (url, text string, ok bool) {
	if resp == nil {
		return "", "", false
	}
	lenient := d.quirks && fetch.Origin(resp.URL) == d.origin
	if kind := resp.MediaType(); kind != "text/css" && kind != "" && !lenient {
		return "", "", false
	}
	if !d.admitSheet(len(resp.Body)) {
		return "", "", false
	}
	return resp.URL.String(), resp.Stylesheet(d.charset), true
}

// admitSheet holds the stylesheets that a document loads in one call to twice the limit on one.
func (d *Document) admitSheet(size int) bool {
	if d.sheetCall != d.browser.calls {
		d.sheetCall, d.sheetBytes = d.browser.calls, 0
	}
	most := 2 * d.browser.limits.ResourceBytes
	if d.sheetBytes += size; d.sheetBytes > most {
		total := fmt.Sprintf("%g MiB for all its stylesheets", float64(most)/(1<<20))
		d.browser.Fail(&driver.LimitError{Limit: driver.LimitResourceBytes, Max: total, URL: d.href})
	}
	return d.sheetBytes <= most
}

// sheetConnected drops the sheet of a connected style or link element, and loads it anew.
func (n *Node) sheetConnected() {
	if n.peek().sheet != nil {
		n.rare.sheet = nil
		n.scope.sheetsChanged()
	}
	d, rel := n.doc, n.Attr("rel")
	linked := n.is("link") && d.active() && trimSpace(n.Attr("href")) != ""
	kind, _, _ := strings.Cut(n.keyword("type"), ";")
	switch {
	case linked && !hasToken(rel, "stylesheet"):
		if hasToken(rel, "preload") || hasToken(rel, "modulepreload") || hasToken(rel, "prefetch") {
			n.preload()
		}
	case kind != "" && trimSpace(kind) != "text/css", !n.permitted(csp.Use{Kind: csp.Style}, "href"):
	case n.isStyle():
		n.extra().sheet = &sheet{}
		n.scope.sheetsChanged()
		if d.active() && (!n.has(parsing) || n.HasAttr("onload")) {
			d.window.Post(func() { n.fireLoaded(true) })
		}
	case linked && !n.HasAttr("disabled"):
		url, text, ok := d.readSheet(n.fetchLinked("href"))
		if ok {
			n.extra().sheet = &sheet{text: text, url: url, loaded: true}
			n.scope.sheetsChanged()
		}
		d.delayLoad(func() { n.fireLoaded(ok) })
	}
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
	return n.childText(), true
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
func (n *Node) Rendered() bool { return n.live() && n.doc.Style().Rendered(n.Styled()) }

// Matches reports whether the element matches a selector. The element that
// :scope stands for may be nil.
func (n *Node) Matches(selector *css.Selector, scope *Node) bool {
	return n.doc.style.Matches(selector, n.Styled(), scope.Styled())
}
