package page

import (
	"maps"
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// How far below its wrapper, and below its row, a field may be.
const (
	maxWrapperDepth = 2
	maxRowDepth     = 4
)

// floatingLabel returns the text after a field in a wrapper that starts with it and
// holds no other, where a style sheet draws that text on top of the field.
func floatingLabel(field *driver.Node) (label, wrapper *driver.Node) {
	inner := field
	for range maxWrapperDepth {
		wrapper = inner.Parent
		if wrapper == nil || wrapper.Tag == "form" || wrapper.Tag == "body" || firstShown(wrapper.Children) != inner {
			break
		}
		rest := wrapper.Children[slices.Index(wrapper.Children, inner)+1:]
		if slices.ContainsFunc(rest, hasField) {
			break
		}
		for _, n := range rest {
			if n.Is(driver.Rendered) && !isAside(n) && hasWord(shownText(n)) {
				return n, wrapper
			}
		}
		inner = wrapper
	}
	return nil, nil
}

// isAside reports whether an element beside a field is plainly not its label.
func isAside(n *driver.Node) bool {
	return n.Tag == "a" || n.Tag == "small" || n.Control != nil || classWord(n.Attr("class"), func(word string) bool {
		return word == "hint" || word == "help" || isMessageWord(word)
	})
}

func firstShown(nodes []*driver.Node) *driver.Node {
	for _, n := range nodes {
		if n.Is(driver.Rendered) && (n.Tag != "" || !isBlank(n.Text)) {
			return n
		}
	}
	return nil
}

func shownText(n *driver.Node) string {
	if n.Tag == "" {
		return collapse(n.Text)
	}
	return textOf(n, textStyle{noButtons: true})
}

func hasField(n *driver.Node) bool {
	for d := range Descendants(n) {
		if d.Is(driver.Rendered) && (d.Control != nil && d.Tag != "button" || d.Content != nil) {
			return true
		}
	}
	return false
}

// isCaption reports whether text before a field reads as the form's, not the field's.
func isCaption(text string, in *driver.Node) bool {
	return text == "" || strings.HasSuffix(text, ".") || in.Tag == "legend" || isHeading(in, marks{})
}

// A grid finds labels that stand in one row, with their fields in the next or in the one
// before. It follows the walk.
type grid struct {
	path []step // from the root to the element being read
	last step   // the element that ended last, or nothing just after one began

	rows map[*driver.Node][]string // the labels of each row that was asked about
	// cells has the same for a grid that has no elements for its rows.
	cells map[*driver.Node]map[*driver.Node]string
}

// A step is an element and its place among those beside it. Only rendered ones count.
type step struct {
	node, previous *driver.Node
	column         int
}

func (g *grid) enter(n *driver.Node) {
	at := step{node: n}
	if g.last.node != nil {
		at.previous, at.column = g.last.node, g.last.column+1
	} else if n.Tag == "tr" && len(g.path) > 0 {
		at.previous = lastRowOf(g.path[len(g.path)-1].previous)
	}
	g.path, g.last = append(g.path, at), step{}
}

func (g *grid) leave() {
	g.path, g.last = g.path[:len(g.path)-1], g.path[len(g.path)-1]
}

// lastRowOf lets a table's head name the columns of its body.
func lastRowOf(section *driver.Node) *driver.Node {
	if rows := shownElements(section); len(rows) > 0 {
		return rows[len(rows)-1]
	}
	return nil
}

// label returns the label over or under the field that has just been entered, or "", and
// how many levels up its row is.
func (g *grid) label() (label string, levels int) {
	for levels = 1; levels <= maxRowDepth && levels < len(g.path); levels++ {
		cell, row := g.path[len(g.path)-levels], g.path[len(g.path)-levels-1]
		if len(row.node.Children) < 2 {
			continue
		}
		if labels := g.labelsOf(row); cell.column < len(labels) {
			return labels[cell.column], levels
		}
	}
	return "", 0
}

func (g *grid) labelsOf(row step) []string {
	if labels, known := g.rows[row.node]; known {
		return labels
	}
	if g.rows == nil {
		g.rows = map[*driver.Node][]string{}
	}
	g.rows[row.node] = nil
	if row.previous != nil && row.previous.Tag == row.node.Tag {
		g.rows[row.node] = labelsOver(row)
	}
	if g.rows[row.node] == nil && row.column <= 1 && isRowOfFields(row.node) {
		g.noteLabelsUnder(shownElements(row.node.Parent)[row.column:])
	}
	return g.rows[row.node]
}

// cellLabel is [grid.label] for a field that is a cell itself, or is wrapped in one.
func (g *grid) cellLabel() string {
	for levels := 1; levels <= 2 && levels < len(g.path); levels++ {
		cell, container := g.path[len(g.path)-levels], g.path[len(g.path)-levels-1]
		if label := g.cellLabelsOf(container.node)[cell.node]; label != "" {
			return label
		}
	}
	return ""
}

func (g *grid) cellLabelsOf(container *driver.Node) map[*driver.Node]string {
	const fewestCells = 4
	if len(container.Children) < fewestCells {
		return nil
	}
	labels, known := g.cells[container]
	if !known {
		if g.cells == nil {
			g.cells = map[*driver.Node]map[*driver.Node]string{}
		}
		labels = labelsOfCells(shownElements(container))
		g.cells[container] = labels
	}
	return labels
}

// labelsOfCells reads the children of a CSS grid, where each run of fields follows as many
// labels. One such run may be a remark and a label before two boxes, unless both are <label>s.
func labelsOfCells(cells []*driver.Node) map[*driver.Node]string {
	var labels map[*driver.Node]string
	runs, start := 0, 0 // start is the first cell after the last run
	for i := 0; i < len(cells); i++ {
		size := 0
		for i+size < len(cells) && hasField(cells[i+size]) {
			if i+size == start || hasWord(shownText(cells[i+size])) && cells[i+size].Tag != "select" {
				return nil
			}
			size++
		}
		if size > i-start {
			return nil
		}
		if size > 1 {
			if labels == nil {
				labels = map[*driver.Node]string{}
			}
			for column, head := range cells[i-size : i] {
				label := shortLabel(Text(head))
				if label == "" || head.Tag != cells[i-1].Tag || isAside(head) {
					return nil
				}
				labels[cells[i+column]] = label
			}
			runs++
			if cells[i-1].Tag == "label" {
				runs++
			}
		}
		if size > 0 {
			i += size - 1
			start = i + 1
		}
	}
	if runs < 2 {
		return nil
	}
	return labels
}

// noteLabelsUnder gives rows of fields the rows of labels under them, if the rows take
// turns from a row of fields to a last row of labels.
func (g *grid) noteLabelsUnder(rows []*driver.Node) {
	under := map[*driver.Node][]string{}
	for ; len(rows) > 0 && isRowOfFields(rows[0]); rows = rows[2:] {
		if len(rows) == 1 || rows[1].Tag != rows[0].Tag || hasField(rows[1]) {
			return
		}
		labels := cellTexts(rows[1])
		if len(labels) != len(shownElements(rows[0])) || slices.Contains(labels, "") || slices.ContainsFunc(shownElements(rows[1]), isAside) {
			return
		}
		under[rows[0]] = labels
	}
	maps.Copy(g.rows, under)
}

// isRowOfFields reports whether each of several cells holds a field and no text.
func isRowOfFields(row *driver.Node) bool {
	const mostCells = 8
	if row.Parent == nil || len(row.Children) > 2*mostCells+1 {
		return false
	}
	cells := shownElements(row)
	return len(cells) >= 2 && !slices.ContainsFunc(cells, func(n *driver.Node) bool { return !hasField(n) || hasWord(shownText(n)) })
}

func cellTexts(row *driver.Node) (texts []string) {
	for _, cell := range shownElements(row) {
		texts = append(texts, shortLabel(Text(cell)))
	}
	return texts
}

func labelsOver(row step) []string {
	var labels []string
	cells, heads := shownElements(row.node), shownElements(row.previous)
	// Outside a table, only a field in every column shows that the rows are a grid.
	aligned := row.node.Tag == "tr" || len(heads) == len(cells) && !slices.ContainsFunc(cells, func(n *driver.Node) bool { return !hasField(n) })
	if len(heads) >= 2 && aligned && !hasField(row.previous) {
		labels = cellTexts(row.previous)
	}
	if row.node.Tag != "tr" && slices.Contains(labels, "") {
		return nil
	}
	return labels
}

func shownElements(parent *driver.Node) []*driver.Node {
	if parent == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(parent.Children), func(n *driver.Node) bool { return n.Tag == "" || !n.Is(driver.Rendered) })
}
