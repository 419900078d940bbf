package markup

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

func isFormatting(name atom.Atom) bool {
	switch name {
	case atom.A, atom.B, atom.Big, atom.Code, atom.Em, atom.Font, atom.I, atom.Nobr,
		atom.S, atom.Small, atom.Strike, atom.Strong, atom.Tt, atom.U:
		return true
	}
	return false
}

// restoreAttrOrder undoes the parser's sorting of the attributes of links and other
// formatting elements. Template libraries pair attributes with values by their order.
func (t *Tree) restoreAttrOrder() {
	sorted := map[string][]*html.Node{}
	for n := range t.walk {
		if len(n.Attr) > 1 && n.Namespace == "" && isFormatting(n.DataAtom) {
			key := signature(n.Data, n.Attr)
			sorted[key] = append(sorted[key], n)
		}
	}
	if len(sorted) == 0 {
		return
	}
	var written, byName []html.Attribute
	for found := range t.tags {
		if !found.start || !isFormatting(found.name) {
			continue
		}
		written = found.attrs(written)
		byName = append(byName[:0], written...)
		slices.SortFunc(byName, func(a, b html.Attribute) int { return strings.Compare(a.Key, b.Key) })
		key := signature(found.name.String(), byName)
		if same := sorted[key]; len(same) > 0 {
			copy(same[0].Attr, written)
			sorted[key] = same[1:]
		}
	}
}
