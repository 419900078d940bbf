// Package markup parses HTML with x/net/html, and recovers what that parser
// knows but doesn't report: quirks mode, the order of attributes, and which form
// it gave each control to.
package markup

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// The failures to parse.
var (
	ErrTooDeep = errors.New("elements nest too deeply")
	ErrTooMany = errors.New("there are too many elements")
	// ErrForeignTemplate is returned where x/net/html would drop the rest of the page.
	ErrForeignTemplate = errors.New("a template inside SVG or MathML")
)

// A Tree is parsed HTML.
type Tree struct {
	// Source is the text, with its lines ending in LF.
	Source string
	// Document is nil for a fragment. Nodes are its children, or the fragment's.
	Document *goquery.Document
	Nodes    []*html.Node
	Size     Size
	// Owners maps a control to the form that was open when the parser met it.
	// It is nil if ancestors tell as much.
	Owners map[*html.Node]*html.Node

	scripting bool
}

// NormalizeNewlines ends every line with LF.
func NormalizeNewlines(s string) string {
	if strings.IndexByte(s, '\r') < 0 {
		return s
	}
	return strings.ReplaceAll(strings.ReplaceAll(s, "\r\n", "\n"), "\r", "\n")
}

// ParseDocument parses a whole document. Without scripting, the content of
// noscript is markup.
func ParseDocument(source string, scripting bool, mostElements int) (*Tree, error) {
	var document *goquery.Document
	t, err := parseWithin(source, mostElements, func(r io.Reader) ([]*html.Node, error) {
		root, err := html.ParseWithOptions(r, html.ParseOptionEnableScripting(scripting))
		if err != nil {
			return nil, err
		}
		document = goquery.NewDocumentFromNode(root)
		return document.Contents().Nodes, nil
	})
	if err != nil {
		return nil, err
	}
	t.Document, t.scripting = document, scripting
	t.restoreAttrOrder()
	t.findOwners()
	return t, t.checkWhole()
}

// A Context is the element whose content a fragment is.
type Context struct {
	Tag       string
	Namespace string // "", "svg" or "math"
	InForm    bool
	// Inert is set where no script runs, so that the content of noscript is markup.
	Inert bool
}

// ParseFragment parses the content of an element.
func ParseFragment(source string, context Context, mostElements int) (*Tree, error) {
	parent := &html.Node{Type: html.ElementNode, Data: context.Tag, DataAtom: atom.Lookup([]byte(context.Tag)), Namespace: context.Namespace}
	if context.InForm {
		parent.Parent = &html.Node{Type: html.ElementNode, Data: "form", DataAtom: atom.Form}
	}
	t, err := parseWithin(source, mostElements, func(r io.Reader) ([]*html.Node, error) {
		return html.ParseFragmentWithOptions(r, parent, html.ParseOptionEnableScripting(!context.Inert))
	})
	if err != nil {
		return nil, err
	}
	t.scripting = !context.Inert
	t.restoreAttrOrder()
	if !context.InForm {
		t.findOwners()
	}
	return t, t.checkWhole()
}

// checkWhole looks for the trace of a parser that gave up: the tree ends in
// HTML that is embedded in foreign content, and there is a template to blame.
func (t *Tree) checkWhole() error {
	if len(t.Nodes) == 0 {
		return nil
	}
	for n := t.Nodes[len(t.Nodes)-1]; n != nil; n = n.LastChild {
		embedsHTML := n.Namespace == "svg" && n.Data == "foreignObject" || n.Namespace == "math" && n.Data == "mtext"
		if embedsHTML && strings.Contains(strings.ToLower(t.Source), "<template") {
			return ErrForeignTemplate
		}
	}
	return nil
}

// classify reads the message, as x/net/html has no error value for depth.
func classify(err error) error {
	if strings.Contains(err.Error(), "open stack of elements exceeds") {
		return ErrTooDeep
	}
	return fmt.Errorf("parsing HTML: %w", err)
}

// Quirks reports whether the document is in quirks mode.
func (t *Tree) Quirks() bool {
	i := slices.IndexFunc(t.Nodes, func(n *html.Node) bool { return n.Type == html.DoctypeNode })
	if i < 0 {
		return true
	}
	doctype := *t.Nodes[i]
	if len(doctype.Attr) == 0 {
		return doctype.Data != "html"
	}
	// The parser shows its verdict in one way: only in quirks mode may a table sit in a p.
	var probe strings.Builder
	if err := html.Render(&probe, &doctype); err != nil {
		return true
	}
	root, err := html.Parse(strings.NewReader(probe.String() + "<p><table>"))
	return err != nil || root.LastChild.LastChild.FirstChild.FirstChild != nil
}

// LimitedQuirks reports whether the doctype is a transitional or a frameset one, whose
// lines are made as in quirks mode.
func (t *Tree) LimitedQuirks() bool {
	i := slices.IndexFunc(t.Nodes, func(n *html.Node) bool { return n.Type == html.DoctypeNode })
	if i < 0 || len(t.Nodes[i].Attr) == 0 {
		return false
	}
	name, ok := strings.CutPrefix(strings.ToLower(t.Nodes[i].Attr[0].Val), "-//w3c//dtd ")
	name, _, _ = strings.Cut(name, "//")
	return ok && slices.Contains([]string{"xhtml 1.0 transitional", "xhtml 1.0 frameset", "html 4.01 transitional", "html 4.01 frameset"}, name)
}
