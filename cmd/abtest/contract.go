package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome"
	"github.com/agentbrowse-go/agentbrowse/harness"
	"github.com/agentbrowse-go/agentbrowse/harness/report"
)

type contractFlags struct {
	suiteFlags
	against string
	json    bool
}

func newContractCommand() *cobra.Command {
	var f contractFlags
	cmd := takesDir(&cobra.Command{
		Use:   "contract [DIR]",
		Short: "Show which scenarios provoke each code, kind and reason",
		Long: `Runs the suite, and shows which scenarios provoke each code, kind and reason on
each backend. It fails on a row that has none.

With --against it runs nothing, and checks your own table of codes instead.`,
		RunE: f.run,
	})
	f.fallback = harness.Both
	f.register(cmd)
	cmd.Flags().StringVar(&f.against, "against", "", "check the Markdown or JSON table in `FILE` for missing, unknown and misfiled codes")
	cmd.Flags().BoolVar(&f.json, "json", false, "print JSON Lines, and nothing else, on standard output")
	return cmd
}

func (f *contractFlags) run(cmd *cobra.Command, args []string) error {
	if cmd.Flags().Changed("against") {
		return f.checkTable(cmd.OutOrStdout())
	}
	suite, err := f.openSuite(args)
	if err != nil {
		return err
	}
	defer suite.Close()
	backends, err := f.open()
	if errors.Is(err, chrome.ErrNotFound) {
		return fmt.Errorf("%w; or check the simulator alone, with --backend sim", err)
	} else if err != nil {
		return err
	}
	defer backends.Close()
	coverage, err := suite.Coverage(cmd.Context(), backends)
	if err != nil {
		return err
	}
	for _, r := range coverage.Failed {
		fmt.Fprintln(cmd.ErrOrStderr(), report.Printable(fmt.Sprintf("%s fails on %s, so it counts for no row: %s",
			r.Scenario, r.Backend, r.Failures[0])))
	}
	gaps := slices.DeleteFunc(slices.Clone(coverage.Rows), func(row harness.Row) bool { return len(row.Missing) == 0 })
	if f.json {
		err = printLines(cmd.OutOrStdout(), coverage.Rows)
	} else {
		err = printCoverage(cmd.OutOrStdout(), coverage.Rows, backends, len(gaps))
	}
	if err == nil && len(gaps)+len(coverage.Failed) > 0 {
		return errFailed
	}
	return err
}

func printLines[T any](w io.Writer, values []T) error {
	encoder := json.NewEncoder(w)
	for _, value := range values {
		if err := encoder.Encode(value); err != nil {
			return err
		}
	}
	return nil
}

func printCoverage(w io.Writer, rows []harness.Row, backends harness.Backends, gaps int) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprint(table, "STEP\tCODE, OUTCOME, KIND OR REASON")
	for _, backend := range backends {
		fmt.Fprint(table, "\t", strings.ToUpper(string(backend.Name)))
	}
	for _, row := range rows {
		fmt.Fprintf(table, "\n%s\t%s", row.Command, row.Name())
		for _, backend := range backends {
			fmt.Fprint(table, "\t", provokers(row, backend.Name))
		}
	}
	if gaps > 0 {
		fmt.Fprintf(table, "\n\nFAIL: %d of %d rows are MISSING a scenario; write one whose step ends that way\n", gaps, len(rows))
	} else {
		fmt.Fprintf(table, "\n\nall %d rows are provoked on each backend that can reach them\n", len(rows))
	}
	return table.Flush()
}

func provokers(row harness.Row, backend harness.BackendName) string {
	switch names := row.Scenarios[backend]; {
	case len(names) > 1:
		return fmt.Sprintf("%s (+%d)", report.Printable(names[0]), len(names)-1)
	case len(names) == 1:
		return report.Printable(names[0])
	case row.Reaches(backend):
		return "MISSING"
	}
	return "(Chrome only)"
}

func (f *contractFlags) checkTable(w io.Writer) error {
	findings, err := harness.CheckCodeTable(f.against)
	switch {
	case err != nil:
		return err
	case f.json:
		err = printLines(w, findings)
	case len(findings) == 0:
		fmt.Fprintf(w, "%s has every code, each in its place\n", f.against)
	default:
		for _, finding := range findings {
			fmt.Fprintln(w, report.Printable(f.against+": "+finding.String()))
		}
	}
	if err == nil && len(findings) > 0 {
		return errFailed
	}
	return err
}
