package scenario

import (
	"errors"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/agentbrowse-go/agentbrowse/harness/internal/wire"
)

// StepOf reads one step from its JSON form, as a file would have it.
func StepOf(v wire.Value) (*Step, error) {
	step := &Step{}
	err := decodeStep(toNode(v, 0), step)
	if mistake, ok := errors.AsType[*Error](err); ok {
		return nil, errors.New(mistake.Message)
	}
	return step, err
}

// Tree returns a scenario's file as it is written, with its aliases expanded.
func Tree(path string) (tree wire.Value, err error) {
	err = readFile(path, func(data []byte) error {
		document, err := load(data)
		if err == nil {
			tree, err = toWire(document)
		}
		return err
	})
	return tree, err
}

// Encode returns the file that has a tree, with each step's arguments on one line.
func Encode(tree wire.Value) ([]byte, error) {
	return yaml.Dump(toNode(tree, 0), yaml.WithIndent(2), yaml.WithCompactSeqIndent(false), yaml.WithLineWidth(-1))
}

// flowDepth is that of a step's arguments: below the file, its steps and the step.
const flowDepth = 3

func toNode(v wire.Value, depth int) *yaml.Node {
	n := &yaml.Node{Kind: yaml.ScalarNode, Value: v.Text}
	switch v.Kind {
	case wire.Absent, wire.Null:
		n.Tag = "!!null"
		if depth > flowDepth {
			n.Value = "null"
		}
	case wire.String:
		n.Tag = "!!str"
		if strings.Contains(v.Text, "\n") && depth > 1 {
			n.Style = yaml.DoubleQuotedStyle
		}
	case wire.List:
		n.Kind = yaml.SequenceNode
	case wire.Map:
		n.Kind = yaml.MappingNode
	}
	if depth >= flowDepth && n.Kind != yaml.ScalarNode {
		n.Style = yaml.FlowStyle
	}
	for _, item := range v.Items {
		if v.Kind == wire.Map {
			n.Content = append(n.Content, toNode(wire.Text(item.Key), depth+1))
		}
		n.Content = append(n.Content, toNode(item, depth+1))
	}
	return n
}
