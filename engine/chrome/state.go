package chrome

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/storage"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome/internal/wire"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// A storageLog is what a browser needs to reach local storage.
type storageLog struct {
	// origins are those that may have some, as Chrome can't list them.
	origins map[string]bool
	// helper, if set, gets the next tab that no page opened.
	helper chan *wire.Session
}

func (l *storageLog) note(origin string) {
	if !strings.HasPrefix(origin, "http") {
		return
	}
	if l.origins == nil {
		l.origins = map[string]bool{}
	}
	l.origins[origin] = true
}

func (b *browser) handleOrigins(e wire.Event) {
	wire.On(e, page.FrameNavigated, func(e *page.EventFrameNavigated) { b.storage.note(e.Frame.SecurityOrigin) })
}

// addInitScript leaves out the blank page that a tab starts with, where a script that
// uses storage would throw.
func (b *browser) addInitScript(s *session) {
	if b.env.InitScript != "" && s.tab != nil {
		source := b.env.InitScript + "\n//# sourceURL=" + driver.InitScriptURL
		wire.Send(s.Session, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: source})
	}
}

// restoreState gives the browser the state of its environment.
func (b *browser) restoreState(ctx context.Context) error {
	state := b.env.State
	if len(state.Cookies) == 0 && len(state.Origins) == 0 {
		return nil
	}
	return b.call(ctx, answerLimit, func(ctx context.Context) error {
		if err := b.setCookies(ctx, state.Cookies); err != nil {
			return err
		}
		for _, stored := range state.Origins {
			b.update(func() { b.storage.note(stored.Origin) })
		}
		return b.withHelper(ctx, len(state.Origins), func(tab helperTab, i int) error {
			const fill = "items => { for (const {name, value} of items) localStorage.setItem(name, value); return null }"
			stored := state.Origins[i]
			return tab.runAt(ctx, stored.Origin, fill, stored.LocalStorage, new(struct{}))
		})
	})
}

func (b *browser) setCookies(ctx context.Context, cookies []driver.Cookie) error {
	for _, c := range cookies {
		param := &network.CookieParam{
			Name: c.Name, Value: c.Value, Domain: c.Domain, Path: cmp.Or(c.Path, "/"),
			Secure: c.Secure, HTTPOnly: c.HTTPOnly, Expires: cdp.TimeSinceEpoch(max(c.Expires, 0)),
		}
		// Firefox reports None for a cookie that set nothing, which Chrome would drop.
		if c.Secure || c.SameSite != driver.SameSiteNone {
			param.SameSite = network.CookieSameSite(c.SameSite)
		}
		params := storage.SetCookiesParams{Cookies: []*network.CookieParam{param}, BrowserContextID: b.profile.parameter()}
		if _, err := wire.Call(ctx, b.hub.root, storage.SetCookies, params); err != nil {
			return fmt.Errorf("setting the cookie %q: %w", c.Name, err)
		}
	}
	return nil
}

// State implements [driver.StateReader].
func (b *browser) State(ctx context.Context) (state driver.State, err error) {
	err = b.call(ctx, answerLimit, func(ctx context.Context) error {
		jar, err := wire.Call(ctx, b.hub.root, storage.GetCookies, storage.GetCookiesParams{BrowserContextID: b.profile.parameter()})
		if err != nil {
			return err
		}
		for _, c := range jar.Cookies {
			state.Cookies = append(state.Cookies, driver.Cookie{
				Name: c.Name, Value: c.Value, Domain: c.Domain, Path: c.Path, Expires: c.Expires,
				HTTPOnly: c.HTTPOnly, Secure: c.Secure, SameSite: cmp.Or(driver.SameSite(c.SameSite), driver.SameSiteLax),
			})
		}
		origins := read(b, func() []string { return slices.Sorted(maps.Keys(b.storage.origins)) })
		return b.withHelper(ctx, len(origins), func(tab helperTab, i int) error {
			const list = `() => Array.from({length: localStorage.length}, (_, i) => localStorage.key(i))
				.map(name => ({name, value: localStorage.getItem(name)}))`
			stored := driver.OriginStorage{Origin: origins[i]}
			err := tab.runAt(ctx, stored.Origin, list, nil, &stored.LocalStorage)
			state.Origins = append(state.Origins, stored)
			return err
		})
	})
	return state, err
}
