package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/harness"
)

// Mutations gathers the results of "abtest mutate" for a table.
type Mutations struct {
	names []string
	rows  [][]harness.MutationResult

	survived, broke, invalidated int
}

// Add takes the results of one scenario, on one backend or on several.
func (m *Mutations) Add(results []harness.MutationResult) {
	for i, r := range results {
		if !slices.Contains(m.names, r.Mutation) {
			m.names = append(m.names, r.Mutation)
		}
		if i == 0 || r.Backend != results[i-1].Backend {
			m.rows = append(m.rows, nil)
		}
		m.rows[len(m.rows)-1] = append(m.rows[len(m.rows)-1], r)
		switch {
		case r.Status == harness.Broke:
			m.broke++
		case r.Invalidated != "":
			m.invalidated++
		default:
			m.survived++
		}
	}
}

// Empty reports whether no scenario ran.
func (m *Mutations) Empty() bool { return len(m.rows) == 0 }

// Share is the part of the judged pairs that survived, from 0 to 1.
func (m *Mutations) Share() float64 {
	if m.broke == 0 {
		return 1
	}
	return float64(m.survived) / float64(m.survived+m.broke)
}

// WriteTo prints the scenarios by mutations, then why each broke, then the totals.
func (m *Mutations) WriteTo(w io.Writer) (int64, error) {
	var text strings.Builder
	labels, width := m.labels()
	// Each mutation's name stands over its column, as the columns are narrow.
	for i, name := range m.names {
		fmt.Fprintf(&text, "%*s  %s%s\n", width, "", strings.Repeat("| ", i), name)
	}
	for i, row := range m.rows {
		fmt.Fprintf(&text, "%-*s ", width, labels[i])
		for _, r := range row {
			text.WriteString(" " + symbolOf(r))
		}
		text.WriteString("\n")
	}
	for i, row := range m.rows {
		explainBreaks(&text, labels[i], row)
	}
	fmt.Fprintf(&text, "\n%d survived (.), %d broke (X), %d invalidated by the mutation itself (-): %.1f%% survive\n",
		m.survived, m.broke, m.invalidated, 100*m.Share())
	n, err := io.WriteString(w, Printable(text.String()))
	return int64(n), err
}

func (m *Mutations) labels() (labels []string, width int) {
	severalBackends := slices.ContainsFunc(m.rows, func(row []harness.MutationResult) bool {
		return row[0].Backend != m.rows[0][0].Backend
	})
	for _, row := range m.rows {
		label := row[0].Scenario
		if severalBackends {
			label += " (" + string(row[0].Backend) + ")"
		}
		labels, width = append(labels, label), max(width, len(label))
	}
	return labels, width
}

func symbolOf(r harness.MutationResult) string {
	switch {
	case r.Status == harness.Broke:
		return "X"
	case r.Invalidated != "":
		return "-"
	}
	return "."
}

// explainBreaks names together the mutations that broke a scenario in the same way.
func explainBreaks(text *strings.Builder, label string, row []harness.MutationResult) {
	var reasons []string
	under := map[string][]string{}
	for _, r := range row {
		if r.Status != harness.Broke {
			continue
		}
		reason := strings.Join(r.Failures, "\n")
		if under[reason] == nil {
			reasons = append(reasons, reason)
		}
		under[reason] = append(under[reason], r.Mutation)
	}
	for _, reason := range reasons {
		fmt.Fprintf(text, "\n%s broke under %s\n    %s\n",
			label, strings.Join(under[reason], ", "), strings.ReplaceAll(reason, "\n", "\n    "))
	}
}
