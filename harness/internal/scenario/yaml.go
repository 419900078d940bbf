package scenario

import (
	"encoding/json"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/agentbrowse-go/agentbrowse/harness/internal/wire"
	"github.com/agentbrowse-go/agentbrowse/internal/yamlfile"
)

const maxFileBytes = yamlfile.MaxBytes

// An Error is a mistake on one line of a scenario file.
type Error = yamlfile.Error

func errorf(line int, format string, args ...any) *Error {
	return yamlfile.Errorf(line, format, args...)
}

func errorAt(n *yaml.Node, format string, args ...any) *Error { return errorf(n.Line, format, args...) }

// load returns the file's one document, with each alias replaced by its value.
func load(data []byte) (*yaml.Node, error) {
	document, err := yamlfile.Load(data, "scenario")
	if err == nil && document == nil {
		return nil, errorf(1, `the file is empty; a scenario has a "page" and "steps"`)
	}
	return document, err
}

func isNull(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.ShortTag() == "!!null" }

// isEmpty reports whether nothing at all was typed.
func isEmpty(n *yaml.Node) bool { return n.Value == "" && isNull(n) }

type member struct{ key, value *yaml.Node }

// membersOf returns a map's members in order, followed by those that "<<" merges in.
func membersOf(n *yaml.Node) ([]member, error) {
	members := make([]member, 0, len(n.Content)/2)
	lines := make(map[string]int, len(n.Content)/2)
	var merged []*yaml.Node
	for i := 0; i < len(n.Content); i += 2 {
		key, value := n.Content[i], n.Content[i+1]
		if err := yamlfile.CheckKey(n, i); err != nil {
			return nil, err
		}
		switch first, twice := lines[key.Value]; {
		case twice:
			return nil, errorAt(key, "duplicate key %q, first on line %d; remove one, or start a new step with \"- \"", key.Value, first)
		case key.ShortTag() != "!!merge":
			members = append(members, member{key, value})
		case value.Kind == yaml.SequenceNode:
			merged = value.Content
		default:
			merged = []*yaml.Node{value}
		}
		lines[key.Value] = key.Line
	}
	for _, other := range merged {
		if other.Kind != yaml.MappingNode {
			return nil, errorAt(other, `"<<" merges only maps; give it the alias of one`)
		}
		more, err := membersOf(other)
		if err != nil {
			return nil, err
		}
		for _, m := range more {
			if _, taken := lines[m.key.Value]; !taken {
				members, lines[m.key.Value] = append(members, m), m.key.Line
			}
		}
	}
	return members, nil
}

// toWire gives a value JSON's types. Its scalars keep the text that was typed, so
// what JSON would not write that way, such as 007, is a string.
func toWire(n *yaml.Node) (wire.Value, error) {
	var members []member
	v := wire.Value{Kind: wire.List}
	switch tag := n.ShortTag(); {
	case n.Kind == yaml.SequenceNode:
		for _, item := range n.Content {
			members = append(members, member{&yaml.Node{}, item})
		}
	case n.Kind == yaml.MappingNode:
		var err error
		if members, err = membersOf(n); err != nil {
			return v, err
		}
		v.Kind = wire.Map
	case tag == "!!null":
		return wire.Value{Kind: wire.Null}, nil
	case tag == "!!bool" && (strings.EqualFold(n.Value, "true") || strings.EqualFold(n.Value, "false")):
		return wire.Value{Kind: wire.Bool, Text: n.Value}, nil
	case (tag == "!!int" || tag == "!!float") && json.Unmarshal([]byte(n.Value), new(float64)) == nil:
		return wire.Value{Kind: wire.Number, Text: n.Value}, nil
	default:
		return wire.Text(n.Value), nil
	}
	for _, m := range members {
		item, err := toWire(m.value)
		if err != nil {
			return v, err
		}
		v.Items = append(v.Items, item.As(m.key.Value))
	}
	return v, nil
}
