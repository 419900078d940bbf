package chrome

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/runtime"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome/internal/wire"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// A colour picker gets about two seconds to close.
const (
	pickerTries = 20
	pickerStep  = 10 * time.Millisecond
)

// An inputState is what events add to the running Send.
type inputState struct {
	answer  driver.Answer
	world   world // the target's
	invalid bool
	strayed bool // a guard stopped a key or text on its way to another element

	scrolled  bool
	chooser   driver.NodeID // the input whose file chooser opened
	downloads int           // that links have asked for
}

func (in *inputState) hear(s *session, e *runtime.EventBindingCalled) {
	switch e.Payload {
	case "invalid":
		in.invalid = in.invalid || s == in.world.session && e.ExecutionContextID == in.world.id
	case "strayed":
		in.strayed = true
	case "download":
		in.downloads++
	}
}

// An outcome is what begin in input.js returns.
type outcome string

const (
	outcomeGone   outcome = "gone"
	outcomeLost   outcome = "lost"   // the page moved focus away
	outcomePicker outcome = "picker" // nothing was done, as a colour picker is open
	outcomeDone   outcome = "done"   // nothing is left to send
	outcomeEmpty  outcome = "empty"  // it has focus, and no text
	outcomeFilled outcome = "filled" // it has focus, and its text is selected
)

func (b *browser) Send(ctx context.Context, page driver.PageID, in driver.Input) (driver.Activity, error) {
	return onTab(ctx, b, page, func(ctx context.Context, t *tab) (driver.Activity, error) {
		el, err := b.element(ctx, t, in.Target)
		if err != nil {
			return driver.Activity{}, err
		}
		b.begin()
		state := &inputState{answer: in.Answer, world: el.frame.isolated}
		b.update(func() { b.input = state })
		defer b.update(func() { b.input = nil })

		if len(in.Files) > 0 {
			defer b.interceptChoosers(el)()
		}

		// A refusal now means that the input ended its own document or page.
		sendErr := b.perform(ctx, t, el, in)
		if wire.Refused(sendErr) {
			sendErr = nil
		}
		if sendErr != nil && !errors.Is(sendErr, driver.ErrFocusLost) {
			return driver.Activity{}, sendErr
		}
		if err := b.finish(ctx, t, in, state); err != nil {
			return driver.Activity{}, err
		}
		activity := b.takeActivity()
		b.update(func() {
			activity.Invalid, activity.Scrolled, activity.FileChooser = state.invalid, state.scrolled, state.chooser != 0
			if state.strayed {
				sendErr = driver.ErrFocusLost
			}
		})
		if sendErr == nil && activity.Requested {
			sendErr = b.checkSize(ctx, t)
		}
		return activity, sendErr
	})
}

// finish waits for all that the input set off.
func (b *browser) finish(ctx context.Context, t *tab, in driver.Input, state *inputState) error {
	render := slices.Contains([]driver.InputKind{driver.Click, driver.Press, driver.Hover, driver.Scroll}, in.Kind)
	if err := b.settleTab(ctx, t, render); err != nil {
		return err
	}
	if err := b.answerChooser(ctx, t, state, in.Files); err != nil {
		return err
	}
	return b.awaitDownloads(ctx, state)
}

func (b *browser) perform(ctx context.Context, t *tab, el element, in driver.Input) error {
	switch in.Kind {
	case driver.Click:
		return b.click(ctx, t, el)
	case driver.Insert, driver.Type:
		defer el.frame.isolated.call("unguard")
		lift, err := b.guardOthers(ctx, t, el)
		defer lift()
		if err != nil {
			return err
		}
		return b.write(ctx, el, in)
	case driver.Press:
		defer el.frame.isolated.call("unguard")
		if _, err := el.begin(ctx, "press", nil); err != nil {
			return err
		}
		return el.pressTimes(ctx, in.Key, 1+in.Repeats)
	case driver.Hover:
		_, sent, err := b.moveTo(ctx, t, el)
		return cmp.Or(err, waitAll(ctx, sent...))
	case driver.Scroll:
		var moved bool
		err := el.frame.isolated.call("scrollToward", el.object, in.Direction).value(ctx, &moved)
		b.update(func() { b.input.scrolled = moved })
		return goneIfRefused(err)
	case driver.Upload:
		return el.upload(ctx, in.Files)
	case driver.ChooseSeveral:
		return b.chooseSeveral(ctx, t, el, in.Options)
	case driver.Choose:
		option, err := b.element(ctx, t, in.Option)
		if err == nil {
			_, err = el.begin(ctx, "choose", option.object)
		}
		return err
	case driver.Set:
		_, err := el.begin(ctx, "set", in.Text)
		return err
	case driver.Blur:
		_, err := el.begin(ctx, "blur", nil)
		return err
	}
	return fmt.Errorf("unknown kind of input %d", in.Kind)
}

