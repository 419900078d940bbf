// Package markup parses HTML with x/net/html, and recovers what that parser
// knows but doesn't report: quirks mode, and which form it gave each control to.
package markup

import (
	"errors"
	"fmt"
	"slices"
	"strings"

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
	Nodes  []*html.Node
	// Owners maps a control to the form that was open when the parser met it.
	// It is nil if ancestors tell as much.
	Owners map[*html.Node]*html.Node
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
func ParseDocument(source string, scripting bool, mostTags int) (*Tree, error) {
	if hasMoreTags(source, mostTags) {
		return nil, ErrTooMany
	}
	t := &Tree{Source: NormalizeNewlines(source)}
	root, err := html.ParseWithOptions(strings.NewReader(t.Source), html.ParseOptionEnableScripting(scripting))
	if err != nil {
		return nil, classify(err)
	}
	t.Nodes = slices.Collect(root.ChildNodes())
	t.findOwners(scripting)
	return t, t.checkWhole()
}

// A Context is the element whose content a fragment is.
type Context struct {
	Tag       string
	Namespace string // "", "svg" or "math"
	InForm    bool
}

// ParseFragment parses the content of an element.
func ParseFragment(source string, context Context, mostTags int) (*Tree, error) {
	if hasMoreTags(source, mostTags) {
		return nil, ErrTooMany
	}
	t := &Tree{Source: NormalizeNewlines(source)}
	parent := &html.Node{Type: html.ElementNode, Data: context.Tag, DataAtom: atom.Lookup([]byte(context.Tag)), Namespace: context.Namespace}
	if context.InForm {
		parent.Parent = &html.Node{Type: html.ElementNode, Data: "form", DataAtom: atom.Form}
	}
	var err error
	if t.Nodes, err = html.ParseFragment(strings.NewReader(t.Source), parent); err != nil {
		return nil, classify(err)
	}
	if !context.InForm {
		t.findOwners(true)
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

// hasMoreTags refuses a page that is far too large before it has filled memory.
func hasMoreTags(source string, most int) bool {
	if strings.Count(source, "<") <= most {
		return false
	}
	tokens := html.NewTokenizer(strings.NewReader(source))
	for kind := tokens.Next(); kind != html.ErrorToken && most >= 0; kind = tokens.Next() {
		if kind == html.StartTagToken || kind == html.SelfClosingTagToken {
			most--
		}
	}
	return most < 0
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

func isListed(tag atom.Atom) bool {
	switch tag {
	case atom.Input, atom.Select, atom.Textarea, atom.Button, atom.Fieldset, atom.Output, atom.Object:
		return true
	}
	return false
}

// A census lists the forms and controls outside templates, in tree order.
type census struct {
	elements []*html.Node
	forms    int
	strays   int // controls outside any form, and forms inside another
}

func (c *census) take(n *html.Node, inForm bool) {
	if n.Type != html.ElementNode || n.DataAtom == atom.Template {
		return
	}
	if isForm := n.DataAtom == atom.Form; n.Namespace == "" && (isForm || isListed(n.DataAtom)) {
		c.elements = append(c.elements, n)
		if isForm == inForm {
			c.strays++
		}
		if isForm {
			c.forms++
			inForm = true
		}
	}
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		c.take(child, inForm)
	}
}

// findOwners follows the parser's form pointer through the tokens. A form that
// sits in a table, or that an outer end tag closed, stays open until </form>.
// Tags are paired with elements by their attributes and their order.
func (t *Tree) findOwners(scripting bool) {
	var c census
	for _, n := range t.Nodes {
		c.take(n, false)
	}
	if c.forms == 0 || c.strays == 0 {
		return
	}
	waiting := make(map[string][]*html.Node, len(c.elements))
	for _, n := range c.elements {
		key := signature(n.Data, n.Attr)
		waiting[key] = append(waiting[key], n)
	}
	t.Owners = map[*html.Node]*html.Node{}
	var form *html.Node
	eachFormTag(t.Source, scripting, func(tag atom.Atom, start bool, attrs []html.Attribute) {
		if tag == atom.Form && !start {
			form = nil
		}
		if !start || tag == atom.Form && form != nil {
			return
		}
		key := signature(tag.String(), attrs)
		same := waiting[key]
		if len(same) == 0 {
			return
		}
		waiting[key] = same[1:]
		if tag == atom.Form {
			form = same[0]
		} else if form != nil {
			t.Owners[same[0]] = form
		}
	})
}

// eachFormTag visits the tags of forms and controls outside templates.
func eachFormTag(source string, scripting bool, visit func(tag atom.Atom, start bool, attrs []html.Attribute)) {
	tokens := html.NewTokenizer(strings.NewReader(source))
	var attrs []html.Attribute
	for templates := 0; ; {
		kind := tokens.Next()
		if kind == html.ErrorToken {
			return
		}
		name, more := tokens.TagName()
		start := kind != html.EndTagToken
		switch tag := atom.Lookup(name); {
		case tag == atom.Template && start:
			templates++
		case tag == atom.Template:
			templates = max(0, templates-1)
		case tag == atom.Noscript && !scripting, tag == atom.Title && kind == html.SelfClosingTagToken:
			tokens.NextIsNotRawText()
		case templates == 0 && (tag == atom.Form || isListed(tag)):
			for attrs = attrs[:0]; more; {
				var key, value []byte
				key, value, more = tokens.TagAttr()
				attrs = append(attrs, html.Attribute{Key: string(key), Val: string(value)})
			}
			visit(tag, start, attrs)
		}
	}
}

func signature(tag string, attrs []html.Attribute) string {
	var b strings.Builder
	b.WriteString(tag)
	for _, a := range attrs {
		b.WriteByte(0)
		b.WriteString(a.Key)
		b.WriteByte(0)
		b.WriteString(a.Val)
	}
	return b.String()
}
