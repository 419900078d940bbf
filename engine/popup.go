package engine

import (
	"context"
	"errors"
	"slices"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

// A popup is a calendar, a menu or a list that one of our inputs opened.
type popup struct {
	opener *binding
	before *view
	// asked is set if a click on a button opened it. It is then closed only for a field.
	asked bool
}

func (p *popup) hasCalendar(v *view) bool {
	return v.Top().Document == p.before.Top().Document && v.Calendars > p.before.Calendars
}

func (p *popup) isOpen(v *view) bool {
	return p.hasCalendar(v) || v.Top().Document == p.before.Top().Document && v.Menus() > p.before.Menus()
}

// notePopup remembers what the attempt has left open, for the next one that it is in the way of.
func (a *attempt) notePopup(b *binding, t *page.Target) {
	opened := &popup{opener: b, before: a.before, asked: !t.IsField() && !t.IsCombobox()}
	switch {
	case a.after == nil:
	case opened.isOpen(a.after) && (!opened.asked || t.Node.HasAttr("aria-haspopup") || t.IsToggle()):
		a.tab.popup = opened
	case a.tab.popup != nil && !a.tab.popup.isOpen(a.after):
		a.tab.popup = nil
	}
}

// clearWay closes the popup of an earlier input, if it may be what blocks the target,
// and reports whether it tried. The attempt then starts from what that leaves.
func (a *attempt) clearWay(ctx context.Context, t *page.Target) (bool, error) {
	p := a.tab.popup
	if p == nil || !p.isOpen(a.latest()) || p.asked && !t.IsField() && !t.IsCombobox() {
		return false, nil
	}
	if old := p.before.Target(t.Node.ID); old == nil || old.Hidden || old.Inert {
		return false, nil // it is in the popup, or was blocked without it
	}
	a.tab.popup = nil
	if err := a.dismiss(ctx, p, p.isOpen); err != nil || a.after == nil {
		return false, err
	}
	a.before, a.activity.Requested, a.activity.Invalid = a.after, false, false
	return true, nil
}

// closeCalendar closes one that writing a date has opened, which has the date committed.
func (a *attempt) closeCalendar(ctx context.Context, b *binding, before *view) error {
	p := &popup{opener: b, before: before}
	return a.dismiss(ctx, p, p.hasCalendar)
}

// confirmPick clicks the button of a picker that commits only by that, if it has one.
func (a *attempt) confirmPick(ctx context.Context, closed, open *view) error {
	button := a.latest().ConfirmButton(closed.Page, open.Page)
	if button == nil {
		return nil
	}
	return a.click(ctx, button)
}

// dismiss tries the ways in which a person closes a popup, until one works.
func (a *attempt) dismiss(ctx context.Context, p *popup, isOpen func(*view) bool) error {
	ways := []way{p.leave, p.escape, p.clickAway}
	if field := p.before.Target(p.opener.node); field != nil && field.Dialog() != nil {
		slices.Reverse(ways[1:]) // Escape may close the dialog too
	}
	return a.dismissBy(ctx, p, isOpen, ways...)
}

// A way returns an input that may close a popup, or one without a target.
type way func(v *view, field *page.Target) driver.Input

func (a *attempt) dismissBy(ctx context.Context, p *popup, isOpen func(*view) bool, ways ...way) error {
	for _, way := range ways {
		v := a.latest()
		field := p.opener.in(v)
		if a.tab.closed || field == nil || !isOpen(v) {
			return nil
		}
		in := way(v, field)
		if in.Target == 0 {
			continue
		}
		err := a.send(ctx, in)
		if covered, ok := errors.AsType[*driver.CoveredError](err); ok && isPageItself(v, covered.By) {
			in.Target = covered.By // a modal popup has turned the mouse off for all that is in the page
			err = a.send(ctx, in)
		}
		if err != nil && !wasNotSent(err) && !errors.Is(err, driver.ErrFocusLost) {
			return err
		}
		if err := a.lookAgain(ctx); err != nil {
			return err
		}
	}
	return nil
}

func isPageItself(v *view, id driver.NodeID) bool {
	n, _ := v.Find(id)
	return n != nil && (n.Tag == "html" || n.Tag == "body")
}

func (p *popup) leave(_ *view, field *page.Target) driver.Input {
	for n := range page.Descendants(field.Node) {
		if n.Is(driver.Focused) && page.Role(n) != string(page.Option) {
			return driver.Input{Kind: driver.Blur, Target: n.ID}
		}
	}
	return driver.Input{}
}

// escape goes to the popup if that has taken focus, and else to its field.
func (p *popup) escape(v *view, field *page.Target) driver.Input {
	key, _ := driver.KeyNamed("Escape")
	in := driver.Input{Kind: driver.Press, Target: field.Node.ID, Key: key}
	if focused := v.Focused(); focused != 0 {
		if old, _ := p.before.Find(focused); old == nil || !old.Is(driver.Rendered) {
			in.Target = focused
		}
	}
	return in
}

func (p *popup) clickAway(v *view, field *page.Target) driver.Input {
	text := v.IdleText(field, p.before.Page)
	if text == nil {
		return driver.Input{}
	}
	return driver.Input{Kind: driver.Click, Target: text.ID}
}
