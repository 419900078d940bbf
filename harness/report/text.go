package report

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"golang.org/x/term"

	"github.com/agentbrowse-go/agentbrowse/harness"
	"github.com/agentbrowse-go/agentbrowse/harness/trace"
)

// A Text reporter writes for a person. On a terminal a progress bar stands for the
// scenarios that pass; elsewhere each has a line.
type Text struct {
	w io.Writer
	// columns is the terminal's width, or zero if w is none.
	columns int
	colour  bool
	isLog   bool

	total, done, failed int
	drawn               time.Time
}

// NewText returns a reporter for a run of so many scenarios. It uses colour on a
// terminal, unless NO_COLOR is set.
func NewText(w io.Writer, total int) *Text {
	file := terminalOf(w)
	if file == nil {
		return &Text{w: w, total: total}
	}
	columns, _, _ := term.GetSize(int(file.Fd()))
	return onTerminal(w, total, cmp.Or(max(columns, 0), 80))
}

// NewLog returns a reporter for results that come now and then, which draws no progress bar.
func NewLog(w io.Writer) *Text { return &Text{w: w, isLog: true} }

func terminalOf(w io.Writer) *os.File {
	file, ok := w.(*os.File)
	if !ok || !term.IsTerminal(int(file.Fd())) || os.Getenv("TERM") == "dumb" {
		return nil
	}
	return file
}

func onTerminal(terminal io.Writer, total, columns int) *Text {
	t := &Text{w: terminal, total: total, columns: columns, colour: os.Getenv("NO_COLOR") == ""}
	fmt.Fprint(terminal, t.bar())
	return t
}

type colour string

const (
	red    colour = "31"
	green  colour = "32"
	yellow colour = "33"
)

func (t *Text) paint(c colour, text string) string {
	if !t.colour {
		return text
	}
	return "\x1b[" + string(c) + "m" + text + "\x1b[0m"
}

// redrawEvery keeps the bar from costing more than the scenarios.
const redrawEvery = 50 * time.Millisecond

// Add shows a scenario's results.
func (t *Text) Add(results []harness.Result) error {
	t.done++
	if anyIs(results, harness.Fail) {
		t.failed++
	}
	text := t.scenario(results)
	if t.columns > 0 {
		if text == "" && time.Since(t.drawn) < redrawEvery {
			return nil
		}
		text, t.drawn = t.erase()+text+t.bar(), time.Now()
	}
	_, err := io.WriteString(t.w, text)
	return err
}

// Finish shows the counts.
func (t *Text) Finish(summary Summary) error {
	if t.isLog && summary.Passed+summary.Failed == 0 {
		return nil
	}
	verdict := t.paint(green, "PASS")
	if !summary.OK() {
		verdict = t.paint(red, "FAIL")
	}
	_, err := fmt.Fprintf(t.w, "%s%s: %s\n", t.erase(), verdict, summary)
	return err
}

func (t *Text) erase() string {
	if t.columns == 0 {
		return ""
	}
	return "\r" + strings.Repeat(" ", t.columns-1) + "\r"
}

func (t *Text) bar() string {
	counts := fmt.Sprintf(" %d/%d", t.done, t.total)
	if t.failed > 0 {
		counts += fmt.Sprintf(", %d failed", t.failed)
	}
	width := max(0, min(30, t.columns-len(counts)-3))
	full := width * t.done / max(t.total, 1)
	return "[" + strings.Repeat("=", full) + strings.Repeat(" ", width-full) + "]" + counts
}

func (t *Text) scenario(results []harness.Result) string {
	var text strings.Builder
	heading := func(word, place string) {
		fmt.Fprintf(&text, "%s %s (%s)\n", word, Printable(results[0].Scenario), place)
	}
	failures := failuresOf(results)
	for _, f := range failures {
		if f.Where != "" {
			heading(t.paint(red, "FAIL"), f.Where)
		}
		t.block(&text, f.Text)
	}
	ran := keep(results, func(r harness.Result) bool { return r.Status != harness.Skip })
	notes := distinct(ran, func(r harness.Result) []string { return r.Notes })
	refused := distinct(ran, func(r harness.Result) []string { return r.Refused })
	switch {
	case len(failures) > 0:
	case len(notes) == 0 && len(refused) == 0 && t.columns > 0:
		return ""
	case len(ran) == 0:
		heading(t.paint(yellow, "skip"), where(results, results))
	default:
		heading(t.paint(green, "ok  "), where(ran, results))
	}
	for _, note := range notes {
		t.block(&text, note)
	}
	if len(refused) > 0 {
		t.block(&text, "refused, as their hosts are no fixtures and were not allowed (--allow-host):\n  "+strings.Join(refused, "\n  "))
	}
	return text.String()
}

// WriteBlock writes a message as a failure's is shown.
func WriteBlock(w io.Writer, message string) {
	var text strings.Builder
	(&Text{colour: terminalOf(w) != nil && os.Getenv("NO_COLOR") == ""}).block(&text, message)
	fmt.Fprint(w, text.String())
}

// block indents a message, and colours the two sides of a diff.
func (t *Text) block(text *strings.Builder, message string) {
	for line := range strings.SplitSeq(clip(Printable(message)), "\n") {
		switch side(line) {
		case '-':
			line = t.paint(red, line)
		case '+':
			line = t.paint(green, line)
		}
		text.WriteString("    " + line + "\n")
	}
}

// side returns '-' or '+' for a line of a diff, and otherwise zero.
func side(line string) byte {
	if strings.HasPrefix(line, "    - ") || strings.HasPrefix(line, "    + ") {
		return line[4]
	}
	return 0
}

// longestLine keeps a page's text from flooding a message. The JSON has all of it.
const longestLine = 1000

func clip(message string) string {
	lines := strings.Split(message, "\n")
	for i, line := range lines {
		lines[i] = trace.Clip(line, longestLine)
	}
	return strings.Join(lines, "\n")
}
