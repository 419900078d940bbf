package fetch

import (
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/dop251/goja"
	"golang.org/x/net/http/httpguts"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

// A guard says which changes to headers take effect.
type guard uint8

const (
	noGuard guard = iota
	requestGuard
	noCORSGuard
	responseGuard
	immutable
)

// headers is the Go side of a Headers.
type headers struct {
	http.Header
	guard guard
}

func newHeaders(g guard) *headers { return &headers{http.Header{}, g} }

func (h *headers) clone() *headers { return &headers{h.Clone(), h.guard} }

func (h *headers) has(name string) bool { return len(h.Values(name)) > 0 }

func (h *headers) lookup(name string) js.Value {
	return js.OrNull(strings.Join(h.Values(name), ", "), h.has(name))
}

// sorted lists the headers as scripts see them.
func (h *headers) sorted() []js.Pair {
	var pairs []js.Pair
	for name := range maps.Keys(h.Header) {
		if name != "Set-Cookie" {
			pairs = append(pairs, js.Field(strings.ToLower(name), h.lookup(name)))
		}
	}
	for _, cookie := range h.Values("Set-Cookie") {
		pairs = append(pairs, js.Field("set-cookie", cookie))
	}
	slices.SortStableFunc(pairs, func(a, b js.Pair) int { return strings.Compare(a.Name, b.Name) })
	return pairs
}

const httpSpace = " \t\r\n"

func isHeaderValue(v string) bool {
	return !strings.ContainsFunc(v, func(r rune) bool { return r == 0 || r == '\r' || r == '\n' || r > 0xFF })
}

// admits throws for a change that is not valid, and reports whether the guard lets it through.
func (h *headers) admits(r *js.Realm, name, v string) bool {
	switch {
	case !httpguts.ValidHeaderFieldName(name):
		panic(r.NewTypeError("Invalid name"))
	case !isHeaderValue(v):
		panic(r.NewTypeError("Invalid value"))
	case h.guard == immutable:
		panic(r.NewTypeError("Headers are immutable"))
	case h.guard == requestGuard:
		return !fetch.IsForbiddenHeader(name)
	case h.guard == noCORSGuard:
		return fetch.IsSimpleHeader(name, v)
	}
	return h.guard == noGuard || !strings.HasPrefix(strings.ToLower(name), "set-cookie")
}

func (h *headers) append(r *js.Realm, name, v string) {
	v = strings.Trim(v, httpSpace)
	switch {
	case !h.admits(r, name, v):
	case h.has(name) && !strings.EqualFold(name, "Set-Cookie"):
		h.Set(name, h.Get(name)+", "+v)
	default:
		h.Add(name, v)
	}
}

// fill adds what a script gives as headers, which may be nil.
func (h *headers) fill(r *js.Realm, init goja.Value) *headers {
	if o, ok := init.(*goja.Object); ok {
		r.PairsOf(o, func(name, v string) { h.append(r, name, v) })
	} else if init != nil && !goja.IsUndefined(init) {
		panic(r.NewTypeError("The provided value is not of type '(record<ByteString, ByteString> or sequence<sequence<ByteString>>)'."))
	}
	return h
}

func headerName(c js.Call) string {
	name := c.Text(0)
	if !httpguts.ValidHeaderFieldName(name) {
		panic(c.NewTypeError("Invalid name"))
	}
	return name
}

func headersBinding() js.Binding {
	return js.Binding{
		Construct: func(c js.Call) any { return newHeaders(noGuard).fill(c.Realm, c.Arg(0)) },
		Iterator:  "entries",
		Members: js.Members{
			"get":          js.Method(func(c js.Call, h *headers) js.Value { return h.lookup(headerName(c)) }),
			"has":          js.Method(func(c js.Call, h *headers) js.Value { return h.has(headerName(c)) }),
			"getSetCookie": js.Method(func(_ js.Call, h *headers) js.Value { return h.Values("Set-Cookie") }),
			"append":       js.Action(func(c js.Call, h *headers) { h.append(c.Realm, c.Text(0), c.Text(1)) }),
			"delete": js.Action(func(c js.Call, h *headers) {
				if name := c.Text(0); h.admits(c.Realm, name, h.Get(name)) {
					h.Del(name)
				}
			}),
			"set": js.Action(func(c js.Call, h *headers) {
				name, v := c.Text(0), strings.Trim(c.Text(1), httpSpace)
				if h.admits(c.Realm, name, v) {
					h.Set(name, v)
				}
			}),
		}.With(js.PairMembers(func(_ *js.Realm, h *headers, i int) (js.Pair, bool) {
			if pairs := h.sorted(); i < len(pairs) {
				return pairs[i], true
			}
			return js.Pair{}, false
		})),
	}
}
