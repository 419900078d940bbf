package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

var (
	errNoOption   = errors.New("no option has that label or value")
	errNotChosen  = errors.New("the choice did not stay: the page changed or refused it")
	errOptionsTie = errors.New("the value is ambiguous: it is the label or value of several options")
)

// choose picks an option of a select, a listbox or a combobox.
func (a *attempt) choose(ctx context.Context, b *binding, t *page.Target, wanted string) error {
	if t.Kind != page.Select {
		return a.chooseARIA(ctx, b, t, wanted)
	}
	choice, err := a.s.pickChoice(page.Choices(t.Node), wanted)
	if err != nil {
		return err
	}
	if err := a.sendAndLook(ctx, driver.Input{Kind: driver.Choose, Target: t.Node.ID, Option: choice.Node.ID}); err != nil {
		return err
	}
	if now := a.now(b); now != nil && now.Value() != choice.Value {
		return errNotChosen
	}
	return nil
}

// chooseSeveral leaves exactly the wanted options chosen.
func (a *attempt) chooseSeveral(ctx context.Context, b *binding, t *page.Target, wanted []string) error {
	if t.Kind != page.Select || !t.Node.HasAttr("multiple") {
		if len(wanted) != 1 {
			return errors.New("it takes exactly one option")
		}
		return a.choose(ctx, b, t, wanted[0])
	}
	in := driver.Input{Kind: driver.ChooseSeveral, Target: t.Node.ID}
	values := map[string]bool{}
	for _, name := range wanted {
		choice, err := a.s.pickChoice(page.Choices(t.Node), name)
		if err != nil {
			return err
		}
		in.Options, values[choice.Value] = append(in.Options, choice.Node.ID), true
	}
	if err := a.sendAndLook(ctx, in); err != nil || a.now(b) == nil {
		return err
	}
	held := map[string]bool{}
	for _, choice := range page.Choices(a.now(b).Node) {
		if choice.Selected {
			held[choice.Value] = true
		}
	}
	if !maps.Equal(held, values) {
		return errNotChosen
	}
	return nil
}

// pickChoice finds the one option with the wanted label or value. Only if there
// is none does it let the label's case and spacing differ.
func (s *Session) pickChoice(choices []page.Choice, wanted string) (page.Choice, error) {
	loose := strings.Join(strings.Fields(wanted), " ")
	for _, matches := range []func(page.Choice) bool{
		func(c page.Choice) bool { return c.Label == wanted || c.Value == wanted },
		func(c page.Choice) bool { return strings.EqualFold(c.Label, loose) },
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
