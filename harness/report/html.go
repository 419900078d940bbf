package report

import (
	_ "embed" // for the template
	"encoding/base64"
	"errors"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/harness"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/golden"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/wire"
	"github.com/agentbrowse-go/agentbrowse/harness/trace"
)

//go:embed report.html
var htmlTemplate string

var parsedTemplate = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(htmlFunctions).Parse(htmlTemplate))
})

// An HTML reporter writes one file that needs no other, and runs no script. The
// failures come first, and a scenario's backends stand beside each other.
type HTML struct {
	w        io.Writer
	template *template.Template
	// The sections wait on disk until the counts for the top are known, so that a
	// long run's report is never in memory.
	failed, others *spool
}

// NewHTML returns a reporter that writes to w when it finishes.
func NewHTML(w io.Writer) (*HTML, error) {
	h := &HTML{w: w, template: parsedTemplate()}
	var err error
	if h.failed, err = newSpool(); err != nil {
		return nil, err
	}
	if h.others, err = newSpool(); err != nil {
		return nil, errors.Join(err, h.failed.drain(io.Discard))
	}
	return h, nil
}

type htmlScenario struct {
	Name, Description string
	Status            harness.Status
	Results           []harness.Result
	Failures          []failure
	Notes, Refused    []string
	Rows              []htmlRow
	// Parted is the first row in which the backends differ, if there is one.
	Parted *htmlRow
	// Hint says how to get the pictures that a failure lacks.
	Hint bool
	Open bool
}

// An htmlRow is one step, with a cell for each result. Row zero is the first page's loading.
type htmlRow struct {
	Number int
	Name   string
	Differ bool
	// Open is set where the cause of a failure is likely to be.
	Open  bool
	Cells []htmlCell
}

type htmlCell struct {
	Outcome, Text string
	Failed        bool
	trace.Step
}

// Trouble counts what went wrong in the step.
func (c htmlCell) Trouble() []string {
	var counts []string
	add := func(n int, noun string) {
		if n > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", n, plural(n, noun)))
		}
	}
	add(len(c.PageErrors), "page error")
	add(count(c.Console, func(m driver.Message) bool { return m.Level == driver.LevelError }), "console error")
	add(count(c.Requests, trace.Request.Failed), "failed request")
	add(count(c.Requests, trace.Request.Unanswered), "unanswered request")
	return counts
}

func count[T any](items []T, counts func(T) bool) (n int) {
	for _, item := range items {
		if counts(item) {
			n++
		}
	}
	return n
}

var htmlFunctions = template.FuncMap{
	"lines": linesOf, "printable": Printable, "located": trace.Located,
	// A picture escapes its own text.
	"svg": func(p *trace.Picture) template.HTML { return template.HTML(p.SVG()) },
	"png": func(data []byte) template.URL {
		return template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(data))
	},
	"notable": func(r trace.Request) bool { return r.Failed() || r.Unanswered() },
}

type htmlLine struct{ Class, Text string }

func linesOf(message string) []htmlLine {
	var lines []htmlLine
	for line := range strings.SplitSeq(clip(Printable(message)), "\n") {
		lines = append(lines, htmlLine{map[byte]string{'-': "removed", '+': "added"}[side(line)], line})
	}
	return lines
}

// Add renders a scenario's section.
func (h *HTML) Add(results []harness.Result) error {
	section := sectionOf(results, anyIs(results, harness.Fail))
	to := h.others
	if section.Status == harness.Fail {
		to = h.failed
	}
	return h.template.ExecuteTemplate(to, "scenario", section)
}

func sectionOf(results []harness.Result, withTraces bool) htmlScenario {
	ran := keep(results, func(r harness.Result) bool { return r.Status != harness.Skip })
	section := htmlScenario{
		Name: Printable(results[0].Scenario), Status: harness.Pass, Failures: failuresOf(results),
		Notes:   distinct(ran, func(r harness.Result) []string { return r.Notes }),
		Refused: distinct(ran, func(r harness.Result) []string { return r.Refused }),
		Results: representatives(ran),
	}
	switch {
	case anyIs(results, harness.Fail):
		section.Status, section.Open = harness.Fail, true
	case len(ran) == 0:
		section.Status = harness.Skip
	}
	for i, r := range section.Results {
		section.Description = r.Description
		if !withTraces {
			section.Results[i].Trace = nil
		} else if r.Trace != nil && len(r.Trace.Steps) > 1 && r.Trace.Steps[0].Picture == nil {
			section.Hint = true
		}
	}
	section.Rows = rowsOf(section.Results)
	if i := slices.IndexFunc(section.Rows, func(row htmlRow) bool { return row.Differ }); i >= 0 {
		section.Parted, section.Rows[i].Open = &section.Rows[i], true
	}
	return section
}

// representatives has one result for each backend: its first failure, or else its first.
func representatives(results []harness.Result) []harness.Result {
	var picked []harness.Result
	for _, r := range results {
		switch last := len(picked) - 1; {
		case last < 0 || picked[last].Backend != r.Backend:
			picked = append(picked, r)
		case picked[last].Status != harness.Fail && r.Status == harness.Fail:
			picked[last] = r
		}
	}
	return picked
}

func rowsOf(results []harness.Result) []htmlRow {
	var rows []htmlRow
	cell := func(number int, name string, column int) *htmlCell {
		for len(rows) <= number {
			rows = append(rows, htmlRow{Number: len(rows), Cells: make([]htmlCell, len(results))})
		}
		rows[number].Name = name
		return &rows[number].Cells[column]
	}
	for column, r := range results {
		for i, step := range r.Steps {
			*cell(i+1, step.Name, column) = htmlCell{Outcome: step.Outcome(), Text: step.String(), Failed: i+1 == r.FailedStep}
			rows[i+1].Differ = rows[i+1].Differ || step.Differs
		}
		if r.Trace == nil {
			continue
		}
		for i, step := range r.Trace.Steps {
			c := cell(step.Number, step.Name, column)
			c.Step = step
			// The trace's copy of the result also lacks the cookies and tokens of the run.
			if result, err := wire.Parse(step.Result); err == nil {
				c.Text = string(golden.Layout(result))
			}
			if step.Number == 0 {
				c.Outcome, c.Failed = "the first page", r.Status == harness.Fail && len(r.Steps) == 0
			}
			isLast := i == len(r.Trace.Steps)-1
			rows[step.Number].Open = rows[step.Number].Open || r.Status == harness.Fail && (isLast || len(c.Trouble()) > 0)
		}
	}
	return slices.DeleteFunc(rows, func(row htmlRow) bool { return row.Name == "" })
}

// Finish writes the file.
func (h *HTML) Finish(summary Summary) error {
	return errors.Join(
		h.template.ExecuteTemplate(h.w, "top", summary),
		h.failed.drain(h.w),
		h.others.drain(h.w),
		h.template.ExecuteTemplate(h.w, "bottom", nil),
	)
}
