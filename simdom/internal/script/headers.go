package script

import (
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/dop251/goja"
	"golang.org/x/net/http/httpguts"
)

// headers is the Go side of a Headers.
type headers struct{ http.Header }

func (h headers) lookup(name string) value {
	values := h.Values(name)
	return orNull(strings.Join(values, ", "), len(values) > 0)
}

// sorted lists the headers as scripts see them.
func (h headers) sorted() []pair {
	var pairs []pair
	for name := range maps.Keys(h.Header) {
		pairs = append(pairs, pair{strings.ToLower(name), h.lookup(name)})
	}
	slices.SortFunc(pairs, func(a, b pair) int { return strings.Compare(a.name, b.name) })
	return pairs
}

func (r *realm) addHeader(h http.Header, name, v string) {
	v = strings.TrimSpace(v)
	if !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(v) {
		panic(r.NewTypeError("'%s' is not a valid HTTP header, by its name or its value.", name))
	}
	if old := h.Get(name); old != "" {
		v = old + ", " + v
	}
	h.Set(name, v)
}

func (r *realm) headersFrom(init goja.Value) http.Header {
	h := http.Header{}
	if o, ok := init.(*goja.Object); ok {
		r.pairsOf(o, func(name, v string) { r.addHeader(h, name, v) })
	}
	return h
}

func headersBinding() binding {
	return binding{
		construct: func(c call) any { return &headers{c.headersFrom(c.arg(0))} },
		iterator:  "entries",
		members: members{
			"get":          method(func(c call, h *headers) value { return h.lookup(c.text(0)) }),
			"has":          method(func(c call, h *headers) value { return len(h.Values(c.text(0))) > 0 }),
			"getSetCookie": method(func(_ call, h *headers) value { return h.Values("Set-Cookie") }),
			"append":       action(func(c call, h *headers) { c.addHeader(h.Header, c.text(0), c.text(1)) }),
			"delete":       action(func(c call, h *headers) { h.Del(c.text(0)) }),
			"set": action(func(c call, h *headers) {
				h.Del(c.text(0))
				c.addHeader(h.Header, c.text(0), c.text(1))
			}),
		}.with(pairMembers(func(_ *realm, h *headers) []pair { return h.sorted() })),
	}
}
