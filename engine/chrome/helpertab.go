package chrome

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome/internal/wire"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// A helperTab reaches an origin's storage, which only a document of that origin can.
// It is none of the browser's pages, and its requests get an empty page from us.
type helperTab struct{ *wire.Session }

// withHelper calls use for each number below n, with one helper tab.
func (b *browser) withHelper(ctx context.Context, n int, use func(helperTab, int) error) error {
	if n == 0 {
		return nil
	}
	attached := make(chan *wire.Session, 1)
	b.update(func() { b.storage.helper = attached })
	defer b.update(func() { b.storage.helper = nil })
	params := target.CreateTargetParams{URL: blankURL, BrowserContextID: b.profile.parameter(), Background: new(true)}
	made, err := wire.Call(ctx, b.hub.root, target.CreateTarget, params)
	if err != nil {
		return err
	}
	defer wire.Send(b.hub.root, target.CloseTarget, target.CloseTargetParams(made))
	var tab helperTab
	select {
	case tab.Session = <-attached:
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	defer tab.Forget()
	for i := range n {
		if err := use(tab, i); err != nil {
			return err
		}
	}
	return nil
}

// adoptHelper takes a new target if it is the helper tab that a call waits for.
func (b *browser) adoptHelper(e *target.EventAttachedToTarget) bool {
	if b.storage.helper == nil || e.TargetInfo.Type != typePage || e.TargetInfo.OpenerID != "" {
		return false
	}
	var s *wire.Session
	s = b.hub.conn.Session(e.SessionID, func(e wire.Event) {
		wire.On(e, fetch.RequestPaused, func(e *fetch.EventRequestPaused) {
			wire.Send(s, fetch.FulfillRequest, fetch.FulfillRequestParams{
				RequestID: e.RequestID, ResponseCode: http.StatusOK, Body: []byte("<!doctype html>"),
				ResponseHeaders: []*fetch.HeaderEntry{{Name: "Content-Type", Value: "text/html"}},
			})
		})
	})
	wire.Send(s, fetch.Enable, fetch.EnableParams{})
	wire.Send(s, network.Enable, network.EnableParams{})
	wire.Send(s, network.SetBypassServiceWorker, network.SetBypassServiceWorkerParams{Bypass: true})
	wire.Send(s, runtime.RunIfWaitingForDebugger, cdp.Empty{})
	b.storage.helper <- s
	b.storage.helper = nil
	return true
}

// runAt calls a script's function with items in a document of an origin, and stores
// what it returns in out.
func (t helperTab) runAt(ctx context.Context, origin, function string, items []driver.Item, out any) error {
	loaded, err := wire.Call(ctx, t.Session, page.Navigate, page.NavigateParams{URL: origin + "/"})
	if err == nil && loaded.ErrorText != "" {
		err = errors.New(loaded.ErrorText)
	}
	if err != nil {
		return fmt.Errorf("reaching the storage of %s: %w", origin, err)
	}
	argument, _ := json.Marshal(append([]driver.Item{}, items...)) // it holds only text
	params := runtime.EvaluateParams{Expression: fmt.Sprintf("(%s)(%s)", function, argument), ReturnByValue: new(true)}
	answer, err := wire.Call(ctx, t.Session, runtime.Evaluate, params)
	switch {
	case err != nil:
		return err
	case answer.ExceptionDetails != nil:
		return fmt.Errorf("the storage of %s: %s", origin, describeException(answer.ExceptionDetails).Message)
	}
	return decode(answer.Result.Value, out)
}
