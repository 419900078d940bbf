package dom

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// customElements is a realm's registry.
type customElements struct {
	definitions map[string]*definition
	awaited     map[string]js.Promise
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

func definitionFor(r *js.Realm, tag, is string) *definition {
	if def := registries.Of(r).definitions[cmp.Or(is, tag)]; def != nil && def.tag == tag {
		return def
	}
	return nil
}

func definitionWhere(r *js.Realm, test func(*definition) bool) *definition {
	for _, def := range registries.Of(r).definitions {
		if test(def) {
			return def
		}
	}
	return nil
}

func customName(c js.Call) string {
	name := c.Text(0)
	if !strings.Contains(name, "-") || name[0] < 'a' || name[0] > 'z' || strings.ToLower(name) != name || strings.ContainsAny(name, " />") {
		panic(c.Exception("SyntaxError", "%q is not a valid custom element name", name))
	}
	return name
}

func defineElement(c js.Call) js.Value {
	name, constructor := customName(c), c.Callback(1).(*goja.Object)
	if definitionWhere(c.Realm, func(def *definition) bool { return def.name == name || def.constructor == constructor }) != nil {
		panic(c.Exception("NotSupportedError", "the name %q or this constructor has already been used with this registry", name))
	}
	statics := js.Options{Object: constructor}
	def := &definition{name: name, tag: c.Options(2).Text("extends", name), constructor: constructor,
		prototype: constructor.Get("prototype").ToObject(c.Runtime), formAssociated: statics.Bool("formAssociated")}
	if observed := statics.Field("observedAttributes"); observed != nil {
		for _, attr := range c.List(observed) {
			def.observed = append(def.observed, js.ToString(attr))
		}
	}
	if registries.Of(c.Realm).definitions == nil {
		registries.Of(c.Realm).definitions, registries.Of(c.Realm).upgraded = map[string]*definition{}, map[*dom.Node]*customElement{}
	}
	registries.Of(c.Realm).definitions[name] = def
	upgradeWithin(c.Realm, &env.Document(c.Realm).Node)
	if p, ok := registries.Of(c.Realm).awaited[name]; ok {
		p.Resolve(constructor)
	}
	return nil
}

func registryOf(r *js.Realm, _ *dom.Node) js.Value { return r.Global().Get("customElements") }

func registryBinding() js.Binding {
	return js.Binding{Members: js.Members{
		"define": js.Function(defineElement),
		"get": js.Function(func(c js.Call) js.Value {
			if def := registries.Of(c.Realm).definitions[c.Text(0)]; def != nil {
				return def.constructor
			}
			return nil
		}),
		"getName": js.Function(func(c js.Call) js.Value {
			if def := definitionWhere(c.Realm, func(def *definition) bool { return def.constructor == c.Arg(0) }); def != nil {
				return def.name
			}
			return goja.Null()
		}),
		"whenDefined": js.Function(func(c js.Call) js.Value {
			name := customName(c)
			if registries.Of(c.Realm).awaited == nil {
				registries.Of(c.Realm).awaited = map[string]js.Promise{}
			}
			if _, ok := registries.Of(c.Realm).awaited[name]; !ok {
				registries.Of(c.Realm).awaited[name] = c.NewPromise()
			}
			if def := registries.Of(c.Realm).definitions[name]; def != nil {
				registries.Of(c.Realm).awaited[name].Resolve(def.constructor)
			}
			return registries.Of(c.Realm).awaited[name].Object
		}),
		"upgrade": js.Action(func(c js.Call, _ any) { upgradeWithin(c.Realm, NodeArg(c, 0)) }),
	}}
}

func upgradeWithin(r *js.Realm, root *dom.Node) {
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
		upgrade(r, n)
	}
}

// adoptCustom makes an element an instance of a definition.
func adoptCustom(r *js.Realm, n *dom.Node, def *definition) {
	registries.Of(r).upgraded[n] = &customElement{definition: def}
	if def.formAssociated {
		n.SetInternals(dom.Internals{})
	}
}

