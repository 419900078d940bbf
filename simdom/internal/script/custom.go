package script

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/surface"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/vm"
)

// customElements is a realm's registry.
type customElements struct {
	definitions map[string]*definition
	awaited     map[string]promise
	upgraded    map[*dom.Node]*customElement
}

// A definition is what customElements.define was given.
type definition struct {
	name, tag              string
	constructor, prototype *goja.Object
	observed               []string
	formAssociated         bool
	// upgrading holds the elements whose constructors are running.
	upgrading []*dom.Node
}

// A customElement is what an element has last been told.
type customElement struct {
	*definition
	form         *dom.Node
	connected    bool
	disabled     bool
	hasInternals bool
}

func (r *realm) definitionFor(tag, is string) *definition {
	if def := r.definitions[cmp.Or(is, tag)]; def != nil && def.tag == tag {
		return def
	}
	return nil
}

func (r *realm) definitionWhere(test func(*definition) bool) *definition {
	for _, def := range r.definitions {
		if test(def) {
			return def
		}
	}
	return nil
}

func (c call) customName() string {
	name := c.text(0)
	if !strings.Contains(name, "-") || name[0] < 'a' || name[0] > 'z' || strings.ToLower(name) != name || strings.ContainsAny(name, " />") {
		panic(c.exception("SyntaxError", "%q is not a valid custom element name", name))
	}
	return name
}

func defineElement(c call) value {
	name, constructor := c.customName(), c.callback(1).(*goja.Object)
	if c.definitionWhere(func(def *definition) bool { return def.name == name || def.constructor == constructor }) != nil {
		panic(c.exception("NotSupportedError", "the name %q or this constructor has already been used with this registry", name))
	}
	statics := options{constructor}
	def := &definition{name: name, tag: c.options(2).text("extends", name), constructor: constructor,
		prototype: constructor.Get("prototype").ToObject(c.Runtime), formAssociated: statics.bool("formAssociated")}
	if observed := statics.get("observedAttributes"); observed != nil {
		for _, attr := range c.list(observed) {
			def.observed = append(def.observed, toString(attr))
		}
	}
	if c.definitions == nil {
		c.definitions, c.upgraded = map[string]*definition{}, map[*dom.Node]*customElement{}
	}
	c.definitions[name] = def
	c.upgradeWithin(&c.doc.Node)
	if p, ok := c.awaited[name]; ok {
		p.resolve(constructor)
	}
	return nil
}

func registryOf(r *realm, _ *dom.Node) value { return r.global.proxy.Get("customElements") }

func registryBinding() binding {
	return binding{members: members{
		"define": function(defineElement),
		"get": function(func(c call) value {
			if def := c.definitions[c.text(0)]; def != nil {
				return def.constructor
			}
			return nil
		}),
		"getName": function(func(c call) value {
			if def := c.definitionWhere(func(def *definition) bool { return def.constructor == c.arg(0) }); def != nil {
				return def.name
			}
			return goja.Null()
		}),
		"whenDefined": function(func(c call) value {
			name := c.customName()
			if c.awaited == nil {
				c.awaited = map[string]promise{}
			}
			if _, ok := c.awaited[name]; !ok {
				c.awaited[name] = c.newPromise()
			}
			if def := c.definitions[name]; def != nil {
				c.awaited[name].resolve(def.constructor)
			}
			return c.awaited[name].object
		}),
		"upgrade": action(func(c call, _ any) { c.upgradeWithin(c.node(0)) }),
	}}
}

func (r *realm) upgradeWithin(root *dom.Node) {
	var elements []*dom.Node
	var gather func(root *dom.Node)
	gather = func(root *dom.Node) {
		for n := root; n != nil; n = n.Following(root) {
			if !n.Defined() {
				elements = append(elements, n)
			}
			if shadow := n.ShadowRoot(); shadow != nil {
				gather(shadow)
			}
		}
	}
	gather(root)
	for _, n := range elements {
		r.upgrade(n)
	}
}

// adoptCustom makes an element an instance of a definition.
func (r *realm) adoptCustom(n *dom.Node, def *definition) {
	r.upgraded[n] = &customElement{definition: def}
	if def.formAssociated {
		n.SetInternals(dom.Internals{})
	}
}

func (r *realm) upgrade(n *dom.Node) {
	def := r.definitionFor(n.HTMLTag(), n.Attr("is"))
	if def == nil || r.upgraded[n] != nil || n.Document() != r.doc {
		return
	}
	attrs, connected := slices.Clone(n.Attrs()), n.IsConnected()
	r.adoptCustom(n, def)
	r.run(func() {
		def.upgrading = append(def.upgrading, n)
		defer func() { def.upgrading = def.upgrading[:len(def.upgrading)-1] }()
		r.reflect("construct", def.constructor, r.NewArray())
		n.SetDefined()
	})
	if !n.Defined() {
		return
	}
	for _, attr := range attrs {
		r.React(dom.Reaction{Kind: dom.AttrReaction, Element: n, Name: attr.Name, Value: attr.Value, HasValue: true})
	}
	if connected {
		r.React(dom.Reaction{Kind: dom.ConnectedReaction, Element: n})
	}
}

