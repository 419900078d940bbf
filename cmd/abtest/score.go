package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/agentbrowse-go/agentbrowse/harness/detection"
)

type scoreFlags struct {
	detectionFlags
	baseline          string
	update, acceptNew bool
	heldOut           bool
}

func newScoreCommand() *cobra.Command {
	var f scoreFlags
	cmd := &cobra.Command{
		Use:   "score LABELS",
		Short: "Score detection against labelled pages, and fail on a new miss",
		Long: `Score runs detection on the pages that LABELS lists (a JSON Lines file, or a folder
with a labels.jsonl), and prints precision and recall by meaning and purpose. It
fails on any miss that the baseline file does not list.`,
		Example: "  abtest score fixtures/labels.jsonl\n  abtest score --update --accept-new fixtures/labels.jsonl",
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("name one labels file, as in \"abtest score labels.jsonl\"")
			}
			return f.run(cmd, args[0])
		},
	}
	f.register(cmd, detection.LabelAttribute)
	flags := cmd.Flags()
	flags.StringVar(&f.baseline, "baseline", "", "the `FILE` of known misses (default: LABELS with the extension .baseline)")
	flags.BoolVar(&f.update, "update", false, "drop the misses that are fixed from the baseline")
	flags.BoolVar(&f.acceptNew, "accept-new", false, "with --update, also add the new misses")
	flags.BoolVar(&f.heldOut, "held-out", false, "print the figures of the third of the sites that a hash sets aside, and none of their misses")
	return cmd
}

func (f *scoreFlags) run(cmd *cobra.Command, labels string) error {
	update := detection.Keep
	switch {
	case f.heldOut && f.update:
		return errors.New("--held-out uses no baseline; leave out --update")
	case f.acceptNew && !f.update:
		return errors.New("--accept-new changes the baseline; pass --update too")
	case f.acceptNew:
		update = detection.AcceptNew
	case f.update:
		update = detection.Tighten
	}
	if info, err := os.Stat(labels); err == nil && info.IsDir() {
		labels = filepath.Join(labels, "labels.jsonl")
	}
	opts, backends, err := f.open()
	if err != nil {
		return err
	}
	defer backends.Close()

	opts.HeldOut = f.heldOut
	score, err := detection.Measure(cmd.Context(), labels, opts)
	if err != nil {
		return err
	}
	// Held-out pages' misses go unlisted: a rule written for one would spoil the figures.
	verdict, report := &detection.Verdict{Score: score}, score.String()
	if !f.heldOut {
		if verdict, err = score.Check(cmp.Or(f.baseline, detection.BaselineFor(labels)), update); err != nil {
			return err
		}
	}
	if !f.heldOut || !verdict.Passed() {
		report += "\n" + verdict.String()
	}
	if f.json {
		err = json.NewEncoder(cmd.OutOrStdout()).Encode(verdict)
	} else {
		_, err = fmt.Fprint(cmd.OutOrStdout(), report)
	}
	if err == nil && !verdict.Passed() {
		return errFailed
	}
	return err
}
