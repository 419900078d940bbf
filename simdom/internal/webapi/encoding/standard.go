// Package encoding binds text encodings and base64.
package encoding

import "github.com/agentbrowse-go/agentbrowse/simdom/internal/js"

// Standard is what the package binds.
func Standard() js.Standard {
	return js.Standard{
		Interfaces: js.Interfaces{
			js.AnyGlobal:  js.Partial(base64Members),
			"TextEncoder": textEncoderBinding,
			"TextDecoder": textDecoderBinding,
		},
	}
}
