// Package trustedtypes binds Trusted Types.
package trustedtypes

import "github.com/agentbrowse-go/agentbrowse/simdom/internal/js"

// Standard is what the package binds.
func Standard() js.Standard {
	return js.Standard{
		Interfaces: js.Interfaces{
			"TrustedTypePolicy":                          js.Partial(policyMembers),
			"TrustedHTML TrustedScript TrustedScriptURL": js.Partial(trustedMembers),
			js.AnyGlobal:                                 js.Partial(trustedTypesGlobals),
			"TrustedTypePolicyFactory":                   trustedTypesBinding,
		},
	}
}