func upgrade(r *js.Realm, n *dom.Node) {
	def := definitionFor(r, n.HTMLTag(), n.Attr("is"))
	if def == nil || registries.Of(r).upgraded[n] != nil || n.Document() != env.Document(r) {
		return
	}
	attrs, connected := slices.Clone(n.Attrs()), n.IsConnected()
	adoptCustom(r, n, def)
	r.Enter(func() {
		def.upgrading = append(def.upgrading, n)
		defer func() { def.upgrading = def.upgrading[:len(def.upgrading)-1] }()
		r.Reflect("construct", def.constructor, r.NewArray())
		n.SetDefined()
	})
	if !n.Defined() {
		return
	}
	for _, attr := range attrs {
		React(r, dom.Reaction{Kind: dom.AttrReaction, Element: n, Name: attr.Name, Value: attr.Value, HasValue: true})
	}
	if connected {
		React(r, dom.Reaction{Kind: dom.ConnectedReaction, Element: n})
	}
}

// ConstructCustomElement is the super() call of a custom element's constructor.
func ConstructCustomElement(c js.Call, _ *js.Class) any {
	proto := c.This.(*goja.Object).Prototype()
	def := definitionWhere(c.Realm, func(def *definition) bool { return def.prototype == proto })
	if def == nil {
		panic(c.NewTypeError("Illegal constructor"))
	}
	var n *dom.Node
	if last := len(def.upgrading) - 1; last >= 0 && def.upgrading[last] != nil {
		n, def.upgrading[last] = def.upgrading[last], nil
	} else {
		n = env.Document(c.Realm).CreateElement(css.HTML, def.tag)
		adoptCustom(c.Realm, n, def)
		n.SetDefined()
	}
	o := WrapNode(c.Realm, n).(*goja.Object)
	_ = o.SetPrototype(proto)
	return o
}

// React upgrades an element, or calls its callback for what has happened to it.
func React(r *js.Realm, reaction dom.Reaction) {
	n := reaction.Element
	element := registries.Of(r).upgraded[n]
	if element == nil {
		upgrade(r, n)
		return
	}
	switch reaction.Kind {
	case dom.ConnectedReaction:
		// An upgrade may have told it already.
		if !element.connected {
			element.connected = true
			callBack(r, n, "connectedCallback")
		}
	case dom.DisconnectedReaction:
		element.connected = false
		callBack(r, n, "disconnectedCallback")
	case dom.FormResetReaction:
		callBack(r, n, "formResetCallback")
	case dom.AttrReaction:
		if slices.Contains(element.observed, reaction.Name) {
			callBack(r, n, "attributeChangedCallback", reaction.Name,
				js.OrNull(reaction.OldValue, reaction.HadValue), js.OrNull(reaction.Value, reaction.HasValue), goja.Null())
		}
	}
	if reaction.Kind == dom.AttrReaction && n.IsConnected() && !element.connected {
		return // An upgrade tells of the form after the attributes and the connection.
	}
	if element.formAssociated && element.form != n.Form() {
		element.form = n.Form()
		callBack(r, n, "formAssociatedCallback", element.form)
	}
	if element.formAssociated && element.disabled != n.Disabled() {
		element.disabled = n.Disabled()
		callBack(r, n, "formDisabledCallback", element.disabled)
	}
}

func callBack(r *js.Realm, n *dom.Node, name string, args ...js.Value) {
	r.Enter(func() {
		callback := registries.Of(r).upgraded[n].prototype.Get(name)
		if !js.IsFunction(callback) {
			return
		}
		converted := make([]goja.Value, len(args))
		for i, arg := range args {
			converted[i] = r.ToJS(arg)
		}
		r.Call(callback, WrapNode(r, n), converted...)
	})
}

// ClaimInternals reports whether n is a custom element that has no ElementInternals until now.
func ClaimInternals(r *js.Realm, n *dom.Node) bool {
	element := registries.Of(r).upgraded[n]
	if element == nil || element.hasInternals {
		return false
	}
	element.hasInternals = true
	return true
}

var registries = js.PerRealm[customElements]()
