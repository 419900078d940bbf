package main

import (
	"fmt"
	"regexp"
	"runtime"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/agentbrowse-go/agentbrowse/harness"
	"github.com/agentbrowse-go/agentbrowse/internal/shell"
)

// suiteFlags are those of each command that runs a suite.
type suiteFlags struct {
	backendFlags
	options       harness.Options
	before, match string
}

func (f *suiteFlags) register(cmd *cobra.Command) {
	f.backendFlags.register(cmd)
	flags := cmd.Flags()
	flags.IntVar(&f.options.Parallel, "parallel", runtime.GOMAXPROCS(0), "run `N` scenarios at once")
	flags.DurationVar(&f.options.Timeout, "timeout", harness.DefaultTimeout, "the time limit of a scenario that sets none")
	flags.StringVar(&f.options.BaseURL, "base-url", "", "your own app's `URL`, for pages that start with a slash")
	flags.StringVar(&f.options.TestIDAttribute, "test-id-attribute", "data-testid", "the `ATTRIBUTE` that gives a target its testId")
	flags.StringVar(&f.before, "before", "", "run `CMD` before each run of a scenario, to reset an app")
}

func (f *suiteFlags) registerMatch(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.match, "run", "", "run only the scenarios whose names match `REGEX`")
}

func (f *suiteFlags) openSuite(args []string) (*harness.Suite, error) {
	switch {
	case f.options.Parallel < 1:
		return nil, fmt.Errorf("--parallel is %d; it must be 1 or more", f.options.Parallel)
	case f.options.Timeout < time.Millisecond:
		return nil, fmt.Errorf("--timeout is %v; give a duration such as 30s", f.options.Timeout)
	}
	if f.options.Match == nil {
		var err error
		if f.options.Match, err = regexp.Compile(f.match); err != nil {
			return nil, fmt.Errorf("--run takes a regular expression, as '^login/': %w", err)
		}
	}
	if f.before != "" {
		f.options.Before = f.runBefore
		// A reset must not come in the middle of another scenario.
		if !f.cmd.Flags().Changed("parallel") {
			f.options.Parallel = 1
		}
	}
	f.options.Allow = f.allow
	f.options.Accept = func(scenario string) string { return f.acceptCommand(args, scenario) }
	return harness.Open(dirOf(args), f.options)
}

// A pickedSuite is a suite with the scenarios and the backends that the flags pick.
type pickedSuite struct {
	*harness.Suite
	names    []string
	backends harness.Backends
}

// openToRun looks for Chrome only once it is known that there is something to run.
func (f *suiteFlags) openToRun(args []string) (pickedSuite, error) {
	suite, err := f.openSuite(args)
	if err != nil {
		return pickedSuite{}, err
	}
	picked := pickedSuite{Suite: suite}
	picked.names, err = suite.Scenarios()
	if err == nil {
		picked.backends, err = f.open()
	}
	if err != nil {
		picked.close()
	}
	return picked, err
}

func (s pickedSuite) close() {
	s.backends.Close()
	s.Close()
}

// acceptCommand is the command that updates one golden, with the flags that shaped it.
func (f *suiteFlags) acceptCommand(args []string, scenario string) string {
	words := append([]string{"abtest", "run"}, args...)
	for _, name := range []string{"backend", "cdp", "base-url", "before", "timeout", "test-id-attribute"} {
		if flag := f.cmd.Flags().Lookup(name); flag.Changed && (name != "cdp" || !strings.ContainsAny(f.cdp, "?@")) {
			words = append(words, "--"+name, flag.Value.String())
		}
	}
	for _, host := range f.allow {
		words = append(words, "--allow-host", host)
	}
	words = append(words, "--run", "^"+regexp.QuoteMeta(scenario)+"$", "--update")
	for i, word := range words {
		words[i] = shell.Quote(word)
	}
	return strings.Join(words, " ")
}

// takesDir sets a command up for one optional folder.
func takesDir(cmd *cobra.Command) *cobra.Command {
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) > 1 {
			return fmt.Errorf("%s takes one folder, and got %d arguments; see \"%s --help\"", cmd.Name(), len(args), cmd.CommandPath())
		}
		return nil
	}
	cmd.ValidArgsFunction = cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
	return cmd
}

func dirOf(args []string) string {
	if len(args) == 0 {
		return "."
	}
	return args[0]
}

// dirWord is the folder as a suggested command has it, after a space, or nothing.
func dirWord(args []string) string {
	if len(args) == 0 {
		return ""
	}
	return " " + shell.Quote(args[0])
}
