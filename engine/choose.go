package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

var (
	errNoOption   = errors.New("no option has that label or value")
	errNotChosen  = errors.New("the choice did not stay: the page changed or refused it")
	errOneOption  = errors.New("it takes exactly one option")
	errOptionsTie = errors.New("the value is ambiguous: it is the label or value of several options")
)

// pickChoice finds the one option with the wanted label or value. Only if there
// is none does it let the label's case and spacing differ, and then go by titles.
func (s *Session) pickChoice(choices []page.Choice, wanted string) (page.Choice, error) {
	loose := strings.Join(strings.Fields(wanted), " ")
	for _, matches := range []func(page.Choice) bool{
		func(c page.Choice) bool { return c.Label == wanted || c.Value == wanted },
		func(c page.Choice) bool { return strings.EqualFold(c.Label, loose) },
		func(c page.Choice) bool { return c.IsCalled(loose) },
	} {
		hits := slices.DeleteFunc(slices.Clone(choices), func(c page.Choice) bool { return !matches(c) })
		if len(hits) == 0 {
			continue
		}
		// Long lists repeat their commonest options at the top.
		if slices.ContainsFunc(hits, func(c page.Choice) bool { return c.Value != hits[0].Value }) {
			return page.Choice{}, errOptionsTie
		}
		if i := slices.IndexFunc(hits, func(c page.Choice) bool { return !c.Disabled }); i >= 0 {
			if hits[i].IsCalled(loose) {
				hits[i].Label = loose // the control will show no more than that
			}
			return hits[i], nil
		}
		return page.Choice{}, errors.New("that option is disabled or hidden")
	}
	labels := make([]string, len(choices))
	for i, choice := range choices {
		labels[i] = "“" + choice.Label + "”"
	}
	return page.Choice{}, fmt.Errorf("%w; there are: %s", errNoOption, s.clip(cmp.Or(strings.Join(labels, ", "), "none")))
}
