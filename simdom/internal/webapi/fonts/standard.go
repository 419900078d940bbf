// Package fonts binds CSS Font Loading.
package fonts

import "github.com/agentbrowse-go/agentbrowse/simdom/internal/js"

// Standard is what the package binds.
func Standard() js.Standard {
	return js.Standard{
		Interfaces: js.Interfaces{
			"Document":    js.Partial(documentFonts),
			"FontFaceSet": fontsBinding,
		},
	}
}
