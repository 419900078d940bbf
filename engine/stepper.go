package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/entry"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

var (
	errNotANumber = errors.New("the value is not a number; write it as 1234.5")
	errOutOfRange = errors.New("the value is outside the control's aria-valuemin and aria-valuemax")
	errOffStep    = errors.New("the control's steps do not reach that value")
)

// number reads a numeric attribute, and is NaN without one.
func number(t *page.Target, attr string) float64 {
	n, err := strconv.ParseFloat(strings.TrimSpace(t.Node.Attr(attr)), 64)
	if err != nil {
		return math.NaN()
	}
	return n
}

func isSameNumber(a, b float64) bool { return math.Abs(a-b) <= 1e-9*max(1, math.Abs(b)) }

func checkRange(t *page.Target, n float64) error {
	if n < number(t, "aria-valuemin") || n > number(t, "aria-valuemax") {
		return errOutOfRange
	}
	return nil
}

// fillSpinner fills a text box that is a spin button. Those round or clamp their
// value when they are left, so it is left and read again.
func (a *attempt) fillSpinner(ctx context.Context, b *binding, t *page.Target, text string, keys bool) error {
	wanted, err := strconv.ParseFloat(text, 64)
	isNumber := err == nil
	if isNumber && checkRange(t, wanted) != nil {
		return errOutOfRange
	}
	// It may show the number in a format of its own.
	if err := a.fill(ctx, b, t, text, keys); err != nil && !errors.Is(err, errNotKept) || a.now(b) == nil {
		return err
	}
	if err := a.sendAndLook(ctx, driver.Input{Kind: driver.Blur, Target: b.node}); err != nil {
		return err
	}
	switch now := a.now(b); {
	case now == nil, isNumber && isSameNumber(number(now, "aria-valuenow"), wanted):
		return nil
	case isNumber && now.Node.HasAttr("aria-valuenow"), !(piece{target: t, text: text}).readsAs(now.Value()):
		return errNotKept
	}
	return nil
}

// commitNumber leaves a text box that is a spin button in all but its role, and reads it again.
func (a *attempt) commitNumber(ctx context.Context, b *binding, text string) error {
	wanted, err := strconv.ParseFloat(text, 64)
	isNumber := err == nil
	if !isNumber || a.now(b) == nil {
		return nil
	}
	if err := a.sendAndLook(ctx, driver.Input{Kind: driver.Blur, Target: b.node}); err != nil {
		return unlessMovedOn(err)
	}
	if now := a.now(b); now != nil && !now.Hidden && !entry.ShowsNumber(now.Value(), wanted) {
		return errNotKept
	}
	return nil
}

// valueNow returns where a slider or a spin button stands, or NaN.
func valueNow(t *page.Target) float64 {
	if n, err := strconv.ParseFloat(t.Value(), 64); err == nil && t.InputType == "range" && !t.Node.HasAttr("aria-valuenow") {
		return n
	}
	return number(t, "aria-valuenow")
}

// fillRange sets a range input. Where that only mirrors a slider that the page draws, the keys work it.
func (a *attempt) fillRange(ctx context.Context, b *binding, t *page.Target, text string, keys bool) error {
	err := a.fill(ctx, b, t, text, keys)
	if now := a.now(b); err == nil && now != nil && t.Concealed && now.Value() != t.Value() {
		err = a.nudge(ctx, b, now)
		if errors.Is(err, errNotKept) { // it had only shown the value
			return a.stepTo(ctx, b, a.now(b), text, keys)
		}
		return err
	}
	isDrawn := t.Concealed || t.Node.HasAttr("aria-valuenow")
	if now := a.now(b); errors.Is(err, errNotKept) && now != nil && isDrawn && now.Value() == t.Value() {
		return a.stepTo(ctx, b, now, text, keys)
	}
	return err
}

// nudge takes a drawn slider one step away and back, if it listens to keys. It may show a
// value that was set, and commit only one that a key or a drag has ended on.
func (a *attempt) nudge(ctx context.Context, b *binding, t *page.Target) error {
	element, err := a.inspect(ctx, b.node)
	if err != nil || !element.HearsKeys || a.requests > 0 {
		return unlessMovedOn(err)
	}
	keys := []string{"ArrowDown", "ArrowUp"}
	if t.Value() == cmp.Or(t.Node.Attr("min"), "0") {
		slices.Reverse(keys)
	}
	for _, key := range keys {
		if err := a.press(ctx, t, key); err != nil {
			return unlessMovedOn(err)
		}
	}
	return a.checkKept([]piece{{b: b, target: t, text: t.Value()}})
}

