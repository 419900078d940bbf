// Package fetch binds fetch, XMLHttpRequest, beacons, event streams and WebSockets.
package fetch

import "github.com/agentbrowse-go/agentbrowse/simdom/internal/js"

// Standard is what the package binds.
func Standard() js.Standard {
	return js.Standard{
		Interfaces: js.Interfaces{
			js.AnyGlobal:     js.Partial(fetchGlobals),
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
