package trustedtypes

import (
	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
)

// trustedTypesBinding makes policies that return plain strings, as no sink here
// demands a trusted type.
func trustedTypesBinding() js.Binding {
	return js.Binding{Members: js.Members{
		"emptyHTML": js.Fixed(""), "emptyScript": js.Fixed(""), "defaultPolicy": js.Fixed(goja.Null()),
		"createPolicy": js.Function(func(c js.Call) js.Value {
			rules := c.Options(1)
			return c.Record(js.Field("name", c.Text(0)), js.Field("createHTML", js.OrUndefined(rules.Field("createHTML"))),
				js.Field("createScript", js.OrUndefined(rules.Field("createScript"))), js.Field("createScriptURL", js.OrUndefined(rules.Field("createScriptURL"))))
		}),
	}}
}

func trustedTypesGlobals() js.Members {
	return js.Members{
		"trustedTypes": domapi.Singleton("TrustedTypePolicyFactory"),
	}
}
