package chrome

import (
	"cmp"
	"net/url"

	"github.com/chromedp/cdproto/network"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/internal/web"
)

// Chrome adds the Sec-Fetch headers only after the point at which we take a
// request, so they are worked out here from what it does tell.

var destinations = map[network.ResourceType]web.Destination{
	network.ResourceTypeDocument: web.Frame, network.ResourceTypeScript: web.Script, network.ResourceTypeStylesheet: web.Style,
	network.ResourceTypeImage: web.Image, network.ResourceTypeFont: "font", network.ResourceTypeMedia: "video",
	network.ResourceTypeTextTrack: "track", network.ResourceTypeManifest: "manifest",
}

// describe gives an exchange its metadata. The earlier hop is nil for the first.
func (b *browser) describe(x, earlier *exchange) {
	target := originOf(x.paused.Request.URL)
	if earlier != nil {
		x.initiator, x.metadata = earlier.initiator, earlier.metadata
	} else {
		x.initiator = b.initiatorOf(x)
		x.metadata = web.Metadata{Mode: modeOf(x, target), Destination: destinations[x.paused.ResourceType]}
		x.metadata.ByUser = x.initiator == "" || b.input != nil
	}
	if f := x.session.frame(x.frame); f != nil && f.parent == nil && x.metadata.Mode == web.Navigate {
		x.metadata.Destination = web.Document
	}
	if x.initiator != "" {
		x.metadata.Relation = max(x.metadata.Relation, web.Relate(x.initiator, target))
	}
}

func (x *exchange) header(name string) string {
	value, _ := x.paused.Request.Headers[name].(string)
	return value
}

// modeOf can't tell the mode same-origin from cors, nor no-cors within one origin or for a POST.
func modeOf(x *exchange, target string) web.Mode {
	namesOrigin := x.header("Origin") != ""
	switch x.paused.ResourceType {
	case network.ResourceTypeDocument:
		return web.Navigate
	case network.ResourceTypePing:
		return web.NoCORS
	case network.ResourceTypeXHR, network.ResourceTypeFetch, network.ResourceTypeEventSource:
		namesOrigin = namesOrigin || x.initiator == target
	}
	if namesOrigin {
		return web.CORS
	}
	return web.NoCORS
}

func (b *browser) initiatorOf(x *exchange) string {
	f := x.session.frame(x.frame)
	navigates := x.paused.ResourceType == network.ResourceTypeDocument
	switch origin := x.header("Origin"); {
	case f != nil && navigates && f.typed:
		f.typed = false
		return ""
	case origin != "" && (origin != driver.OpaqueOrigin || !navigates):
		return origin
	case x.header("Referer") != "" && (navigates || f == nil):
		return originOf(x.header("Referer"))
	}
	// A new frame has its parent's origin, and a new tab most likely that of the first.
	for f != nil && f.url == blankURL && f.parent != nil {
		f = f.parent
	}
	if (f == nil || f.url == blankURL) && len(b.tabs) > 0 {
		f = b.tabs[0].top
	}
	if f == nil {
		return driver.OpaqueOrigin
	}
	return cmp.Or(f.origin, driver.OpaqueOrigin)
}

// originOf takes a URL as Chrome spells it, which is without a default port.
func originOf(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return driver.OpaqueOrigin
	}
	return u.Scheme + "://" + u.Host
}
