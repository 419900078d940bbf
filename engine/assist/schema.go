package assist

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
)

// The limits of a schema.
const (
	maxSchemaBytes = 64 << 10
	maxSchemaDepth = 64
)

// A Schema is a checked JSON Schema of an object.
type Schema struct {
	text     json.RawMessage
	resolved *jsonschema.Resolved
}

// ParseSchema reads a JSON Schema of an object, or the short form:
//
//	{"total": "number", "items": [{"name": "string"}]}
//
// It is a JSON Schema if its "type" is "object" or "array", which the short form
// has no use for, or if it has "$schema". So {"type": "string"} is the short form
// of an object with a field named type.
func ParseSchema(text json.RawMessage) (*Schema, error) {
	if len(text) > maxSchemaBytes {
		return nil, fmt.Errorf("the schema has %d bytes, and the most is %d", len(text), maxSchemaBytes)
	}
	var tree any
	if err := json.Unmarshal(text, &tree); err != nil {
		return nil, fmt.Errorf("the schema is not JSON: %w", err)
	}
	fields, ok := tree.(map[string]any)
	if !ok {
		return nil, errors.New(`the schema must describe an object, as {"total": "number"} does`)
	}
	if deeperThan(tree, maxSchemaDepth) {
		return nil, fmt.Errorf("the schema is nested more than %d deep", maxSchemaDepth)
	}
	if _, declared := fields["$schema"]; declared || fields["type"] == "object" || fields["type"] == "array" {
		var root jsonschema.Schema
		if err := json.Unmarshal(text, &root); err != nil {
			return nil, fmt.Errorf("reading the JSON Schema: %w", err)
		}
		return compile(&root)
	}
	root, err := expandShort(fields, "")
	if err != nil {
		if _, likely := fields["properties"]; likely {
			return nil, fmt.Errorf(`%w; if this is a JSON Schema, add "type": "object"`, err)
		}
		return nil, err
	}
	return compile(root)
}

// SchemaFor returns the schema of a struct or map type, as encoding/json sees it.
// A field's "jsonschema" tag is its description.
func SchemaFor[T any]() (*Schema, error) {
	root, err := jsonschema.For[T](nil)
	if err != nil {
		return nil, err
	}
	if slices.Contains(root.Types, "object") { // T is a pointer
		root.Type, root.Types = "object", nil
	}
	return compile(root)
}

// JSON returns the schema as a JSON Schema.
func (s *Schema) JSON() json.RawMessage { return bytes.Clone(s.text) }

// Validate reports where an answer does not fit the schema.
func (s *Schema) Validate(answer json.RawMessage) error {
	var value any
	if err := json.Unmarshal(answer, &value); err != nil {
		return fmt.Errorf("the answer is not JSON: %w", err)
	}
	if err := s.resolved.Validate(value); err != nil {
		return fmt.Errorf("the answer does not fit the schema: %w", err)
	}
	return nil
}

func compile(root *jsonschema.Schema) (*Schema, error) {
	if root.Type != "object" {
		return nil, errors.New("the schema must describe an object; put a list or a single value in a field of one")
	}
	if err := checkSupported(root); err != nil {
		return nil, err
	}
	resolved, err := root.Resolve(nil)
	if err != nil {
		return nil, fmt.Errorf("checking the JSON Schema: %w", err)
	}
	text, err := json.Marshal(root)
	if err != nil {
		return nil, fmt.Errorf("encoding the JSON Schema: %w", err)
	}
	return &Schema{text: text, resolved: resolved}, nil
}

func deeperThan(value any, depth int) bool {
	var children []any
	switch value := value.(type) {
	case map[string]any:
		children = slices.Collect(maps.Values(value))
	case []any:
		children = value
	default:
		return false
	}
	return depth == 0 || slices.ContainsFunc(children, func(child any) bool { return deeperThan(child, depth-1) })
}

var shortTypes = []string{"string", "number", "integer", "boolean"}

// expandShort turns the short form into a JSON Schema in which every field is
// required and no other is allowed.
func expandShort(value any, path string) (*jsonschema.Schema, error) {
	switch value := value.(type) {
	case string:
		if name := strings.ToLower(value); slices.Contains(shortTypes, name) {
			return &jsonschema.Schema{Type: name}, nil
		}
	case []any:
		if len(value) != 1 {
			return nil, fmt.Errorf(`at %s: a list holds exactly one type, as ["string"] does, and this holds %d`, path, len(value))
		}
		items, err := expandShort(value[0], path+"[]")
		return &jsonschema.Schema{Type: "array", Items: items}, err
	case map[string]any:
		return expandShortObject(value, path)
	}
	typed, _ := json.Marshal(value) // it came from JSON
	return nil, fmt.Errorf("at %s: %s is not a type; use %s, a list of one type, or an object", path, typed, strings.Join(shortTypes, ", "))
}

func expandShortObject(fields map[string]any, path string) (*jsonschema.Schema, error) {
	if len(fields) == 0 {
		if path == "" {
			return nil, errors.New("the schema has no fields")
		}
		return nil, fmt.Errorf("at %s: the object has no fields", path)
	}
	object := &jsonschema.Schema{
		Type:                 "object",
		Properties:           make(map[string]*jsonschema.Schema, len(fields)),
		Required:             slices.Sorted(maps.Keys(fields)),
		AdditionalProperties: &jsonschema.Schema{Not: &jsonschema.Schema{}},
	}
	for _, name := range object.Required {
		field, err := expandShort(fields[name], strings.TrimPrefix(path+"."+name, "."))
		if err != nil {
			return nil, err
		}
		object.Properties[name] = field
	}
	return object, nil
}
