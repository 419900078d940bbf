// Package surface knows which globals, interfaces and members Chrome shows to
// a page, so that the simulator can tell what it lacks from what does not exist.
//
// The list, chrome.txt, is generated. A line is
//
//	name|parent|members|static members
//
// and a member is name:kind, followed by the details that its [Kind] names.
package surface

import (
	_ "embed"
	"strings"
	"sync"
)

//go:generate go run ./gen

//go:embed chrome.txt
var list string

// workerList has the interfaces that only workers have, and the names of a worker's globals.
//
//go:embed worker.txt
var workerList string

// A Kind says what a member is.
type Kind string

// The kinds of member. The last five mirror the attribute named by Detail.
const (
	Method   Kind = "method"
	Constant Kind = "constant" // Detail is the number
	Handler  Kind = "handler"  // such as onclick
	Field    Kind = "field"    // of an event; Detail is its default, in JSON
	Object   Kind = "object"   // Detail is the interface of its value
	Value    Kind = "value"    // any other; Detail, if set, has its type and truth, in JSON

	String   Kind = "string"
	Nullable Kind = "nullable"
	Boolean  Kind = "boolean"
	URL      Kind = "url"
	Integer  Kind = "integer" // Detail is attribute:default
)

// A Member is a property of an interface.
type Member struct {
	Name   string
	Kind   Kind
	Detail string
}

// An Interface is a global constructor, or a namespace such as console.
type Interface struct {
	Name   string
	Parent string
	// AliasOf is set for a second way to construct an interface, such as Image.
	AliasOf   string
	Namespace bool

	members, statics string
}

// Members lists the properties of the interface's own prototype.
func (i Interface) Members() []Member { return parseMembers(i.members) }

// Statics lists the properties of the constructor or namespace.
func (i Interface) Statics() []Member { return parseMembers(i.statics) }

func parseMembers(text string) []Member {
	members := make([]Member, 0, strings.Count(text, " ")+1)
	for field := range strings.FieldsSeq(text) {
		name, rest, _ := strings.Cut(field, ":")
		kind, detail, _ := strings.Cut(rest, ":")
		members = append(members, Member{name, Kind(kind), detail})
	}
	return members
}

var lines = sync.OnceValue(func() map[string]string {
	lines := make(map[string]string, strings.Count(list, "\n"))
	for _, text := range []string{workerList, list} {
		for line := range strings.Lines(text) {
			name, rest, _ := strings.Cut(strings.TrimSpace(line), "|")
			lines[name] = rest
		}
	}
	return lines
})

// Lookup returns the interface with a name such as "Node" or "Intl.Collator".
func Lookup(name string) (Interface, bool) {
	line, ok := lines()[name]
	if !ok {
		return Interface{}, false
	}
	parent, rest, _ := strings.Cut(line, "|")
	members, statics, _ := strings.Cut(rest, "|")
	found := Interface{Name: name, members: members, statics: statics}
	switch alias, isAlias := strings.CutPrefix(parent, "="); {
	case isAlias:
		found.AliasOf = alias
	case parent == "namespace":
		found.Namespace = true
	default:
		found.Parent = parent
	}
	return found, true
}

// table reads a line that is a list of key:value pairs.
func table(name string) func() map[string]string {
	return sync.OnceValue(func() map[string]string {
		line, _ := Lookup(name)
		pairs := map[string]string{}
		for _, m := range line.Members() {
			pairs[m.Name] = string(m.Kind)
		}
		return pairs
	})
}

var htmlTags, svgTags = table("#html"), table("#svg")

var workerGlobals, workerOnly = table("#worker"), table("#workerOnly")

// InWorker reports whether an interface is a global in a worker.
func InWorker(name string) bool { return workerGlobals()[name] != "" }

// InWindow reports whether an interface is a global in a window.
func InWindow(name string) bool { return workerOnly()[name] == "" }

// HTMLInterface names the interface of an HTML element, or is "" for an unknown tag.
func HTMLInterface(tag string) string { return htmlTags()[tag] }

// SVGInterface names the interface of a common SVG element, or is "".
func SVGInterface(tag string) string { return svgTags()[tag] }
