package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/agentbrowse-go/agentbrowse/harness"
	"github.com/agentbrowse-go/agentbrowse/harness/report"
)

func newReviewCommand() *cobra.Command {
	var f suiteFlags
	cmd := takesDir(&cobra.Command{
		Use:   "review [DIR]",
		Short: "Run a suite, show each change of a golden, and ask whether to accept it",
		RunE: func(cmd *cobra.Command, args []string) error {
			suite, err := f.openToRun(args)
			if err != nil {
				return err
			}
			defer suite.close()
			r := review{out: cmd.OutOrStdout()}
			for results := range suite.Run(cmd.Context(), suite.backends, suite.names) {
				r.add(results)
			}
			return r.ask(cmd.Context(), cmd.InOrStdin())
		},
	})
	f.register(cmd)
	f.registerMatch(cmd)
	return cmd
}

// A review is the changes that a run left pending.
type review struct {
	out     io.Writer
	pending []harness.Result
	// broken are the scenarios that fail for more than their golden.
	broken []string
}

func (r *review) add(results []harness.Result) {
	for _, result := range results {
		if result.Pending != nil {
			r.pending = append(r.pending, result)
			return
		}
	}
	if slices.ContainsFunc(results, func(result harness.Result) bool { return result.Status == harness.Fail }) {
		r.broken = append(r.broken, results[0].Scenario)
	}
}

// An answer is what a person says to a change.
type answer int

const (
	accept answer = iota + 1
	reject
	skip
	quit
)

var answers = map[string]answer{
	"a": accept, "accept": accept, "y": accept, "yes": accept,
	"r": reject, "reject": reject, "n": reject, "no": reject,
	"s": skip, "skip": skip, "q": quit, "quit": quit,
}

func (r *review) ask(ctx context.Context, in io.Reader) error {
	lines := linesOf(in)
	counts := map[answer]int{}
	var unanswered error
	for i, result := range r.pending {
		fmt.Fprintf(r.out, "\n%s (%d of %d)\n", report.Printable(result.Scenario), i+1, len(r.pending))
		report.WriteBlock(r.out, result.Pending.Description)
		var given answer
		given, unanswered = r.prompt(ctx, lines)
		if given == quit {
			break
		}
		if given == accept {
			if _, err := result.Pending.Accept(); err != nil {
				return err
			}
		}
		counts[given]++
	}
	if len(r.pending) == 0 {
		fmt.Fprintln(r.out, "no golden has a change to review")
	} else {
		skipped := len(r.pending) - counts[accept] - counts[reject]
		fmt.Fprintf(r.out, "\n%d accepted, %d rejected, %d skipped\n", counts[accept], counts[reject], skipped)
	}
	if len(r.broken) > 0 {
		fmt.Fprintln(r.out, `these fail for more than a golden, and "abtest run" says why:`)
		report.WriteBlock(r.out, strings.Join(r.broken, "\n"))
	}
	if len(r.broken) > 0 || unanswered != nil {
		return errFailed
	}
	return nil
}

var errNoAnswer = errors.New("the input ended")

// prompt asks until it has an answer. Without one, nothing more is accepted.
func (r *review) prompt(ctx context.Context, lines <-chan string) (answer, error) {
	for {
		fmt.Fprint(r.out, "[a]ccept, [r]eject, [s]kip or [q]uit? ")
		select {
		case <-ctx.Done():
			return quit, ctx.Err()
		case line, ok := <-lines:
			if !ok {
				return quit, errNoAnswer
			}
			if given, known := answers[strings.ToLower(strings.TrimSpace(line))]; known {
				return given, nil
			}
		}
	}
}

// linesOf reads apart from its caller, so that Ctrl-C need not wait for a line.
func linesOf(in io.Reader) <-chan string {
	lines := make(chan string)
	go func() {
		defer close(lines)
		for scanner := bufio.NewScanner(in); scanner.Scan(); {
			lines <- scanner.Text()
		}
	}()
	return lines
}
