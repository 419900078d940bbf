package page

import (
	"slices"
	"strings"
	"unicode"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// ContextOf returns what tells a target from others with its label: the name of its
// row or card, or else that of its scope.
func (p *Page) ContextOf(t *Target) string {
	if name := p.RowName(t); name != "" {
		return name
	}
	return t.Context()
}

// RowName returns the name of the row or card of a target that shares its label with
// another, or "" if there is none or its scope tells them apart.
func (p *Page) RowName(t *Target) string {
	if p.rowNames == nil {
		p.rowNames = map[*Target]string{}
		alike := map[string][]*Target{}
		for _, other := range p.Targets {
			alike[other.Label] = append(alike[other.Label], other)
		}
		for label, group := range alike {
			if label != "" && len(group) > 1 {
				p.nameRows(group)
			}
		}
	}
	return p.rowNames[t]
}

// A rowSort is what rows of one list have in common.
type rowSort struct {
	parent     *driver.Node
	tag, class string
}

func (p *Page) nameRows(group []*Target) {
	holds, contexts := map[*driver.Node]int{}, map[string]int{}
	for _, t := range group {
		contexts[t.Context()]++
		for n := t.Node; n != nil && holds[n] < 2; n = n.Parent {
			holds[n]++
		}
	}
	rows, sorts := make([]*driver.Node, len(group)), map[rowSort]int{}
	for i, t := range group {
		rows[i] = t.Node
		for rows[i].Parent != nil && holds[rows[i].Parent] == 1 {
			rows[i] = rows[i].Parent
		}
		sorts[rowSort{parent: rows[i].Parent, tag: rows[i].Tag}]++
		sorts[rowSort{tag: rows[i].Tag, class: rows[i].Attr("class")}]++
	}

	lines, uses := make([][]string, len(group)), map[string]int{}
	for i, row := range rows {
		repeated := row.Tag == "tr" || row.Tag == "li" || row.Tag == "article" || sorts[rowSort{parent: row.Parent, tag: row.Tag}] > 1 ||
			row.Attr("class") != "" && sorts[rowSort{tag: row.Tag, class: row.Attr("class")}] > 1
		if repeated && row.Parent != nil {
			lines[i] = p.rowLines(group[i], row, holds)
		}
		for _, line := range lines[i] {
			uses[line]++
		}
	}
	for i, t := range group {
		if t.Context() != "" && contexts[t.Context()] == 1 && rows[i].Tag != "tr" {
			continue
		}
		p.rowNames[t] = bestLine(lines[i], uses)
	}
}

// bestLine prefers a line that no other row has, and words to a bare number.
func bestLine(lines []string, uses map[string]int) string {
	for _, isGood := range []func(string) bool{
		func(line string) bool { return uses[line] == 1 && strings.ContainsFunc(line, unicode.IsLetter) },
		func(line string) bool { return uses[line] == 1 },
	} {
		if i := slices.IndexFunc(lines, isGood); i >= 0 {
			return lines[i]
		}
	}
	return firstOf(lines)
}

// rowLines returns what a row could be called. Where buttons have no rows of their
// own, it is the text before each.
func (p *Page) rowLines(t *Target, row *driver.Node, holds map[*driver.Node]int) []string {
	var lines []string
	if row != t.Node {
		lines = p.linesOf(row)
	}
	lines = slices.DeleteFunc(lines, func(line string) bool { return line == t.Label })
	if len(lines) > 0 || t.IsField() {
		return lines
	}
	siblings := row.Parent.Children
	const most = 1000 // so that looking for each among them stays cheap
	end := slices.Index(siblings[:min(len(siblings), most)], row)
	start := max(end, 0)
	for start > 0 && holds[siblings[start-1]] == 0 {
		start--
	}
	lines = p.linesOf(siblings[start:max(end, 0)]...)
	if start == 0 && len(lines) > 1 {
		return nil // the first one has the whole top of the page before it
	}
	return lines
}

// The search for a row's name ends after so many lines or nodes.
const (
	maxRowLines = 6
	maxRowNodes = 400
)

// linesOf returns the first short lines of text in some nodes, headings first, but
// for those that belong to fields and buttons.
func (p *Page) linesOf(nodes ...*driver.Node) []string {
	l := &lineReader{Page: p}
	for _, n := range nodes {
		if name := n.Attr("aria-label"); len(nodes) == 1 && name != "" {
			l.headings = append(l.headings, collapse(name))
		}
		l.read(n)
	}
	l.endLine(&l.lines)
	return slices.Compact(append(l.headings, l.lines...))
}

type lineReader struct {
	*Page
	headings, lines []string
	run             strings.Builder
	visited         int
}

func (l *lineReader) read(n *driver.Node) {
	l.visited++
	t := l.targets[n.ID]
	switch {
	case l.visited > maxRowNodes || len(l.lines) >= maxRowLines:
		return
	case n.Tag == "":
		if n.Is(driver.Rendered) || isBlank(n.Text) {
			l.run.WriteString(n.Text)
		}
		return
	case !n.Is(driver.Rendered):
		return
	case n.Tag == "label" && !l.labelsCheckable(n), t != nil && t.Kind != Link && (!t.Implied || !isBlock(n.Tag)):
		l.endLine(&l.lines)
		return
	case isHeading(n, marks{role: Role(n)}), n.Tag == "th", n.Tag == "legend":
		l.endLine(&l.lines)
		l.run.WriteString(nameText(n))
		l.endLine(&l.headings)
		return
	}
	// Elements that touch are more often parted by their styles than halves of a word.
	apart := isBlock(n.Tag) || t != nil || len(n.Parent.Children) > 1 && !slices.ContainsFunc(n.Parent.Children[:2], hasOwnWords)
	if apart {
		l.endLine(&l.lines)
	}
	for _, child := range n.Children {
		l.read(child)
	}
	if apart {
		l.endLine(&l.lines)
	}
}

func hasOwnWords(n *driver.Node) bool { return hasWord(n.Text) }

// labelsCheckable reports whether a label is that of a checkbox, as the name of a task is.
func (p *Page) labelsCheckable(label *driver.Node) bool {
	control := p.labelled[label]
	return control == nil || inputType(control) == "checkbox"
}

func (l *lineReader) endLine(into *[]string) {
	if line := shortLabel(collapse(withoutGlyphs(l.run.String()))); line != "" {
		*into = append(*into, line)
	}
	l.run.Reset()
}
