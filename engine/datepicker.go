package engine

import (
	"context"
	"time"
	"unicode"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/entry"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

// mendDate writes a date that quick keys have garbled. A picker that tidies a half-typed
// date gets the whole one at once. One that moves its caret from part to part, a frame
// after each key, gets the digits slowly.
func (a *attempt) mendDate(ctx context.Context, typed driver.Input) error {
	requests := a.requests
	typed.Kind = driver.Insert
	if err := a.send(ctx, typed); err != nil {
		return err
	}
	element, err := a.inspect(ctx, typed.Target)
	if err != nil {
		return unlessMovedOn(err) // reading back will tell
	}
	t := page.Alone(&element.Node)
	if a.requests > requests || !element.HearsKeysItself || entry.Holds(t, t.Value(), typed.Text) || entry.SameDate(t.Value(), typed.Text) {
		return nil
	}
	left, _ := driver.KeyNamed("ArrowLeft")
	back := driver.Input{Kind: driver.Press, Key: left}
	inputs := []driver.Input{{Kind: driver.Insert}, back, back, back} // emptied, and from its end to its first part
	for _, r := range typed.Text {
		if key, _ := driver.KeyFor(r); unicode.IsDigit(r) {
			inputs = append(inputs, driver.Input{Kind: driver.Press, Key: key})
		}
	}
	for _, in := range inputs {
		in.Target = typed.Target
		if err := a.send(ctx, in); err != nil {
			return err
		}
	}
	return nil
}

// commitDate closes the calendar that a date has opened. A picker then commits its text,
// or else puts the old date back.
func (a *attempt) commitDate(ctx context.Context, b *binding, text string, pieces []piece) error {
	a.dated = true
	isLost := func() bool {
		now := a.now(b)
		return now != nil && a.checkKept(pieces) != nil && !entry.SameDate(now.Value(), text)
	}
	if err := a.closeCalendar(ctx, b, a.before); err != nil || !isLost() {
		return err
	}
	if err := a.commitAgain(ctx, b, text); err != nil || !isLost() {
		return err
	}
	// Some take typed text only with Enter, which could submit the form.
	if day, err := time.Parse(time.DateOnly, text); err == nil && a.requests == 0 {
		if err := a.pickDay(ctx, b, a.now(b), day); !offersNoDay(err) {
			return err
		}
	}
	return errNotKept
}

// commitAgain writes the date again for a combobox that takes Escape for cancelling.
// Enter goes only to one that is open, and has no form to submit. Others get a click elsewhere.
func (a *attempt) commitAgain(ctx context.Context, b *binding, text string) error {
	if t := a.now(b); page.Role(t.Node) != string(page.Combobox) || a.requests > 0 {
		return nil
	}
	if err := a.sendAndLook(ctx, driver.Input{Kind: driver.Type, Target: b.node, Text: text, Pasted: allButLast(text)}); err != nil {
		return err
	}
	var err error
	if t := a.now(b); t != nil && t.IsExpanded() && t.Form == nil {
		err = a.press(ctx, t, "Enter")
	} else {
		p := &popup{opener: b, before: a.before}
		err = a.dismissBy(ctx, p, p.hasCalendar, p.clickAway)
	}
	if err != nil {
		return err
	}
	return a.closeCalendar(ctx, b, a.before)
}

// isClosedPicker reports whether a field may have a calendar, and its text has opened nothing.
func (a *attempt) isClosedPicker(b *binding) bool {
	t := a.now(b)
	if t == nil || t.Hidden || t.InputType != "text" || a.after.Menus() > a.before.Menus() {
		return false
	}
	return t.OpensDialog() || a.after.CalendarButton(t) != nil
}

// commitTypedDate leaves a picker that reads its text only then, and may drop it or make
// another date of it. If mayConvert is set, a date as 2001-01-31 gets a second try.
func (a *attempt) commitTypedDate(ctx context.Context, p piece, mayConvert bool) error {
	a.dated = true
	if err := a.leaveField(ctx, p.b); err != nil {
		return err
	}
	t := a.now(p.b)
	if t == nil || t.Hidden {
		return nil
	}
	day, err := time.Parse(time.DateOnly, p.text)
	isISO := err == nil
	var verdict error
	if !p.readsAs(t.Value()) && !entry.SameDate(t.Value(), p.text) && (!isISO || !entry.ShowsDay(t.Value(), day)) {
		verdict = errNotKept
	}
	objects := t.MarkedInvalid() && !p.target.MarkedInvalid()
	if verdict == nil && !objects || !isISO || !mayConvert || a.requests > 0 {
		return verdict
	}
	text := entry.DateLike(p.target.Node.Attr("placeholder"), day)
	if text == p.text {
		return verdict
	}
	if text != "" {
		p.text = text
		if err := a.writePieces(ctx, []piece{p}, false); err != nil {
			return err
		}
		return a.commitTypedDate(ctx, p, false)
	}
	button := a.after.CalendarButton(t)
	if button == nil {
		return verdict
	}
	err = a.pickDay(ctx, p.b, button, day)
	if offersNoDay(err) {
		return verdict
	}
	return err
}

// leaveField takes focus from a field, and closes a calendar that its text has opened.
func (a *attempt) leaveField(ctx context.Context, b *binding) error {
	if err := a.sendAndLook(ctx, driver.Input{Kind: driver.Blur, Target: b.node}); err != nil {
		return unlessMovedOn(err)
	}
	return a.closeCalendar(ctx, b, a.before)
}
