package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/agentbrowse-go/agentbrowse/harness/report"
)

type runFlags struct {
	suiteFlags
	match, shard string
	json         bool
	junit, html  string
}

func newRunCommand() *cobra.Command {
	var f runFlags
	cmd := takesDir(&cobra.Command{
		Use:   "run [DIR]",
		Short: "Run a suite's scenarios and compare them with their goldens",
		Example: `  abtest run                                  every scenario, on the simulator
  abtest run --backend both --html out.html   on Chrome too, with a report
  abtest run --run '^login/' --update         accept the new outcomes of some`,
		RunE: f.run,
	})
	f.register(cmd)
	flags := cmd.Flags()
	flags.BoolVar(&f.options.Update, "update", false, "write the goldens of scenarios that otherwise pass")
	flags.BoolVar(&f.options.Record, "record", false, "ask the model at ABTEST_MODEL_URL, and write the recordings that scenarios replay")
	flags.StringVar(&f.match, "run", "", "run only the scenarios whose names match `REGEX`")
	flags.IntVar(&f.options.Count, "count", 1, "run each scenario `N` times, to find flaky ones")
	flags.StringVar(&f.shard, "shard", "", "run only part `I/N` of the scenarios, from 1/N")
	flags.BoolVar(&f.json, "json", false, "print JSON Lines, and nothing else, on standard output")
	flags.StringVar(&f.junit, "junit", "", "write a JUnit XML report to `FILE`")
	flags.StringVar(&f.html, "html", "", "write a self-contained HTML report to `FILE`")
	return cmd
}

// maxCount keeps a slip of the finger from using up the memory: the runs of one
// scenario are held together, to be compared.
const maxCount = 10_000

func (f *runFlags) parse() (err error) {
	if f.options.Count < 1 || f.options.Count > maxCount {
		return fmt.Errorf("--count is %d; it must be from 1 to %d", f.options.Count, maxCount)
	}
	if f.options.Match, err = regexp.Compile(f.match); err != nil {
		return fmt.Errorf("--run takes a regular expression, as '^login/': %w", err)
	}
	if f.shard != "" {
		index, of, _ := strings.Cut(f.shard, "/")
		f.options.Shard.Index, _ = strconv.Atoi(index)
		f.options.Shard.Of, _ = strconv.Atoi(of)
		if shard := f.options.Shard; shard.Index < 1 || shard.Index > shard.Of {
			return fmt.Errorf("--shard is %q; write it as I/N with I from 1 to N, as 2/3", f.shard)
		}
	}
	if f.html != "" && filepath.Clean(f.html) == filepath.Clean(f.junit) {
		return fmt.Errorf("--junit and --html both name %s; give each its own file", f.html)
	}
	f.options.Pictures = f.html != ""
	return nil
}

func (f *runFlags) run(cmd *cobra.Command, args []string) (err error) {
	start := time.Now()
	if err := f.parse(); err != nil {
		return err
	}
	suite, err := f.openSuite(args)
	if err != nil {
		return err
	}
	defer suite.Close()
	names, err := suite.Scenarios()
	if err != nil {
		return err
	}
	backends, err := f.open()
	if err != nil {
		return err
	}
	defer backends.Close()
	reporters, err := f.reporters(cmd.OutOrStdout(), len(names))
	if err != nil {
		return err
	}

	summary := report.Summary{Left: len(names)}
	for results := range suite.Run(cmd.Context(), backends, names) {
		summary.Left--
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
	err = errors.Join(err, noteOrphans(cmd.ErrOrStderr(), suite, args))
	switch {
	case err != nil || summary.OK():
		return err
	case summary.Failed == 0 && summary.Left == 0:
		fmt.Fprintln(cmd.ErrOrStderr(), "abtest: no scenarios ran, as each is for another backend; pass --backend both")
	}
	return errFailed
}

// reporters creates the report files before the run, so that a wrong path costs no time.
func (f *runFlags) reporters(out io.Writer, total int) ([]report.Reporter, error) {
	var reporters []report.Reporter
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
	if f.json {
		return append(reporters, report.NewJSON(out)), nil
	}
	return append(reporters, report.NewText(out, total)), nil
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
