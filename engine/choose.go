package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/entry"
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

// chooseARIA opens a combobox, clicks the option and checks that it was taken.
func (a *attempt) chooseARIA(ctx context.Context, b *binding, t *page.Target, wanted string) error {
	if len(a.ariaChoices(t)) == 0 && t.Kind != page.Listbox {
		if err := a.click(ctx, t); err != nil {
			return err
		}
	}
	choice, err := a.s.pickChoice(a.ariaChoices(t), wanted)
	typed := errors.Is(err, errNoOption) && t.TakesKeys() && !t.ReadOnly && entry.Check(t, wanted) == nil
	if typed { // some list nothing until they are typed in
		if err := a.sendAndLook(ctx, driver.Input{Kind: driver.Type, Target: b.node, Text: wanted}); err != nil {
			return err
		}
		choice, err = a.s.pickChoice(a.ariaChoices(t), wanted)
	}
	if err != nil {
		return cmp.Or(a.abandon(ctx, b, t, typed), err)
	}

	unpicked := cmp.Or(a.after, a.before)
	if err := a.click(ctx, unpicked.Target(choice.Node.ID)); err != nil {
		return err
	}
	if now := a.now(b); now != nil && !a.committed(now, choice, unpicked) {
		return errNotChosen
	}
	return nil
}

// abandon leaves a combobox as it was found.
func (a *attempt) abandon(ctx context.Context, b *binding, t *page.Target, typed bool) error {
	if !a.sent || a.now(b) == nil {
		return nil
	}
	if len(a.ariaChoices(t)) > 0 { // with no list to close, Escape would close a dialog
		escape, _ := driver.KeyNamed("Escape")
		if err := a.sendAndLook(ctx, driver.Input{Kind: driver.Press, Target: b.node, Key: escape}); err != nil {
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
func (a *attempt) ariaChoices(t *page.Target) []page.Choice {
	v := cmp.Or(a.after, a.before)
	if t = v.Target(t.Node.ID); t == nil {
		return nil
	}
	lists := []*driver.Node{t.Node}
	for _, owner := range []*driver.Node{t.Node, t.Node.Parent} {
		if owner != t.Node && (owner == nil || page.Role(owner) != "combobox") {
			continue
		}
		for id := range strings.FieldsSeq(owner.Attr("aria-controls") + " " + owner.Attr("aria-owns")) {
			lists = append(lists, v.ByID(owner, t.Frame, id))
		}
	}
	var owned, fresh []page.Choice
	for _, option := range v.Targets {
		if option.Kind != page.Option {
			continue
		}
		n := option.Node
		choice := page.Choice{Node: n, Label: option.Label, Value: cmp.Or(n.Attr("data-value"), n.Attr("value"), option.Label), Disabled: option.Disabled}
		if slices.ContainsFunc(lists, func(list *driver.Node) bool { return page.Contains(list, n) }) {
			owned = append(owned, choice)
		} else if old := a.before.Target(n.ID); old == nil || old.Hidden || isExpanded(t) {
			fresh = append(fresh, choice)
		}
	}
	if owned != nil {
		return owned
	}
	return fresh
}

func isExpanded(t *page.Target) bool {
	expanded := page.ARIAState(t.Node, "aria-expanded")
	return expanded != nil && *expanded
}

// committed reports whether the click on an option took: the control shows it
// or, having no value of its own to show, marks it selected.
func (a *attempt) committed(t *page.Target, choice page.Choice, unpicked *view) bool {
	if t.Kind == page.Listbox {
		return slices.ContainsFunc(a.ariaChoices(t), func(c page.Choice) bool {
			selected := cmp.Or(page.ARIAState(c.Node, "aria-selected"), page.ARIAState(c.Node, "aria-checked"))
			return c.Value == choice.Value && selected != nil && *selected
		})
	}
	// Text that was typed to find the option proves nothing if the click did nothing.
	if page.Compare(unpicked.Top().Frame, a.after.Top().Frame) == (page.Difference{}) {
		return false
	}
	return showsChoice(t, choice.Label) || t.Value() == choice.Value
}

// showsChoice reports whether a combobox shows the label. One that keeps its
// input for searching shows it beside the input.
func showsChoice(t *page.Target, label string) bool {
	shown := t.Value()
	for n, level := t.Node.Parent, 0; shown == "" && n != nil && level < 3; n, level = n.Parent, level+1 {
		shown = page.Text(n)
	}
	shown, label = strings.ToLower(shown), strings.ToLower(label)
	// An option may say more than the control keeps, as "Berlin, Germany".
	return shown != "" && (strings.Contains(shown, label) || strings.HasPrefix(label, shown+" ") || strings.HasPrefix(label, shown+","))
}
