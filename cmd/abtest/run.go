package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/agentbrowse-go/agentbrowse/harness"
	"github.com/agentbrowse-go/agentbrowse/harness/report"
)

type runFlags struct {
	suiteFlags
	reportFlags
	shard       string
	json, watch bool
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
	f.registerMatch(cmd)
	flags.IntVar(&f.options.Count, "count", 1, "run each scenario `N` times, to find flaky ones")
	flags.StringVar(&f.shard, "shard", "", "run only part `I/N` of the scenarios, from 1/N")
	flags.BoolVar(&f.json, "json", false, "print JSON Lines, and nothing else, on standard output")
	flags.BoolVar(&f.watch, "watch", false, "go on, and run again what a changed file affects")
	f.registerReports(cmd)
	return cmd
}

// maxCount keeps a typo from using up the memory: the runs of one
// scenario are held together, to be compared.
const maxCount = 10_000

func (f *runFlags) parse() error {
	if f.options.Count < 1 || f.options.Count > maxCount {
		return fmt.Errorf("--count is %d; it must be from 1 to %d", f.options.Count, maxCount)
	}
	if f.shard != "" {
		index, of, _ := strings.Cut(f.shard, "/")
		f.options.Shard.Index, _ = strconv.Atoi(index)
		f.options.Shard.Of, _ = strconv.Atoi(of)
		if shard := f.options.Shard; shard.Index < 1 || shard.Index > shard.Of {
			return fmt.Errorf("--shard is %q; write it as I/N with I from 1 to N, as 2/3", f.shard)
		}
	}
	return f.applyReports(&f.options)
}

func (f *runFlags) run(cmd *cobra.Command, args []string) error {
	if err := f.parse(); err != nil {
		return err
	}
	suite, err := f.openToRun(args)
	if err != nil {
		return err
	}
	defer suite.close()
	if f.watch {
		return (&watcher{flags: f, cmd: cmd, args: args, backends: suite.backends}).watch(cmd.Context())
	}
	summary, err := f.runSuite(cmd, suite.Suite, suite.backends)
	err = errors.Join(err, noteOrphans(cmd.ErrOrStderr(), suite.Suite, args))
	switch {
	case err != nil || summary.OK():
		return err
	case summary.Failed == 0 && summary.Left == 0:
		fmt.Fprintln(cmd.ErrOrStderr(), "abtest: no scenarios ran, as each is for another backend; pass --backend both")
	}
	return errFailed
}

// runSuite runs the picked scenarios once, for these reporters and those of the flags.
func (f *runFlags) runSuite(
	cmd *cobra.Command, suite *harness.Suite, backends harness.Backends, reporters ...report.Reporter,
) (report.Summary, error) {
	start := time.Now()
	names, err := suite.Scenarios()
	if err != nil {
		return report.Summary{}, err
	}
	files, err := f.fileReporters()
	if err != nil {
		return report.Summary{}, err
	}
	reporters = append(reporters, files...)
	if f.json {
		reporters = append(reporters, report.NewJSON(cmd.OutOrStdout()))
	} else {
		reporters = append(reporters, report.NewText(cmd.OutOrStdout(), len(names)))
	}
	return reportAll(suite.Run(cmd.Context(), backends, names), len(names), start, reporters)
}
