package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/agentbrowse-go/agentbrowse/harness"
	"github.com/agentbrowse-go/agentbrowse/harness/report"
)

const nextSteps = `
Next:
  abtest run%[1]s                   on the simulator
  abtest run%[1]s --backend both    on Chrome too

For "go test", the folder must be in a Go module that can find this one:
  go mod init example.test/forms    (unless it is in a module already)
  go mod edit -replace github.com/agentbrowse-go/agentbrowse=PATH/TO/YOUR/CLONE
  go mod tidy
`

func newInitCommand() *cobra.Command {
	return takesDir(&cobra.Command{
		Use:   "init [DIR]",
		Short: "Write a working suite with a Go test, overwriting nothing",
		RunE: func(cmd *cobra.Command, args []string) error {
			files, err := harness.Init(cmd.Context(), dirOf(args))
			for _, file := range files {
				verb := "wrote"
				if file.Kept {
					verb = "kept "
				}
				fmt.Fprintln(cmd.OutOrStdout(), verb, report.Printable(file.Path))
			}
			if err == nil {
				fmt.Fprintf(cmd.OutOrStdout(), nextSteps, dirWord(args))
			}
			return err
		},
	})
}

func newSchemaCommand() *cobra.Command {
	var ofSuite bool
	cmd := &cobra.Command{
		Use:   "schema",
		Short: "Print the JSON Schema of scenario files, for an editor",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			schema := harness.Schema
			if ofSuite {
				schema = harness.SuiteSchema
			}
			_, err := cmd.OutOrStdout().Write(schema())
			return err
		},
	}
	cmd.Flags().BoolVar(&ofSuite, "suite", false, "print that of fixtures/suite.yaml instead")
	return cmd
}
