// Package yamlfile loads the YAML files that users write, and explains the mistakes
// that they make. No message quotes a value, which could be a secret.
package yamlfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
)

// The limits of a file.
const (
	// MaxBytes is the size of the largest file that [Load] takes.
	MaxBytes     = 1 << 20
	maxNodes     = 100_000  // after aliases
	maxTextBytes = 16 << 20 // after aliases
)

// An Error is a mistake on one line of a file.
type Error struct {
	Line    int
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Message) }

// Errorf returns the mistake on a line.
func Errorf(line int, format string, args ...any) *Error {
	return &Error{Line: max(line, 1), Message: fmt.Sprintf(format, args...)}
}

func errorAt(n *yaml.Node, format string, args ...any) *Error { return Errorf(n.Line, format, args...) }

// Load returns the file's one document, with each alias replaced by its value, or nil
// if the file is empty. Messages call the file by its kind, such as "scenario".
func Load(data []byte, kind string) (*yaml.Node, error) {
	if len(data) > MaxBytes {
		return nil, Errorf(1, "the file is past the %s file size limit of 1 MiB; split it", kind)
	}
	loader, err := yaml.NewLoader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	var document, next yaml.Node
	if err := loader.Load(&document); errors.Is(err, io.EOF) {
		return nil, nil
	} else if err != nil {
		return nil, syntaxError(err, data)
	}
	if err := loader.Load(&next); err == nil && !isEmpty(next.Content[0]) {
		return nil, errorAt(&next, `a second document starts here; remove the "---", or give each %s its own file`, kind)
	} else if err != nil && !errors.Is(err, io.EOF) {
		return nil, syntaxError(err, data)
	}
	b := budget{kind: kind, nodes: maxNodes + 1, text: maxTextBytes, open: map[*yaml.Node]bool{}}
	if err := b.expand(&document); err != nil {
		return nil, err
	}
	return document.Content[0], nil
}

// A budget is what aliases may still expand to.
type budget struct {
	kind        string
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
		return errorAt(n, "the file is past the %s nodes limit of 100,000 after aliases; split it, or use fewer aliases", b.kind)
	case b.text < 0:
		return errorAt(n, "the file is past the %s text limit of 16 MiB after aliases; split it, or use fewer aliases", b.kind)
	case n.Anchor != "" && isEmpty(n):
		return errorAt(n, `YAML reads a value that starts with "&" as an anchor, which leaves nothing here; put the value in quotes`)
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
		return Errorf(1, "this is not valid YAML: %v", err)
	}
	line, problem := syntax.Mark.Line, syntax.Message
	says := func(words string) bool { return strings.Contains(problem, words) }
	switch {
	case syntax.Stage == yaml.ReaderStage:
		line = 1 + bytes.Count(data[:min(syntax.Mark.Index, len(data))], []byte("\n"))
		return Errorf(line, "this is not UTF-8 text (%s); save the file as UTF-8", problem)
	case says("tab") || indentedByTab(data, line):
		return Errorf(line, "a tab is used for indentation, which YAML forbids; indent with spaces")
	case says("max depth"):
		return Errorf(line, "lists and maps nest too deeply here (%s); flatten them", problem)
	case strings.Contains(syntax.ContextMsg, "scanning an anchor"), strings.Contains(syntax.ContextMsg, "scanning an alias"):
		return Errorf(line, `YAML reads a value that starts with "&" or "*" as an anchor or an alias; put the value in quotes`)
	case says("anchor"):
		return Errorf(line, `YAML reads a value that starts with "*" as an alias, and no anchor has this name; put the value in quotes`)
	case says("escape") || says("hexdecimal") || says("hexadecimal"):
		return Errorf(line, `a backslash in "double quotes" starts an escape; use 'single quotes'`)
	case strings.Contains(syntax.ContextMsg, "quoted scalar"):
		return Errorf(syntax.ContextMark.Line, "the quote that opens on this line is never closed; close it")
	case strings.Contains(syntax.ContextMsg, "flow"):
		return Errorf(syntax.ContextMark.Line, `the { or [ that opens on this line is not closed (%s); close it, `+
			`and put quotes around a value that has any of # , : { } [ ]`, problem)
	case says("cannot start any token"):
		return Errorf(line, "a value starts with a character that YAML reserves; put the value in quotes")
	case says("expected ':'"):
		return Errorf(syntax.ContextMark.Line, `a key has no ":"; put a colon and a space after it`)
	}
	return Errorf(line, `this is not valid YAML (%s); line it up with its neighbours, and put quotes around a value that has ": " in it`,
		problem)
}

func indentedByTab(data []byte, line int) bool {
	// Dropping NULs is enough to see the indentation of UTF-16 too.
	lines := bytes.Split(bytes.ReplaceAll(data, []byte{0}, nil), []byte("\n"))
	return line >= 1 && line <= len(lines) && bytes.HasPrefix(bytes.TrimLeft(lines[line-1], " -"), []byte("\t"))
}

// isEmpty reports whether nothing at all was typed.
func isEmpty(n *yaml.Node) bool {
	return n.Kind == yaml.ScalarNode && n.Value == "" && n.ShortTag() == "!!null"
}

// CheckKey returns the mistake that made the ith child of a map a key, if there is one.
func CheckKey(n *yaml.Node, i int) error {
	key, value := n.Content[i], n.Content[i+1]
	// Jane stands alone in {name: Doe, Jane}.
	alone := isEmpty(value) && value.Line == key.Line && value.Column == key.Column+utf8.RuneCountInString(key.Value)
	switch {
	case key.Kind != yaml.ScalarNode:
		return errorAt(key, "a key must be text; put it in quotes")
	case alone && strings.Contains(key.Value, ":"):
		return errorAt(key, "a key runs into its value; put a space after the colon, or quotes around a value that has a comma")
	case alone && i > 0:
		return errorAt(key, `inside { }, a comma ends a value, and what follows this one is no "key: value"; put the whole value in quotes`)
	}
	return nil
}
