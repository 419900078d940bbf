package engine

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

// takesSeveral reports whether the list says that more than one option can be chosen.
func (d *dropdown) takesSeveral() bool {
	options := d.offers().options
	if len(options) == 0 {
		return false
	}
	for n := options[0].Node; n != nil; n = n.Parent {
		if several := page.ARIAState(n, "aria-multiselectable"); several != nil {
			return *several
		}
	}
	return false
}

// chooseSeveralARIA leaves exactly the wanted options of a listbox or combobox chosen.
func (a *attempt) chooseSeveralARIA(ctx context.Context, b *binding, t *page.Target, wanted []string) error {
	d := a.newDropdown(b, t)
	if err := d.open(ctx); err != nil {
		return err
	}
	opened := d.latest()
	if err := d.checkOffered(wanted); err != nil {
		return cmp.Or(d.abandon(ctx), err)
	}
	if err := d.removeTags(ctx); err != nil {
		return err
	}
	var labels []string
	for i, name := range wanted {
		if d.hasTag(name) { // the list may leave it out
			labels = append(labels, name)
			continue
		}
		choice, err := d.seek(ctx, a.s.named(name), name)
		if err != nil {
			return cmp.Or(d.abandon(ctx), err)
		}
		if !slices.Contains(labels, choice.Label) && !d.isChosen(choice) {
			err = d.clickOption(ctx, choice)
		}
		labels = append(labels, choice.Label)
		if err == nil && d.control() == nil && i < len(wanted)-1 {
			return errors.New("the control left the page before it had all the options")
		}
		if err != nil || d.control() == nil {
			return err
		}
	}
	if err := d.unchooseAllBut(ctx, labels); err != nil || d.control() == nil {
		return err
	}
	if !d.holdsExactly(labels) {
		return cmp.Or(d.close(ctx), errNotChosen)
	}
	if err := d.commitSeveral(ctx, opened, func() bool { return d.holdsExactly(labels) }); err != nil {
		return err
	}
	return d.removeOldTags(ctx, labels)
}

// commitSeveral ends a choice in a list that stays open. Its ticks may be only a draft, which
// its own button commits and closing drops. So if the control shows what it did at the
// start, the list is opened again to see whether it still holds the choice.
func (d *dropdown) commitSeveral(ctx context.Context, opened *view, holds func() bool) error {
	if err := d.confirmPick(ctx, d.start, opened); err != nil {
		return err
	}
	if err := d.close(ctx); err != nil {
		return err
	}
	t := d.control()
	if t == nil || !d.unfolded || d.rows == nil || t.Shown() != d.found.Shown() {
		return nil
	}
	if err := d.open(ctx); err != nil || d.control() == nil {
		return err
	}
	held := len(d.offers().rows()) == 0 || holds()
	if err := d.close(ctx); err != nil || held {
		return err
	}
	return errNotChosen
}

// removeOldTags clicks away the earlier choices that neither Backspace nor the list took off.
func (d *dropdown) removeOldTags(ctx context.Context, labels []string) error {
	isWanted := func(tag page.Tag) bool {
		return slices.ContainsFunc(labels, func(label string) bool { return strings.HasPrefix(label, tag.Label) })
	}
	for count := math.MaxInt; d.control() != nil; {
		tags := d.latest().TagsOf(d.control())
		if len(tags) <= len(labels) {
			break
		}
		// Where tags put the options in other words, there is no telling which is old.
		old := slices.DeleteFunc(slices.Clone(tags), isWanted)
		if len(old) != len(tags)-len(labels) || len(tags) >= count {
			return errNotChosen
		}
		count = len(tags)
		if err := d.click(ctx, old[0].Remove); err != nil {
			return err
		}
	}
	return d.close(ctx)
}

// checkOffered fails before the old choice is lost, where the whole list is in sight.
func (d *dropdown) checkOffered(wanted []string) error {
	shown := d.offers()
	if d.searchBox() != nil || isPartial(shown.all()) {
		return nil
	}
	for _, name := range wanted {
		if _, err := shown.find(d.s.named(name)); err != nil && !d.found.Shows(name) {
			return err
		}
	}
	return nil
}

