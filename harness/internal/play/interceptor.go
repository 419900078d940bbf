package play

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/scenario"
)

// An interceptor stands between the engine and the real browser. Faults go in
// here, so that the engine's own handling of them runs. What the harness reads for
// itself it reads from the embedded Browser, which uses up no fault.
type interceptor struct {
	driver.Browser
	launcher driver.Launcher
	attacher driver.Attacher

	faults map[scenario.Fault]int
	// onInput, if set, hears the text of each input.
	onInput func(text string)
	// written has the elements that a protected fill wrote to.
	written map[driver.NodeID]bool
	// acted is the target of the running step, and coveredBy what was in its way.
	acted, coveredBy driver.NodeID
	// live is set if time passes between steps, as an agent thinks.
	live    bool
	console func(driver.Message)

	// document is the top one of the latest snapshot.
	document    driver.DocumentID
	unsupported *driver.UnsupportedError
	pastLimit   *driver.LimitError
}

func (r *interceptor) Launch(ctx context.Context, env driver.Environment) (driver.Browser, error) {
	env.Scripted, env.Console = !r.live, r.console
	return r.hold(r.launcher.Launch(ctx, env))
}

func (r *interceptor) Attach(ctx context.Context, env driver.Environment) (driver.Browser, error) {
	env.Console = r.console
	return r.hold(r.attacher.Attach(ctx, env))
}

func (r *interceptor) hold(browser driver.Browser, err error) (driver.Browser, error) {
	if err != nil {
		return nil, err
	}
	r.Browser = browser
	return r, nil
}

// inject arms a fault. A lost connection stays lost; any other fault is used once.
func (r *interceptor) inject(ctx context.Context, fault scenario.Fault, page driver.PageID) error {
	if fault == scenario.PageClosed {
		return r.ClosePage(ctx, page)
	}
	if r.faults == nil {
		r.faults = map[scenario.Fault]int{}
	}
	r.faults[fault]++
	return nil
}

// intercept makes a call unless a fault stops it, and notes what went wrong in it.
func intercept[T any](r *interceptor, fault scenario.Fault, call func() (T, error)) (result T, err error) {
	switch {
	case r.faults[scenario.ConnectionLost] > 0:
		return result, driver.ErrDisconnected
	case r.faults[fault] > 0:
		r.faults[fault]--
		return result, fmt.Errorf("the fault %s was injected", fault)
	}
	result, err = call()
	if unsupported, ok := errors.AsType[*driver.UnsupportedError](err); ok && r.unsupported == nil {
		r.unsupported = unsupported
	}
	if limit, ok := errors.AsType[*driver.LimitError](err); ok {
		r.pastLimit = limit
	}
	return result, err
}

const noFault scenario.Fault = ""

func (r *interceptor) Pages(ctx context.Context) ([]driver.Page, error) {
	return intercept(r, noFault, func() ([]driver.Page, error) { return r.Browser.Pages(ctx) })
}

func (r *interceptor) Navigate(ctx context.Context, page driver.PageID, url string) (driver.Activity, error) {
	return intercept(r, noFault, func() (driver.Activity, error) { return r.Browser.Navigate(ctx, page, url) })
}

func (r *interceptor) Snapshot(ctx context.Context, page driver.PageID) (*driver.Frame, error) {
	frame, err := intercept(r, scenario.SnapshotError, func() (*driver.Frame, error) { return r.Browser.Snapshot(ctx, page) })
	if err == nil {
		r.document = frame.Document
	}
	return frame, err
}

func (r *interceptor) Inspect(ctx context.Context, page driver.PageID, id driver.NodeID) (driver.Element, error) {
	return intercept(r, noFault, func() (driver.Element, error) { return r.Browser.Inspect(ctx, page, id) })
}

func (r *interceptor) Send(ctx context.Context, page driver.PageID, in driver.Input) (driver.Activity, error) {
	return intercept(r, scenario.InputError, func() (driver.Activity, error) {
		if r.onInput != nil {
			r.onInput(in.Text)
			r.written[in.Target] = r.written[in.Target] || in.Text != "" || in.Kind == driver.Choose
		}
		activity, err := r.Browser.Send(ctx, page, in)
		r.coveredBy = 0
		if covered, ok := errors.AsType[*driver.CoveredError](err); ok {
			r.coveredBy = covered.By
		}
		return activity, err
	})
}

func (r *interceptor) State(ctx context.Context) (driver.State, error) {
	reader, ok := r.Browser.(driver.StateReader)
	if !ok {
		return driver.State{}, errors.ErrUnsupported
	}
	return intercept(r, noFault, func() (driver.State, error) { return reader.State(ctx) })
}

func (r *interceptor) Wait(ctx context.Context, d time.Duration) error {
	_, err := intercept(r, noFault, func() (struct{}, error) { return struct{}{}, r.Browser.Wait(ctx, d) })
	return err
}

func (r *interceptor) Screenshot(ctx context.Context, page driver.PageID) ([]byte, error) {
	return intercept(r, scenario.ScreenshotError, func() ([]byte, error) { return r.Browser.Screenshot(ctx, page) })
}

func (r *interceptor) Reconnect(ctx context.Context) error {
	_, err := intercept(r, noFault, func() (struct{}, error) { return struct{}{}, r.Browser.Reconnect(ctx) })
	return err
}

func (r *interceptor) Close(ctx context.Context) error {
	_, err := intercept(r, scenario.CloseError, func() (struct{}, error) { return struct{}{}, r.Browser.Close(ctx) })
	return err
}
