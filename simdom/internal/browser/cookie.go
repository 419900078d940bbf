package browser

import (
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
)

// Cookie is document.cookie.
func (w *Window) Cookie() string {
	client := &w.browser.client
	return client.Jar.Header(w.doc.FallbackURL(), w.cookieAccess(), client.Now())
}

// SetCookie sets document.cookie.
func (w *Window) SetCookie(line string) {
	client := &w.browser.client
	client.Jar.Store(w.doc.FallbackURL(), line, w.cookieAccess(), client.Now())
}

func (w *Window) cookieAccess() fetch.Access {
	if w.source().ThirdParty {
		return fetch.ThirdPartyScript
	}
	return fetch.Script
}

func (w *Window) source() fetch.Source {
	s := fetch.Source{URL: w.doc.FallbackURL(), Origin: w.doc.Origin(), ReferrerPolicy: w.referrerPolicy}
	for f := w.frame.parent; f != nil && !s.ThirdParty; f = f.parent {
		s.ThirdParty = w.doc.Origin() == driver.OpaqueOrigin || fetch.Site(f.window.doc.FallbackURL()) != fetch.Site(s.URL)
	}
	return s
}
