package detect

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

// An outline is a page as one sequence of what a reader meets, across frames.
type outline struct {
	marks  []mark
	fields []*field
}

type markKind uint8

const (
	textMark markKind = iota
	headingMark
	imageMark
	fieldMark
	buttonMark
	linkMark
	checkMark
)

// A mark is one thing on the page. Its terms are read only if they are needed.
type mark struct {
	node   *driver.Node
	target *page.Target
	terms  terms
	kind   markKind
	read   bool
}

// A box is an element that holds a field. Its marks are those from start up to end.
type box struct {
	node       *driver.Node
	parent     *box
	start, end int
	depth      int

	// frame is the innermost iframe, and realm the innermost one whose document has
	// another origin than the one around it. Both are nil in the top document.
	frame, realm *box
	// form is the outermost form, and landmark the innermost dialog, header or
	// the like, within the realm.
	form, landmark *box
}

func (b *box) holds(at int) bool { return b.start <= at && at < b.end }

// around returns the innermost box that holds both b and the mark.
func (b *box) around(at int) *box {
	for b.parent != nil && !b.holds(at) {
		b = b.parent
	}
	return b
}

// noHeading is the heading of a field that has none.
const noHeading = -1

type outliner struct {
	outline
	pending []*page.Target // those that the walk has yet to meet
	open    []openElement
	heading int // the mark of the heading in force
}

// An openElement becomes a box only when a field turns up in it.
type openElement struct {
	node    *driver.Node
	start   int
	foreign bool
	box     *box
}

func readOutline(p *page.Page) *outline {
	o := outliner{pending: p.Targets, heading: noHeading, open: make([]openElement, 0, 32)}
	o.marks = make([]mark, 0, 3*len(p.Targets))
	o.element(p.Top().Root, p.Top().Frame, false)
	return &o.outline
}

// element walks n. Inside a control or a heading it is quiet: their text is theirs.
func (o *outliner) element(n *driver.Node, frame *driver.Frame, quiet bool) {
	outerHeading := o.heading
	inner := n.Content
	foreign := inner != nil && (inner.Origin != frame.Origin || inner.Origin == driver.OpaqueOrigin)
	o.open = append(o.open, openElement{node: n, start: len(o.marks), foreign: foreign})

	switch {
	case len(o.pending) > 0 && o.pending[0].Node == n:
		o.target(o.pending[0])
		o.pending, quiet = o.pending[1:], true
	case quiet || !n.Is(driver.Rendered):
	case isHeading(n):
		o.heading, outerHeading, quiet = len(o.marks), len(o.marks), true
		o.marks = append(o.marks, mark{kind: headingMark, node: n})
	case n.Tag == "img":
		o.marks = append(o.marks, mark{kind: imageMark, node: n})
	}

	if inner != nil && inner.Root != nil {
		o.element(inner.Root, inner, !n.Is(driver.Rendered))
	} else if n.Tag != "select" && n.Tag != "datalist" {
		o.children(n, frame, quiet)
	}

	closed := o.open[len(o.open)-1].box
	o.open = o.open[:len(o.open)-1]
	if closed != nil {
		closed.end = len(o.marks)
	}
	// A heading's reach ends with the box of its fields; a mere wrapper doesn't end it.
	if closed != nil || isLandmark(n) {
		o.heading = outerHeading
	}
}

func (o *outliner) children(n *driver.Node, frame *driver.Frame, quiet bool) {
	for _, child := range n.Children {
		switch {
		case child.Tag != "":
			o.element(child, frame, quiet)
		case !quiet && child.Is(driver.Rendered) && strings.ContainsFunc(child.Text, unicode.IsLetter):
			o.marks = append(o.marks, mark{kind: textMark, node: child})
		}
	}
}

func (o *outliner) target(t *page.Target) {
	m := mark{node: t.Node, target: t}
	switch {
	case holdsValue(t):
		m.kind = fieldMark
		o.fields = append(o.fields, &field{Target: t, at: len(o.marks), index: len(o.fields), box: o.box(len(o.open) - 1), heading: o.heading})
	case t.Kind == page.Button:
		m.kind = buttonMark
	case t.IsCheckable():
		m.kind = checkMark
	default:
		m.kind = linkMark
	}
	o.marks = append(o.marks, m)
}

// box returns the box of the open element at a depth, making it if need be.
func (o *outliner) box(depth int) *box {
	e := &o.open[depth]
	if e.box != nil {
		return e.box
	}
	b := &box{node: e.node, start: e.start, depth: depth}
	if depth > 0 {
		b.parent = o.box(depth - 1)
		b.frame, b.realm, b.form, b.landmark = b.parent.frame, b.parent.realm, b.parent.form, b.parent.landmark
	}
	if e.node.Content != nil {
		b.frame = b
	}
	switch {
	case e.foreign:
		b.realm, b.form, b.landmark = b, nil, nil
	case e.node.Tag == "form" || page.Role(e.node) == "form":
		b.form = cmp.Or(b.form, b)
	case isLandmark(e.node) || isDialog(e.node):
		b.landmark = b
	}
	e.box = b
	return b
}

// holdsValue reports whether a target is of a kind that can have a meaning.
func holdsValue(t *page.Target) bool {
	switch t.InputType {
	case "file", "range", "color", "time", "week":
		return false
	}
	return t.IsChooser() || t.IsField() && !t.IsCheckable() && t.Kind != "slider" && t.Kind != page.Listbox
}

func isHeading(n *driver.Node) bool {
	switch n.Tag {
	case "h1", "h2", "h3", "h4", "h5", "h6", "legend", "caption":
		return true
	case "div", "span", "p":
		return n.Attr("role") == "heading"
	}
	return false
}

func isLandmark(n *driver.Node) bool {
	switch n.Tag {
	case "dialog", "footer", "nav", "aside":
		return true
	case "header":
		return n.Parent != nil && n.Parent.Tag == "body"
	}
	return false
}

func isDialog(n *driver.Node) bool {
	role := page.Role(n)
	return role == "dialog" || role == "alertdialog"
}

// text returns what a mark says.
func (m *mark) text() string {
	switch m.kind {
	case textMark:
		return m.node.Text
	case headingMark:
		return page.Text(m.node)
	case imageMark:
		return m.node.Attr("alt")
	}
	return m.target.Label
}

// termsAt returns the terms of a mark. For an image or a button with no telling
// text, they are those of its markup.
func (d *detector) termsAt(at int) terms {
	if at == noHeading {
		return 0
	}
	m := &d.marks[at]
	if !m.read {
		m.terms, m.read = d.prose(m.text()), true
		if m.kind == imageMark || m.kind == buttonMark && m.terms == 0 {
			m.terms |= d.markup(m.node, "id", "name", "src", "class")
		}
	}
	return m.terms
}

// markup returns the terms of some of an element's attributes.
func (d *detector) markup(n *driver.Node, attrs ...string) terms {
	var found terms
	for _, name := range attrs {
		if value := n.Attr(name); value != "" && !strings.HasPrefix(value, "data:") {
			found |= d.identifier(value)
		}
	}
	return found
}

// nearTerms returns the terms of the marks of one kind among the few that stand
// before a field (step -1) or after it (step 1), up to the next field.
func (d *detector) nearTerms(f *field, kind markKind, step, reach int) terms {
	var found terms
	for at := f.at + step; reach > 0 && at >= 0 && at < len(d.marks) && d.marks[at].kind != fieldMark; at += step {
		if d.marks[at].kind == kind {
			found |= d.termsAt(at)
		}
		reach--
	}
	return found
}
