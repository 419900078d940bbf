package scenario

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/agentbrowse-go/agentbrowse/harness/internal/wire"
)

// The limits of a scenario file.
const (
	maxFileBytes = 1 << 20
	maxNodes     = 100_000  // after aliases
	maxTextBytes = 16 << 20 // after aliases
)

// An Error is a mistake on one line of a scenario file.
type Error struct {
	Line    int
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Message) }

func errorf(line int, format string, args ...any) *Error {
	return &Error{Line: max(line, 1), Message: fmt.Sprintf(format, args...)}
}

func errorAt(n *yaml.Node, format string, args ...any) *Error { return errorf(n.Line, format, args...) }

// load returns the file's one document, with each alias replaced by its value.
func load(data []byte) (*yaml.Node, error) {
	if len(data) > maxFileBytes {
		return nil, errorf(1, "the file is past the scenario file size limit of 1 MiB; split it into several scenarios")
	}
	loader, err := yaml.NewLoader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	var document, next yaml.Node
	if err := loader.Load(&document); errors.Is(err, io.EOF) {
		return nil, errorf(1, `the file is empty; a scenario has a "page" and "steps"`)
	} else if err != nil {
		return nil, syntaxError(err, data)
	}
	if err := loader.Load(&next); err == nil && !isEmpty(next.Content[0]) {
		return nil, errorAt(&next, `a second document starts here; remove the "---", or give each scenario its own file`)
	} else if err != nil && !errors.Is(err, io.EOF) {
		return nil, syntaxError(err, data)
	}
	if err := (&budget{nodes: maxNodes + 1, text: maxTextBytes, open: map[*yaml.Node]bool{}}).expand(&document); err != nil {
		return nil, err
	}
	return document.Content[0], nil
}

// A budget is what aliases may still expand to.
type budget struct {
	nodes, text int
	// open has the anchors that are being expanded.
	open map[*yaml.Node]bool
}

func (b *budget) expand(n *yaml.Node) error {
	b.nodes, b.text = b.nodes-1, b.text-len(n.Value)
	switch {
	case b.open[n]:
		return errorAt(n, "the anchor on this line holds its own alias, and so would never end; remove the alias")
	case b.nodes < 0:
		return errorAt(n, "the file is past the scenario nodes limit of 100,000 after aliases; split it, or use fewer aliases")
	case b.text < 0:
		return errorAt(n, "the file is past the scenario text limit of 16 MiB after aliases; split it, or use fewer aliases")
	case n.Style&yaml.TaggedStyle != 0 && !strings.HasPrefix(n.Tag, "!!"):
		return errorAt(n, `YAML reads a value that starts with "!" as a tag; put the value in quotes`)
	}
	if n.Anchor != "" {
		b.open[n] = true
		defer delete(b.open, n)
	}
	for i, child := range n.Content {
		if child.Kind == yaml.AliasNode {
			n.Content[i] = child.Alias
		}
		if err := b.expand(n.Content[i]); err != nil {
			return err
		}
	}
	return nil
}

// syntaxError gives the cure for the mistakes that people make. It quotes nothing
// of the file, where a secret could be.
func syntaxError(err error, data []byte) error {
	syntax, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return errorf(1, "this is not valid YAML: %v", err)
	}
	line, problem := syntax.Mark.Line, syntax.Message
	says := func(words string) bool { return strings.Contains(problem, words) }
	switch {
	case syntax.Stage == yaml.ReaderStage:
		line = 1 + bytes.Count(data[:min(syntax.Mark.Index, len(data))], []byte("\n"))
		return errorf(line, "this is not UTF-8 text (%s); save the file as UTF-8", problem)
	case says("tab") || indentedByTab(data, line):
		return errorf(line, "a tab is used for indentation, which YAML forbids; indent with spaces")
	case says("max depth"):
		return errorf(line, "lists and maps nest too deeply here (%s); flatten them", problem)
	case says("anchor"):
		return errorf(line, `YAML reads a value that starts with "*" as an alias, and no anchor has this name; put the value in quotes`)
	case says("escape") || says("hexdecimal") || says("hexadecimal"):
		return errorf(line, `a backslash in "double quotes" starts an escape; use 'single quotes'`)
	case strings.Contains(syntax.ContextMsg, "quoted scalar"):
		return errorf(syntax.ContextMark.Line, "the quote that opens on this line is never closed; close it")
	case strings.Contains(syntax.ContextMsg, "flow"):
		return errorf(syntax.ContextMark.Line, `the { or [ that opens on this line is not closed (%s); close it, and put quotes around a value that has any of # , : { } [ ]`, problem)
	case says("cannot start any token"):
		return errorf(line, "a value starts with a character that YAML reserves; put the value in quotes")
	case says("expected ':'"):
		return errorf(syntax.ContextMark.Line, `a key has no ":"; put a colon and a space after it`)
	}
	return errorf(line, `this is not valid YAML (%s); line it up with its neighbours, and put quotes around a value that has ": " in it`, problem)
}

func indentedByTab(data []byte, line int) bool {
	// Dropping NULs is enough to see the indentation of UTF-16 too.
	lines := bytes.Split(bytes.ReplaceAll(data, []byte{0}, nil), []byte("\n"))
	return line >= 1 && line <= len(lines) && bytes.HasPrefix(bytes.TrimLeft(lines[line-1], " -"), []byte("\t"))
}

func isNull(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.ShortTag() == "!!null" }

// isEmpty reports whether nothing at all was typed.
func isEmpty(n *yaml.Node) bool { return n.Value == "" && isNull(n) }

// lacksColon reports whether a key stands alone, as Jane does in {name: Doe, Jane}.
func lacksColon(key, value *yaml.Node) bool {
	return isEmpty(value) && value.Line == key.Line && value.Column == key.Column+utf8.RuneCountInString(key.Value)
}

type member struct{ key, value *yaml.Node }

// membersOf returns a map's members in order, followed by those that "<<" merges in.
func membersOf(n *yaml.Node) ([]member, error) {
	members := make([]member, 0, len(n.Content)/2)
	lines := make(map[string]int, len(n.Content)/2)
	var merged []*yaml.Node
	for i := 0; i < len(n.Content); i += 2 {
		key, value := n.Content[i], n.Content[i+1]
		switch first, twice := lines[key.Value]; {
		case key.Kind != yaml.ScalarNode:
			return nil, errorAt(key, "a key must be text; put it in quotes")
		case lacksColon(key, value) && strings.Contains(key.Value, ":"):
			return nil, errorAt(key, "a key runs into its value; put a space after the colon, or quotes around a value that has a comma")
		case lacksColon(key, value) && i > 0:
			return nil, errorAt(key, "inside { }, a comma ends a value, and what follows this one is no \"key: value\"; put the whole value in quotes")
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
