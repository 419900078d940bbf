// Package survival judges a scenario on mutated pages against its run on the pages as
// they are.
package survival

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/play"
	"github.com/agentbrowse-go/agentbrowse/harness/mutate"
)

// A Run watches one play of a scenario.
type Run struct {
	baseline *Run // nil if this is the baseline

	// bound has, by step, what its last observe bound, with each control's label.
	bound map[int]map[binding]string
	// marks has the control that each selector of a check found.
	marks map[selectorAt]string
	// lost is a selector that no longer finds its one element.
	lost  string
	threw bool
}

// A binding is a stored value's place on a page.
type binding struct {
	purpose forms.Purpose
	key     forms.Key
	hint    forms.Hint
	control string
}

type selectorAt struct {
	step     int
	selector string
}

// NewRun returns a run that is held to a baseline, or that is one.
func NewRun(baseline *Run) *Run {
	return &Run{baseline: baseline, bound: map[int]map[binding]string{}, marks: map[selectorAt]string{}}
}

// Observed notes the forms' bindings.
func (r *Run) Observed(ctx context.Context, at play.Place, observation engine.Observation) {
	bound := map[binding]string{}
	for _, form := range observation.FillableForms {
		for _, field := range form.Fields {
			element, err := at.Browser.Inspect(ctx, at.Session.CurrentPage(), at.Session.Node(field.TargetRef))
			if form.Presence == engine.Present && err == nil {
				bound[binding{form.Purpose, field.Key, field.Hint, identify(&element.Node)}] = describe(field)
			}
		}
	}
	r.bound[at.Step] = bound
}

func describe(field engine.Field) string {
	if field.Label == "" {
		return string(field.TargetRef)
	}
	return "“" + field.Label + "”"
}

// identify goes by the mark. A control without one was made by a script, and so is
// not mutated, or by the mutation, and so is in no baseline.
func identify(n *driver.Node) string {
	return cmp.Or(n.Attr(mutate.MarkAttribute), fmt.Sprint(n.Tag, " ", n.Attr("type"), " ", n.Attr("name")))
}

// Selector has a check read the control that it read in the baseline.
func (r *Run) Selector(ctx context.Context, at play.Place, selector string) string {
	key := selectorAt{at.Step, selector}
	if r.baseline != nil && r.baseline.marks[key] != "" {
		selector = fmt.Sprintf("[%s=%q]", mutate.MarkAttribute, r.baseline.marks[key])
	}
	found, _ := at.Browser.Query(ctx, at.Session.CurrentPage(), selector) // the check meets any error itself
	if len(found) == 1 {
		r.marks[key] = found[0].Node.Attr(mutate.MarkAttribute)
	} else if r.baseline != nil && (r.baseline.marks[key] == "" || len(found) > 1) {
		r.lost = key.selector
	}
	return selector
}

// Threw notes a page error.
func (r *Run) Threw() { r.threw = true }

// Rebound returns the first step at which the forms are bound otherwise than in the
// baseline, and how. A page whose own script has failed shows nothing about detection.
func (r *Run) Rebound() (step int, differences []string) {
	for _, step := range slices.Sorted(maps.Keys(r.bound)) {
		before, compared := r.baseline.bound[step]
		if !compared || r.threw {
			continue
		}
		differences = append(lacking(before, r.bound[step], "is no longer"), lacking(r.bound[step], before, "is now")...)
		if len(differences) > 0 {
			return step, differences
		}
	}
	return 0, nil
}

func lacking(these, from map[binding]string, verb string) (lines []string) {
	for b, label := range these {
		if _, has := from[b]; has {
			continue
		}
		value := string(b.key)
		if b.hint != forms.Direct {
			value = string(b.hint)
		}
		lines = append(lines, fmt.Sprintf("the %s form's %s %s bound to %s", b.purpose, value, verb, label))
	}
	slices.Sort(lines)
	return lines
}
