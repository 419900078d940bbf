package cssom

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/property"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/rule"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
)

// A style is the Go side of a CSSStyleDeclaration.
type style interface {
	length() int
	item(i int) string
	get(name string) (value string, important bool)
	text() string
}

// An editable is a style that is not computed.
type editable interface {
	style
	set(name, value string, important bool)
	setText(text string)
}

func editableOf(r *js.Realm, s style) editable {
	e, ok := s.(editable)
	if !ok {
		panic(r.Exception("NoModificationAllowedError", "These styles are computed, and therefore read-only."))
	}
	return e
}

// An inlineStyle is an element's style attribute.
type inlineStyle struct{ *dom.Node }

func (s inlineStyle) length() int                    { return len(s.InlineStyle()) }
func (s inlineStyle) item(i int) string              { return s.InlineStyle()[i].Name }
func (s inlineStyle) get(name string) (string, bool) { return s.InlineStyle().Get(name) }
func (s inlineStyle) text() string                   { return s.InlineStyle().String() }

func (s inlineStyle) set(name, value string, important bool) {
	if b, changed := s.InlineStyle().With(name, value, important, s.Document().Quirks()); changed {
		s.SetInlineStyle(b)
	}
}

func (s inlineStyle) setText(text string) {
	s.SetInlineStyle(property.ParseBlock(text, s.Document().Quirks()))
}

// A ruleStyle is the declarations of a rule.
type ruleStyle struct{ *rule.Rule }

func (s ruleStyle) length() int                    { return len(s.Declarations()) }
func (s ruleStyle) item(i int) string              { return s.Declarations()[i].Name }
func (s ruleStyle) get(name string) (string, bool) { return s.Declarations().Get(name) }
func (s ruleStyle) text() string                   { return s.Declarations().String() }
func (s ruleStyle) setText(text string)            { s.SetDeclarations(s.ParseBlock(text)) }

func (s ruleStyle) set(name, value string, important bool) {
	if b, changed := s.With(s.Declarations(), name, value, important); changed {
		s.SetDeclarations(b)
	}
}

// attributes gives the property for each name that a style has, such as zIndex and z-index.
type attributes struct {
	properties map[string]string
	enumerable []string
}

var styleAttributes = sync.OnceValue(func() attributes {
	enumerable, hidden := map[string]string{}, map[string]string{"cssFloat": "float"}
	descriptors := strings.Fields("src unicode-range font-display ascent-override descent-override line-gap-override size-adjust")
	for _, name := range slices.Concat(property.Names(), descriptors) {
		enumerable[domapi.CamelCased(strings.TrimPrefix(name, "-"))] = name
		hidden[name], hidden[domapi.CamelCased(name)] = name, name
	}
	maps.Copy(hidden, enumerable)
	return attributes{hidden, slices.Sorted(maps.Keys(enumerable))}
})

// PropertyNamed returns the CSS property that a name such as zIndex stands for, or "".
func PropertyNamed(name string) string { return styleAttributes().properties[name] }

func valueOf(s style, name string) string {
	value, _ := s.get(name)
	return value
}

func styleProperties() *js.Properties {
	return &js.Properties{
		Length: func(this any) int { return this.(style).length() },
		Item:   func(_ *js.Realm, this any, i int) js.Value { return this.(style).item(i) },
		Names:  func(any) []string { return styleAttributes().enumerable },
		Named: func(_ *js.Realm, this any, attribute string) js.Value {
			if name := PropertyNamed(attribute); name != "" {
				return valueOf(this.(style), name)
			}
			return nil
		},
		Assign: func(r *js.Realm, this any, attribute string, v goja.Value) bool {
			name := PropertyNamed(attribute)
			if name != "" {
				editableOf(r, this.(style)).set(name, js.NullAsEmpty(v), false)
			}
			return name != ""
		},
		Override: true,
	}
}

func declarationBinding() js.Binding {
	return js.Binding{Properties: styleProperties(), Members: js.Members{
		"length": js.Prop(style.length),
		"item": js.Method(func(c js.Call, s style) js.Value {
			if i := js.ToOffset(c.Arg(0)); i < s.length() {
				return s.item(i)
			}
			return ""
		}),
		"cssText":  js.Settable(js.Prop(style.text), func(r *js.Realm, s style, v goja.Value) { editableOf(r, s).setText(js.NullAsEmpty(v)) }),
		"cssFloat": js.Prop(func(s style) string { return valueOf(s, "float") }),
		"parentRule": js.Get(func(r *js.Realm, s style) js.Value {
			own, _ := s.(ruleStyle)
			return wrapRule(r, own.Rule)
		}),
		"getPropertyValue": js.Method(func(c js.Call, s style) js.Value { return valueOf(s, c.Text(0)) }),
		"getPropertyPriority": js.Method(func(c js.Call, s style) js.Value {
			if _, important := s.get(c.Text(0)); important {
				return "important"
			}
			return ""
		}),
		"setProperty": js.Action(setProperty),
		"removeProperty": js.Method(func(c js.Call, s style) js.Value {
			old := valueOf(s, c.Text(0))
			editableOf(c.Realm, s).set(c.Text(0), "", false)
			return old
		}),
	}}
}

func setProperty(c js.Call, s style) {
	c.Text(1) // which is required
	target, priority := editableOf(c.Realm, s), syntax.Lower(js.NullableText(c.Arg(2)))
	if priority == "" || priority == "important" {
		target.set(c.Text(0), js.NullAsEmpty(c.Arg(1)), priority != "")
	}
}

// styleMember makes a style attribute, whose setter sets cssText.
func styleMember[T any](styleOf func(T) editable) js.Member {
	m := js.Cached(func(r *js.Realm, this T) js.Value { return r.Create("CSSStyleDeclaration", styleOf(this)) })
	return js.Settable(m, func(_ *js.Realm, this T, v goja.Value) { styleOf(this).setText(js.NullAsEmpty(v)) })
}

// inlineStyleMembers are those of HTML, SVG and MathML elements.
func inlineStyleMembers() js.Members {
	return js.Members{
		"style":             styleMember(func(n *dom.Node) editable { return inlineStyle{n} }),
		"attributeStyleMap": js.Cached(func(r *js.Realm, n *dom.Node) js.Value { return r.Create("StylePropertyMap", inlineStyle{n}) }),
	}
}
