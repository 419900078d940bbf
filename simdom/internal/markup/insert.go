package markup

import (
	"errors"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// ErrUnsettled is returned if inserted text changes what was parsed before it.
var ErrUnsettled = errors.New("document.write of markup that moves what came before it")

// Insert parses a document again with some text after one of its script elements, as
// document.write puts it there. It returns the new tree, and that script's node in it.
func (t *Tree) Insert(script *html.Node, text string, mostElements int) (*Tree, *html.Node, error) {
	nodes, scripts := 0, 0
	for n := range t.walk {
		if n == script {
			break
		}
		nodes++
		if n.DataAtom == atom.Script {
			scripts++
		}
	}
	at := t.endOfScript(scripts)
	longer, err := ParseDocument(t.Source[:at]+text+t.Source[at:], t.scripting, mostElements)
	if err != nil {
		return nil, nil, err
	}
	for n := range longer.walk {
		if nodes == 0 && sameLineage(n, script) {
			return longer, n, nil
		}
		nodes--
	}
	return nil, nil, ErrUnsettled
}

// endOfScript returns the offset after the end tag of the script that follows some others.
func (t *Tree) endOfScript(others int) int {
	for found := range t.tags {
		switch {
		case found.name != atom.Script:
		case found.start:
			others--
		case others < 0:
			return found.end
		}
	}
	return len(t.Source)
}

func sameLineage(a, b *html.Node) bool {
	for a != nil && b != nil && a.Type == b.Type && a.Data == b.Data {
		a, b = a.Parent, b.Parent
	}
	return a == nil && b == nil
}

// Forms lists the form elements in order.
func (t *Tree) Forms() []*html.Node {
	var forms []*html.Node
	for n := range t.walk {
		if n.DataAtom == atom.Form && n.Namespace == "" {
			forms = append(forms, n)
		}
	}
	return forms
}
