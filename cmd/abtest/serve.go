package main

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/agentbrowse-go/agentbrowse/harness"
	"github.com/agentbrowse-go/agentbrowse/harness/report"
	"github.com/agentbrowse-go/agentbrowse/harness/serve"
)

type serveFlags struct {
	suiteFlags
	reportFlags
	task    harness.TaskOptions
	faults  []string
	address string
	http    serve.HTTPOptions
}

func newServeCommand() *cobra.Command {
	var f serveFlags
	cmd := takesDir(&cobra.Command{
		Use:   "serve [DIR]",
		Short: "Offer a suite's pages to an agent, as an MCP server",
		Example: `  abtest serve                                  on standard input and output
  abtest serve --scenario checkout --html r.html   score an agent on a scenario
  abtest serve --record checkout/guest          keep what it does as a scenario`,
		RunE: f.serve,
	})
	f.register(cmd)
	f.registerReports(cmd)
	flags := cmd.Flags()
	cobra.CheckErr(flags.MarkHidden("parallel"))
	flags.Lookup("backend").Usage = "where pages run: `sim|chrome`"
	flags.Lookup("timeout").Usage = "the time limit of one call"
	flags.StringVar(&f.task.Scenario, "scenario", "", "start from the scenario `NAME`, whose checks are the verdict")
	flags.StringVar(&f.task.Record, "record", "", "write what the agent does as the scenario `NAME`, with its golden")
	flags.BoolVar(&f.options.Update, "update", false, "let --record replace a scenario")
	flags.StringSliceVar(&f.faults, "fault", nil, "break the browser before the N-th call, as input_error@3 (`KIND@N`, repeatable)")
	flags.StringVar(&f.address, "http", "", "serve streamable HTTP at this loopback `ADDR`, as 127.0.0.1:8931")
	flags.DurationVar(&f.http.Idle, "idle-timeout", serve.DefaultIdle,
		"over HTTP, close the browser of a client that is silent for so long")
	flags.IntVar(&f.http.Attempts, "attempts", 1, "over HTTP, end a scenario or a recording after `N` clients; 0 goes on until Ctrl-C")
	return cmd
}

func (f *serveFlags) parse() error {
	f.task.Faults = map[int][]string{}
	for _, fault := range f.faults {
		kind, at, scheduled := strings.Cut(fault, "@")
		call, err := strconv.Atoi(at)
		if !scheduled || err != nil || call < 1 {
			return fmt.Errorf("--fault is %q; write it as KIND@N with N from 1, as input_error@3", fault)
		}
		f.task.Faults[call] = append(f.task.Faults[call], kind)
	}
	switch {
	case f.http.Idle <= 0:
		return fmt.Errorf("--idle-timeout is %v; give a duration such as 5m", f.http.Idle)
	case f.http.Attempts < 0:
		return fmt.Errorf("--attempts is %d; it must be 0 or more", f.http.Attempts)
	case !f.hasTask() && !f.cmd.Flags().Changed("attempts"):
		f.http.Attempts = 0
	}
	f.options.ScenariosOptional = true
	return f.applyReports(&f.options)
}

func (f *serveFlags) hasTask() bool { return f.task.Scenario != "" || f.task.Record != "" }

func (f *serveFlags) serve(cmd *cobra.Command, args []string) error {
	start := time.Now()
	if err := f.parse(); err != nil {
		return err
	}
	suite, err := f.openSuite(args)
	if err != nil {
		return err
	}
	defer suite.Close()
	backends, err := f.open()
	if err != nil {
		return err
	}
	defer backends.Close()
	if len(backends) > 1 {
		return errors.New("an agent has one browser; pass --backend sim or chrome")
	}
	task, err := suite.NewTask(backends[0], f.task)
	if err != nil {
		return err
	}
	if f.task.Scenario != "" && !task.HasChecks() {
		fmt.Fprintf(cmd.ErrOrStderr(), "abtest: %s has no check step, so only a leak can fail it\n", report.Printable(f.task.Scenario))
	}
	var listener net.Listener
	if f.address != "" {
		if listener, err = serve.Listen(cmd.Context(), f.address); err != nil {
			return fmt.Errorf("--http: %w", err)
		}
		defer listener.Close()
	}
	reporters, err := f.fileReporters()
	if err != nil {
		return err
	}
	// Standard output may be the client's.
	reporters = append(reporters, report.NewLog(cmd.ErrOrStderr()))

	var serveErr error
	verdicts := func(yield func([]harness.Result) bool) {
		serveErr = f.serveClients(serve.Server{Task: task, Version: version()}, listener, yield)
	}
	summary, err := reportAll(verdicts, 0, start, reporters)
	err = errors.Join(serveErr, err)
	switch {
	case err != nil:
		return err
	case summary.Failed > 0:
		return verdict(exitFailed)
	case summary.Passed > 0 && f.hasTask():
		return verdict(exitPassed)
	}
	return nil
}

func (f *serveFlags) serveClients(server serve.Server, listener net.Listener, yield func([]harness.Result) bool) error {
	ctx := f.cmd.Context()
	if listener == nil {
		result, err := server.Stream(ctx, f.cmd.InOrStdin(), f.cmd.OutOrStdout())
		yield([]harness.Result{result})
		return err
	}
	options, attempts, wanted := f.http, 0, true
	options.Token = cmp.Or(os.Getenv("ABTEST_TOKEN"), rand.Text())
	options.Verdict = func(result harness.Result) {
		attempts++
		if attempts > 1 {
			result.Run = attempts
		}
		wanted = wanted && yield([]harness.Result{result})
	}
	shown := options.Token
	if os.Getenv("ABTEST_TOKEN") != "" {
		shown = "$ABTEST_TOKEN"
	}
	fmt.Fprintf(f.cmd.ErrOrStderr(), "listening on http://%s/mcp\ntoken: %[2]s\nsend it as Authorization: Bearer %[2]s\n",
		listener.Addr(), shown)
	return server.HTTP(ctx, listener, options)
}
