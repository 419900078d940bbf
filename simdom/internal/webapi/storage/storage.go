package storage

import (
	"maps"
	"slices"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/internal/web"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/browser"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// storageQuota is how many characters Chrome keeps for one origin.
const storageQuota = 5 << 20

// A storageKey names an area.
type storageKey struct {
	env.StorageKey
	tab *browser.Tab // nil for localStorage
}

// A storageArea is the Go side of a Storage.
type storageArea struct {
	key    storageKey
	items  map[string]string
	size   int
	sorted []string // the keys, or nil until they are asked for
}

func storageKeyOf(r *js.Realm, session bool) storageKey {
	tab := env.Window(r).Frame().Tab()
	key := storageKey{StorageKey: env.StorageKeyOf(r)}
	if session {
		key.tab = tab
	}
	return key
}

func storageMember(session bool) js.Member {
	return js.Cached(func(r *js.Realm, _ *browser.Window) js.Value {
		key := storageKeyOf(r, session)
		if key.Origin == driver.OpaqueOrigin {
			panic(r.Exception("SecurityError", "Access to storage is denied for this document."))
		}
		if *storageAreas.Of(r) == nil {
			*storageAreas.Of(r) = map[storageKey]*storageArea{}
		}
		areas := *storageAreas.Of(r)
		if areas[key] == nil {
			areas[key] = newStorageArea(key, firstItems(r, key, areas))
		}
		return r.Create("Storage", areas[key])
	})
}

// firstItems returns what a new area holds.
func firstItems(r *js.Realm, key storageKey, areas map[storageKey]*storageArea) map[string]string {
	if key.tab == nil && key.TopSite == web.Site(key.Origin) {
		// The browser keeps these, for its saved state.
		return env.Browser(r).LocalStorage(key.Origin)
	}
	// A tab that a page opens starts with a copy of the page's session.
	if key.tab != nil && key.tab.Opener() != nil {
		if from := areas[storageKey{key.StorageKey, key.tab.Opener().Tab()}]; from != nil {
			return maps.Clone(from.items)
		}
	}
	return map[string]string{}
}

func newStorageArea(key storageKey, items map[string]string) *storageArea {
	area := &storageArea{key: key, items: items}
	for name, v := range items {
		area.size += len(name) + len(v)
	}
	return area
}

func (s *storageArea) keys() []string {
	if s.sorted == nil {
		s.sorted = slices.Sorted(maps.Keys(s.items))
	}
	return s.sorted
}

func (s *storageArea) lookup(key string) js.Value {
	v, ok := s.items[key]
	return js.OrNull(v, ok)
}

func (s *storageArea) set(r *js.Realm, key, v string) {
	old, had := s.items[key]
	size := s.size + len(v) - len(old)
	if !had {
		size, s.sorted = size+len(key), nil
	}
	if size > storageQuota {
		panic(r.Exception("QuotaExceededError", "Setting the value of '%s' exceeded the quota.", key))
	}
	s.items[key], s.size = v, size
	if !had || old != v {
		s.announce(r, key, js.OrNull(old, had), v)
	}
}

func (s *storageArea) remove(r *js.Realm, key string) {
	if old, had := s.items[key]; had {
		delete(s.items, key)
		s.sorted = nil
		s.size -= len(key) + len(old)
		s.announce(r, key, old, goja.Null())
	}
}

// announce tells the other windows that share the area of a change.
func (s *storageArea) announce(from *js.Realm, key, old, now js.Value) {
	session, name := s.key.tab != nil, "localStorage"
	if session {
		name = "sessionStorage"
	}
	for _, r := range from.Agent.Realms() {
		if r == from || env.IsWorker(r) || storageKeyOf(r, session) != s.key {
			continue
		}
		r.Post(func() {
			env.Window(r).Fire(env.Window(r), domapi.NewEvent(r, "StorageEvent", "storage", js.Field("key", key), js.Field("oldValue", old),
				js.Field("newValue", now), js.Field("url", env.Document(from).URL().String()), js.Field("storageArea", r.Global().Get(name))))
		})
	}
}

func storageBinding() js.Binding {
	return js.Binding{
		Members: js.Members{
			"length":     js.Prop(func(s *storageArea) int { return len(s.items) }),
			"getItem":    js.Method(func(c js.Call, s *storageArea) js.Value { return s.lookup(c.Text(0)) }),
			"setItem":    js.Action(func(c js.Call, s *storageArea) { s.set(c.Realm, c.Text(0), c.Text(1)) }),
			"removeItem": js.Action(func(c js.Call, s *storageArea) { s.remove(c.Realm, c.Text(0)) }),
			"key": js.Method(func(c js.Call, s *storageArea) js.Value {
				if i := js.ToOffset(c.Arg(0)); i < len(s.items) {
					return s.keys()[i]
				}
				return goja.Null()
			}),
			"clear": js.Action(func(c js.Call, s *storageArea) {
				if len(s.items) > 0 {
					clear(s.items)
					s.size, s.sorted = 0, nil
					s.announce(c.Realm, goja.Null(), goja.Null(), goja.Null())
				}
			}),
		},
		Properties: &js.Properties{
			Named: func(_ *js.Realm, this any, name string) js.Value {
				if v, ok := this.(*storageArea).items[name]; ok {
					return v
				}
				return nil
			},
			Names: func(this any) []string { return this.(*storageArea).keys() },
			Assign: func(r *js.Realm, this any, name string, v goja.Value) bool {
				this.(*storageArea).set(r, name, js.ToString(v))
				return true
			},
			Remove: func(r *js.Realm, this any, name string) { this.(*storageArea).remove(r, name) },
		},
	}
}

func storageGlobals() js.Members {
	return js.Members{
		"cookieStore":    domapi.Singleton("CookieStore"),
		"localStorage":   storageMember(false),
		"sessionStorage": storageMember(true),
	}
}

var storageAreas = js.PerAgent[map[storageKey]*storageArea]()
