package env

import (
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/browser"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

// Origin returns a realm's origin, serialised.
func Origin(r *js.Realm) string { return Document(r).Origin() }

// IsForeign reports whether a URL is on the network at another origin than the realm's.
func IsForeign(r *js.Realm, url *fetch.URL) bool {
	return fetch.IsHTTP(url) && fetch.Origin(url) != Origin(r)
}

// ResolveURL parses a URL against the document's or the worker's, or throws the named exception.
func ResolveURL(r *js.Realm, ref, exception string) *fetch.URL {
	resolve := Document(r).ResolveURL
	if worker := settingsOf(r).worker; worker != nil {
		resolve = worker.URL.Parse
	}
	url, err := resolve(ref)
	if err != nil {
		r.Check(&dom.Exception{Name: exception, Message: "Failed to parse URL from " + ref})
	}
	return url
}

// CookieWindow returns the window that has a node's cookies, or throws if it may have none.
func CookieWindow(r *js.Realm, n *dom.Node) *browser.Window {
	if n.Document().Origin() == driver.OpaqueOrigin {
		panic(r.Exception("SecurityError", "Cookies are disabled in this document."))
	}
	return browser.HomeOf(n.Document())
}

// A StorageKey names what a realm stores. Chrome keeps a frame's storage apart for each site that embeds it.
type StorageKey struct{ Origin, TopSite string }

// StorageKeyOf returns a realm's key.
func StorageKeyOf(r *js.Realm) StorageKey {
	return StorageKey{Origin(r), fetch.Site(Window(r).Frame().Tab().Top().Window().Document().BaseURL())}
}

// RequireStorage returns a realm's key, or throws if it may store nothing.
func RequireStorage(r *js.Realm) StorageKey {
	if Origin(r) == driver.OpaqueOrigin {
		panic(r.Exception("SecurityError", "Access to storage is denied for this document."))
	}
	return StorageKeyOf(r)
}
