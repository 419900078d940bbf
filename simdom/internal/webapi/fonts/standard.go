// Package fonts binds CSS Font Loading.
package fonts

import "github.com/agentbrowse-go/agentbrowse/simdom/internal/js"

// Standard is what the package binds.
func Standard() js.Standard {
	return js.Standard{
		Interfaces: js.Interfaces{
			"Document WorkerGlobalScope": js.Partial(fontsMember),
			"FontFaceSet":                setBinding,
			"FontFace":                   faceBinding,
		},
	}
}