// constructCustomElement is the super() call of a custom element's constructor.
func constructCustomElement(c call) any {
	proto := c.this.(*goja.Object).Prototype()
	def := c.definitionWhere(func(def *definition) bool { return def.prototype == proto })
	if def == nil {
		panic(c.NewTypeError("Illegal constructor"))
	}
	var n *dom.Node
	if last := len(def.upgrading) - 1; last >= 0 && def.upgrading[last] != nil {
		n, def.upgrading[last] = def.upgrading[last], nil
	} else {
		n = c.doc.CreateElement(css.HTML, def.tag)
		c.adoptCustom(n, def)
		n.SetDefined()
	}
	o := c.wrapNode(n).(*goja.Object)
	_ = o.SetPrototype(proto)
	return o
}

// React implements [dom.Host].
func (r *realm) React(reaction dom.Reaction) {
	n := reaction.Element
	element := r.upgraded[n]
	if element == nil {
		r.upgrade(n)
		return
	}
	switch reaction.Kind {
	case dom.ConnectedReaction:
		// An upgrade may have told it already.
		if !element.connected {
			element.connected = true
			r.callBack(n, "connectedCallback")
		}
	case dom.DisconnectedReaction:
		element.connected = false
		r.callBack(n, "disconnectedCallback")
	case dom.FormResetReaction:
		r.callBack(n, "formResetCallback")
	case dom.AttrReaction:
		if slices.Contains(element.observed, reaction.Name) {
			r.callBack(n, "attributeChangedCallback", reaction.Name,
				orNull(reaction.OldValue, reaction.HadValue), orNull(reaction.Value, reaction.HasValue), goja.Null())
		}
	}
	if reaction.Kind == dom.AttrReaction && n.IsConnected() && !element.connected {
		return // An upgrade tells of the form after the attributes and the connection.
	}
	if element.formAssociated && element.form != n.Form() {
		element.form = n.Form()
		r.callBack(n, "formAssociatedCallback", element.form)
	}
	if element.formAssociated && element.disabled != n.Disabled() {
		element.disabled = n.Disabled()
		r.callBack(n, "formDisabledCallback", element.disabled)
	}
}

func (r *realm) callBack(n *dom.Node, name string, args ...value) {
	r.run(func() {
		callback := r.upgraded[n].prototype.Get(name)
		if !isFunction(callback) {
			return
		}
		converted := make([]goja.Value, len(args))
		for i, arg := range args {
			converted[i] = r.toJS(arg)
		}
		r.Call(callback, r.wrapNode(n), converted...)
	})
}

// internals is the Go side of an ElementInternals.
type internals struct{ element *dom.Node }

func attachInternals(c call, n *dom.Node) value {
	element := c.upgraded[n]
	if element == nil || element.hasInternals {
		panic(c.exception("NotSupportedError", "ElementInternals can be attached once, to a custom element."))
	}
	element.hasInternals = true
	return c.create("ElementInternals", internals{n})
}

// changeInternals makes a method that changes what an element gives its form.
func changeInternals(change func(c call, state *dom.Internals)) member {
	return action(func(c call, in internals) {
		if in.element.Internals() == nil {
			panic(c.exception("NotSupportedError", "The target element is not a form-associated custom element."))
		}
		state := *in.element.Internals()
		change(c, &state)
		in.element.SetInternals(state)
	})
}

// customStates returns a Set that tells the element of each change.
func customStates(r *realm, in internals) value {
	set := r.newBuiltin("Set")
	for _, name := range []string{"add", "delete", "clear"} {
		change := set.Get(name)
		vm.Hide(set, name, r.Function(name, func(c goja.FunctionCall) goja.Value {
			result, states := r.Call(change, set, c.Arguments...), map[string]bool{}
			for _, state := range r.list(set) {
				states[toString(state)] = true
			}
			in.element.SetCustomStates(states)
			return result
		}))
	}
	return set
}

func internalsBinding() binding {
	ms := members{
		"shadowRoot": prop(func(in internals) *dom.Node { return in.element.ShadowRoot() }),
		"states":     cached(customStates),
		"setFormValue": changeInternals(func(c call, state *dom.Internals) {
			state.Value, state.HasValue, state.Entries = "", false, nil
			if data, ok := as[*formData](c.realm, c.arg(0)); ok {
				state.Entries = slices.Clone(data.entries())
			} else if !isNothing(c.arg(0)) {
				state.Value, state.HasValue = c.text(0), true
			}
		}),
		"setValidity": changeInternals(func(c call, state *dom.Internals) {
			state.Validity, state.Message, state.Anchor = 0, "", c.nodeOrNil(2)
			for bit, name := range validityFlags() {
				if c.options(0).bool(name) {
					state.Validity, state.Message = state.Validity|driver.Validity(1)<<bit, c.textOr(1, "")
				}
			}
			if state.Validity != 0 && state.Message == "" {
				panic(c.NewTypeError("The second argument should not be empty if one or more flags in the first argument are true."))
			}
		}),
	}.with(validationMembers(func(in internals) *dom.Node { return in.element }))
	listed, _ := surface.Lookup("ElementInternals")
	for _, m := range listed.Members() {
		if m.Name == "role" || strings.HasPrefix(m.Name, "aria") {
			ms[m.Name] = stored(goja.Null())
		}
	}
	return binding{members: ms}
}
