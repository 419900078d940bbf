package dom

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// A definition is what customElements.define was given. It is a [dom.Definition].
type definition struct {
	realm              *js.Realm
	name, tag          string
	constructor        *goja.Object
	callbacks          map[string]goja.Value // by their names, less "Callback"
	observed, disabled []string
	formAssociated     bool
	// upgrading holds the elements whose constructors are running, and nil for one that has called super.
	upgrading []*dom.Node
}

var callbackNames = [...]string{
	dom.ConnectedReaction: "connected", dom.DisconnectedReaction: "disconnected", dom.AdoptedReaction: "adopted",
	dom.AttrReaction: "attributeChanged", dom.FormResetReaction: "formReset",
}

func (def *definition) Wants(r dom.Reaction) bool {
	switch r.Kind {
	case dom.UpgradeReaction, dom.MovedReaction:
		return true
	case dom.FormStateReaction:
		return def.formAssociated
	case dom.AttrReaction:
		return slices.Contains(def.observed, r.Attr.Name)
	}
	return def.callbacks[callbackNames[r.Kind]] != nil
}

func (def *definition) React(n *dom.Node, r dom.Reaction) {
	switch r.Kind {
	case dom.UpgradeReaction:
		def.upgrade(n)
	case dom.FormStateReaction:
		def.tellFormState(n)
	case dom.AttrReaction:
		def.call(n, callbackNames[r.Kind], r.Attr.Name,
			js.OrNull(r.Attr.OldValue, r.Attr.HadValue), js.OrNull(r.Value, r.HasValue), js.EmptyAsNull(r.Attr.Namespace))
	case dom.MovedReaction:
		def.tellMove(n)
	case dom.AdoptedReaction:
		def.call(n, callbackNames[r.Kind], &r.From.Node, &r.To.Node)
	default:
		def.call(n, callbackNames[r.Kind])
	}
}

func (def *definition) call(n *dom.Node, name string, args ...js.Value) {
	r, callback := def.realm, def.callbacks[name]
	if callback == nil || env.Window(r).Closed() {
		return
	}
	r.Enter(func() {
		converted := make([]goja.Value, len(args))
		for i, arg := range args {
			converted[i] = r.ToJS(arg)
		}
		r.Call(callback, WrapNode(r, n), converted...)
	})
}

func (def *definition) tellMove(n *dom.Node) {
	if def.callbacks["connectedMove"] != nil {
		def.call(n, "connectedMove")
		return
	}
	def.call(n, "disconnected")
	def.call(n, "connected")
}

func (def *definition) tellFormState(n *dom.Node) {
	if n.TakeFormChange() {
		def.call(n, "formAssociated", n.Form())
	}
	if n.TakeDisabledChange() {
		def.call(n, "formDisabled", n.Disabled())
	}
}

// finish makes an element an instance of the definition.
func (def *definition) finish(n *dom.Node) {
	if def.formAssociated && n.Internals() == nil && def.tag == def.name {
		n.SetInternals(dom.Internals{})
	}
	n.SetDefined(def)
}

func (def *definition) upgrade(n *dom.Node) {
	if !n.BeginUpgrade(def) {
		return
	}
	r := def.realm
	def.upgrading = append(def.upgrading, n)
	r.Enter(func() {
		defer func() {
			def.upgrading = def.upgrading[:len(def.upgrading)-1]
			if !n.Defined() {
				n.FailUpgrade()
			}
		}()
		if n.ShadowRoot() != nil && slices.Contains(def.disabled, "shadow") {
			panic(r.Exception("NotSupportedError", "The element has a shadow root, which its disabledFeatures forbid."))
		}
		if r.NativeOf(r.Reflect("construct", def.constructor, r.NewArray())) != any(n) {
			panic(r.NewTypeError("custom element constructors must call super() first and must not return a different object"))
		}
		def.finish(n)
	})
}

func (def *definition) Construct(d *dom.Document) *dom.Node {
	r := def.realm
	var n *dom.Node
	if def.tag != def.name {
		n = d.CreateHTMLElement(def.tag)
		n.SetIsValue(def.name)
		def.upgrade(n)
		return n
	}
	var made goja.Value
	r.Enter(func() { made = r.Reflect("construct", def.constructor, r.NewArray()) })
	if made != nil {
		r.Enter(func() { n = def.checkNew(made, d) })
	}
	if n == nil {
		n = wrapAs(r, "HTMLUnknownElement", d.CreateHTMLElement(def.tag))
		n.FailUpgrade()
	}
	return n
}

// checkNew returns what a constructor gave, or throws unless that is as new.
func (def *definition) checkNew(made goja.Value, d *dom.Document) *dom.Node {
	n, _ := def.realm.NativeOf(made).(*dom.Node)
	if n.HTMLTag() == "" {
		panic(def.realm.NewTypeError("The result must implement HTMLElement interface"))
	}
	if len(n.Attrs()) > 0 || n.FirstChild() != nil || n.Parent() != nil || n.Document() != d || n.LocalName() != def.tag {
		panic(def.realm.Exception("NotSupportedError", "The result must be a new <%s> of this document, without attributes, children or a parent", def.tag))
	}
	return n
}

// ConstructCustomElement is the super() call of a custom element's constructor.
func ConstructCustomElement(c js.Call, class *js.Class, newTarget *goja.Object) any {
	def := registries.Of(c.Realm).byConstructor[newTarget]
	if def == nil || elementInterface(dom.Name{Namespace: dom.HTMLNamespace, Local: def.tag}) != class.Name() {
		return js.Illegal(c)
	}
	var n *dom.Node
	switch last := len(def.upgrading) - 1; {
	case last < 0:
		n = env.Document(c.Realm).CreateHTMLElement(def.tag)
		if def.tag != def.name {
			n.SetIsValue(def.name)
		}
		def.finish(n)
	case def.upgrading[last] == nil:
		panic(c.NewTypeError("This instance is already constructed"))
	default:
		n, def.upgrading[last] = def.upgrading[last], nil
		if def.formAssociated && def.tag == def.name {
			n.SetInternals(dom.Internals{})
		}
	}
	o := WrapNode(c.Realm, n).(*goja.Object)
	if prototype := c.This.(*goja.Object).Prototype(); prototype != c.ObjectPrototype() {
		_ = o.SetPrototype(prototype)
	}
	return o
}

// AllowsInternals reports whether an element is an autonomous custom one that may have ElementInternals.
func AllowsInternals(n *dom.Node) bool {
	def, ok := n.Definition().(*definition)
	return ok && def.tag == def.name && !slices.Contains(def.disabled, "internals")
}
