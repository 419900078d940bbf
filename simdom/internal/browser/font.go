package browser

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/internal/web"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/csp"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/font"
)

// fontLimit is how long layout waits for a font, in real time. Chrome hides text for as long.
const fontLimit = 3 * time.Second

// A FontRef is a web font's URL as it was written. A Base of "" is the document's.
type FontRef struct{ Base, URL string }

// FontRequest returns the request for a web font.
func (w *Window) FontRequest(ref FontRef) fetch.Request {
	req := fetch.Request{Mode: web.CORS, Credentials: fetch.SameOrigin, Destination: "font"}
	if base, err := fetch.ParseURL(ref.Base, nil); err == nil {
		req.URL, req.Refusal = fetch.ParseURL(ref.URL, base)
	} else {
		req.URL, req.Refusal = w.doc.ResolveURL(ref.URL)
	}
	switch {
	case req.Refusal != nil:
		req.URL = w.doc.URL()
	case !w.policies.Allow(csp.Use{Kind: csp.Font, URL: req.URL}):
		req.Refusal = errors.New("the Content Security Policy forbids the font")
	}
	req.Local = w.browser.blobAt(req.URL)
	return req
}

// KnownFont reports whether a font has been answered for, and returns it if that was with one.
func (w *Window) KnownFont(ref FontRef) (file *font.File, known bool) {
	file, known = w.fonts[ref]
	return file, known
}

// KeepFont notes the answer to a font's request, and returns the font or nil.
func (w *Window) KeepFont(ref FontRef, resp *fetch.Response, err error) (file *font.File) {
	if err == nil && resp.OK() {
		file = font.Parse(resp.Body)
	}
	if w.fonts == nil {
		w.fonts = map[FontRef]*font.File{}
	}
	w.fonts[ref] = file
	return file
}

// LoadFont implements [dom.Loader]. Chrome asked for the font when it first drew the text,
// so it takes none of the page's time now.
func (w *Window) LoadFont(base, url string) *font.File {
	ref := FontRef{base, url}
	if file, known := w.KnownFont(ref); known {
		return file
	}
	req := w.FontRequest(ref)
	req.From = w.source()
	origin := fetch.Origin(req.URL)
	if slices.Contains(w.silentOrigins, origin) {
		return w.KeepFont(ref, nil, context.DeadlineExceeded)
	}
	// The answer outlasts this call, so the call's end must not decide it.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(w.browser.ctx), fontLimit)
	defer cancel()
	resp, err := w.browser.client.Do(driver.WithHold(ctx, func(time.Duration) {}), req)
	if ctx.Err() != nil {
		w.silentOrigins = append(w.silentOrigins, origin)
	}
	return w.KeepFont(ref, resp, err)
}
