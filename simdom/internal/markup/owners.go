package markup

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

func isListed(tag atom.Atom) bool {
	switch tag {
	case atom.Input, atom.Select, atom.Textarea, atom.Button, atom.Fieldset, atom.Output, atom.Object:
		return true
	}
	return false
}

// A formList lists the forms and controls outside templates, in tree order.
type formList struct {
	elements []*html.Node
	forms    int
	strays   int // controls outside any form, and forms inside another
}

func (c *formList) collect(n *html.Node, inForm bool) {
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
		c.collect(child, inForm)
	}
}

// findOwners follows the parser's form pointer through the tokens. A form that
// sits in a table, or that an outer end tag closed, stays open until </form>.
// Tags are paired with elements by their attributes and their order.
func (t *Tree) findOwners() {
	var c formList
	for _, n := range t.Nodes {
		c.collect(n, false)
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
	t.eachFormTag(func(tag atom.Atom, start bool, attrs []html.Attribute) {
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
func (t *Tree) eachFormTag(visit func(tag atom.Atom, start bool, attrs []html.Attribute)) {
	var attrs []html.Attribute
	templates := 0
	for found := range t.tags {
		switch {
		case found.name == atom.Template && found.start:
			templates++
		case found.name == atom.Template:
			templates = max(0, templates-1)
		case templates == 0 && (found.name == atom.Form || isListed(found.name)):
			attrs = found.attrs(attrs)
			visit(found.name, found.start, attrs)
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
