package engine

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

// A dropdown is a combobox or a listbox while it is operated. It goes by the binding
// throughout, as each step may have the control redrawn.
type dropdown struct {
	*attempt
	b *binding
	// start is the page, and found the control, before the first input.
	start *view
	found *page.Target
	// unfolded is set once it has been told to open, and typed once it has been searched.
	unfolded, typed bool
	// restoring is set once a click has taken the wanted choice off, and it is clicked again.
	restoring bool
	// rows are those that were on offer at the last click on one.
	rows []page.Choice
}

// A matcher finds the wanted one among some options, or fails with [errNoOption].
type matcher func([]page.Choice) (page.Choice, error)

func (s *Session) named(wanted string) matcher {
	return func(choices []page.Choice) (page.Choice, error) { return s.pickChoice(choices, wanted) }
}

func (a *attempt) newDropdown(b *binding, t *page.Target) *dropdown {
	if input := a.latest().InputOf(t); input != nil && !t.Part && !t.IsExpanded() {
		b, t = a.s.bindPart(b, input), input
	}
	return &dropdown{attempt: a, b: b, start: a.latest(), found: t}
}

// control returns it as it is now, or nil if it has gone.
func (d *dropdown) control() *page.Target {
	if d.tab.closed {
		return nil
	}
	return d.b.in(d.latest())
}

func (a *attempt) chooseARIA(ctx context.Context, b *binding, t *page.Target, wanted string) error {
	d := a.newDropdown(b, t)
	if d.hasTag(wanted) && !t.IsExpanded() { // a click on its option would take it off
		return a.lookAgain(ctx)
	}
	_, err := d.choose(ctx, a.s.named(wanted), wanted)
	return err
}

// choose opens it, finds the option, clicks that and checks that it was taken. The
// query is what to type where it can be searched.
func (d *dropdown) choose(ctx context.Context, match matcher, query string) (page.Choice, error) {
	choice, err := d.seek(ctx, match, query)
	if err != nil {
		return choice, cmp.Or(d.abandon(ctx), err)
	}
	if choice.Selected && d.takesSeveral() { // a click would take it off
		return choice, d.close(ctx)
	}
	offered, unpicked := d.offers().all(), d.latest()
	if err := d.clickOption(ctx, choice); err != nil {
		return choice, err
	}
	committed := d.committed(choice, offered, unpicked)
	if !committed {
		if err := d.confirmPick(ctx, d.start, unpicked); err != nil {
			return choice, err
		}
		committed = d.committed(choice, offered, unpicked)
	}
	if !committed && d.tookOff(choice) {
		d.restoring = true
		return d.choose(ctx, match, query)
	}
	if !committed {
		return choice, cmp.Or(d.abandon(ctx), errNotChosen)
	}
	if !d.takesSeveral() {
		return choice, d.close(ctx)
	}
	return choice, d.commitSeveral(ctx, unpicked, func() bool {
		now, err := d.offers().find(d.s.named(choice.Label))
		return err != nil || d.isChosen(now) // a list may leave out what is chosen
	})
}

// tookOff reports whether the first click on an option has toggled it: the control showed
// it at the start, and no longer does.
func (d *dropdown) tookOff(choice page.Choice) bool {
	t := d.control()
	return !d.restoring && t != nil && d.found.Shows(choice.Label) && !t.Shows(choice.Label)
}

// open brings up the options, if they are not there already.
func (d *dropdown) open(ctx context.Context) error {
	t := d.control()
	if t == nil || t.Kind == page.Listbox || len(d.offers().all()) > 0 {
		return nil
	}
	d.unfolded = true
	if err := d.click(ctx, t); err != nil {
		return err
	}
	if d.control() == nil || d.searchBox() != nil || len(d.offers().all()) > 0 {
		return nil
	}
	return d.press(ctx, d.control(), "ArrowDown") // some open only by key
}

// clickOption clicks the option or, where that is there for screen readers alone,
// what is drawn for it.
func (d *dropdown) clickOption(ctx context.Context, choice page.Choice) error {
	const redraws = 3 // a list that is scrolled may draw its rows anew
	sameLabel := d.s.named(choice.Label)
	d.rows = d.offers().rows()
	err := d.clickRow(ctx, choice)
	for try := 0; try < redraws && (errors.Is(err, driver.ErrGone) || errors.Is(err, CodeTargetNotActionable)); try++ {
		if lookErr := d.lookAgain(ctx); lookErr != nil || d.control() == nil {
			return cmp.Or(lookErr, err)
		}
		again, notOffered := d.offers().find(sameLabel)
		drawn, notDrawn := sameLabel(d.offers().others)
		switch t := d.control(); {
		case errors.Is(err, driver.ErrGone) && notOffered == nil:
			err = d.clickRow(ctx, again)
		case notDrawn == nil && drawn.Node.ID != choice.Node.ID:
			choice = drawn
			err = d.clickRow(ctx, drawn)
		case !d.unfolded && t.Kind != page.Listbox && !t.IsExpanded(): // a closed list may be only transparent
			d.unfolded = true
			err = cmp.Or(d.click(ctx, t), driver.ErrGone)
		default:
			return err
		}
	}
	return err
}

