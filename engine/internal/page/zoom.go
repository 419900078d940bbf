package page

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// A click on a calendar's heading may zoom out: to its months, and from there to its years.

// texts yields the rendered texts of an element, each with the element that holds it.
func texts(root *driver.Node) iter.Seq2[string, *driver.Node] {
	return func(yield func(string, *driver.Node) bool) {
		for n := range Descendants(root) {
			isShown := n.Tag == "" && n.Is(driver.Rendered) && n.Parent.Tag != "option"
			if isShown && !yield(strings.TrimSpace(n.Text), n.Parent) {
				return
			}
		}
	}
}

// YearHeading returns the first text of a calendar that has the year, if it takes clicks.
func YearHeading(calendar *driver.Node, year int) *driver.Node {
	for text, n := range texts(calendar) {
		if !slices.Contains(wordsOf(text), strconv.Itoa(year)) {
			continue
		}
		if n.Is(driver.Pointer) || n.Tag == "button" || n.Parent.Tag == "button" {
			return n
		}
		break
	}
	return nil
}

// MonthCell returns the element with a month's English name, or nil.
func MonthCell(calendar *driver.Node, month time.Month) *driver.Node {
	for text, n := range texts(calendar) {
		if MonthNamed(text) == month {
			return n
		}
	}
	return nil
}

// Years are what a calendar offers once it is zoomed out to them.
type Years struct {
	root  *driver.Node
	first int
	cells []*driver.Node
}

// YearsIn returns the years that a calendar shows in a rising row, or nil.
func YearsIn(calendar *driver.Node) *Years {
	const fewest = 9
	y := &Years{root: calendar}
	for text, n := range texts(calendar) {
		year, err := strconv.Atoi(text)
		switch {
		case err != nil || len(text) != len("1990"):
		case year == y.first+len(y.cells):
			y.cells = append(y.cells, n)
		case len(y.cells) < fewest:
			y.first, y.cells = year, []*driver.Node{n}
		}
	}
	if len(y.cells) < fewest {
		return nil
	}
	return y
}

// Cell returns a year's element, or nil.
func (y *Years) Cell(year int) *driver.Node {
	if year < y.first || year >= y.first+len(y.cells) {
		return nil
	}
	return y.cells[year-y.first]
}

// Arrow returns what turns them towards a year, or nil.
func (y *Years) Arrow(year int) *driver.Node {
	on := year > y.first
	return cmp.Or(arrowBefore(y.root, y.cells[0], on, false), arrowBefore(y.root, y.cells[0], on, true))
}
