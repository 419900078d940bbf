// Package formdata binds FormData, and what it shares with URLSearchParams.
package formdata

import "github.com/agentbrowse-go/agentbrowse/simdom/internal/js"

// Standard is what the package binds.
func Standard() js.Standard {
	return js.Standard{
		Interfaces: js.Interfaces{
			"FormData":      formDataBinding,
			"FormDataEvent": js.Partial(formDataEventMembers),
		},
	}
}
