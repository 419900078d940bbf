package chrome

import (
	"context"
	"errors"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome/internal/wire"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// Chrome has deprecated this, but its successor comes only to a client that has
// changed where downloads go, which we must not do to a user's own profile.
var downloadWillBegin = cdp.Event[downloadStart]{Method: "Page.downloadWillBegin"}

type downloadStart struct {
	URL      string `json:"url"`
	Filename string `json:"suggestedFilename"`
}

// handleFiles takes the events of files that come in and go out.
func (b *browser) handleFiles(s *session, e wire.Event) {
	wire.On(e, downloadWillBegin, func(e *downloadStart) {
		if len(b.activity.Downloads) < keptReports {
			b.activity.Downloads = append(b.activity.Downloads, driver.Download{Filename: e.Filename, URL: e.URL})
		}
	})
	wire.On(e, page.FileChooserOpened, func(e *page.EventFileChooserOpened) {
		if f := s.frame(e.FrameID); f != nil && b.input != nil {
			b.input.chooser = nodeID(f.document, e.BackendNodeID)
		}
	})
}

// awaitDownloads waits for those that links have asked for. Their requests are
// the browser's own, so settling does not see them.
func (b *browser) awaitDownloads(ctx context.Context, state *inputState) error {
	limited, cancel := context.WithTimeout(ctx, driver.SettleLimit)
	defer cancel()
	err := b.await(limited, func() bool { return len(b.activity.Downloads) >= state.downloads })
	if errors.Is(err, context.DeadlineExceeded) {
		return ctx.Err() // the page cancelled it, or the server never answered
	}
	return err
}

// interceptChoosers keeps the file dialog of a user's own tab from opening, until
// the function that it returns is called. Our own tabs never open one.
func (b *browser) interceptChoosers(el element) (restore func()) {
	intercept := func(enabled bool) {
		if !b.profile.made {
			wire.Send(el.session(), page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{Enabled: enabled})
		}
	}
	intercept(true)
	return func() { intercept(false) }
}

// answerChooser gives files to the chooser that the input opened, if it did.
func (b *browser) answerChooser(ctx context.Context, t *tab, state *inputState, files []driver.File) error {
	chooser := read(b, func() driver.NodeID { return state.chooser })
	if chooser == 0 || len(files) == 0 {
		return nil
	}
	el, err := b.element(ctx, t, chooser)
	if err == nil {
		err = el.upload(ctx, files)
	}
	if errors.Is(err, driver.ErrGone) { // which would say that the click was not sent
		return errors.New("the file chooser's input has gone")
	}
	if err != nil {
		return err
	}
	return b.settleTab(ctx, t, true)
}

// upload makes the files in the page, so Chrome need not share a disk with us.
func (el element) upload(ctx context.Context, files []driver.File) error {
	var took bool
	params := runtime.CallFunctionOnParams{FunctionDeclaration: "abtest.upload", ReturnByValue: new(true), UserGesture: new(true)}
	if err := el.frame.isolated.start(params, []any{el.object, files}).value(ctx, &took); err != nil {
		return goneIfRefused(err)
	}
	if !took {
		return driver.ErrOneFile
	}
	return nil
}
