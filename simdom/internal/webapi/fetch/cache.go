package fetch

import (
	"net/http"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// A cache is the Go side of a Cache. Its entries belong to no realm.
type cache struct {
	name    string
	entries []*cacheEntry
}

type cacheEntry struct {
	url            *fetch.URL
	requestHeaders *headers
	response       response // without its content
	content        []byte   // nil for none
}

var cacheStorages = js.PerAgent[map[env.StorageKey]*[]*cache]()

func cachesOf(r *js.Realm) *[]*cache {
	all, key := cacheStorages.Of(r), env.RequireStorage(r)
	if *all == nil {
		*all = map[env.StorageKey]*[]*cache{}
	}
	if (*all)[key] == nil {
		(*all)[key] = new([]*cache)
	}
	return (*all)[key]
}

func toRequest(r *js.Realm, v goja.Value) *request {
	if req, ok := js.As[*request](r, v); ok {
		return req
	}
	return newRequest(r.Arguments(v))
}

func (e *cacheEntry) answers(req *request, options js.Options) bool {
	address := func(url *fetch.URL) string {
		if options.Bool("ignoreSearch") {
			path, _, _ := strings.Cut(url.Href(true), "?")
			return path
		}
		return url.Href(true)
	}
	if address(e.url) != address(req.url) || req.method != http.MethodGet && !options.Bool("ignoreMethod") {
		return false
	}
	varied := strings.Fields(strings.ReplaceAll(e.response.headers.Get("Vary"), ",", " "))
	return options.Bool("ignoreVary") || !slices.ContainsFunc(varied, func(name string) bool { return e.requestHeaders.Get(name) != req.headers.Get(name) })
}

// wantedBy returns a test for the entries that a call's request and options ask for.
func wantedBy(c js.Call) func(*cacheEntry) bool {
	if !c.Has(0) {
		return func(*cacheEntry) bool { return true }
	}
	req := toRequest(c.Realm, c.Arg(0))
	return func(e *cacheEntry) bool { return e.answers(req, c.Options(1)) }
}

func (k *cache) find(c js.Call, as func(*js.Realm, *cacheEntry) js.Value) []js.Value {
	found, wanted := []js.Value{}, wantedBy(c)
	for _, e := range k.entries {
		if wanted(e) {
			found = append(found, as(c.Realm, e))
		}
	}
	return found
}

func cachedResponse(r *js.Realm, e *cacheEntry) js.Value {
	resp := e.response
	resp.headers = &headers{resp.headers.Clone(), immutable}
	if e.content != nil {
		resp.flow = flowOf(e.content)
	}
	return r.Create("Response", &resp)
}

func cachedRequest(r *js.Realm, e *cacheEntry) js.Value {
	req := defaultRequest(http.MethodGet, e.url)
	req.headers = e.requestHeaders.clone()
	return r.Create("Request", req)
}

// put reads a response, and then stores it and resolves the promise.
func (k *cache) put(r *js.Realm, req *request, resp *response, p js.Promise) {
	if req.method != http.MethodGet || !fetch.IsHTTP(req.url) || resp.status == http.StatusPartialContent || resp.unusable() {
		panic(r.NewTypeError("The request or the response cannot be cached."))
	}
	entry := &cacheEntry{url: req.url, requestHeaders: req.headers.clone(), response: *resp}
	entry.response.body = body{headers: resp.headers.clone()}
	resp.readAll(func(data []byte) {
		if !resp.isNull() {
			entry.content = append([]byte{}, data...)
		}
		k.entries = append(slices.DeleteFunc(k.entries, func(old *cacheEntry) bool { return old.answers(req, js.Options{}) }), entry)
		p.Resolve(nil)
	}, func(failure goja.Value) { p.Reject(failure) })
}

func (k *cache) add(r *js.Realm, v goja.Value) js.Value {
	return r.Eventually(func(p js.Promise) {
		req := toRequest(r, v)
		r.Then(r.ToJS(startFetch(r.Arguments(v))), func(answer goja.Value) {
			p.Guard(func() {
				resp, _ := js.As[*response](r, answer)
				if resp.status/100 != 2 {
					panic(r.NewTypeError("Request failed"))
				}
				k.put(r, req, resp, p)
			})
		}, func(failure goja.Value) { p.Reject(failure) })
	})
}

func first(found []js.Value) js.Value { return append(found, nil)[0] }

func cacheMembers() js.Members {
	return js.Members{
		"match":    js.Async(func(c js.Call, k *cache) js.Value { return first(k.find(c, cachedResponse)) }),
		"matchAll": js.Async(func(c js.Call, k *cache) js.Value { return k.find(c, cachedResponse) }),
		"keys":     js.Async(func(c js.Call, k *cache) js.Value { return k.find(c, cachedRequest) }),
		"delete": js.Async(func(c js.Call, k *cache) js.Value {
			before := len(k.entries)
			k.entries = slices.DeleteFunc(k.entries, wantedBy(c))
			return len(k.entries) < before
		}),
		"put": js.Method(func(c js.Call, k *cache) js.Value {
			return c.Eventually(func(p js.Promise) {
				k.put(c.Realm, toRequest(c.Realm, c.Arg(0)), js.Arg[*response](c, 1, "Response"), p)
			})
		}),
		"add": js.Method(func(c js.Call, k *cache) js.Value { return k.add(c.Realm, c.Arg(0)) }),
		"addAll": js.Method(func(c js.Call, k *cache) js.Value {
			return c.Eventually(func(p js.Promise) {
				var added []js.Value
				for _, v := range c.List(c.Arg(0)) {
					added = append(added, k.add(c.Realm, v))
				}
				c.Then(c.Invoke(c.Intrinsic("Promise"), "all", c.ToJS(added)), func(goja.Value) { p.Resolve(nil) }, func(failure goja.Value) { p.Reject(failure) })
			})
		}),
	}
}

func cacheStorageMembers() js.Members {
	named := func(f func(c js.Call, all *[]*cache, index int) js.Value) js.Member {
		return js.Async(func(c js.Call, _ any) js.Value {
			all, name := cachesOf(c.Realm), c.Text(0)
			return f(c, all, slices.IndexFunc(*all, func(k *cache) bool { return k.name == name }))
		})
	}
	return js.Members{
		"has": named(func(_ js.Call, _ *[]*cache, i int) js.Value { return i >= 0 }),
		"open": named(func(c js.Call, all *[]*cache, i int) js.Value {
			if i < 0 {
				i, *all = len(*all), append(*all, &cache{name: c.Text(0)})
			}
			return c.Create("Cache", (*all)[i])
		}),
		"delete": named(func(_ js.Call, all *[]*cache, i int) js.Value {
			if i >= 0 {
				*all = slices.Delete(*all, i, i+1)
			}
			return i >= 0
		}),
		"keys": js.Async(func(c js.Call, _ any) js.Value {
			var names []string
			for _, k := range *cachesOf(c.Realm) {
				names = append(names, k.name)
			}
			return names
		}),
		"match": js.Async(func(c js.Call, _ any) js.Value {
			var found []js.Value
			for _, k := range *cachesOf(c.Realm) {
				if c.Options(1).Text("cacheName", k.name) == k.name {
					found = append(found, k.find(c, cachedResponse)...)
				}
			}
			return first(found)
		}),
	}
}

func cacheGlobals() js.Members {
	return js.AllReplaceable(js.Members{"caches": domapi.Singleton("CacheStorage")})
}