// clickRow clicks an option, whether or not that is a target.
func (d *dropdown) clickRow(ctx context.Context, row page.Choice) error {
	t := d.latest().Target(row.Node.ID)
	if t == nil {
		t = &page.Target{Node: row.Node, Frame: d.found.Frame, Kind: page.Option, Label: row.Label}
	}
	return d.click(ctx, t)
}

// committed reports whether the click on an option took: the control shows it
// or, having no value of its own to show, marks it selected. A control that has
// gone was taken by the page as the cue to go on.
func (d *dropdown) committed(choice page.Choice, offered []page.Choice, unpicked *view) bool {
	t := d.control()
	if t == nil {
		return true
	}
	now, notOffered := d.s.named(choice.Label)(d.offers().options)
	switch was := unpicked.Target(t.Node.ID); {
	case t.Kind == page.Listbox:
		return now.Selected
	case page.Compare(unpicked.Top().Frame, d.after.Top().Frame) == (page.Difference{}):
		return false // text that was typed to find the option proves nothing if the click did nothing
	case notOffered == nil && t.IsExpanded() && now.Selected && d.takesSeveral():
		return true
	case notOffered == nil && t.IsExpanded() && !now.Selected && was != nil && was.Held() == t.Held():
		return false // nor does the text of a list that is still open
	case t.Value() == choice.Value || t.Value() == choice.Label:
		return true
	case !t.IsExpanded() && !t.TakesText() && was != nil && was.Held() != t.Held() && d.marksSelected(choice):
		return true // it shows the choice in other words, such as a code
	}
	// One that has kept "Nigeria" shows "Niger" too.
	return t.Shows(choice.Label) && (d.takesSeveral() || !slices.ContainsFunc(offered, func(other page.Choice) bool {
		return len(other.Label) > len(choice.Label) && strings.Contains(t.Held(), other.Label) &&
			strings.Contains(strings.ToLower(other.Label), strings.ToLower(choice.Label))
	}))
}

// marksSelected reports whether an option that was not selected is so now, also in a closed list.
func (d *dropdown) marksSelected(choice page.Choice) bool {
	option := d.latest().Target(choice.Node.ID)
	return !choice.Selected && option != nil && option.Choice().Selected
}

// close puts away a list that has stayed open.
func (d *dropdown) close(ctx context.Context) error {
	if !d.unfolded {
		return nil
	}
	p := &popup{opener: d.b, before: d.start}
	isOpen := func(*view) bool {
		t := d.control()
		if t != nil && !t.Node.HasAttr("aria-expanded") {
			return d.stillShowsRows()
		}
		return t != nil && t.IsExpanded() && len(d.offers().options) > 0
	}
	if d.leavingMayChoose() {
		if err := d.dismissBy(ctx, p, isOpen, p.escape); err != nil {
			return err
		}
	}
	return d.dismiss(ctx, p, isOpen)
}

// leavingMayChoose reports whether a search box has an active option that is not chosen,
// which some take when they lose focus. In a dialog, Escape is the greater risk.
func (d *dropdown) leavingMayChoose() bool {
	t := d.control()
	if t == nil || !t.TakesText() || t.Dialog() != nil || t.Value() != "" {
		return false
	}
	active := t.Node.Attr("aria-activedescendant")
	return active != "" && slices.ContainsFunc(d.offers().options, func(o page.Choice) bool { return o.Node.Attr("id") == active && !d.isChosen(o) })
}

// stillShowsRows tells whether a list that does not say so is open: several of its rows are
// on offer as before. One alone may be a tag, or a button that clears it.
func (d *dropdown) stillShowsRows() bool {
	shown := 0
	for _, row := range d.offers().rows() {
		if slices.ContainsFunc(d.rows, func(old page.Choice) bool { return old.Node.ID == row.Node.ID }) {
			shown++
		}
		if shown > 1 {
			return true
		}
	}
	return false
}

// abandon leaves it as it was found.
func (d *dropdown) abandon(ctx context.Context) error {
	t := d.control()
	if !d.unfolded && !d.typed || t == nil {
		return nil
	}
	if len(d.offers().all()) > 0 || t.IsExpanded() { // with no list to close, Escape would close a dialog
		p := &popup{opener: d.b, before: d.start}
		err := d.sendAndLook(ctx, p.escape(d.latest(), cmp.Or(d.searchBox(), t)))
		if errors.Is(err, driver.ErrFocusLost) { // it takes no keys, which is not why the choice failed
			err = d.lookAgain(ctx)
		}
		if err != nil {
			return err
		}
	}
	t = d.control()
	if t != nil && t.TakesText() && t.Value() != d.found.Value() {
		return d.sendAndLook(ctx, driver.Input{Kind: driver.Set, Target: d.b.node, Text: d.found.Value()})
	}
	return nil
}
