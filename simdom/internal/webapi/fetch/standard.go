// Package fetch binds fetch, XMLHttpRequest, caches, beacons, event streams and WebSockets.
package fetch

import "github.com/agentbrowse-go/agentbrowse/simdom/internal/js"

// Standard is what the package binds.
func Standard() js.Standard {
	return js.Standard{
		Interfaces: js.Interfaces{
			"CacheStorage":   js.Partial(cacheStorageMembers),
			"Cache":          js.Partial(cacheMembers),
			js.AnyGlobal:     js.Partial(func() js.Members { return fetchGlobals().With(cacheGlobals()) }),
			"Navigator":      js.Partial(beaconMembers),
			"Headers":        headersBinding,
			"Request":        requestBinding,
			"Response":       responseBinding,
			"EventSource":    eventSourceBinding,
			"WebSocket":      webSocketBinding,
			"XMLHttpRequest": xhrBinding,
		},
	}
}
