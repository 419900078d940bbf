package workers

import (
	"net/http"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/internal/web"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/browser"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// A service worker is fetched and registered, but never run: it controls no page, as on
// a first visit. The run lists that as approximated.

// A record is a registration as the browser keeps it.
type record struct{ scope, script string }

var (
	records = js.PerAgent[[]*record]()
	// ready is a realm's promise of a registration, once it has asked for that.
	ready = js.PerRealm[js.Promise]()
)

// A registration is the Go side of a ServiceWorkerRegistration, and of its worker.
type registration struct {
	domapi.Emitter
	*record
}

func objectFor(r *js.Realm, registered *record) goja.Value {
	return r.Remembered(r.InstanceBehind(r.Global()), registered, func() js.Value {
		return r.Spawn("ServiceWorkerRegistration", &registration{record: registered})
	})
}

// registeredFor returns the registration whose scope is the nearest around a URL, or nil.
func registeredFor(r *js.Realm, url string) js.Value {
	var nearest *record
	for _, registered := range *records.Of(r) {
		if strings.HasPrefix(url, registered.scope) && (nearest == nil || len(registered.scope) > len(nearest.scope)) {
			nearest = registered
		}
	}
	if nearest == nil {
		return nil
	}
	return objectFor(r, nearest)
}

func resolveReady(r *js.Realm) {
	if found := registeredFor(r, r.Host.URL()); found != nil && ready.Peek(r) != nil {
		ready.Of(r).Resolve(found)
	}
}

func register(c js.Call) js.Value {
	r, p := c.Realm, c.NewPromise()
	script := env.ResolveURL(r, c.Text(0), "TypeError")
	scope, _ := script.Parse("./")
	if given := c.Options(1).Field("scope"); given != nil {
		scope = env.ResolveURL(r, js.ToString(given), "TypeError")
	}
	req := fetch.Request{URL: script, Mode: web.SameOrigin, Destination: "serviceworker", Header: http.Header{"Service-Worker": {"script"}}}
	env.Approximated(r, "ServiceWorkerContainer.register")
	env.Window(r).Load(req, func(resp *fetch.Response, err error) {
		r.Enter(func() {
			p.Settle(func() js.Value {
				switch {
				case err != nil || !resp.OK():
					panic(r.NewTypeError("Failed to register a ServiceWorker: its script '%s' could not be fetched.", script))
				case !browser.IsJavaScript(resp.MediaType()):
					panic(r.Exception("SecurityError", "The script has an unsupported MIME type ('%s').", resp.MediaType()))
				}
				forget(r, scope.String())
				*records.Of(r) = append(*records.Of(r), &record{scope.String(), script.String()})
				return registeredFor(r, scope.String())
			})
			resolveReady(r)
		})
	})
	return p.Object
}

// forget reports whether there was a registration for a scope.
func forget(r *js.Realm, scope string) bool {
	all := records.Of(r)
	before := len(*all)
	*all = slices.DeleteFunc(*all, func(other *record) bool { return other.scope == scope })
	return len(*all) < before
}

func containerMembers() js.Members {
	return js.Members{
		"controller":    js.Fixed(goja.Null()),
		"startMessages": js.Returning(nil),
		"register":      js.Function(register),
		"ready": js.Cached(func(r *js.Realm, _ any) js.Value {
			*ready.Of(r) = r.NewPromise()
			r.Post(func() { resolveReady(r) })
			return ready.Of(r).Object
		}),
		"getRegistration": js.Function(func(c js.Call) js.Value {
			return c.Promised(func() js.Value {
				return registeredFor(c.Realm, env.ResolveURL(c.Realm, c.TextOr(0, ""), "TypeError").String())
			})
		}),
		"getRegistrations": js.Function(func(c js.Call) js.Value {
			found := []js.Value{}
			for _, registered := range *records.Of(c.Realm) {
				if strings.HasPrefix(registered.scope, env.Origin(c.Realm)+"/") {
					found = append(found, objectFor(c.Realm, registered))
				}
			}
			return c.Later(func() js.Value { return found })
		}),
	}
}

func registrationMembers() js.Members {
	return js.Members{
		"scope":      js.Prop(func(g *registration) string { return g.scope }),
		"installing": js.Fixed(goja.Null()), "waiting": js.Fixed(goja.Null()), "updateViaCache": js.Fixed("imports"),
		"active": js.Cached(func(r *js.Realm, g *registration) js.Value {
			return r.Spawn("ServiceWorker", &registration{record: g.record})
		}),
		"pushManager": domapi.Singleton("PushManager"),
		"update":      js.Method(func(c js.Call, g *registration) js.Value { return c.Later(func() js.Value { return g.Object }) }),
		"unregister": js.Method(func(c js.Call, g *registration) js.Value {
			return c.Later(func() js.Value { return forget(c.Realm, g.scope) })
		}),
		"getNotifications": js.Function(func(c js.Call) js.Value { return c.Later(func() js.Value { return []js.Value{} }) }),
	}
}

func serviceWorkerMembers() js.Members {
	return js.Members{
		"scriptURL": js.Prop(func(g *registration) string { return g.script }),
		"state":     js.Fixed("activated"),
		"postMessage": js.Function(func(c js.Call) js.Value {
			env.Approximated(c.Realm, "ServiceWorker.postMessage")
			return nil
		}),
	}
}

func pushMembers() js.Members {
	return js.Members{
		"getSubscription": js.Function(func(c js.Call) js.Value { return c.Later(func() js.Value { return goja.Null() }) }),
		"subscribe": js.Function(func(c js.Call) js.Value {
			return c.Later(func() js.Value { panic(c.Exception("NotAllowedError", "Registration failed - permission denied")) })
		}),
	}
}
