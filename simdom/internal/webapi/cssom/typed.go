package cssom

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/property"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

// The typed object model, as far as single numbers and keywords. Any other value has only its text.

// A styleValue is the Go side of a CSSStyleValue.
type styleValue struct {
	text string
	// unit is set for a CSSUnitValue, which has a number in place of text.
	unit   string
	number float64
}

func (v *styleValue) String() string {
	switch number := strconv.FormatFloat(v.number, 'g', -1, 64); v.unit {
	case "":
		return v.text
	case "number":
		return number
	case "percent":
		return number + "%"
	default:
		return number + v.unit
	}
}

const units = `number percent Hz Q cap ch cm cqb cqh cqi cqmax cqmin cqw deg dpcm dpi dppx dvb dvh dvi dvmax dvmin dvw em ex fr
	grad ic in kHz lh lvb lvh lvi lvmax lvmin lvw mm ms pc pt px rad rcap rch rem rex ric rlh s svb svh svi svmax svmin svw
	turn vb vh vi vmax vmin vw x`

var simpleValue = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:(-?[\d.]+(?:e[+-]?\d+)?)(%|[a-zA-Z]*)|-?[a-z][a-z0-9-]*)$`)
})

// reify returns the object for a property's value, or nil if it has none.
func reify(r *js.Realm, name, text string) js.Value {
	match := simpleValue().FindStringSubmatch(text)
	switch {
	case text == "":
		return nil
	case property.IsCustom(name) || strings.Contains(text, "var("):
		return r.Create("CSSUnparsedValue", &styleValue{text: text})
	case match == nil:
		return r.Create("CSSStyleValue", &styleValue{text: text})
	case match[1] == "":
		return r.Create("CSSKeywordValue", &styleValue{text: text})
	}
	v := &styleValue{unit: strings.ToLower(match[2])}
	v.number, _ = strconv.ParseFloat(match[1], 64)
	switch v.unit {
	case "":
		v.unit = "number"
	case "%":
		v.unit = "percent"
	}
	return r.Create("CSSUnitValue", v)
}

// unitFactories are CSS.px and its kin.
func unitFactories() js.Members {
	factories := js.Members{}
	for unit := range strings.FieldsSeq(units) {
		factories[unit] = js.Function(func(c js.Call) js.Value {
			return c.Create("CSSUnitValue", &styleValue{unit: strings.ToLower(unit), number: c.Arg(0).ToFloat()})
		})
	}
	return factories
}

func styleValueMembers() js.Members {
	return js.Members{"toString": js.Method(func(_ js.Call, v *styleValue) js.Value { return v.String() })}
}

func unitValueBinding() js.Binding {
	construct := func(c js.Call) any {
		unit := strings.ToLower(c.Text(1))
		if !syntax.HasWord(strings.Join(strings.Fields(strings.ToLower(units)), " "), unit) {
			panic(c.NewTypeError("Invalid unit: %s", unit))
		}
		return &styleValue{unit: unit, number: c.Arg(0).ToFloat()}
	}
	return js.Binding{Construct: construct, Members: js.Members{
		"unit": js.Prop(func(v *styleValue) string { return v.unit }),
		"value": js.Settable(js.Prop(func(v *styleValue) float64 { return v.number }),
			func(_ *js.Realm, v *styleValue, number goja.Value) { v.number = number.ToFloat() }),
	}}
}

func keywordValueBinding() js.Binding {
	return js.Binding{
		Construct: func(c js.Call) any { return &styleValue{text: c.Text(0)} },
		Members:   js.Members{"value": js.TextProp((*styleValue).String, func(v *styleValue, text string) { v.text = text })},
	}
}

// A computedMap has computed values, where getComputedStyle has some used ones.
type computedMap struct{ computedStyle }

func (s computedMap) get(name string) (value string, important bool) {
	if d := s.cascade(); d != nil {
		value = d.Resolved(s.element.Styled(), "", name, nil)
	}
	return value, false
}

func computedMapMembers() js.Members {
	return js.Members{"computedStyleMap": js.Method(func(c js.Call, n *dom.Node) js.Value {
		return c.Create("StylePropertyMapReadOnly", computedMap{computedStyle{element: n}})
	})}
}

func propertyArg(c js.Call) string {
	name := property.Normal(c.Text(0))
	if property.Lookup(name) == nil && !property.IsCustom(name) {
		panic(c.NewTypeError("Invalid propertyName: %s", name))
	}
	return name
}

func readOnlyMapMembers() js.Members {
	get := func(c js.Call, s style) js.Value { return reify(c.Realm, propertyArg(c), valueOf(s, propertyArg(c))) }
	return js.Members{
		"size": js.Prop(style.length),
		"has":  js.Method(func(c js.Call, s style) js.Value { return valueOf(s, propertyArg(c)) != "" }),
		"get":  js.Method(get),
		"getAll": js.Method(func(c js.Call, s style) js.Value {
			if strings.Contains(valueOf(s, propertyArg(c)), ",") {
				c.Unsupported("StylePropertyMapReadOnly.getAll of a list")
			}
			if v := get(c, s); v != nil {
				return []js.Value{v}
			}
			return []js.Value{}
		}),
	}
}

func styleMapMembers() js.Members {
	return js.Members{
		"clear":  js.Action(func(_ js.Call, s editable) { s.setText("") }),
		"delete": js.Action(func(c js.Call, s editable) { s.set(propertyArg(c), "", false) }),
		"set": js.Action(func(c js.Call, s editable) {
			var texts []string
			for i := 1; i < len(c.Args); i++ {
				texts = append(texts, c.Text(i))
			}
			name, text := propertyArg(c), strings.Join(texts, ", ")
			if !property.Supports(name, syntax.Tokenize(text)) {
				panic(c.NewTypeError("Invalid type for property"))
			}
			s.set(name, text, false)
		}),
	}
}
