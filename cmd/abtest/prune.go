package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/agentbrowse-go/agentbrowse/harness"
	"github.com/agentbrowse-go/agentbrowse/harness/report"
)

func newPruneCommand() *cobra.Command {
	var dryRun bool
	cmd := takesDir(&cobra.Command{
		Use:   "prune [DIR]",
		Short: "Remove the goldens and recordings that have no scenario file",
		RunE: func(cmd *cobra.Command, args []string) error {
			suite, err := harness.Open(dirOf(args), harness.Options{})
			if err != nil {
				return err
			}
			defer suite.Close()
			find, verb := suite.Prune, "removed"
			if dryRun {
				find, verb = suite.Orphans, "would remove"
			}
			orphans, err := find()
			for _, orphan := range orphans {
				fmt.Fprintln(cmd.OutOrStdout(), verb, report.Printable(orphan))
			}
			if len(orphans) == 0 && err == nil {
				fmt.Fprintln(cmd.OutOrStdout(), "no orphaned goldens")
			}
			return err
		},
	})
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "only list them")
	return cmd
}

const maxOrphansListed = 10

// noteOrphans mentions orphaned goldens after a run. They fail nothing.
func noteOrphans(w io.Writer, suite *harness.Suite, args []string) error {
	orphans, err := suite.Orphans()
	if len(orphans) == 0 {
		return err
	}
	if more := len(orphans) - maxOrphansListed; more > 0 {
		orphans = append(orphans[:maxOrphansListed], fmt.Sprintf("and %d more", more))
	}
	listed := strings.Join(orphans, "\n  ")
	fmt.Fprintln(w, report.Printable("orphaned goldens, with no scenario file:\n  "+listed+"\nto remove them: abtest prune"+dirWord(args)))
	return err
}
