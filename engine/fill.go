package engine

import (
	"context"
	"errors"
	"fmt"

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
}

// readsAs reports whether a control with this value has taken the piece.
func (p piece) readsAs(value string) bool {
	return value == p.text || !p.verbatim && entry.Holds(p.target, value, p.text)
}

// pieces divides a value among the target's boxes, and fails if it can't go in.
func (s *Session) pieces(v *view, b *binding, t *page.Target, text string) ([]piece, error) {
	field := v.detection().Fields[t]
	shares, err := entry.Spread(text, field.Boxes, field.Meaning)
	if err != nil {
		return nil, err
	}
	if shares == nil {
		return []piece{{b, t, text, entry.Verbatim(t, field.Meaning)}}, entry.Check(t, text)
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
	if a.before.takesCredential(t) {
		a.s.secrets.AddTyped(text)
	}
	for _, p := range pieces {
		element, err := a.inspect(ctx, p.b.node)
		if err != nil {
			return err
		}
		if err := a.write(ctx, p.b, element, p.text, keys); err != nil {
			return err
		}
	}
	if err := a.lookAgain(ctx); err != nil {
		return err
	}
	for _, p := range pieces {
		// A field that is gone, or hidden, was taken by the page as the cue to go on.
		if now := a.now(p.b); now != nil && !now.Hidden && !p.readsAs(now.Value()) {
			return errors.New("the value did not stay: the page changed or refused it")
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
	in := driver.Input{Kind: driver.Insert, Target: element.Node.ID, Text: text}
	if (keys || element.HearsKeys) && page.Alone(&element.Node).TakesKeys() {
		in.Kind = driver.Type
	}
	err := a.send(ctx, in)
	if err == nil && in.Kind == driver.Type {
		err = a.retypeBare(ctx, in)
	}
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

// retypeBare types a number again without its separators, if a mask has put its own
// beside them and made "12//30" of "12/30".
func (a *attempt) retypeBare(ctx context.Context, typed driver.Input) error {
	digits, grouped := entry.Digits(typed.Text)
	if !grouped {
		return nil
	}
	element, err := a.inspect(ctx, typed.Target)
	switch {
	case isGone(err): // the page has gone on, or redrawn it; reading back will tell
		return nil
	case err != nil || !entry.DoublesSeparator(page.Alone(&element.Node).Value(), typed.Text):
		return err
	}
	typed.Text = digits
	return a.send(ctx, typed)
}
