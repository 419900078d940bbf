package cssom

import (
	"maps"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/property"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

func namespaceBinding() js.Binding {
	statics := unitFactories()
	maps.Copy(statics, js.Members{
		"escape": js.Function(func(c js.Call) js.Value { return syntax.Escape(c.Text(0)) }),
		"supports": js.Function(func(c js.Call) js.Value {
			if len(c.Args) > 1 {
				return property.Supports(c.Text(0), syntax.Tokenize(c.Text(1)))
			}
			return css.Supports(c.Text(0))
		}),
		"registerProperty": js.Function(registerProperty),
	})
	return js.Binding{Statics: statics}
}

func registerProperty(c js.Call) js.Value {
	o := c.Options(0)
	if o.Field("name") == nil || o.Field("inherits") == nil {
		panic(c.NewTypeError("Required member is undefined."))
	}
	definition := css.Definition{
		Name: o.Text("name", ""), Syntax: o.Text("syntax", "*"), Inherits: o.Bool("inherits"),
		Initial: o.Text("initialValue", ""), HasInitial: o.Field("initialValue") != nil,
	}
	if !definition.IsValid() {
		panic(c.Exception("SyntaxError", "The name, the syntax or the initial value provided is not valid."))
	}
	if !env.Document(c.Realm).Style().Register(definition) {
		panic(c.Exception("InvalidModificationError", "The name provided has already been registered."))
	}
	return nil
}
