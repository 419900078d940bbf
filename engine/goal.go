package engine

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/agentbrowse-go/agentbrowse/engine/assist"
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/goal"
	"github.com/agentbrowse-go/agentbrowse/internal/redact"
)

// rank orders an observation's targets for a goal, best first.
func (s *Session) rank(ctx context.Context, o *Observation, v *view, wanted string) error {
	o.Mode = ModeHeuristic
	rankByWords(o, v, goal.Parse(wanted))
	runtime := s.Assist()
	if runtime == nil {
		return nil
	}
	o.Mode = ModeAssistive
	if err := s.rankByModel(ctx, runtime, o.Targets, wanted); err != nil {
		return fmt.Errorf("the model failed to rank the targets: %w", err)
	}
	return nil
}

// rankByWords sorts the observation's targets, which are the view's, in its order.
func rankByWords(o *Observation, v *view, wanted goal.Goal) {
	purposes := map[ScopeRef]forms.Purpose{}
	for _, form := range o.FillableForms {
		purposes[form.ScopeRef] = form.Purpose
	}
	scores := make(map[TargetRef]int, len(o.Targets))
	for i, t := range o.Targets {
		if !t.State.Honeypot {
			scores[t.Ref] = wanted.Score(goal.Control{Target: v.Targets[i], Row: v.RowName(v.Targets[i]), Meaning: t.Meaning, TestID: t.TestID, Purpose: purposes[t.SurfaceRef]})
		}
	}
	slices.SortStableFunc(o.Targets, func(a, b Target) int { return cmp.Compare(scores[b.Ref], scores[a.Ref]) })
}

// The model is offered the targets that words rank best, within the prompt's budget.
const (
	maxOffered     = 150
	maxOfferedText = assist.MaxPromptBytes / 3
)

const rankTask = `Pick the page's targets that serve the goal below, best first, and answer with their refs.
Use only refs from the list; answer with none if no target serves it.
The goal: `

type offeredTarget struct {
	Ref     TargetRef     `json:"ref"`
	Kind    Kind          `json:"kind"`
	Label   string        `json:"label,omitempty"`
	Meaning forms.Meaning `json:"meaning,omitempty"`
	Context string        `json:"context,omitempty"`
}

type ranking struct {
	Refs []TargetRef `json:"refs"`
}

func (s *Session) rankByModel(ctx context.Context, runtime assist.Runtime, targets []Target, wanted string) error {
	var offered []offeredTarget
	size := 0
	for _, t := range targets[:min(len(targets), maxOffered)] {
		offer := offeredTarget{t.Ref, t.Kind, s.clip(t.Label), t.Meaning, s.clip(t.Context)}
		size += len(offer.Label) + len(offer.Context)
		if size > maxOfferedText {
			break
		}
		offered = append(offered, offer)
	}
	messages, err := assist.Prompt(rankTask+s.Redact(wanted), redact.Value(s.secrets, offered, keepNothing))
	if err != nil {
		return err
	}
	answer, err := assist.Ask[ranking](ctx, runtime, messages)
	if err != nil {
		return err
	}
	place := map[TargetRef]int{}
	for i, ref := range slices.Backward(answer.Refs) {
		if !slices.ContainsFunc(offered, func(o offeredTarget) bool { return o.Ref == ref }) {
			return fmt.Errorf("it named “%s”, which was not offered", s.clip(string(ref)))
		}
		place[ref] = i - len(answer.Refs) // before the rest, which are at zero
	}
	slices.SortStableFunc(targets, func(a, b Target) int { return cmp.Compare(place[a.Ref], place[b.Ref]) })
	return nil
}
