// Package url binds URL and URLSearchParams.
package url

import "github.com/agentbrowse-go/agentbrowse/simdom/internal/js"

// Standard is what the package binds.
func Standard() js.Standard {
	return js.Standard{
		Interfaces: js.Interfaces{
			"URLPattern":      patternBinding,
			"URL":             urlBinding,
			"URLSearchParams": searchParamsBinding,
		},
	}
}
