package assist

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestParseSchema(t *testing.T) {
	for _, c := range []struct{ schema, good, bad string }{
		{`{"total":"number","items":[{"name":"string"}]}`, `{"total":3,"items":[{"name":"a"}]}`, `{"total":3,"items":[{"name":1}]}`},
		{`{"total":"number"}`, `{"total":1.5}`, `{}`},
		{`{"n":"integer"}`, `{"n":1}`, `{"n":1,"more":2}`},
		{`{"type":"string"}`, `{"type":"visa"}`, `"visa"`},
		{`{"type":"string","properties":{"size":"number"}}`, `{"type":"a","properties":{"size":1}}`, `{"type":"a"}`},
		{`{"type":"object","properties":{"n":{"type":"number","minimum":2}}}`, `{}`, `{"n":1}`},
		{`{"type":"object","properties":{"next":{"$ref":"#"}},"x-note":1}`, `{"next":{"next":{}}}`, `{"next":{"next":1}}`},
	} {
		schema, err := ParseSchema(json.RawMessage(c.schema))
		if err != nil {
			t.Errorf("%s: %v", c.schema, err)
			continue
		}
		if err := schema.Validate(json.RawMessage(c.good)); err != nil {
			t.Errorf("%s refused %s: %v", c.schema, c.good, err)
		}
		if schema.Validate(json.RawMessage(c.bad)) == nil {
			t.Errorf("%s took %s", c.schema, c.bad)
		}
	}
}

func TestParseSchemaSaysWhere(t *testing.T) {
	for schema, want := range map[string]string{
		``:                               "not JSON",
		`["string"]`:                     "must describe an object",
		`{}`:                             "no fields",
		`{"items":[{"price":"money"}]}`:  `at items[].price: "money" is not a type`,
		`{"a":{"b":null}}`:               "at a.b: null",
		`{"a":["string","number"]}`:      "at a: a list holds exactly one type",
		`{"properties":{"a":{"max":1}}}`: `add "type": "object"`,
		`{"type":"array"}`:               "must describe an object",

		`{"type":"object","total":"number"}`:                               `at #: "total" is not a JSON Schema keyword`,
		`{"type":"object","properties":{"a":{"type":"money"}}}`:            "at #/properties/a",
		`{"type":"object","properties":{"a":null}}`:                        "at #/properties/a: null",
		`{"type":"object","properties":{"a":{"pattern":"("}}}`:             "pattern",
		`{"type":"object","$ref":"https://schemas.test/a"}`:                "names no part",
		`{"type":"object","allOf":[{"$ref":"#"}]}`:                         "loop",
		`{"type":"object","$schema":"urn:other"}`:                          "at #/$schema",
		strings.Repeat(`{"a":`, 70) + `"string"` + strings.Repeat(`}`, 70): "nested",
		`{"a":"` + strings.Repeat("x", maxSchemaBytes) + `"}`:              "the most is",
	} {
		if _, err := ParseSchema(json.RawMessage(schema)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80s: got %v, want %q", schema, err, want)
		}
	}
}

func TestSchemaFor(t *testing.T) {
	type order struct {
		Total float64 `json:"total"`
		Note  string  `json:"note,omitempty"`
	}
	schema, err := SchemaFor[*order]()
	if err != nil {
		t.Fatal(err)
	}
	for answer, fits := range map[string]bool{`{"total":1}`: true, `{"note":""}`: false, `null`: false} {
		if err := schema.Validate(json.RawMessage(answer)); (err == nil) != fits {
			t.Errorf("%s: %v", answer, err)
		}
	}
	if _, err := SchemaFor[struct{ C chan int }](); err == nil {
		t.Error("a channel has a schema")
	}
}

// randomShort returns a short form, a value that fits it, and one that is wrong at one leaf.
func randomShort(r *rand.Rand, depth int) (schema, good, bad string) {
	switch n := r.IntN(4); {
	case depth == 0 || n < 2 && depth < 4:
		name := []string{"type", "items", "properties", "required", "é/~"}[r.IntN(5)]
		schema, good, bad = randomShort(r, depth+1)
		wrap := func(inner string) string { return fmt.Sprintf(`{%q:%s}`, name, inner) }
		return wrap(schema), wrap(good), wrap(bad)
	case n == 2 && depth < 4:
		schema, good, bad = randomShort(r, depth+1)
		return "[" + schema + "]", "[" + good + "]", "[" + good + "," + bad + "]"
	}
	i := r.IntN(4)
	return `"` + shortTypes[i] + `"`, []string{`"a"`, "1.5", "2", "true"}[i], []string{"1", `"1"`, "2.5", "null"}[i]
}

func TestShortFormAndItsJSONSchemaAgree(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		text, good, bad := randomShort(r, 0)
		for range 2 {
			schema, err := ParseSchema(json.RawMessage(text))
			if err != nil {
				t.Fatalf("%s: %v", text, err)
			}
			if schema.Validate(json.RawMessage(good)) != nil || schema.Validate(json.RawMessage(bad)) == nil || !suitsStrictMode(schema.JSON()) {
				t.Fatalf("%s should take %s, refuse %s and be strict", text, good, bad)
			}
			text = string(schema.JSON())
		}
	}
}

func FuzzParseSchema(f *testing.F) {
	f.Add(`{"total":"number","items":[{"name":"string"}]}`, `{"total":1,"items":[]}`)
	f.Add(`{"type":"object","$defs":{"a":{"anyOf":[{"$ref":"#/$defs/a"}]}},"properties":{"b":{"$ref":"#/$defs/a"}}}`, `{"b":1}`)
	f.Add(`{"type":"object","properties":{"a":{"items":[true],"multipleOf":0}},"dependencies":{"a":["b"]}}`, `{"a":[1]}`)
	f.Fuzz(func(t *testing.T, text, answer string) {
		schema, err := ParseSchema(json.RawMessage(text))
		if err != nil {
			return
		}
		_ = schema.Validate(json.RawMessage(answer))
		if !json.Valid(schema.JSON()) {
			t.Fatalf("%s became %s", text, schema.JSON())
		}
	})
}
