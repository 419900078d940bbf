package scenario

import (
	"reflect"
	"slices"

	"go.yaml.in/yaml/v4"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/wire"
)

// A Selector picks one item of an observation by its wire fields.
type Selector struct {
	// Fields is a map that the item must match, as an expectation.
	Fields wire.Value
	// Nth picks among several matches, from 0.
	Nth *int
}

// The things that a step can name.
type (
	// A Target is a label, or a map of target fields.
	Target struct{ Selector }
	// A Scope is named as a target is.
	Scope struct{ Selector }
	// A Form is a purpose, or a map of form fields.
	Form struct{ Selector }
)

// selecting is a type that holds a [Selector].
type selecting interface {
	selector() *Selector
	// selects returns the key that a scalar stands for, and the types whose fields a map may name.
	selects() (short string, types []reflect.Type)
}

func (s *Selector) selector() *Selector { return s }

func (Target) selects() (string, []reflect.Type) {
	return "label", []reflect.Type{reflect.TypeFor[engine.Target]()}
}

func (Scope) selects() (string, []reflect.Type) {
	return "label", []reflect.Type{reflect.TypeFor[engine.Scope](), reflect.TypeFor[engine.Target]()}
}

func (Form) selects() (string, []reflect.Type) {
	return "purpose", []reflect.Type{reflect.TypeFor[engine.Form]()}
}

// BareRef returns the ref of a selector that names nothing else.
func (s Selector) BareRef() (string, bool) {
	ref := s.Fields.Get("ref")
	return ref.Text, len(s.Fields.Items) == 1 && ref.IsScalar() && s.Nth == nil
}

const keyNth = "nth"

func selectorKeys(s selecting) []string {
	_, types := s.selects()
	var keys []string
	for _, t := range types {
		for _, field := range wire.Fields(t) {
			if !slices.Contains(keys, field.Key) {
				keys = append(keys, field.Key)
			}
		}
	}
	return append(keys, keyNth)
}

func decodeSelector(n *yaml.Node, into selecting, name string) error {
	s := into.selector()
	short, _ := into.selects()
	if n.Kind == yaml.ScalarNode && !isEmpty(n) {
		s.Fields = wire.Object(wire.Text(n.Value).As(short))
		return nil
	}
	if n.Kind != yaml.MappingNode || len(n.Content) == 0 {
		return errorAt(n, "%s must be a %s, or a map of its fields", name, short)
	}
	members, err := membersOf(n)
	if err != nil {
		return err
	}
	s.Fields = wire.Object()
	keys := selectorKeys(into)
	for _, m := range members {
		var field wire.Value
		switch key := m.key.Value; {
		case !slices.Contains(keys, key):
			err = unknownKey(m.key, name, keys)
		case key == keyNth:
			err = decode(m.value, reflect.ValueOf(&s.Nth).Elem(), key)
		default:
			field, err = toWire(m.value)
			s.Fields.Items = append(s.Fields.Items, field.As(key))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
