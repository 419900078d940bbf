package main

import (
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/agentbrowse-go/agentbrowse/harness"
	"github.com/agentbrowse-go/agentbrowse/harness/report"
)

// reportFlags name the files that results go to.
type reportFlags struct{ junit, html, trace string }

func (f *reportFlags) registerReports(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.junit, "junit", "", "write a JUnit XML report to `FILE`")
	flags.StringVar(&f.html, "html", "", "write a self-contained HTML report to `FILE`")
	flags.StringVar(&f.trace, "trace", "", "write each run's console, requests and pages to a folder in `DIR`")
}

// applyReports has a run gather what the reports show.
func (f *reportFlags) applyReports(options *harness.Options) error {
	if f.html != "" && filepath.Clean(f.html) == filepath.Clean(f.junit) {
		return fmt.Errorf("--junit and --html both name %s; give each its own file", f.html)
	}
	options.Pictures, options.Trace = f.html != "", f.trace != ""
	return nil
}

// fileReporters creates the report files before the run, so that a wrong path costs no time.
func (f *reportFlags) fileReporters() ([]report.Reporter, error) {
	var reporters []report.Reporter
	if f.trace != "" {
		traces, err := report.NewTraces(f.trace)
		if err != nil {
			return nil, fmt.Errorf("--trace: %w; name a folder that can be written", err)
		}
		reporters = append(reporters, traces)
	}
	if f.junit != "" {
		file, err := createReport("--junit", f.junit)
		if err != nil {
			return nil, err
		}
		reporters = append(reporters, fileReporter{report.NewJUnit(file), file})
	}
	if f.html != "" {
		file, err := createReport("--html", f.html)
		if err != nil {
			return nil, err
		}
		html, err := report.NewHTML(file)
		if err != nil {
			return nil, err
		}
		reporters = append(reporters, fileReporter{html, file})
	}
	return reporters, nil
}

// reportAll hands each scenario's results to the reporters, and finishes them whatever happens.
func reportAll(
	all iter.Seq[[]harness.Result], total int, start time.Time, reporters []report.Reporter,
) (summary report.Summary, err error) {
	summary.Left = total
	for results := range all {
		summary.Left = max(0, summary.Left-1)
		summary.Add(results)
		for _, reporter := range reporters {
			err = errors.Join(err, reporter.Add(results))
		}
		if err != nil {
			break
		}
	}
	summary.Seconds = time.Since(start).Seconds()
	for _, reporter := range reporters {
		err = errors.Join(err, reporter.Finish(summary))
	}
	return summary, err
}

func createReport(flag, path string) (file *os.File, err error) {
	if err = os.MkdirAll(filepath.Dir(path), 0o777); err == nil {
		file, err = os.Create(path)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w; name a file that can be written", flag, err)
	}
	return file, nil
}

// A fileReporter closes its file when it finishes.
type fileReporter struct {
	report.Reporter
	file *os.File
}

func (r fileReporter) Finish(summary report.Summary) error {
	return errors.Join(r.Reporter.Finish(summary), r.file.Close())
}
