package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/agentbrowse-go/agentbrowse/harness/mutate"
	"github.com/agentbrowse-go/agentbrowse/harness/report"
)

// mutationFlags choose among the built-in mutations.
type mutationFlags struct {
	only []string
	seed uint64
}

func (f *mutationFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringSliceVar(&f.only, "mutation", nil, "use only the mutation with this `NAME` (repeatable)")
	cmd.Flags().Uint64Var(&f.seed, "seed", mutate.DefaultSeed, "where the mutations' random choices start")
}

type mutateFlags struct {
	suiteFlags
	mutations mutationFlags
	json      bool
	failUnder float64
}

func newMutateCommand() *cobra.Command {
	var f mutateFlags
	cmd := takesDir(&cobra.Command{
		Use:   "mutate [DIR]",
		Short: "Run the suite on mutated pages, and say which changes of markup break it",
		Long: `Mutate plays each scenario again on pages that were changed as sites change them: ids
scrambled, labels turned into placeholders, a honeypot added. A scenario survives if
its forms are bound to the same controls and its expect and check hold.`,
		Example: "  abtest mutate\n  abtest mutate --run '^checkout/' --mutation scramble --fail-under 90",
		RunE:    f.run,
	})
	f.register(cmd)
	f.mutations.register(cmd)
	flags := cmd.Flags()
	f.registerMatch(cmd)
	flags.BoolVar(&f.json, "json", false, "print a JSON line for each scenario and mutation")
	flags.Float64Var(&f.failUnder, "fail-under", 0, "exit with 1 if less than this `PERCENT` survive; up to 1, it is a share")
	return cmd
}

func (f *mutateFlags) run(cmd *cobra.Command, args []string) (err error) {
	if !(0 <= f.failUnder && f.failUnder <= 100) {
		return fmt.Errorf("--fail-under is %v; give a percentage, as 90, or a share, as 0.9", f.failUnder)
	}
	if f.failUnder > 1 {
		f.failUnder /= 100
	}
	mutations, err := mutate.Named(f.mutations.only...)
	if err != nil {
		return err
	}
	suite, err := f.openToRun(args)
	if err != nil {
		return err
	}
	defer suite.close()

	var table report.Mutations
	for results := range suite.Mutate(cmd.Context(), suite.backends, suite.names, mutations, f.mutations.seed) {
		table.Add(results)
		if f.json && err == nil {
			err = printLines(cmd.OutOrStdout(), results)
		}
	}
	switch {
	case err != nil || cmd.Context().Err() != nil:
		return err
	case table.Empty():
		return errors.New("no scenarios ran, as each is for another backend; pass --backend both")
	case !f.json:
		_, err = table.WriteTo(cmd.OutOrStdout())
	}
	if err == nil && table.Share() < f.failUnder {
		fmt.Fprintf(cmd.ErrOrStderr(), "abtest: %.1f%% survive, and --fail-under asks for %.1f%%\n", 100*table.Share(), 100*f.failUnder)
		return errFailed
	}
	return err
}
