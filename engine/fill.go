package engine

import (
	"context"
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/entry"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

// A piece is the text for one input: a whole value, or one box's share of it.
type piece struct {
	b      *binding
	target *page.Target
	text   string
	// verbatim is set if no mask may touch the text.
	verbatim bool
	// anyCode lets a mask put a country code before a number, though the field did not show it.
	anyCode bool
}

// readsAs reports whether a control with this value has taken the piece.
func (p piece) readsAs(value string) bool {
	if p.target.IsSegment() {
		return segmentHolds(value, p.text)
	}
	if value == p.text || p.verbatim {
		return value == p.text
	}
	return entry.Holds(p.target, value, p.text) || entry.HoldsAfterCode(p.target, value, p.text, p.anyCode)
}

// pieces divides a value among the target's boxes, and fails if it can't go in.
func (s *Session) pieces(v *view, b *binding, t *page.Target, text string) ([]piece, error) {
	field := v.detection().Fields[t]
	if row := v.BoxesFrom(t); field.Boxes == nil && len(row) == utf8.RuneCountInString(text) {
		field.Boxes = row // they don't say how much each takes, but the value does
	}
	shares, err := entry.Spread(text, field.Boxes, field.Meaning)
	if err != nil {
		return nil, err
	}
	if shares == nil {
		return []piece{{b: b, target: t, text: text, verbatim: entry.Verbatim(t, field.Meaning)}}, entry.Check(t, text)
	}
	pieces := make([]piece, len(shares))
	for i, box := range field.Boxes {
		if err := entry.Check(box, shares[i]); err != nil {
			return nil, fmt.Errorf("in box %d of %d, %w", i+1, len(shares), err)
		}
		pieces[i] = piece{b: s.bindPart(b, box), target: box, text: shares[i]}
	}
	return pieces, nil
}

func (a *attempt) fill(ctx context.Context, b *binding, t *page.Target, text string, keys bool) error {
	pieces, err := a.s.pieces(a.before, b, t, text)
	if err != nil {
		return err
	}
	pieces[0].anyCode = true // unlike a stored number, this one has no country that the code could contradict
	if a.before.takesCredential(t) {
		a.s.secrets.AddTyped(text)
	}
	err = a.writePieces(ctx, pieces, keys)
	switch {
	case err != nil:
	case a.wasResetByFocus(pieces):
		err = a.writePieces(ctx, pieces, keys)
	case !keys && a.wasGarbledByKeys(pieces):
		err = a.paste(ctx, t, text)
	}
	if err != nil {
		return err
	}
	err = a.checkKept(pieces)
	switch {
	case a.after == nil:
		return err
	case err == nil && a.after.Calendars > a.before.Calendars:
		return a.commitDate(ctx, b, text, pieces)
	case len(pieces) == 1 && entry.IsDate(text) && a.isClosedPicker(b):
		return a.commitTypedDate(ctx, pieces[0], !keys)
	case err == nil && a.before.HasStepButtons(t):
		return a.commitNumber(ctx, b, text)
	}
	return err
}

func (a *attempt) writePieces(ctx context.Context, pieces []piece, keys bool) error {
	for _, p := range pieces {
		element, err := a.inspect(ctx, p.b.node)
		if err != nil {
			return err
		}
		if err := a.write(ctx, p.b, element, p.text, keys); err != nil {
			return err
		}
	}
	return a.lookAgain(ctx)
}

// wasGarbledByKeys reports whether editable content has another text than was typed. An
// editor may close brackets or move the caret for a key, and leaves a paste alone.
func (a *attempt) wasGarbledByKeys(pieces []piece) bool {
	t := pieces[0].target
	return t.Node.Control == nil && !t.IsSegment() && a.requests == 0 && a.checkKept(pieces) != nil
}

// paste ends with a key that changes nothing, as an editor may take up its text only at a key.
func (a *attempt) paste(ctx context.Context, t *page.Target, text string) error {
	if err := a.send(ctx, driver.Input{Kind: driver.Insert, Target: t.Node.ID, Text: text}); err != nil {
		return err
	}
	return a.press(ctx, t, "End")
}

// wasResetByFocus reports whether a component's input may have lost its text only because
// the component redraws itself a frame after it gets focus, before a person would type.
func (a *attempt) wasResetByFocus(pieces []piece) bool {
	was, now := pieces[0].target, a.now(pieces[0].b)
	return len(pieces) == 1 && now != nil && now.Node.Tree != 0 && !was.Node.Is(driver.Focused) && now.Node.Is(driver.Focused) &&
		now.Value() == was.Value() && a.checkKept(pieces) != nil && a.requests == 0 && len(a.activity.Dialogs) == 0
}

var errNotKept = errors.New("the value did not stay: the page changed or refused it")

func (a *attempt) checkKept(pieces []piece) error {
	for _, p := range pieces {
		// A field that is gone, or hidden, was taken by the page as the cue to go on.
		if now := a.now(p.b); now != nil && !now.Hidden && !p.readsAs(now.Value()) {
			return errNotKept
		}
	}
	return nil
}

func (a *attempt) inspect(ctx context.Context, id driver.NodeID) (*driver.Element, error) {
	element, err := read(ctx, &a.s.conn, func(b driver.Browser) (driver.Element, error) { return b.Inspect(ctx, a.tab.ID, id) })
	return &element, err
}

// write replaces a control's text, with keys if they are asked for or listened to.
func (a *attempt) write(ctx context.Context, b *binding, element *driver.Element, text string, keys bool) error {
	if page.Alone(&element.Node).IsSegment() {
		return a.writeSegment(ctx, element.Node.ID, text)
	}
	err := a.enter(ctx, element, text, keys)
	if !errors.Is(err, driver.ErrFocusLost) && !errors.Is(err, driver.ErrGone) {
		return err
	}
	// The page took focus away, or redrew the field under the keys. Setting the
	// value needs no focus, and is done in one step.
	v, lookErr := a.s.look(ctx, a.tab)
	if lookErr != nil {
		return lookErr
	}
	a.keepIdentities(v, b)
	if t, fate := b.locate(v); fate != found || t.Hidden || t.Disabled || t.ReadOnly || v.Top().URL != element.PageURL {
		return err
	}
	return a.send(ctx, driver.Input{Kind: driver.Set, Target: b.node, Text: text})
}

// enter sends as few keys as the page needs, since it may redraw itself for each.
// Listeners on the control itself are those of masks, and get every key. Those
// further up are mostly for shortcuts: they get the last one, and the rest only if the
// value has not gone in, and the page has sent nothing that a second try would repeat.
func (a *attempt) enter(ctx context.Context, element *driver.Element, text string, keys bool) error {
	t := page.Alone(&element.Node)
	in := driver.Input{Kind: driver.Type, Target: element.Node.ID, Text: text}
	if !t.TakesKeys() || !keys && !element.HearsKeys {
		in.Kind = driver.Insert
		return a.send(ctx, in)
	}
	requests := a.requests
	if !keys && !element.HearsKeysItself && t.Node.Control != nil && allButLast(text) > 1 {
		in.Pasted = allButLast(text)
		if err := a.send(ctx, in); err != nil {
			return err
		}
		now, err := a.inspect(ctx, in.Target)
		switch {
		case isGone(err): // the page has gone on, or redrawn it; reading back will tell
			return nil
		case err != nil || a.requests > requests || isEntered(page.Alone(&now.Node), text):
			return err
		}
		in.Pasted = 0
	}
	if err := a.send(ctx, in); err != nil {
		return err
	}
	return a.mend(ctx, in, !keys && a.requests == requests)
}

func isEntered(t *page.Target, text string) bool {
	return entry.Holds(t, t.Value(), text) && !entry.DoublesSeparator(t.Value(), text)
}

// allButLast returns the length in bytes of text less its last character.
func allButLast(text string) int {
	_, size := utf8.DecodeLastRuneInString(text)
	return len(text) - size
}

// mend makes a second try where the keys themselves have garbled the text. A mask that
// has put its separators beside ours, as in "12//30", gets the digits alone. One that
// has its caret on the wrong side of the point gets an amount at once.
func (a *attempt) mend(ctx context.Context, typed driver.Input, mayInsert bool) error {
	digits, grouped := entry.Digits(typed.Text)
	isDate := mayInsert && entry.LooksLikeDate(typed.Text)
	isAmount := mayInsert && entry.LooksLikeAmount(typed.Text)
	if !grouped && !isDate && !isAmount {
		return nil
	}
	element, err := a.inspect(ctx, typed.Target)
	if isGone(err) { // the page has gone on, or redrawn it; reading back will tell
		return nil
	} else if err != nil {
		return err
	}
	switch t := page.Alone(&element.Node); {
	case grouped && entry.DoublesSeparator(t.Value(), typed.Text):
		typed.Text = digits
	case isAmount && t.Value() != "" && !entry.Holds(t, t.Value(), typed.Text):
		typed.Kind = driver.Insert
	case isDate && !entry.Holds(t, t.Value(), typed.Text):
		return a.mendDate(ctx, typed)
	default:
		return nil
	}
	return a.send(ctx, typed)
}

// empty takes a control's value away, and needs no focus where it can do without.
func (a *attempt) empty(ctx context.Context, t *page.Target) error {
	if t.IsSegment() {
		return a.emptySegment(ctx, t.Node.ID)
	}
	return a.send(ctx, driver.Input{Kind: driver.Set, Target: t.Node.ID})
}
