// Package wire holds a JSON value as a tree that keeps its keys in order and its
// numbers as written. Results, expectations and goldens all take this form.
package wire

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
)

// A Kind is one of JSON's types, or Absent.
type Kind uint8

// The kinds. The zero Value is absent.
const (
	Absent Kind = iota
	Null
	Bool
	Number
	String
	List
	Map
)

// A Value is a JSON value. It is not changed once built.
type Value struct {
	Kind Kind
	// Key is its name in the map that holds it.
	Key string
	// Text is a scalar's text.
	Text string
	// Items are a list's items or a map's members.
	Items []Value
}

// Text returns a string.
func Text(s string) Value { return Value{Kind: String, Text: s} }

// Object returns a map of members, each with its Key.
func Object(members ...Value) Value { return Value{Kind: Map, Items: members} }

// As returns v as the member of a map with that key.
func (v Value) As(key string) Value {
	v.Key = key
	return v
}

// Get follows keys through nested maps. What is not there is absent.
func (v Value) Get(keys ...string) Value {
	for _, key := range keys {
		i := slices.IndexFunc(v.Items, func(member Value) bool { return member.Key == key })
		if i < 0 || v.Kind != Map {
			return Value{}
		}
		v = v.Items[i]
	}
	return v
}

// Without returns a map less the members with these keys.
func (v Value) Without(keys ...string) Value {
	v.Items = slices.DeleteFunc(slices.Clone(v.Items), func(member Value) bool { return slices.Contains(keys, member.Key) })
	return v
}

// With returns a map in which member takes the place of the one with its key.
func (v Value) With(member Value) Value {
	v.Items = slices.Clone(v.Items)
	for i := range v.Items {
		if v.Items[i].Key == member.Key {
			v.Items[i] = member
		}
	}
	return v
}

// IsScalar reports whether v is a string, a number or a boolean.
func (v Value) IsScalar() bool { return v.Kind == String || v.Kind == Number || v.Kind == Bool }

// IsNil reports whether v is absent or null.
func (v Value) IsNil() bool { return v.Kind == Absent || v.Kind == Null }

// Rewrite returns v with f applied to the text of each string.
func (v Value) Rewrite(f func(string) string) Value {
	if v.Kind == String {
		v.Text = f(v.Text)
	}
	v.Items = slices.Clone(v.Items)
	for i, item := range v.Items {
		v.Items[i] = item.Rewrite(f)
	}
	return v
}

// Of returns the JSON form of a Go value, less what a target carries only for match.
func Of(x any) (Value, error) {
	data, err := json.Marshal(x)
	if err != nil {
		return Value{}, err
	}
	v, err := parse(data, jsontext.AllowDuplicateNames(true)) // there are none to look for
	v.trimTargets()
	return v, err
}

// trimTargets drops the fields of engine.Target that are tagged wire:"-". They follow
// from the rest of an observation, and would be repeated on every target.
func (v *Value) trimTargets() {
	if v.Kind == Map && len(v.Items) > 0 && v.Items[0].Key == "ref" && v.Get("capability").Kind == String {
		v.Items = slices.DeleteFunc(v.Items, func(member Value) bool {
			return member.Key == "pageOrigin" || member.Key == "purpose" || member.Key == "qualifier"
		})
		return
	}
	for i := range v.Items {
		v.Items[i].trimTargets()
	}
}

// Decode stores v in a Go value, as [json.Unmarshal] does.
func (v Value) Decode(into any) error { return json.Unmarshal(v.Append(nil), into) }

// Parse reads one JSON value. A mistake in it is a [*jsontext.SyntacticError].
func Parse(data []byte) (Value, error) { return parse(data) }

var parsers = sync.Pool{New: func() any { return new(parser) }}

func parse(data []byte, options ...jsontext.Options) (Value, error) {
	p := parsers.Get().(*parser)
	defer parsers.Put(p)
	p.decoder.Reset(bytes.NewBuffer(data), options...)
	p.source, p.open = string(data), p.open[:0]
	v, err := p.value()
	if err != nil {
		return Value{}, err
	}
	end := p.decoder.InputOffset()
	if _, err := p.decoder.ReadToken(); !errors.Is(err, io.EOF) {
		return Value{}, &jsontext.SyntacticError{ByteOffset: end, Err: errors.New("more text follows the value")}
	}
	return v, nil
}

type parser struct {
	decoder jsontext.Decoder
	// source lends its bytes to the strings of the tree.
	source string
	// open holds the items of the lists and maps that are being read, so that
	// each gets a slice of its exact size.
	open []Value
}

func (p *parser) value() (Value, error) {
	first := p.decoder.PeekKind()
	switch first {
	case '{':
		return p.container(Map, '}')
	case '[':
		return p.container(List, ']')
	}
	raw, err := p.decoder.ReadValue()
	if err != nil {
		return Value{}, err
	}
	end := int(p.decoder.InputOffset())
	text := p.source[end-len(raw) : end]
	switch {
	case first == 'n':
		return Value{Kind: Null}, nil
	case first == 't' || first == 'f':
		return Value{Kind: Bool, Text: text}, nil
	case first != '"':
		return Value{Kind: Number, Text: text}, nil
	case bytes.IndexByte(raw, '\\') < 0:
		return Text(text[1 : len(text)-1]), nil
	}
	unquoted, err := jsontext.AppendUnquote(nil, raw)
	return Text(string(unquoted)), err
}

func (p *parser) container(kind Kind, closing jsontext.Kind) (Value, error) {
	if _, err := p.decoder.ReadToken(); err != nil {
		return Value{}, err
	}
	start := len(p.open)
	for p.decoder.PeekKind() != closing {
		var key Value
		var err error
		if kind == Map {
			if key, err = p.value(); err != nil {
				return Value{}, err
			}
		}
		item, err := p.value()
		if err != nil {
			return Value{}, err
		}
		p.open = append(p.open, item.As(key.Text))
	}
	v := Value{Kind: kind, Items: slices.Clone(p.open[start:])}
	p.open = p.open[:start]
	_, err := p.decoder.ReadToken()
	return v, err
}
