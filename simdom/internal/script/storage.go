package script

import (
	"maps"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
)

// storageQuota is how many characters Chrome keeps for one origin.
const storageQuota = 5 << 20

// A storageKey names an area. Chrome keeps a frame's storage apart for each
// site that embeds it.
type storageKey struct {
	origin, topSite string
	tab             *dom.Tab // nil for localStorage
}

// A storageArea is the Go side of a Storage.
type storageArea struct {
	key    storageKey
	items  map[string]string
	size   int
	sorted []string // the keys, or nil until they are asked for
}

func (r *realm) storageKey(session bool) storageKey {
	tab := r.window.Frame().Tab()
	key := storageKey{origin: r.origin(), topSite: fetch.Site(tab.Top().Window().Document().BaseURL())}
	if session {
		key.tab = tab
	}
	return key
}

func storageMember(session bool) member {
	return cached(func(r *realm, _ *dom.Window) value {
		key := r.storageKey(session)
		if key.origin == driver.OpaqueOrigin {
			panic(r.exception("SecurityError", "Access to storage is denied for this document."))
		}
		if r.host.storage[key] == nil {
			area := &storageArea{key: key, items: map[string]string{}}
			// A tab that a page opens starts with a copy of the page's session.
			if session && key.tab.Opener() != nil {
				if from := r.host.storage[storageKey{key.origin, key.topSite, key.tab.Opener().Tab()}]; from != nil {
					area.items, area.size = maps.Clone(from.items), from.size
				}
			}
			r.host.storage[key] = area
		}
		return r.create("Storage", r.host.storage[key])
	})
}

func (s *storageArea) keys() []string {
	if s.sorted == nil {
		s.sorted = slices.Sorted(maps.Keys(s.items))
	}
	return s.sorted
}

func (s *storageArea) lookup(key string) value {
	v, ok := s.items[key]
	return orNull(v, ok)
}

func (s *storageArea) set(r *realm, key, v string) {
	old, had := s.items[key]
	size := s.size + len(v) - len(old)
	if !had {
		size, s.sorted = size+len(key), nil
	}
	if size > storageQuota {
		panic(r.exception("QuotaExceededError", "Setting the value of '%s' exceeded the quota.", key))
	}
	s.items[key], s.size = v, size
	if !had || old != v {
		s.announce(r, key, orNull(old, had), v)
	}
}

func (s *storageArea) remove(r *realm, key string) {
	if old, had := s.items[key]; had {
		delete(s.items, key)
		s.sorted = nil
		s.size -= len(key) + len(old)
		s.announce(r, key, old, goja.Null())
	}
}

// announce tells the other windows that share the area of a change.
func (s *storageArea) announce(from *realm, key, old, now value) {
	session, name := s.key.tab != nil, "localStorage"
	if session {
		name = "sessionStorage"
	}
	for _, r := range from.host.realms {
		if r == from || r.storageKey(session) != s.key {
			continue
		}
		r.post(func() {
			r.window.Fire(r.window, r.newEvent("StorageEvent", "storage", pair{"key", key}, pair{"oldValue", old},
				pair{"newValue", now}, pair{"url", from.doc.URL().String()}, pair{"storageArea", r.global.proxy.Get(name)}))
		})
	}
}

func storageBinding() binding {
	return binding{
		members: members{
			"length":     prop(func(s *storageArea) int { return len(s.items) }),
			"getItem":    method(func(c call, s *storageArea) value { return s.lookup(c.text(0)) }),
			"setItem":    action(func(c call, s *storageArea) { s.set(c.realm, c.text(0), c.text(1)) }),
			"removeItem": action(func(c call, s *storageArea) { s.remove(c.realm, c.text(0)) }),
			"key": method(func(c call, s *storageArea) value {
				if i := toOffset(c.arg(0)); i < len(s.items) {
					return s.keys()[i]
				}
				return goja.Null()
			}),
			"clear": action(func(c call, s *storageArea) {
				if len(s.items) > 0 {
					s.items, s.size, s.sorted = map[string]string{}, 0, nil
					s.announce(c.realm, goja.Null(), goja.Null(), goja.Null())
				}
			}),
		},
		properties: &properties{
			named: func(_ *realm, this any, name string) value {
				if v, ok := this.(*storageArea).items[name]; ok {
					return v
				}
				return nil
			},
			names: func(this any) []string { return this.(*storageArea).keys() },
			assign: func(r *realm, this any, name string, v goja.Value) bool {
				this.(*storageArea).set(r, name, toString(v))
				return true
			},
			remove: func(r *realm, this any, name string) { this.(*storageArea).remove(r, name) },
		},
	}
}

// cookieStoreBinding reads the cookies that document.cookie shows.
func cookieStoreBinding() binding {
	find := func(c call) []value {
		wanted := c.options(0).text("name", "")
		if goja.IsString(c.arg(0)) {
			wanted = c.text(0)
		}
		var found []value
		for cookie := range strings.SplitSeq(c.withCookies(&c.doc.Node).Cookie(), "; ") {
			if name, v, ok := strings.Cut(cookie, "="); ok && (wanted == "" || name == wanted) {
				found = append(found, c.record(pair{"name", name}, pair{"value", v}))
			}
		}
		return found
	}
	return binding{members: members{
		"getAll": function(func(c call) value {
			found := find(c)
			return c.later(func() value { return found })
		}),
		"get": function(func(c call) value {
			found := append(find(c), goja.Null())
			return c.later(func() value { return found[0] })
		}),
	}}
}