// A stepper is a slider or a spin button while its keys are pressed.
type stepper struct {
	*attempt
	b       *binding
	at      float64 // its value
	presses int
}

// maxPresses ends the try at a value that is too many steps away.
const maxPresses = 2000

// farSteps is how many presses are too many to send one by one.
const farSteps = 30

// stepTo sets a slider or a spin button with its keys. If it can't, it puts it back.
func (a *attempt) stepTo(ctx context.Context, b *binding, t *page.Target, text string, _ bool) error {
	wanted, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || math.IsNaN(wanted) || math.IsInf(wanted, 0) {
		return errNotANumber
	}
	if err := checkRange(t, wanted); err != nil {
		return err
	}
	s := &stepper{attempt: a, b: b, at: valueNow(t)}
	start := s.at
	err = s.goTo(ctx, t, wanted)
	if errors.Is(err, errOffStep) && !math.IsNaN(start) {
		s.presses = 0
		if back := s.goTo(ctx, t, start); !errors.Is(back, errOffStep) {
			return cmp.Or(back, err)
		}
	}
	if err == nil && a.after == nil && !a.tab.closed {
		return a.lookAgain(ctx) // it had the value already
	}
	return err
}

func (s *stepper) goTo(ctx context.Context, t *page.Target, wanted float64) error {
	var err error
	switch {
	case isSameNumber(s.at, wanted):
	case wanted == number(t, "aria-valuemin"):
		err = s.repeat(ctx, "Home", 1)
	case wanted == number(t, "aria-valuemax"):
		err = s.repeat(ctx, "End", 1)
	case math.IsNaN(s.at): // an empty spin button gets a value by its first step
		err = s.repeat(ctx, "ArrowUp", 1)
	}
	pairs := [][2]string{{"ArrowUp", "ArrowDown"}, {"ArrowRight", "ArrowLeft"}}
	for i := 0; err == nil && i < len(pairs) && !isSameNumber(s.at, wanted); i++ {
		err = s.approach(ctx, pairs[i], wanted, true)
	}
	if err == nil && !isSameNumber(s.at, wanted) {
		return errOffStep
	}
	return err
}

// approach gets as near as a pair of keys can. One press shows how far a key goes,
// and which way; that is learnt anew in each round, as steps may differ along the way.
func (s *stepper) approach(ctx context.Context, keys [2]string, wanted float64, mayLeap bool) error {
	const rounds = 8
	turned := false
	for range rounds {
		key, from := keys[0], s.at
		if wanted < from {
			key = keys[1]
		}
		if err := s.repeat(ctx, key, 1); err != nil || isSameNumber(s.at, wanted) || math.IsNaN(s.at) {
			return err
		}
		step := s.at - from
		if !turned && step*(wanted-from) <= 0 { // it runs the other way, or is at its end
			keys, turned = [2]string{keys[1], keys[0]}, true
			continue
		}
		left := math.Round((wanted - s.at) / step)
		var err error
		switch {
		case step == 0 || left < 1 && !isSameNumber(s.at+left*step, wanted):
			return nil
		case mayLeap && left > farSteps:
			mayLeap, err = false, s.approach(ctx, [2]string{"PageUp", "PageDown"}, wanted, false)
		case left >= 1:
			err = s.repeat(ctx, key, int(min(left, maxPresses+1)))
		}
		if err != nil || isSameNumber(s.at, wanted) {
			return err
		}
	}
	return nil
}

func (s *stepper) repeat(ctx context.Context, name string, times int) error {
	s.presses += times
	if s.presses > maxPresses {
		return fmt.Errorf("%w within %d presses", errOffStep, maxPresses)
	}
	key, _ := driver.KeyNamed(name)
	in := driver.Input{Kind: driver.Press, Target: s.b.node, Key: key}
	if times > farSteps {
		in.Repeats, times = times-1, 1
	}
	// The page settles after each of a few keys: a component whose parent holds its value may lose quick ones.
	for range times - 1 {
		if err := s.send(ctx, in); err != nil {
			return err
		}
	}
	if err := s.sendAndLook(ctx, in); err != nil {
		return err
	}
	t := s.now(s.b)
	if t == nil {
		return errors.New("the control left the page before it had the value")
	}
	s.at = valueNow(t)
	return nil
}