func (b *browser) chooseSeveral(ctx context.Context, t *tab, el element, ids []driver.NodeID) error {
	options := make([]any, len(ids))
	for i, id := range ids {
		option, err := b.element(ctx, t, id)
		if err != nil {
			return err
		}
		options[i] = option.object
	}
	params := runtime.CallFunctionOnParams{FunctionDeclaration: "(...items) => items", ObjectGroup: objectGroup}
	list, err := el.frame.isolated.start(params, options).wait(ctx)
	if err != nil {
		return goneIfRefused(err)
	}
	_, err = el.begin(ctx, "chooseSeveral", object(list.ObjectID))
	return err
}

// begin does the part of an input that needs no keys.
func (el element) begin(ctx context.Context, action string, argument any) (result outcome, err error) {
	err = el.frame.isolated.call("begin", el.object, action, argument).value(ctx, &result)
	// A picker that has only just opened does not hear keys yet.
	for try := 0; err == nil && result == outcomePicker; try++ {
		time.Sleep(time.Duration(try) * pickerStep)
		escape, _ := driver.KeyNamed("Escape")
		if err = el.press(ctx, escape); err == nil {
			err = el.frame.isolated.call("begin", el.object, action, argument, try == pickerTries).value(ctx, &result)
		}
	}
	switch {
	case errors.Is(err, wire.ErrDetached): // a listener may have closed the page
		return result, err
	case err != nil:
		return result, goneIfRefused(err)
	case result == outcomeGone:
		return result, driver.ErrGone
	case result == outcomeLost:
		return result, driver.ErrFocusLost
	}
	return result, nil
}

// guardOthers makes the tab's other frames stop keys and text, until the
// function that it returns is called. The target's frame guards itself.
func (b *browser) guardOthers(ctx context.Context, t *tab, el element) (lift func(), err error) {
	var worlds []world
	var arming []scriptCall
	b.update(func() {
		for _, f := range t.frames {
			if w := f.isolated; w.session != nil && f.id != el.frame.id {
				worlds = append(worlds, w)
				if call := w.call("guard"); !w.session.held() {
					arming = append(arming, call)
				}
			}
		}
	})
	lift = func() {
		for _, w := range worlds {
			w.call("unguard")
		}
	}
	for _, call := range arming {
		if _, err := call.wait(ctx); err != nil && !wire.Refused(err) && !errors.Is(err, errCrashed) {
			return lift, err
		}
	}
	return lift, nil
}

func (b *browser) write(ctx context.Context, el element, in driver.Input) error {
	state, err := el.begin(ctx, "write", in.Text)
	if err != nil || state == outcomeDone {
		return err
	}
	cleared := state == outcomeFilled && (in.Text == "" || in.Kind == driver.Type && in.Pasted == 0)
	if cleared {
		deleteKey, _ := driver.KeyNamed("Delete")
		if err := el.press(ctx, deleteKey); err != nil {
			return err
		}
	}
	if in.Kind == driver.Insert {
		return el.insert(ctx, in.Text)
	}
	if err := el.insert(ctx, in.Text[:in.Pasted]); err != nil {
		return err
	}
	for i, char := range in.Text[in.Pasted:] {
		if i > 0 || cleared || in.Pasted > 0 {
			if err := b.checkFocus(ctx, el); err != nil {
				return err
			}
		}
		if key, ok := driver.KeyFor(char); ok {
			err = el.press(ctx, key)
		} else {
			err = el.insert(ctx, string(char))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (b *browser) checkFocus(ctx context.Context, el element) error {
	var holds bool
	if err := el.frame.isolated.call("holdsFocus", el.object).value(ctx, &holds); err != nil && !wire.Refused(err) {
		return err
	}
	if !holds || read(b, func() bool { return b.input.strayed }) {
		return driver.ErrFocusLost
	}
	return nil
}

// session is where the element's inputs go. Sent to its own process, they don't
// depend on Chrome having caught up with a scroll or a change of focus.
func (el element) session() *wire.Session { return el.frame.isolated.session.Session }

func (el element) insert(ctx context.Context, text string) error {
	if text == "" {
		return nil
	}
	_, err := wire.Call(ctx, el.session(), input.InsertText, input.InsertTextParams{Text: text})
	return err
}

func (el element) press(ctx context.Context, key driver.Key) error {
	return el.pressTimes(ctx, key, 1)
}

func (el element) pressTimes(ctx context.Context, key driver.Key, times int) error {
	const shift = 8
	up := input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyUp, Key: key.Name, Code: key.Code, WindowsVirtualKeyCode: int64(key.KeyCode)}
	if key.Shift {
		up.Modifiers = shift
	}
	down := up
	down.Type, down.Text, down.UnmodifiedText = input.DispatchKeyEventTypeKeyDown, key.Text, key.Text
	for range times {
		err := waitAll(ctx, wire.Send(el.session(), input.DispatchKeyEvent, down), wire.Send(el.session(), input.DispatchKeyEvent, up))
		if err != nil {
			return err
		}
	}
	return nil
}

func waitAll(ctx context.Context, replies ...wire.Reply[cdp.Empty]) error {
	for _, reply := range replies {
		if _, err := reply.Wait(ctx); err != nil {
			return err
		}
	}
	return nil
}