// isChosen trusts aria-selected only so far: some lists mark their active option with it.
func (d *dropdown) isChosen(option page.Choice) bool {
	t := d.control()
	if d.listsChoice(option) {
		return true
	}
	if page.Role(option.Node) != string(page.Option) { // it has no state to go by
		return option.Selected || t.ShowsTag(option.Label) && !page.Contains(t.Node, option.Node)
	}
	return option.Selected && (t.Kind == page.Listbox || d.takesSeveral() || option.Node.HasAttr("aria-checked") || option.Ticked || d.showsChoice(option.Label))
}

// listsChoice reports whether a button names an option among its choices, as "English, French"
// does. That is all there is to go by where the list keeps no state, and is no draft.
func (d *dropdown) listsChoice(option page.Choice) bool {
	t := d.control()
	if t.Kind == page.Listbox || t.TakesText() || page.Contains(t.Node, option.Node) {
		return false
	}
	shown := t.Shown()
	if !strings.Contains(shown, option.Label) || option.Node.HasAttr("aria-checked") || d.takesSeveral() {
		return false
	}
	if v := d.latest(); v.ConfirmButton(d.start.Page, v.Page) != nil {
		return false
	}
	for _, other := range d.offers().rows() { // "Congo, Republic of" does not name "Congo"
		if other.Label != option.Label && strings.Contains(other.Label, option.Label) {
			shown = strings.ReplaceAll(shown, other.Label, "")
		}
	}
	return t.ShowsTag(option.Label) || strings.Contains(", "+shown+",", ", "+option.Label+",")
}

// hasTag reports whether the control has a tag with exactly that label.
func (d *dropdown) hasTag(label string) bool {
	t := d.control()
	return t != nil && slices.ContainsFunc(d.latest().TagsOf(t), func(tag page.Tag) bool { return tag.Label == label })
}

// showsChoice reports whether the control shows a label, other than as what was typed to find it.
func (d *dropdown) showsChoice(label string) bool {
	t := d.control()
	if d.typed && t.TakesText() && t.Value() != "" {
		return strings.Contains(t.Beside, label)
	}
	return t.Shows(label)
}

// removeTags deletes the choices that stand before a search box, as the list may no
// longer offer them.
func (d *dropdown) removeTags(ctx context.Context) error {
	const most = 200
	for range most {
		t := d.control()
		if t == nil || t.Beside == "" || t.Value() != "" || t.ReadOnly || !t.TakesText() {
			return nil
		}
		if err := d.press(ctx, t, "Backspace"); err != nil {
			return err
		}
		if now := d.control(); now == nil || now.Beside == t.Beside {
			return nil
		}
	}
	return nil
}

func (d *dropdown) unchooseAllBut(ctx context.Context, labels []string) error {
	tried := slices.Clone(labels)
	for d.control() != nil {
		if err := d.search(ctx, ""); err != nil {
			return err
		}
		if err := d.open(ctx); err != nil || d.control() == nil {
			return err
		}
		if err := d.openByKey(ctx); err != nil || d.control() == nil {
			return err
		}
		options := d.offers().rows()
		i := slices.IndexFunc(options, func(o page.Choice) bool { return !slices.ContainsFunc(tried, o.IsCalled) && d.isChosen(o) })
		if i < 0 {
			break
		}
		tried = append(tried, options[i].Label)
		if err := d.clickOption(ctx, options[i]); err != nil && !errors.Is(err, driver.ErrGone) {
			return err
		}
	}
	return nil
}

// openByKey shows all the options of a search box that says a click has left it closed.
func (d *dropdown) openByKey(ctx context.Context) error {
	t := d.control()
	if !t.TakesText() || !t.Node.HasAttr("aria-expanded") || t.IsExpanded() || len(d.offers().options) > 0 {
		return nil
	}
	return d.press(ctx, t, "ArrowDown")
}

// holdsExactly goes by the options that are drawn, and for the rest by what the control shows.
func (d *dropdown) holdsExactly(labels []string) bool {
	t, options := d.control(), d.offers().rows()
	for _, option := range options {
		if d.isChosen(option) && !slices.ContainsFunc(labels, option.IsCalled) {
			return false
		}
	}
	return !slices.ContainsFunc(labels, func(label string) bool {
		i := slices.IndexFunc(options, func(o page.Choice) bool { return o.IsCalled(label) })
		if t.Kind == page.Listbox {
			return i >= 0 && !options[i].Selected
		}
		return (i < 0 || !d.isChosen(options[i])) && !t.Shows(label)
	})
}
