package golden

import (
	"maps"

	"github.com/agentbrowse-go/agentbrowse/harness/internal/wire"
)

// The members of a step in a golden.
const (
	keyStep   = "step"
	keyResult = "result"
	// keyRefs says what the step's refs point to, where no stored result does.
	keyRefs = "refs"
)

// A Step is what one step of a scenario gave.
type Step struct {
	Name   string
	Result wire.Value
	// Omitted is set if the golden holds only the step's name.
	Omitted bool
	// Meanings has what its refs point to, as far as no step's result says.
	Meanings Meanings
}

// Content returns what the golden of a scenario's steps holds.
func Content(steps []Step, mask Mask) wire.Value {
	content := wire.Value{Kind: wire.List, Key: Steps, Items: make([]wire.Value, len(steps))}
	known, stored := Meanings{}, map[string]bool{}
	for i, step := range steps {
		result := Stable(step.Result)
		defined, used := refsIn(&result)
		maps.Copy(known, step.Meanings)
		for _, d := range defined {
			known[d.ref] = d.meaning
			stored[d.ref] = stored[d.ref] || !step.Omitted
		}
		item := wire.Object(wire.Text(step.Name).As(keyStep))
		if !step.Omitted && result.Kind != wire.Absent {
			item.Items = append(item.Items, mask.In(result).As(keyResult))
			legend := wire.Object().As(keyRefs)
			for _, ref := range used {
				if !stored[ref] && known[ref] != "" {
					legend.Items = append(legend.Items, wire.Text(known[ref].masked(mask)).As(ref))
				}
			}
			if len(legend.Items) > 0 {
				item.Items = append(item.Items, legend)
			}
		}
		content.Items[i] = item
	}
	return content
}

// restated returns a stored golden less what the scenario has since left out, so that
// a new mask or "golden: false" holds before the next update.
func restated(stored, actual wire.Value, mask Mask) wire.Value {
	steps := make([]Step, len(stored.Items))
	for i, item := range stored.Items {
		steps[i] = Step{Name: item.Get(keyStep).Text, Result: item.Get(keyResult), Meanings: legendOf(item)}
		steps[i].Omitted = i < len(actual.Items) && actual.Items[i].Get(keyResult).Kind == wire.Absent
	}
	return Content(steps, mask)
}

// FirstSteps returns the content of a scenario's first n steps.
func FirstSteps(content wire.Value, n int) wire.Value {
	content.Items = content.Items[:min(n, len(content.Items))]
	return content
}
