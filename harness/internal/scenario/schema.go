package scenario

import (
	"encoding"
	"encoding/json"
	"reflect"

	"github.com/agentbrowse-go/agentbrowse/harness/internal/wire"
)

// A schema is the part of JSON Schema that the format needs.
type schema struct {
	Dialect     string             `json:"$schema,omitempty"`
	Title       string             `json:"title,omitempty"`
	Ref         string             `json:"$ref,omitempty"`
	Description string             `json:"description,omitempty"`
	Type        []string           `json:"type,omitempty"`
	Enum        []string           `json:"enum,omitempty"`
	Minimum     *int               `json:"minimum,omitempty"`
	Items       *schema            `json:"items,omitempty"`
	Properties  map[string]*schema `json:"properties,omitempty"`
	// Additional is false, or the schema of a map's values.
	Additional  json.RawMessage    `json:"additionalProperties,omitempty"`
	Required    []string           `json:"required,omitempty"`
	AllOf       []*schema          `json:"allOf,omitempty"`
	AnyOf       []*schema          `json:"anyOf,omitempty"`
	OneOf       []*schema          `json:"oneOf,omitempty"`
	Definitions map[string]*schema `json:"definitions,omitempty"`
}

// Schema returns the JSON Schema of scenario files. It is draft 7, which editors know best.
func Schema() []byte { return schemaOf(reflect.TypeFor[Scenario](), "abtest scenario") }

// SuiteSchema returns that of a suite's own file.
func SuiteSchema() []byte { return schemaOf(reflect.TypeFor[Settings](), "abtest suite") }

func schemaOf(t reflect.Type, title string) []byte {
	d := definitions{}
	root := d.ofStruct(t)
	root.Dialect, root.Title, root.Definitions = "http://json-schema.org/draft-07/schema#", title, d
	data, _ := json.MarshalIndent(root, "", "  ") // it holds nothing that could fail
	return append(data, '\n')
}

// definitions has the schemas that stand in several places, by name.
type definitions map[string]*schema

func typed(types ...string) *schema { return &schema{Type: types} }

// anyScalar is text: a scalar keeps what was typed, whatever YAML makes of it.
func anyScalar() *schema { return typed("string", "number", "boolean", "null") }

func closed(properties map[string]*schema) *schema {
	return &schema{Type: []string{"object"}, Properties: properties, Additional: json.RawMessage("false")}
}

func (d definitions) of(t reflect.Type) *schema {
	switch zero := reflect.New(t).Interface().(type) {
	case *wire.Value:
		return &schema{}
	case *Expectation:
		return typed("object", "null")
	case *Step:
		return d.ofStep(t)
	case selecting:
		return d.ofSelector(t.Name(), zero)
	case choice:
		return &schema{Enum: zero.choices()}
	case encoding.TextUnmarshaler:
		return typed("string", "integer")
	}
	switch t.Kind() {
	case reflect.Pointer:
		return d.of(t.Elem())
	case reflect.Struct:
		return d.ofStruct(t)
	case reflect.Map:
		values, _ := json.Marshal(d.of(t.Elem()))
		return &schema{Type: []string{"object", "null"}, Additional: values}
	case reflect.Slice:
		list := &schema{Type: []string{"array"}, Items: d.of(t.Elem())}
		if t.Elem().Kind() == reflect.String {
			return &schema{AnyOf: []*schema{list, d.of(t.Elem())}}
		}
		return list
	case reflect.String:
		return anyScalar()
	case reflect.Bool:
		return typed("boolean")
	}
	return &schema{Type: []string{"integer"}, Minimum: new(0)}
}

func (d definitions) ofStruct(t reflect.Type) *schema {
	l := layoutOf(t)
	object := closed(map[string]*schema{})
	for _, key := range l.keys {
		f := l.fields[key]
		property := d.of(f.Type)
		property.Description = f.Tag.Get("doc")
		object.Properties[key] = property
		if f.required {
			object.Required = append(object.Required, key)
		}
	}
	if len(l.shapes) == 0 {
		if len(object.Required) == 0 {
			object.Type = append(object.Type, "null")
		}
		return object
	}
	either := &schema{}
	for _, s := range []shape{shapeScalar, shapeList, shapeMap} {
		if f, ok := l.shapes[s]; ok {
			either.AnyOf = append(either.AnyOf, d.of(f.Type))
		}
	}
	if len(l.keys) > 0 {
		either.AnyOf = append(either.AnyOf, object)
	}
	return either
}

func (d definitions) ofStep(t reflect.Type) *schema {
	object, bare := d.ofStruct(t), &schema{}
	object.Type = []string{"object"}
	for _, key := range layoutOf(t).keys {
		if key == keyExpect || key == keyGolden {
			continue
		}
		object.OneOf = append(object.OneOf, &schema{Required: []string{key}})
		if _, err := Parse([]byte("{page: x, steps: [" + key + "]}")); err == nil {
			bare.Enum = append(bare.Enum, key)
		}
	}
	return &schema{AnyOf: []*schema{object, bare}}
}

func (d definitions) ofSelector(name string, s selecting) *schema {
	fields := closed(map[string]*schema{})
	for _, key := range selectorKeys(s) {
		fields.Properties[key] = &schema{}
	}
	fields.Properties[keyNth] = d.of(reflect.TypeFor[int]())
	fields.Properties[keyNth].Description = "Which of several matches, from 0."
	d[name] = &schema{AnyOf: []*schema{typed("string", "number", "boolean"), fields}}
	// In draft 7 a $ref hides the description beside it.
	return &schema{AllOf: []*schema{{Ref: "#/definitions/" + name}}}
}
