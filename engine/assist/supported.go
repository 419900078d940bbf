package assist

import (
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
)

// maxApplied bounds how many subschemas can apply to one value. References can
// make that endless or exponential, and the validator would follow them all.
const maxApplied = 1000

var (
	jsonTypes = []string{"object", "array", "string", "number", "integer", "boolean", "null"}
	dialects  = []string{
		"https://json-schema.org/draft/2020-12/schema",
		"http://json-schema.org/draft-07/schema#",
		"https://json-schema.org/draft-07/schema#",
	}
)

// checkSupported finds, before a model is paid for an answer, what the validator
// would ignore, refuse only later, or never finish.
func checkSupported(root *jsonschema.Schema) error {
	if root.Schema != "" && !slices.Contains(dialects, root.Schema) {
		return fmt.Errorf("at #/$schema: %q is not supported; use %s", root.Schema, dialects[0])
	}
	byPath := maps.Collect(descendants(root))
	for path, schema := range descendants(root) {
		if err := checkKeywords(schema, path, byPath); err != nil {
			return fmt.Errorf("at %s: %w", path, err)
		}
	}
	for path, schema := range descendants(root) {
		if budget := maxApplied; !appliesWithin(schema, byPath, &budget) {
			return fmt.Errorf("at %s: its references form a loop, or apply more than %d schemas to one value", path, maxApplied)
		}
	}
	return nil
}

func checkKeywords(schema *jsonschema.Schema, path string, byPath map[string]*jsonschema.Schema) error {
	if schema == nil {
		return errors.New("null is not a schema")
	}
	for _, keyword := range slices.Sorted(maps.Keys(schema.Extra)) {
		if !strings.HasPrefix(keyword, "x-") {
			return fmt.Errorf(`%q is not a JSON Schema keyword; fields go under "properties"`, keyword)
		}
	}
	for _, name := range typesOf(schema) {
		if !slices.Contains(jsonTypes, name) {
			return fmt.Errorf("%q is not a type; use %s", name, strings.Join(jsonTypes, ", "))
		}
	}
	switch {
	case schema.DynamicRef != "":
		return errors.New("$dynamicRef is not supported; use $ref")
	case schema.ID != "" && path != "#":
		return errors.New("$id is supported only at the top")
	case schema.Ref != "" && byPath[schema.Ref] == nil:
		return fmt.Errorf(`$ref %q names no part of this schema; use a pointer such as "#/$defs/item"`, schema.Ref)
	}
	return nil
}

func typesOf(schema *jsonschema.Schema) []string {
	if schema.Type != "" {
		return []string{schema.Type}
	}
	return schema.Types
}

// appliesWithin spends the budget on the schemas that apply to the same value as
// this one, and reports whether it lasted.
func appliesWithin(schema *jsonschema.Schema, byPath map[string]*jsonschema.Schema, budget *int) bool {
	if schema == nil {
		return true
	}
	*budget--
	if *budget < 0 {
		return false
	}
	applied := slices.Concat(
		[]*jsonschema.Schema{byPath[schema.Ref], schema.Not, schema.If, schema.Then, schema.Else},
		schema.AllOf, schema.AnyOf, schema.OneOf,
		slices.Collect(maps.Values(schema.DependentSchemas)),
		slices.Collect(maps.Values(schema.DependencySchemas)),
	)
	for _, next := range applied {
		if !appliesWithin(next, byPath, budget) {
			return false
		}
	}
	return true
}

// descendants yields the root and every schema in it, by JSON pointer, in a fixed
// order. A null in a list or map of schemas is yielded as nil.
func descendants(root *jsonschema.Schema) iter.Seq2[string, *jsonschema.Schema] {
	return func(yield func(string, *jsonschema.Schema) bool) {
		var walk func(path string, schema *jsonschema.Schema) bool
		walk = func(path string, schema *jsonschema.Schema) bool {
			if !yield(path, schema) {
				return false
			}
			inner := children(schema)
			for _, step := range slices.Sorted(maps.Keys(inner)) {
				if !walk(path+"/"+step, inner[step]) {
					return false
				}
			}
			return true
		}
		walk("#", root)
	}
}

func children(s *jsonschema.Schema) map[string]*jsonschema.Schema {
	if s == nil {
		return nil
	}
	found := map[string]*jsonschema.Schema{
		"items": s.Items, "additionalItems": s.AdditionalItems, "contains": s.Contains,
		"unevaluatedItems": s.UnevaluatedItems, "additionalProperties": s.AdditionalProperties,
		"propertyNames": s.PropertyNames, "unevaluatedProperties": s.UnevaluatedProperties,
		"not": s.Not, "if": s.If, "then": s.Then, "else": s.Else, "contentSchema": s.ContentSchema,
	}
	maps.DeleteFunc(found, func(_ string, child *jsonschema.Schema) bool { return child == nil })
	for keyword, list := range map[string][]*jsonschema.Schema{
		"prefixItems": s.PrefixItems, "items": s.ItemsArray, "allOf": s.AllOf, "anyOf": s.AnyOf, "oneOf": s.OneOf,
	} {
		for i, child := range list {
			found[keyword+"/"+strconv.Itoa(i)] = child
		}
	}
	for keyword, named := range map[string]map[string]*jsonschema.Schema{
		"$defs": s.Defs, "definitions": s.Definitions, "properties": s.Properties, "patternProperties": s.PatternProperties,
		"dependentSchemas": s.DependentSchemas, "dependencies": s.DependencySchemas,
	} {
		for name, child := range named {
			found[keyword+"/"+strings.ReplaceAll(strings.ReplaceAll(name, "~", "~0"), "/", "~1")] = child
		}
	}
	return found
}
