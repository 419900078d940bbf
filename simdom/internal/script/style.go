package script

import (
	"fmt"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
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

func (d *declarations) get(r *realm, property string) string {
	if d.computed {
		return r.computedValue(d.element, property)
	}
	return d.block().Get(property).Value
}

func (d *declarations) set(r *realm, property, v string, important bool) {
	if d.computed {
		panic(r.exception("NoModificationAllowedError", "These styles are computed, and therefore read-only."))
	}
	if block := d.block(); block.Set(property, v, important) {
		d.element.SetAttr("style", block.String())
	}
}

// propertyNamed returns the CSS property that a name such as zIndex stands for, or "".
func propertyNamed(name string) string {
	property := dashed(name)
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
func (c call) property() string {
	if name := c.text(0); strings.HasPrefix(name, "--") {
		return name
	}
	return strings.ToLower(c.text(0))
}

func styleBinding() binding {
	list := &properties{
		length: func(this any) int { return len(this.(*declarations).block()) },
		item:   func(_ *realm, this any, i int) value { return this.(*declarations).block()[i].Property },
		named: func(r *realm, this any, name string) value {
			if property := propertyNamed(name); property != "" {
				return this.(*declarations).get(r, property)
			}
			return nil
		},
		assign: func(r *realm, this any, name string, v goja.Value) bool {
			property := propertyNamed(name)
			if property != "" {
				this.(*declarations).set(r, property, nullAsEmpty(v), false)
			}
			return property != ""
		},
		override: true,
	}
	return binding{properties: list, members: list.listMembers().with(members{
		"cssText":          textProp((*declarations).text, (*declarations).setText),
		"parentRule":       fixed(goja.Null()),
		"getPropertyValue": method(func(c call, d *declarations) value { return d.get(c.realm, c.property()) }),
		"getPropertyPriority": method(func(c call, d *declarations) value {
			if d.block().Get(c.property()).Important {
				return "important"
			}
			return ""
		}),
		"setProperty": action(func(c call, d *declarations) {
			d.set(c.realm, c.property(), nullAsEmpty(c.arg(1)), strings.EqualFold(c.textOr(2, ""), "important"))
		}),
		"removeProperty": method(func(c call, d *declarations) value {
			old := d.get(c.realm, c.property())
			d.set(c.realm, c.property(), "", false)
			return old
		}),
	})}
}

// A mediaQuery is the Go side of a MediaQueryList. The viewport never changes, so
// its listeners are never called.
type mediaQuery struct {
	emitter
	text string
}

func matchMedia(c call) value { return c.spawn("MediaQueryList", &mediaQuery{text: c.text(0)}) }

func mediaQueryBinding() binding {
	return binding{members: members{
		"media":          prop(func(q *mediaQuery) string { return q.text }),
		"matches":        prop(func(q *mediaQuery) bool { return q.realm.doc.Style().MatchMedia(q.text) }),
		"addListener":    returning(nil),
		"removeListener": returning(nil),
	}}
}

func cssBinding() binding {
	return binding{statics: members{
		"escape": function(func(c call) value { return escapeIdentifier(c.text(0)) }),
		"supports": function(func(c call) value {
			if c.has(1) {
				return css.SupportsValue(c.text(0), c.text(1))
			}
			return css.Supports(c.text(0))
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

// fontsBinding has every font at once, as none is ever needed.
func fontsBinding() binding {
	return binding{members: members{
		"status": fixed("loaded"),
		"check":  returning(true),
		"ready":  cached(func(r *realm, fonts *emitter) value { return r.later(func() value { return fonts.object }) }),
	}}
}
