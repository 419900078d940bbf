package chrome

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/storage"
	"github.com/chromedp/cdproto/target"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome/internal/wire"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// A documentInfo is what about in facts.js returns.
type documentInfo struct {
	URL    string `json:"url"`
	Origin string `json:"origin"`
	Title  string `json:"title"`
	Status int    `json:"status"`
}

func (b *browser) Pages(ctx context.Context) (pages []driver.Page, err error) {
	err = b.call(ctx, answerLimit, func(ctx context.Context) error {
		for _, t := range read(b, func() []*tab { return slices.Clone(b.tabs) }) {
			described, err := b.describeTab(ctx, t)
			if err != nil {
				return err
			}
			if read(b, func() bool { return b.tab(t.id) != nil }) {
				pages = append(pages, described)
			}
		}
		return nil
	})
	return pages, err
}

// describeTab asks the page itself if that can answer now. If not, it tells
// what the events and the last answer told.
func (b *browser) describeTab(ctx context.Context, t *tab) (driver.Page, error) {
	top := read(b, func() frame { return *t.top })
	if w := top.isolated; w.session != nil && !top.failed && !top.navigating && !b.isCurrent(t.describedAt) {
		at := b.moment()
		var info documentInfo
		err := w.call("about").value(ctx, &info)
		if err != nil && !wire.Refused(err) && !errors.Is(err, errCrashed) {
			return driver.Page{}, err
		}
		b.update(func() {
			if err == nil && t.top.document == top.document {
				t.top.url, t.top.title, t.top.status = info.URL, info.Title, max(info.Status, t.top.status)
			}
			top = *t.top
		})
		t.describedAt = at.untilNow()
	}
	return driver.Page{ID: driver.PageID(t.id), Document: top.document, URL: top.url, Title: top.title, Status: top.status}, nil
}

// sessionOf returns the tab's session, which a tab that has closed lacks.
func (b *browser) sessionOf(t *tab) (*wire.Session, error) {
	if s := read(b, func() *session { return t.session }); s != nil {
		return s.Session, nil
	}
	return nil, driver.ErrPageClosed
}

func (b *browser) Navigate(ctx context.Context, id driver.PageID, url string) (driver.Activity, error) {
	return onTab(ctx, b, id, func(ctx context.Context, t *tab) (driver.Activity, error) {
		s, err := b.sessionOf(t)
		if err != nil {
			return driver.Activity{}, err
		}
		b.begin()
		b.update(func() { t.top.typed = true })
		result, err := wire.Call(ctx, s, page.Navigate, page.NavigateParams{URL: url})
		if err != nil {
			wire.Send(s, page.StopLoading, struct{}{}) // or it would hold up every later call
			return driver.Activity{}, err
		}
		if err := b.settleTab(ctx, t, true); err != nil {
			return driver.Activity{}, err
		}
		if err := b.arrival(t, result); err != nil {
			return driver.Activity{}, err
		}
		return b.takeActivity(), b.checkSize(ctx, t)
	})
}

// arrival returns why a navigation brought no document, if it did not.
func (b *browser) arrival(t *tab, result page.NavigateResult) error {
	switch refusal := read(b, func() error { return t.top.refusal }); {
	case result.IsDownload:
		return errors.New("the answer is a download, not a page")
	case result.ErrorText == "", result.ErrorText == "net::ERR_HTTP_RESPONSE_CODE_FAILURE": // an error status without a body
		return nil
	case refusal != nil:
		return refusal
	default:
		return errors.New(result.ErrorText)
	}
}

// settleTab settles, and fails if the tab's renderer crashed meanwhile.
func (b *browser) settleTab(ctx context.Context, t *tab, render bool) error {
	if err := b.settle(ctx, render); err != nil {
		return err
	}
	return read(b, t.health)
}

func (t *tab) health() error {
	if t.session != nil && t.session.crashed {
		return errCrashed
	}
	return nil
}

func (b *browser) Screenshot(ctx context.Context, id driver.PageID) ([]byte, error) {
	return onTab(ctx, b, id, func(ctx context.Context, t *tab) ([]byte, error) {
		top, err := b.topFrame(ctx, t)
		if err != nil {
			return nil, err
		}
		shot, err := wire.Call(ctx, top.isolated.session.Session, page.CaptureScreenshot, page.CaptureScreenshotParams{OptimizeForSpeed: new(true)})
		return shot.Data, err
	})
}

// topFrame returns a copy of the top frame, once it has a document to talk to.
func (b *browser) topFrame(ctx context.Context, t *tab) (top frame, err error) {
	waited := b.await(ctx, func() bool {
		top, err = *t.top, t.health()
		if t.session == nil {
			err = driver.ErrPageClosed
		}
		return err != nil || top.main.session != nil && top.isolated.session != nil
	})
	return top, errors.Join(waited, err)
}

func (b *browser) Eval(ctx context.Context, id driver.PageID, script string) error {
	_, err := onTab(ctx, b, id, func(ctx context.Context, t *tab) (none struct{}, err error) {
		top, err := b.topFrame(ctx, t)
		if err != nil {
			return none, err
		}
		b.begin()
		s := top.main.session
		s.holding.Store(true)
		result, err := wire.Call(ctx, s.Session, runtime.Evaluate, runtime.EvaluateParams{
			Expression: script, ObjectGroup: objectGroup,
		})
		if err != nil && !errors.Is(err, wire.ErrDetached) { // the script may close its page
			return none, err
		}
		if err := b.settleTab(ctx, t, true); err != nil {
			return none, err
		}
		if result.ExceptionDetails != nil {
			return none, fmt.Errorf("the script threw %s", describeException(result.ExceptionDetails).Message)
		}
		return none, b.checkSize(ctx, t)
	})
	return err
}

func (b *browser) Wait(ctx context.Context, d time.Duration) error {
	return b.call(ctx, max(d, d+answerLimit), func(ctx context.Context) error {
		b.begin()
		if err := b.sleep(ctx, d); err != nil {
			return err
		}
		return b.settle(ctx, true)
	})
}

func (b *browser) ClosePage(ctx context.Context, id driver.PageID) error {
	_, err := onTab(ctx, b, id, func(ctx context.Context, t *tab) (none struct{}, err error) {
		if _, err := wire.Call(ctx, b.hub.root, target.CloseTarget, target.CloseTargetParams{TargetID: t.id}); err != nil {
			return none, err
		}
		return none, b.await(ctx, func() bool { return b.tab(t.id) == nil })
	})
	return err
}

// Cookies returns the browser's cookies, so that a capture can leave them out.
func (b *browser) Cookies(ctx context.Context) (cookies []*http.Cookie, err error) {
	err = b.call(ctx, answerLimit, func(ctx context.Context) error {
		jar, err := wire.Call(ctx, b.hub.root, storage.GetCookies, storage.GetCookiesParams{BrowserContextID: b.profile.parameter()})
		for _, cookie := range jar.Cookies {
			cookies = append(cookies, &http.Cookie{Name: cookie.Name, Value: cookie.Value})
		}
		return err
	})
	return cookies, err
}
