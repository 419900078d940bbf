// Package crypto binds Web Cryptography.
package crypto

import "github.com/agentbrowse-go/agentbrowse/simdom/internal/js"

// Standard is what the package binds.
func Standard() js.Standard {
	return js.Standard{
		Interfaces: js.Interfaces{
			js.AnyGlobal:   js.Partial(cryptoGlobals),
			"Crypto":       cryptoBinding,
			"SubtleCrypto": subtleCryptoBinding,
			"CryptoKey":    js.Partial(keyMembers),
		},
	}
}
