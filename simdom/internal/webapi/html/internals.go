package html

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/surface"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	formdataapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/formdata"
)

// internals is the Go side of an ElementInternals.
type internals struct {
	realm   *js.Realm
	element *dom.Node
}

func attachInternals(c js.Call, n *dom.Node) js.Value {
	var made js.Value
	if domapi.AllowsInternals(n) {
		c.Remembered(c.InstanceBehind(c.This), internals{}, func() js.Value {
			made = c.Create("ElementInternals", internals{c.Realm, n})
			return made
		})
	}
	if made == nil {
		panic(c.Exception("NotSupportedError", "ElementInternals can be attached once, to an autonomous custom element."))
	}
	return made
}

// formElement returns the element, or throws unless it is form-associated.
func (in internals) formElement() *dom.Node {
	if in.element.Internals() == nil {
		panic(in.realm.Exception("NotSupportedError", "The target element is not a form-associated custom element."))
	}
	return in.element
}

// changeInternals makes a method that changes what an element gives its form.
func changeInternals(change func(c js.Call, state *dom.Internals)) js.Member {
	return js.Action(func(c js.Call, in internals) {
		state := *in.formElement().Internals()
		change(c, &state)
		in.element.SetInternals(state)
	})
}

// customStates returns a CustomStateSet, which tells the element of each change.
func customStates(r *js.Realm, in internals) js.Value {
	set := r.NewBuiltin("Set")
	return r.Create("CustomStateSet", &js.Backed{Items: set, Changed: func() {
		states := map[string]bool{}
		for _, state := range r.Strings(set) {
			states[state] = true
		}
		in.element.SetCustomStates(states)
	}})
}

func internalsBinding() js.Binding {
	ms := js.Members{
		"shadowRoot": js.Prop(func(in internals) *dom.Node {
			if root := in.element.ShadowRoot(); root != nil && root.ShadowInit().Internal {
				return root
			}
			return nil
		}),
		"states": js.Cached(customStates),
		"setFormValue": changeInternals(func(c js.Call, state *dom.Internals) {
			state.Value, state.HasValue, state.Entries = "", false, nil
			if data, ok := js.As[*formdataapi.FormData](c.Realm, c.Arg(0)); ok {
				state.Entries = slices.Clone(data.Entries())
			} else if !js.IsNothing(c.Arg(0)) {
				state.Value, state.HasValue = c.Text(0), true
			}
		}),
		"setValidity": changeInternals(func(c js.Call, state *dom.Internals) {
			state.Validity, state.Message, state.Anchor = 0, "", domapi.NodeArgOrNil(c, 2)
			for bit, name := range validityFlags() {
				if c.Options(0).Bool(name) {
					state.Validity, state.Message = state.Validity|driver.Validity(1)<<bit, c.TextOr(1, "")
				}
			}
			if state.Validity != 0 && state.Message == "" {
				panic(c.NewTypeError("The second argument should not be empty if one or more flags in the first argument are true."))
			}
		}),
	}.With(validationMembers(internals.formElement))
	listed, _ := surface.Lookup("ElementInternals")
	for _, m := range listed.Members() {
		if m.Name == "role" || strings.HasPrefix(m.Name, "aria") {
			ms[m.Name] = js.Stored(goja.Null())
		}
	}
	return js.Binding{Members: ms}
}
