// Package device binds navigator, with the facts of one fixed device.
package device

import "github.com/agentbrowse-go/agentbrowse/simdom/internal/js"

// Standard is what the package binds.
func Standard() js.Standard {
	return js.Standard{
		Interfaces: js.Interfaces{
			"Window":          js.Partial(navigatorGlobals),
			"Navigator":       navigatorBinding,
			"NavigatorUAData": userAgentDataBinding,
		},
	}
}
