package dom

import (
	"errors"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// writing is what a builder keeps for the scripts that write to its input.
type writing struct {
	inScript  bool
	text      string  // that the running script has left for the parser
	madeForms []*Node // in the order of the source
	reparsed  int     // bytes
}

// mostReparsed bounds the parsing that is repeated for one document's scripts.
const mostReparsed = 128 << 20

var errTooManyWrites = errors.New("document.write of open tags so often in so long a page")

// WriteToParser puts markup before the rest of the page, whose tags it may open
// or close. It is parsed when the running script ends. It reports false if the
// parser is not waiting for a script.
func (d *Document) WriteToParser(text string) bool {
	if d.parser == nil || !d.parser.inScript {
		return false
	}
	d.parser.text += text
	return true
}

// takeWritten goes on from the script at the end of the path, in a tree that has what it wrote.
func (b *builder) takeWritten() {
	text, d := b.text, b.doc
	if text == "" {
		return
	}
	b.text = ""
	b.reparsed += len(b.tree.Source)
	if b.reparsed > mostReparsed {
		d.failParsing(errTooManyWrites)
		return
	}
	tree, at, err := b.tree.Insert(b.path[len(b.path)-1], text, d.agent.limits.Elements)
	if err != nil {
		d.failParsing(err)
		return
	}
	for level := range slices.Backward(b.path) {
		b.path[level], at = at, at.Parent
	}
	b.tree = tree
	b.line -= strings.Count(text, "\n")
	b.forms, b.early = map[*html.Node]*Node{}, map[*html.Node][]*Node{}
	forms := tree.Forms()
	for i := range min(len(forms), len(b.madeForms)) {
		b.forms[forms[i]] = b.madeForms[i]
	}
}
