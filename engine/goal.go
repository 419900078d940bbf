package engine

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/agentbrowse-go/agentbrowse/engine/assist"
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
)

// rank orders an observation's targets for a goal, best first.
func (s *Session) rank(ctx context.Context, o *Observation, goal string) error {
	o.Mode = ModeHeuristic
	rankByWords(o.Targets, goal)
	runtime := s.Assist()
	if runtime == nil {
		return nil
	}
	o.Mode = ModeAssistive
	if err := s.rankByModel(ctx, runtime, o.Targets, goal); err != nil {
		return fmt.Errorf("the model failed to rank the targets: %w", err)
	}
	return nil
}

// fillerWords say nothing of which target is meant.
var fillerWords = strings.Fields("a an the find get locate show me my for of on to and that with where is")

// kindWords are what people call each kind of target.
var kindWords = map[Kind]string{
	KindInput:    "field box",
	KindTextarea: "field box",
	KindSelect:   "field dropdown list menu",
	"combobox":   "field dropdown list menu",
	KindCheckbox: "box tick",
	KindButton:   "click press submit",
	KindLink:     "click open",
}

func rankByWords(targets []Target, goal string) {
	wanted := slices.DeleteFunc(words(goal), func(w string) bool { return slices.Contains(fillerWords, w) })
	scores := make(map[TargetRef]int, len(targets))
	for _, t := range targets {
		scores[t.Ref] = relevance(t, wanted)
	}
	slices.SortStableFunc(targets, func(a, b Target) int { return cmp.Compare(scores[b.Ref], scores[a.Ref]) })
}

// relevance gives each of the goal's words the weight of the best place that has it.
func relevance(t Target, wanted []string) int {
	label := words(t.Label)
	evidence := []struct {
		words  []string
		weight int
	}{
		{label, 40},
		{words(string(t.Meaning)), 40},
		{words(t.Placeholder + " " + t.InputName + " " + t.TestID + " " + string(t.InputType)), 20},
		{words(t.Context + " " + strings.Join(t.FramePath, " ")), 15},
		{words(string(t.Kind) + " " + kindWords[t.Kind]), 12},
	}
	score := 0
	for _, word := range wanted {
		for _, e := range evidence {
			if slices.Contains(e.words, word) {
				score += e.weight
				break
			}
		}
	}
	if score == 0 || t.State.Honeypot {
		return 0
	}
	// Of two that fit, prefer the one that says less besides, and that can be used.
	extra := len(slices.DeleteFunc(label, func(w string) bool { return slices.Contains(wanted, w) }))
	if t.Availability != Available {
		extra += 2
	}
	return score - min(extra, 10)
}

// words splits text at anything but letters and digits. Each character of a
// script without spaces is a word.
func words(text string) []string {
	var spaced strings.Builder
	for _, r := range strings.ReplaceAll(strings.ToLower(text), "e-mail", "email") {
		if unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) {
			spaced.WriteString(" " + string(r) + " ")
		} else {
			spaced.WriteRune(r)
		}
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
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

func (s *Session) rankByModel(ctx context.Context, runtime assist.Runtime, targets []Target, goal string) error {
	var offered []offeredTarget
	size := 0
	for _, t := range targets[:min(len(targets), maxOffered)] {
		offer := offeredTarget{t.Ref, t.Kind, s.Redact(s.clip(t.Label)), t.Meaning, s.Redact(s.clip(t.Context))}
		if size += len(offer.Label) + len(offer.Context); size > maxOfferedText {
			break
		}
		offered = append(offered, offer)
	}
	messages, err := assist.Prompt(rankTask+s.Redact(goal), offered)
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
