package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/harness/detection"
	"github.com/agentbrowse-go/agentbrowse/harness/mutate"
	"github.com/agentbrowse-go/agentbrowse/harness/report"
)

type scoreFlags struct {
	detectionFlags
	baseline          string
	update, acceptNew bool
	heldOut, mutate   bool
	mutations         mutationFlags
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
	flags.BoolVar(&f.heldOut, "held-out", false,
		"print the figures of the third of the sites that a hash sets aside, and none of their misses")
	flags.BoolVar(&f.mutate, "mutate", false, "print F1 under each mutation of the pages, and with --mutation the misses that it adds")
	f.mutations.register(cmd)
	return cmd
}

func (f *scoreFlags) run(cmd *cobra.Command, labels string) error {
	update := detection.Keep
	switch {
	case f.mutate && f.update:
		return errors.New("--mutate uses no baseline; leave out --update")
	case !f.mutate && len(f.mutations.only) > 0:
		return errors.New("--mutation chooses for --mutate; pass that too")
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
	if f.mutate {
		return f.runMutated(cmd, labels, opts)
	}
	score, err := detection.Measure(cmd.Context(), labels, opts)
	if err != nil {
		return err
	}
	// Held-out pages' misses go unlisted: a rule written for one would spoil the figures.
	verdict, text := &detection.Verdict{Score: score}, score.String()
	if !f.heldOut {
		if verdict, err = score.Check(cmp.Or(f.baseline, detection.BaselineFor(labels)), update); err != nil {
			return err
		}
	}
	if !f.heldOut || !verdict.Passed() {
		text += "\n" + verdict.String()
	}
	if f.json {
		err = json.NewEncoder(cmd.OutOrStdout()).Encode(verdict)
	} else {
		_, err = fmt.Fprint(cmd.OutOrStdout(), text)
	}
	if err == nil && !verdict.Passed() {
		return errFailed
	}
	return err
}

// A mutatedLine is one line of "abtest score --mutate --json".
type mutatedLine struct {
	Mutation  string                            `json:"mutation"`
	Meaning   detection.Tally                   `json:"meaning"`
	Purposes  map[forms.Purpose]detection.Tally `json:"purposes"`
	NewMisses []string                          `json:"newMisses"`
}

func (f *scoreFlags) runMutated(cmd *cobra.Command, labels string, opts detection.Options) error {
	mutations, err := mutate.Named(f.mutations.only...)
	if err != nil {
		return err
	}
	scores, err := detection.MeasureMutated(cmd.Context(), labels, opts, mutations, f.mutations.seed)
	if err != nil {
		return err
	}
	var out bytes.Buffer
	if !f.json {
		out.WriteString(scores.String())
	}
	for _, score := range scores {
		line := mutatedLine{score.Mutation, score.Meaning, score.Purposes, []string{}}
		for i := 0; i < len(score.NewMisses) && !f.heldOut; i++ {
			line.NewMisses = append(line.NewMisses, score.NewMisses[i].String())
		}
		if f.json {
			err = errors.Join(err, json.NewEncoder(&out).Encode(line))
		} else if len(f.mutations.only) > 0 && len(line.NewMisses) > 0 {
			fmt.Fprintf(&out, "\n%s:\n  %s\n", score.Mutation, report.Printable(strings.Join(line.NewMisses, "\n  ")))
		}
	}
	_, writeErr := out.WriteTo(cmd.OutOrStdout())
	return errors.Join(err, writeErr)
}
