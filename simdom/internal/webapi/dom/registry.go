package dom

import (
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/surface"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// A registry is a realm's CustomElementRegistry.
type registry struct {
	byName        map[string]*definition
	byConstructor map[*goja.Object]*definition
	awaited       map[string]js.Promise
	defining      bool
}

var registries = js.PerRealm[registry]()

// DefinitionOf serves [dom.ScriptHost].
func DefinitionOf(r *js.Realm, tag, is string) dom.Definition {
	known := registries.Peek(r)
	if known == nil {
		return nil
	}
	for _, name := range []string{tag, is} {
		if def := known.byName[name]; def != nil && def.tag == tag {
			return def
		}
	}
	return nil
}

func invalidCustomName(r *js.Realm, name string) *goja.Object {
	return r.Exception("SyntaxError", "%q is not a valid custom element name", name)
}

func defineElement(c js.Call) js.Value {
	known, name, constructor := registries.Of(c.Realm), c.Text(0), c.Callback(1).(*goja.Object)
	extends := c.Options(2).Field("extends")
	if _, constructs := goja.AssertConstructor(constructor); !constructs {
		panic(c.NewTypeError("constructor argument is not a constructor"))
	}
	if !dom.IsCustomName(name) {
		panic(invalidCustomName(c.Realm, name))
	}
	if known.byName[name] != nil || known.byConstructor[constructor] != nil {
		panic(c.Exception("NotSupportedError", "the name %q or this constructor has already been used with this registry", name))
	}
	def := &definition{realm: c.Realm, name: name, tag: name, constructor: constructor}
	if !js.IsNothing(extends) {
		def.tag = js.ToString(extends)
		if surface.HTMLInterface(def.tag) == "" {
			panic(c.Exception("NotSupportedError", "%q is not a built-in element that can be extended", def.tag))
		}
	}
	known.read(def)
	if known.byName == nil {
		known.byName, known.byConstructor = map[string]*definition{}, map[*goja.Object]*definition{}
	}
	known.byName[name], known.byConstructor[constructor] = def, def
	if p, ok := known.awaited[name]; ok {
		delete(known.awaited, name)
		p.Resolve(constructor)
	}
	upgradeWithin(&env.Document(c.Realm).Node, func(n *dom.Node) bool { return n.LocalName() == def.tag })
	return nil
}

// read takes a definition's callbacks and settings from its class, whose getters may not define another.
func (known *registry) read(def *definition) {
	r := def.realm
	if known.defining {
		panic(r.Exception("NotSupportedError", "Cannot define a custom element while another is being defined."))
	}
	known.defining = true
	defer func() { known.defining = false }()
	prototype, ok := def.constructor.Get("prototype").(*goja.Object)
	if !ok {
		panic(r.NewTypeError("constructor prototype is not an object"))
	}
	def.callbacks = map[string]goja.Value{}
	readCallbacks := func(names string) {
		for name := range strings.FieldsSeq(names) {
			if callback := js.OptionsOf(prototype).Field(name + "Callback"); callback != nil {
				def.callbacks[name] = r.Arguments(callback).Callback(0)
			}
		}
	}
	statics := js.OptionsOf(def.constructor)
	readList := func(name string) []string {
		if list := statics.Field(name); list != nil {
			return r.Strings(list)
		}
		return nil
	}
	readCallbacks("connected disconnected connectedMove adopted attributeChanged")
	if def.callbacks["attributeChanged"] != nil {
		def.observed = readList("observedAttributes")
	}
	def.disabled, def.formAssociated = readList("disabledFeatures"), statics.Bool("formAssociated")
	if def.formAssociated {
		readCallbacks("formAssociated formReset formDisabled formStateRestore")
	}
}

func upgradeWithin(root *dom.Node, which func(*dom.Node) bool) {
	root.WalkComposed(func(n *dom.Node) {
		if which(n) {
			n.TryUpgrade()
		}
	})
	root.Document().Agent().Flush()
}

func whenDefined(c js.Call) js.Value {
	known, name, p := registries.Of(c.Realm), c.Text(0), c.NewPromise()
	if awaited, ok := known.awaited[name]; ok {
		return awaited.Object
	}
	switch def := known.byName[name]; {
	case !dom.IsCustomName(name):
		p.Reject(invalidCustomName(c.Realm, name))
	case def != nil:
		p.Resolve(def.constructor)
	case known.awaited == nil:
		known.awaited = map[string]js.Promise{name: p}
	default:
		known.awaited[name] = p
	}
	return p.Object
}

func registryOf(r *js.Realm, n *dom.Node) js.Value {
	if n.Document().View() == nil {
		return goja.Null()
	}
	return r.Global().Get("customElements")
}

func registryMembers() js.Members {
	return js.Members{
		"define":      js.Function(defineElement),
		"whenDefined": js.Function(whenDefined),
		"upgrade":     js.Action(func(c js.Call, _ any) { upgradeWithin(NodeArg(c, 0), (*dom.Node).IsElement) }),
		"get": js.Function(func(c js.Call) js.Value {
			if def := registries.Of(c.Realm).byName[c.Text(0)]; def != nil {
				return def.constructor
			}
			return nil
		}),
		"getName": js.Function(func(c js.Call) js.Value {
			if def := registries.Of(c.Realm).byConstructor[c.Callback(0).(*goja.Object)]; def != nil {
				return def.name
			}
			return goja.Null()
		}),
	}
}
