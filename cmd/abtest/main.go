// Abtest runs form scenarios on a simulated DOM or on Chrome, and compares their
// typed outcomes with goldens. Run "abtest help" for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/agentbrowse-go/agentbrowse/harness/report"
)

// The exit statuses.
const (
	exitPassed      = 0
	exitFailed      = 1
	exitUsage       = 2
	exitInterrupted = 130
)

// errFailed ends a command that has already said what failed. Any other error is
// printed, and means wrong usage or input.
var errFailed = errors.New("something failed")

// A verdict is an exit status that a signal does not change, as that is how many clients
// end a server.
type verdict int

func (v verdict) Error() string { return fmt.Sprintf("exit status %d", int(v)) }

func main() {
	tuneCollector()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// The first Ctrl-C cleans up; a second one ends the process at once.
	context.AfterFunc(ctx, stop)
	os.Exit(execute(ctx, os.Args[1:], os.Stdout, os.Stderr))
}

func execute(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	root := newRootCommand()
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)
	err := root.ExecuteContext(ctx)
	status, isVerdict := errors.AsType[verdict](err)
	switch {
	case isVerdict:
		return int(status)
	case ctx.Err() != nil:
		fmt.Fprintln(stderr, "abtest: interrupted")
		return exitInterrupted
	case err == nil:
		return exitPassed
	case errors.Is(err, errFailed):
		return exitFailed
	}
	fmt.Fprintln(stderr, "abtest:", report.Printable(err.Error()))
	return exitUsage
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "abtest",
		Short: "Test browser agents and form fillers on a simulated DOM or on Chrome",
		Long: `abtest runs form scenarios on a simulated DOM or on Chrome, and compares their
typed outcomes with goldens. Start with "abtest init", then "abtest run".

Exit status: 0 passed, 1 something failed, 2 wrong usage or input.`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see \"%s --help\"", err, cmd.CommandPath())
	})
	root.AddCommand(
		newInitCommand(), newRunCommand(), newReviewCommand(), newServeCommand(), newPruneCommand(), newContractCommand(),
		newMutateCommand(), newDetectCommand(), newScoreCommand(), newCaptureCommand(), newSchemaCommand(),
	)
	return root
}

// version is the one that the go command stamped from the repository.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
