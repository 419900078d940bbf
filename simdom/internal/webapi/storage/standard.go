// Package storage binds Web Storage and the Cookie Store.
package storage

import "github.com/agentbrowse-go/agentbrowse/simdom/internal/js"

// Standard is what the package binds.
func Standard() js.Standard {
	return js.Standard{
		Interfaces: js.Interfaces{
			"Window":      js.Partial(storageGlobals),
			"Storage":     storageBinding,
			"CookieStore": cookieStoreBinding,
		},
	}
}
