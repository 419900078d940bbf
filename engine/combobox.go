package engine

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/entry"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

// chooseARIA opens a combobox, clicks the option and checks that it was taken. It
// goes by the binding throughout, as each step may have the control redrawn.
func (a *attempt) chooseARIA(ctx context.Context, b *binding, t *page.Target, wanted string) error {
	if input := a.latest().InputOf(t); input != nil {
		b, t = a.s.bindPart(b, input), input
	}
	if err := a.open(ctx, b, t); err != nil {
		return err
	}
	choices := a.ariaChoices(b)
	choice, err := a.s.pickChoice(choices, wanted)
	typed := errors.Is(err, errNoOption) && t.TakesKeys() && !t.ReadOnly && entry.Check(t, wanted) == nil
	if typed { // some list nothing until they are typed in
		if err := a.sendAndLook(ctx, driver.Input{Kind: driver.Type, Target: b.node, Text: wanted}); err != nil {
			return err
		}
		choices = a.ariaChoices(b)
		choice, err = a.s.pickChoice(choices, wanted)
	}
	if err != nil {
		return cmp.Or(a.abandon(ctx, b, t, typed), err)
	}

	unpicked := a.latest()
	if err := a.click(ctx, unpicked.Target(choice.Node.ID)); err != nil {
		return err
	}
	if !a.committed(b, choice, choices, unpicked) {
		return errNotChosen
	}
	return nil
}

// open brings up a combobox's options, if they are not there already.
func (a *attempt) open(ctx context.Context, b *binding, t *page.Target) error {
	if t.Kind == page.Listbox || len(a.ariaChoices(b)) > 0 {
		return nil
	}
	if err := a.click(ctx, t); err != nil {
		return err
	}
	if a.now(b) == nil || t.TakesKeys() && !t.ReadOnly || len(a.ariaChoices(b)) > 0 {
		return nil
	}
	return a.press(ctx, a.now(b), "ArrowDown") // some open only by key
}

// abandon leaves a combobox as it was found.
func (a *attempt) abandon(ctx context.Context, b *binding, t *page.Target, typed bool) error {
	if !a.sent || a.now(b) == nil {
		return nil
	}
	if len(a.ariaChoices(b)) > 0 { // with no list to close, Escape would close a dialog
		if err := a.press(ctx, a.now(b), "Escape"); err != nil {
			return err
		}
	}
	if now := a.now(b); now != nil && t.TakesText() && (typed || now.Value() != t.Value()) {
		return a.sendAndLook(ctx, driver.Input{Kind: driver.Set, Target: b.node, Text: t.Value()})
	}
	return nil
}

// ariaChoices returns the rendered options of a listbox or combobox: those in
// the elements that it names, or else those that the attempt has brought up.
func (a *attempt) ariaChoices(b *binding) []page.Choice {
	v := a.latest()
	t := b.in(v)
	if t == nil {
		return nil
	}
	lists := v.ListsOf(t)
	var owned, fresh []page.Choice
	for _, option := range v.Targets {
		if option.Kind != page.Option {
			continue
		}
		if slices.ContainsFunc(lists, func(list *driver.Node) bool { return page.Contains(list, option.Node) }) {
			owned = append(owned, option.Choice())
		} else if old := a.before.Target(option.Node.ID); old == nil || old.Hidden || t.IsExpanded() {
			fresh = append(fresh, option.Choice())
		}
	}
	if owned != nil {
		return owned
	}
	return fresh
}

// committed reports whether the click on an option took: the control shows it
// or, having no value of its own to show, marks it selected. A control that has
// gone was taken by the page as the cue to go on.
func (a *attempt) committed(b *binding, choice page.Choice, offered []page.Choice, unpicked *view) bool {
	t := a.now(b)
	switch {
	case t == nil:
		return true
	case t.Kind == page.Listbox:
		return slices.ContainsFunc(a.ariaChoices(b), func(c page.Choice) bool { return c.Value == choice.Value && c.Selected })
	case page.Compare(unpicked.Top().Frame, a.after.Top().Frame) == (page.Difference{}):
		return false // text that was typed to find the option proves nothing if the click did nothing
	case t.Value() == choice.Value || t.Value() == choice.Label:
		return true
	}
	// One that has kept "Nigeria" shows "Niger" too.
	return t.Shows(choice.Label) && !slices.ContainsFunc(offered, func(other page.Choice) bool {
		return len(other.Label) > len(choice.Label) && strings.Contains(t.Value(), other.Label) &&
			strings.Contains(strings.ToLower(other.Label), strings.ToLower(choice.Label))
	})
}
