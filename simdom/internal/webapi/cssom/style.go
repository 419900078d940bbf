package cssom

import (
	"fmt"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
)

// declarations is the Go side of a CSSStyleDeclaration.
type declarations struct {
	element  *dom.Node
	computed bool
}

func (d *declarations) block() css.Block {
	if d.computed {
		return nil
	}
	return css.ParseBlock(d.element.Attr("style"))
}

func (d *declarations) text() string { return d.block().String() }

func (d *declarations) setText(text string) {
	d.element.SetAttr("style", css.ParseBlock(text).String())
}

func (d *declarations) get(r *js.Realm, property string) string {
	if d.computed {
		return computedValue(r, d.element, property)
	}
	return d.block().Get(property).Value
}

func (d *declarations) set(r *js.Realm, property, v string, important bool) {
	if d.computed {
		panic(r.Exception("NoModificationAllowedError", "These styles are computed, and therefore read-only."))
	}
	if block := d.block(); block.Set(property, v, important) {
		d.element.SetAttr("style", block.String())
	}
}

// propertyNamed returns the CSS property that a name such as zIndex stands for, or "".
func propertyNamed(name string) string {
	property := domapi.Dashed(name)
	switch {
	case name == "cssFloat":
		return "float"
	case strings.HasPrefix(property, "webkit-"):
		property = "-" + property
	}
	if strings.HasPrefix(property, "--") || !css.IsProperty(property) {
		return ""
	}
	return property
}

// property is the first argument as the name of a CSS property.
func property(c js.Call) string {
	if name := c.Text(0); strings.HasPrefix(name, "--") {
		return name
	}
	return strings.ToLower(c.Text(0))
}

func styleBinding() js.Binding {
	list := &js.Properties{
		Length: func(this any) int { return len(this.(*declarations).block()) },
		Item:   func(_ *js.Realm, this any, i int) js.Value { return this.(*declarations).block()[i].Property },
		Named: func(r *js.Realm, this any, name string) js.Value {
			if property := propertyNamed(name); property != "" {
				return this.(*declarations).get(r, property)
			}
			return nil
		},
		Assign: func(r *js.Realm, this any, name string, v goja.Value) bool {
			property := propertyNamed(name)
			if property != "" {
				this.(*declarations).set(r, property, js.NullAsEmpty(v), false)
			}
			return property != ""
		},
		Override: true,
	}
	return js.Binding{Properties: list, Members: list.ListMembers().With(js.Members{
		"cssText":          js.TextProp((*declarations).text, (*declarations).setText),
		"parentRule":       js.Fixed(goja.Null()),
		"getPropertyValue": js.Method(func(c js.Call, d *declarations) js.Value { return d.get(c.Realm, property(c)) }),
		"getPropertyPriority": js.Method(func(c js.Call, d *declarations) js.Value {
			if d.block().Get(property(c)).Important {
				return "important"
			}
			return ""
		}),
		"setProperty": js.Action(func(c js.Call, d *declarations) {
			d.set(c.Realm, property(c), js.NullAsEmpty(c.Arg(1)), strings.EqualFold(c.TextOr(2, ""), "important"))
		}),
		"removeProperty": js.Method(func(c js.Call, d *declarations) js.Value {
			old := d.get(c.Realm, property(c))
			d.set(c.Realm, property(c), "", false)
			return old
		}),
	})}
}

func cssBinding() js.Binding {
	return js.Binding{Statics: js.Members{
		"escape": js.Function(func(c js.Call) js.Value { return escapeIdentifier(c.Text(0)) }),
		"supports": js.Function(func(c js.Call) js.Value {
			if c.Has(1) {
				return css.SupportsValue(c.Text(0), c.Text(1))
			}
			return css.Supports(c.Text(0))
		}),
	}}
}

func escapeIdentifier(name string) string {
	var out strings.Builder
	for i, char := range name {
		isDigit := '0' <= char && char <= '9'
		isLetter := 'a' <= char|0x20 && char|0x20 <= 'z'
		switch {
		case char == 0:
			out.WriteRune('\uFFFD')
		case char < ' ' || char == 0x7F || isDigit && (i == 0 || i == 1 && name[0] == '-'):
			fmt.Fprintf(&out, "\\%x ", char)
		case name != "-" && (char > 0x7F || char == '-' || char == '_' || isDigit || isLetter):
			out.WriteRune(char)
		default:
			out.WriteString("\\" + string(char))
		}
	}
	return out.String()
}

// inlineStyleMembers are those of HTML, SVG and MathML elements.
func inlineStyleMembers() js.Members {
	style := js.Cached(func(r *js.Realm, n *dom.Node) js.Value {
		return r.Create("CSSStyleDeclaration", &declarations{element: n})
	})
	return js.Members{
		"style": js.Settable(style, func(_ *js.Realm, n *dom.Node, v goja.Value) { (&declarations{element: n}).setText(js.NullAsEmpty(v)) }),
	}
}
