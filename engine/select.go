package engine

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

// chooseNative picks an option of a select element.
func (a *attempt) chooseNative(ctx context.Context, b *binding, t *page.Target, wanted string) error {
	choice, err := a.s.pickChoice(page.Choices(t.Node), wanted)
	if errors.Is(err, errNoOption) && t.Face != nil { // it may fetch its options only once it is open
		return a.chooseARIA(ctx, b.bindFace(a.latest(), t.Face), t.Face, wanted)
	}
	if err != nil {
		return err
	}
	if err := a.sendAndLook(ctx, driver.Input{Kind: driver.Choose, Target: t.Node.ID, Option: choice.Node.ID}); err != nil {
		return err
	}
	if err := a.matchFace(ctx, b, choice); err != nil {
		return err
	}
	if now := a.now(b); now != nil && now.Value() != choice.Value {
		return errNotChosen
	}
	return nil
}

// matchFace picks a select's new choice from its face too, if that has not taken it
// up: the page then goes by the face, and only writes to the select.
func (a *attempt) matchFace(ctx context.Context, b *binding, choice page.Choice) error {
	t := a.now(b)
	if t == nil || t.Face == nil || choice.Value == "" || t.Face.Shows(choice.Label) {
		return nil
	}
	err := a.chooseARIA(ctx, b.bindFace(a.after, t.Face), t.Face, choice.Label)
	if errors.Is(err, errNoOption) || errors.Is(err, errNotChosen) {
		return nil // a face may show a choice in other words, so the select decides
	}
	return err
}

// chooseSeveralNative leaves exactly the wanted options of a select element chosen.
func (a *attempt) chooseSeveralNative(ctx context.Context, b *binding, t *page.Target, wanted []string) error {
	if !t.Node.HasAttr("multiple") {
		if len(wanted) != 1 {
			return errOneOption
		}
		return a.chooseNative(ctx, b, t, wanted[0])
	}
	in := driver.Input{Kind: driver.ChooseSeveral, Target: t.Node.ID}
	values := map[string]bool{}
	var labels []string
	for _, name := range wanted {
		choice, err := a.s.pickChoice(page.Choices(t.Node), name)
		if err != nil {
			return err
		}
		in.Options, values[choice.Value], labels = append(in.Options, choice.Node.ID), true, append(labels, choice.Label)
	}
	if err := a.sendAndLook(ctx, in); err != nil || a.now(b) == nil {
		return err
	}
	face := a.now(b).Face
	if face != nil && slices.ContainsFunc(labels, func(label string) bool { return !face.Shows(label) }) {
		err := a.chooseSeveralARIA(ctx, b.bindFace(a.after, face), face, labels)
		if err != nil && !errors.Is(err, errNoOption) && !errors.Is(err, errNotChosen) || a.now(b) == nil {
			return err
		}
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
