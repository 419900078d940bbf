package main

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/spf13/cobra"

	"github.com/agentbrowse-go/agentbrowse/harness"
	"github.com/agentbrowse-go/agentbrowse/harness/capture"
	"github.com/agentbrowse-go/agentbrowse/harness/report"
	"github.com/agentbrowse-go/agentbrowse/internal/shell"
)

func newCaptureCommand() *cobra.Command {
	backend := backendFlags{fallback: harness.Chrome}
	var opts capture.Options
	var openTab bool
	cmd := &cobra.Command{
		Use:   "capture URL [DIR]",
		Short: "Freeze a live page as a fixture and a starter scenario",
		Long: `Capture loads a page in Chrome, lets its scripts run, and writes it into the suite
in DIR with its frames, shadow roots and visibility, and without scripts, typed
values, hidden tokens or cookies. It then says whether the simulator finds the
same targets and forms on the frozen page. It overwrites nothing.`,
		Example: "  abtest capture http://localhost:3000/login\n" +
			"  abtest capture --cdp http://127.0.0.1:9222 --open-tab --name shop/pay https://shop.example/checkout",
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case len(args) == 0 || len(args) > 2:
				return errors.New("name one URL, and the suite's folder if it is not this one, " +
					"as in \"abtest capture http://localhost:3000/login\"")
			case harness.BackendName(backend.name) != harness.Chrome:
				return errors.New("capture reads the live page in Chrome; leave out --backend")
			case openTab && backend.cdp == "":
				return errors.New("--open-tab needs --cdp, the address of the Chrome that has the tab")
			}
			backends, err := backend.open()
			if err != nil {
				return err
			}
			defer backends.Close()
			opts.Launcher, opts.Allow, opts.Dir = backends[0].Launcher, backend.allow, dirOf(args[1:])
			if openTab {
				opts.Attacher, _ = backend.chrome().Remote() // open has checked the headers
			}
			result, err := capture.Page(cmd.Context(), args[0], opts)
			if err != nil {
				return err
			}
			runArgs := dirWord(args[1:])
			if cmd.Flags().Changed("test-id-attribute") { // the golden holds what it gave
				runArgs += " --test-id-attribute " + shell.Quote(opts.TestIDAttribute)
			}
			return printCapture(cmd.OutOrStdout(), result, runArgs)
		},
	}
	backend.register(cmd)
	flags := cmd.Flags()
	flags.Lookup("backend").Hidden = true
	flags.StringVar(&opts.Name, "name", "", "the scenario's `NAME`, as shop/login (default: from the URL)")
	flags.DurationVar(&opts.Wait, "wait", 0, "give the page this much more `TIME`, as 2s")
	flags.BoolVar(&openTab, "open-tab", false, "with --cdp, read the open tab whose URL starts with URL, as it stands")
	flags.StringVar(&opts.TestIDAttribute, "test-id-attribute", "data-testid", "the `ATTRIBUTE` that gives a control its test id")
	return cmd
}

func printCapture(out io.Writer, result capture.Result, runArgs string) error {
	say := func(format string, args ...any) { fmt.Fprintln(out, report.Printable(fmt.Sprintf(format, args...))) }
	for _, path := range result.Files {
		say("wrote %s", path)
	}
	say("")
	if result.Status >= http.StatusBadRequest {
		say("The server answered %d %s, so this may be an error page.", result.Status, http.StatusText(result.Status))
	}
	if len(result.Refused) > 0 {
		say("The page was refused other hosts. If it needs them, capture it again with\n  --allow-host %s",
			shell.Quote(strings.Join(result.Refused, ",")))
	}
	var purposes []string
	for _, form := range result.Frozen.FillableForms {
		purposes = append(purposes, string(form.Purpose))
	}
	if purposes == nil {
		purposes = []string{"none"}
	}
	say("Targets: %d. Fillable forms: %s.", len(result.Frozen.Targets), strings.Join(purposes, ", "))
	var outcome error
	if result.Differences == nil {
		say("The frozen page gives the same targets and forms on the simulator as the live one did in Chrome.")
	} else {
		say("The frozen page on the simulator differs from the live one in Chrome:")
		outcome = errFailed
	}
	for _, difference := range result.Differences {
		say("  %s", strings.ReplaceAll(difference, "\n", "\n  "))
	}
	say("\nThe page's own text is kept, so read it before you commit it. Next:\n  abtest run%s --run %s",
		runArgs, shell.Quote("^"+result.Name+"$"))
	return outcome
}
