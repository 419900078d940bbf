package detection

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/agentbrowse-go/agentbrowse/harness/report"
)

// maxCell is the width at which a cell's text is cut.
const maxCell = 48

// A table is rows of cells. Unlike text/tabwriter, it lines up Chinese, Japanese
// and Korean, whose characters take two columns.
type table [][]string

func (t *table) add(cells ...string) {
	for i, cell := range cells {
		cells[i] = oneLine(cell)
	}
	*t = append(*t, cells)
}

// write pads every cell but a row's last.
func (t table) write(out *strings.Builder, indent string) {
	var widths []int
	for _, row := range t {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], columns(cell))
		}
	}
	for _, row := range t {
		var line strings.Builder
		for i, cell := range row {
			line.WriteString(cell + strings.Repeat(" ", widths[i]-columns(cell)+2))
		}
		fmt.Fprintln(out, indent+strings.TrimRight(line.String(), " "))
	}
}

// oneLine makes page text safe for a line of a terminal.
func oneLine(text string) string { return report.Printable(strings.ReplaceAll(text, "\n", " ")) }

func columns(text string) int {
	total := 0
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.Is(unicode.Mn, r):
		case kind == width.EastAsianWide, kind == width.EastAsianFullwidth:
			total += 2
		default:
			total++
		}
	}
	return total
}

func clip(text string) string {
	if runes := []rune(text); len(runes) > maxCell {
		return string(runes[:maxCell-1]) + "…"
	}
	return text
}

func orDash(text string) string { return cmp.Or(text, "-") }

func plural(n int, noun string) string {
	switch {
	case n == 1:
		return "1 " + noun
	case strings.HasSuffix(noun, "s"):
		return fmt.Sprintf("%d %ses", n, noun)
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
