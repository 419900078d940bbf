package dom

import (
	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

// Only a person sees what is highlighted, so these keep their state and do no more.

func highlightBinding() js.Binding {
	b := js.SetlikeBinding()
	b.Members.With(js.Members{"priority": js.Stored(0.0), "type": js.Stored("highlight")})
	b.Construct = func(c js.Call) any { return &js.Backed{Items: c.NewBuiltin("Set", js.ArrayOf(c.Realm, c.Args))} }
	return b
}

func highlightsBinding() js.Binding {
	return js.Binding{Statics: js.Members{"highlights": {Getter: func(r *js.Realm, _ *js.Instance) js.Value {
		registry := highlights.Of(r)
		if *registry == nil {
			*registry = r.Create("HighlightRegistry", &js.Backed{Items: r.NewBuiltin("Map")})
		}
		return *registry
	}}}}
}

var highlights = js.PerRealm[*goja.Object]()
