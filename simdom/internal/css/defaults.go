package css

import (
	_ "embed"
	"sync"
)

//go:embed default.css
var defaultSheet string

const quirksSheet = `@namespace "http://www.w3.org/1999/xhtml";
form { margin-block-end: 1em }
table { font-weight: initial; font-style: initial; font-variant: initial; font-size: initial; line-height: initial; white-space: initial; text-align: initial }
input:not([type=image]), textarea { box-sizing: border-box }
img[align=left] { margin-right: 3px }
img[align=right] { margin-left: 3px }
li:not(:is(dir, menu, ol, ul) li) { list-style-position: inside }`

// newDefaultTree builds all of its indexes, so that documents can share it.
func newDefaultTree(texts ...string) *Tree {
	t := NewDocument().NewTree(nil)
	for _, text := range texts {
		t.sources = append(t.sources, Source{Sheet: Parse(text, "", nil)})
	}
	for of := range tiers {
		t.rules(of)
	}
	return t
}

var (
	standardsTree = sync.OnceValue(func() *Tree { return newDefaultTree(defaultSheet) })
	quirksTree    = sync.OnceValue(func() *Tree { return newDefaultTree(defaultSheet, quirksSheet) })
)

// defaultTree holds the browser's own style sheets.
func defaultTree(quirks bool) *Tree {
	if quirks {
		return quirksTree()
	}
	return standardsTree()
}
