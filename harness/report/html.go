package report

import (
	"bufio"
	_ "embed" // for the template
	"encoding/base64"
	"errors"
	"html/template"
	"io"
	"os"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/harness"
)

//go:embed report.html
var htmlTemplate string

// An HTML reporter writes one file that needs no other, and runs no script. The
// failures come first, and a scenario's backends stand beside each other.
type HTML struct {
	w        io.Writer
	template *template.Template
	// The sections wait on disk until the counts for the top are known, so that a
	// long run's report is never in memory.
	failed, others *spool
}

type spool struct {
	*bufio.Writer
	file *os.File
}

func newSpool() (*spool, error) {
	file, err := os.CreateTemp("", "abtest-report-")
	return &spool{bufio.NewWriter(file), file}, err
}

// drain copies the spool to w, and removes it.
func (s *spool) drain(w io.Writer) error {
	defer os.Remove(s.file.Name())
	defer s.file.Close()
	if err := s.Flush(); err != nil {
		return err
	}
	if _, err := s.file.Seek(0, io.SeekStart); err != nil {
		return err
	}
	_, err := io.Copy(w, s.file)
	return err
}

// NewHTML returns a reporter that writes to w when it finishes.
func NewHTML(w io.Writer) (*HTML, error) {
	h := &HTML{w: w}
	var err error
	if h.template, err = template.New("").Funcs(template.FuncMap{"lines": linesOf}).Parse(htmlTemplate); err != nil {
		return nil, err
	}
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
	Results           []htmlResult
	Failures          []failure
	Notes, Refused    []string
	Rows              []htmlRow
}

type htmlResult struct {
	harness.Result
	Image template.URL
}

// An htmlRow is one step, with a cell for each result.
type htmlRow struct {
	Number int
	Name   string
	Differ bool
	Cells  []htmlCell
}

type htmlCell struct {
	Outcome, Text string
	Failed        bool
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
	ran := keep(results, func(r harness.Result) bool { return r.Status != harness.Skip })
	section := htmlScenario{
		Name: Printable(results[0].Scenario), Status: harness.Pass, Failures: failuresOf(results),
		Notes:   distinct(ran, func(r harness.Result) []string { return r.Notes }),
		Refused: distinct(ran, func(r harness.Result) []string { return r.Refused }),
	}
	for _, r := range representatives(ran) {
		shown := htmlResult{Result: r}
		if r.Picture != nil {
			shown.Image = template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(r.Picture))
		}
		section.Results, section.Description = append(section.Results, shown), r.Description
	}
	section.Rows = rowsOf(section.Results)
	to := h.others
	switch {
	case anyIs(results, harness.Fail):
		section.Status, to = harness.Fail, h.failed
	case len(ran) == 0:
		section.Status = harness.Skip
	}
	return h.template.ExecuteTemplate(to, "scenario", section)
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

func rowsOf(results []htmlResult) []htmlRow {
	var rows []htmlRow
	for column, r := range results {
		for i, step := range r.Steps {
			if i == len(rows) {
				rows = append(rows, htmlRow{Number: i + 1, Name: step.Name, Cells: make([]htmlCell, len(results))})
			}
			rows[i].Cells[column] = htmlCell{Outcome: step.Outcome(), Text: step.String(), Failed: i+1 == r.FailedStep}
			if first := results[0].Steps; column > 0 && i < len(first) && !step.Equal(first[i]) {
				rows[i].Differ = true
			}
		}
	}
	return rows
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
