package fetch

import (
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/dop251/goja"
	"golang.org/x/net/http/httpguts"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

// headers is the Go side of a Headers.
type headers struct{ http.Header }

func (h headers) lookup(name string) js.Value {
	values := h.Values(name)
	return js.OrNull(strings.Join(values, ", "), len(values) > 0)
}

// sorted lists the headers as scripts see them.
func (h headers) sorted() []js.Pair {
	var pairs []js.Pair
	for name := range maps.Keys(h.Header) {
		pairs = append(pairs, js.Field(strings.ToLower(name), h.lookup(name)))
	}
	slices.SortFunc(pairs, func(a, b js.Pair) int { return strings.Compare(a.Name, b.Name) })
	return pairs
}

func addHeader(r *js.Realm, h http.Header, name, v string) {
	v = strings.TrimSpace(v)
	if !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(v) {
		panic(r.NewTypeError("'%s' is not a valid HTTP header, by its name or its value.", name))
	}
	if old := h.Get(name); old != "" {
		v = old + ", " + v
	}
	h.Set(name, v)
}

func headersFrom(r *js.Realm, init goja.Value) http.Header {
	h := http.Header{}
	if o, ok := init.(*goja.Object); ok {
		r.PairsOf(o, func(name, v string) { addHeader(r, h, name, v) })
	}
	return h
}

func headersBinding() js.Binding {
	return js.Binding{
		Construct: func(c js.Call) any { return &headers{headersFrom(c.Realm, c.Arg(0))} },
		Iterator:  "entries",
		Members: js.Members{
			"get":          js.Method(func(c js.Call, h *headers) js.Value { return h.lookup(c.Text(0)) }),
			"has":          js.Method(func(c js.Call, h *headers) js.Value { return len(h.Values(c.Text(0))) > 0 }),
			"getSetCookie": js.Method(func(_ js.Call, h *headers) js.Value { return h.Values("Set-Cookie") }),
			"append":       js.Action(func(c js.Call, h *headers) { addHeader(c.Realm, h.Header, c.Text(0), c.Text(1)) }),
			"delete":       js.Action(func(c js.Call, h *headers) { h.Del(c.Text(0)) }),
			"set": js.Action(func(c js.Call, h *headers) {
				h.Del(c.Text(0))
				addHeader(c.Realm, h.Header, c.Text(0), c.Text(1))
			}),
		}.With(js.PairMembers(func(_ *js.Realm, h *headers) []js.Pair { return h.sorted() })),
	}
}
