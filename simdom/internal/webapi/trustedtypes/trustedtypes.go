package trustedtypes

import (
	"cmp"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
)

// No sink here demands a trusted type, so each takes one as it takes any object: as its text.

// A trusted is the Go side of a TrustedHTML, a TrustedScript or a TrustedScriptURL.
type trusted string

// SourceText implements [js.SourceHolder].
func (t trusted) SourceText() string { return string(t) }

type policy struct {
	name  string
	rules js.Options
}

var kinds = []string{"HTML", "Script", "ScriptURL"}

func trustedMembers() js.Members {
	text := js.Method(func(_ js.Call, t trusted) js.Value { return string(t) })
	return js.Members{"toString": text, "toJSON": text}
}

func policyMembers() js.Members {
	ms := js.Members{"name": js.Prop(func(p *policy) string { return p.name })}
	for _, kind := range kinds {
		ms["create"+kind] = js.Method(func(c js.Call, p *policy) js.Value {
			rule := p.rules.Field("create" + kind)
			if rule == nil {
				panic(c.NewTypeError("Policy %s's TrustedTypePolicyOptions did not specify a 'create%s' member.", p.name, kind))
			}
			args := append([]goja.Value{c.ToValue(c.Text(0))}, c.Args[1:]...)
			return c.Create("Trusted"+kind, trusted(js.NullableText(c.Call(rule, goja.Undefined(), args...))))
		})
	}
	return ms
}

// sinks has the type that an attribute or a property takes, by its element and its name.
var sinks = map[string]string{
	"script src": "TrustedScriptURL", "embed src": "TrustedScriptURL", "object data": "TrustedScriptURL", "object codebase": "TrustedScriptURL",
	"script text": "TrustedScript", "script textcontent": "TrustedScript", "script innertext": "TrustedScript",
	"iframe srcdoc": "TrustedHTML", "* innerhtml": "TrustedHTML", "* outerhtml": "TrustedHTML",
}

func sinkType(c js.Call) js.Value {
	tag, name := strings.ToLower(c.Text(0)), strings.ToLower(c.Text(1))
	return js.EmptyAsNull(cmp.Or(sinks[tag+" "+name], sinks["* "+name]))
}

var defaultPolicies = js.PerRealm[goja.Value]()

func trustedTypesBinding() js.Binding {
	empty := func(className string) js.Member {
		return js.Cached(func(r *js.Realm, _ any) js.Value { return r.Create(className, trusted("")) })
	}
	ms := js.Members{
		"emptyHTML": empty("TrustedHTML"), "emptyScript": empty("TrustedScript"),
		"defaultPolicy":   js.Get(func(r *js.Realm, _ any) js.Value { return cmp.Or(*defaultPolicies.Of(r), goja.Null()) }),
		"getPropertyType": js.Function(sinkType),
		"getAttributeType": js.Function(func(c js.Call) js.Value {
			if strings.HasPrefix(strings.ToLower(c.Text(1)), "on") {
				return "TrustedScript"
			}
			return sinkType(c)
		}),
		"createPolicy": js.Function(func(c js.Call) js.Value {
			created := c.Create("TrustedTypePolicy", &policy{c.Text(0), c.Options(1)})
			if c.Text(0) == "default" {
				*defaultPolicies.Of(c.Realm) = created
			}
			return created
		}),
	}
	for _, kind := range kinds {
		ms["is"+kind] = js.Function(func(c js.Call) js.Value { return c.ClassOf(c.Arg(0)).Inherits("Trusted" + kind) })
	}
	return js.Binding{Members: ms}
}

func trustedTypesGlobals() js.Members {
	return js.Members{"trustedTypes": domapi.Singleton("TrustedTypePolicyFactory")}
}
