// Package property knows each CSS property of Chrome: how its values are read,
// computed and written back, and what its shorthands stand for. It knows no element.
package property

import (
	_ "embed"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
)

//go:generate go run ./gen

// measured has a line for each property: its name, and then either "=" and its
// longhands, or its flags, its initial value and the grammar of its simplest values.
//
//go:embed chrome.txt
var measured string

// A Property is a longhand or a shorthand.
type Property struct {
	Name string
	// ID counts the properties from 0, up to [Limit].
	ID        int
	Inherited bool
	// Listed is set for those that a computed style enumerates.
	Listed bool
	// Longhands is nil for a longhand, and for all.
	Longhands []*Property

	// physical is what a logical property stands for, from left to right and from right to left.
	physical                 [2]*Property
	initialText, grammarText string

	prepared sync.Once
	grammar  *term
	initial  Value
}

// Limit is more than any ID.
const Limit = 768

type table struct {
	byName map[string]*Property
	all    []*Property
	names  []string // with the aliases
}

var properties = sync.OnceValue(func() *table {
	t := &table{byName: make(map[string]*Property, Limit)}
	var shorthands [][2]string
	for line := range strings.Lines(measured) {
		name, rest, ok := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
		if !ok {
			continue
		}
		t.names = append(t.names, name)
		flags, rest, _ := strings.Cut(rest, "\t")
		if flags == "=" {
			shorthands = append(shorthands, [2]string{name, rest})
			continue
		}
		p := t.add(name)
		p.Inherited, p.Listed = strings.Contains(flags, "i"), strings.Contains(flags, "l")
		p.initialText, p.grammarText, _ = strings.Cut(rest, "\t")
	}
	for _, p := range t.all {
		t.mapLogical(p)
	}
	// The aliases start with a hyphen, so going backwards finds the standard name first.
	byLonghands := map[string]*Property{}
	for _, s := range slices.Backward(shorthands) {
		t.addShorthand(s[0], s[1], byLonghands)
	}
	t.byName["grid-gap"] = t.byName["gap"]
	return t
})

func (t *table) add(name string) *Property {
	p := &Property{Name: name, ID: len(t.all)}
	t.all, t.byName[name] = append(t.all, p), p
	return p
}

func (t *table) addShorthand(name, longhands string, byLonghands map[string]*Property) {
	same := t.byName[longhands]
	if name[0] == '-' && same == nil {
		same = byLonghands[longhands]
	}
	if same != nil {
		t.byName[name] = same
		return
	}
	p := t.add(name)
	for longhand := range syntax.Words(longhands) {
		p.Longhands = append(p.Longhands, t.byName[longhand])
	}
	byLonghands[longhands] = p
}

// logicalNames gives the physical words for logical ones, in horizontal writing.
var logicalNames = [][3]string{
	{"block-start", "top", "top"}, {"block-end", "bottom", "bottom"},
	{"inline-start", "left", "right"}, {"inline-end", "right", "left"},
	{"start-start", "top-left", "top-right"}, {"start-end", "top-right", "top-left"},
	{"end-start", "bottom-left", "bottom-right"}, {"end-end", "bottom-right", "bottom-left"},
	{"inline-size", "width", "width"}, {"block-size", "height", "height"},
	{"-inline", "-x", "-x"}, {"-block", "-y", "-y"},
}

func (t *table) mapLogical(p *Property) {
	for _, names := range logicalNames {
		before, after, found := strings.Cut(p.Name, names[0])
		if found {
			before = strings.TrimPrefix(before, "inset-")
			p.physical = [2]*Property{t.byName[before+names[1]+after], t.byName[before+names[2]+after]}
			return
		}
	}
}

// Lookup returns the property of a name in lower case, or of its alias, or nil.
func Lookup(name string) *Property { return properties().byName[name] }

// All returns the longhands in alphabetical order, and then the shorthands. Each is at its ID.
func All() []*Property { return properties().all }

// Names returns the name of each property and alias.
func Names() []string { return properties().names }

// IsCustom reports whether name is that of a custom property.
func IsCustom(name string) bool { return len(name) > 2 && strings.HasPrefix(name, "--") }

// Normal returns a name in the case in which it is looked up.
func Normal(name string) string {
	if IsCustom(name) {
		return name
	}
	return syntax.Lower(name)
}

// IsLogical reports whether p stands for another property.
func (p *Property) IsLogical() bool { return p.physical[0] != nil }

// Physical returns the property that a logical one stands for, or else p.
func (p *Property) Physical(rtl bool) *Property {
	switch {
	case !p.IsLogical():
		return p
	case rtl:
		return p.physical[1]
	}
	return p.physical[0]
}

// initialValues are those that differ from what they compute to.
var initialValues = map[string]string{
	"min-width": "auto", "min-height": "auto", "min-inline-size": "auto", "min-block-size": "auto",
	"font-size": "medium", "font-weight": "normal", "font-stretch": "normal", "caret-color": "auto",
	"animation-duration": "auto",
}

// Initial returns a longhand's initial value.
func (p *Property) Initial() Value {
	p.prepare()
	return p.initial
}

func (p *Property) prepare() {
	p.prepared.Do(func() {
		p.grammar = compile(p.grammarSource())
		text := p.initialText
		if own, ok := initialValues[p.Name]; ok {
			text = own
		} else if text == "3px" {
			text = "medium"
		}
		tokens := syntax.Compact(syntax.Tokenize(text))
		var ok bool
		p.initial, ok = p.grammar.whole(tokens)
		if !ok {
			p.initial = anything(tokens)
		}
		if len(p.initial) == 0 { // Chrome gives the property no computed value
			p.initial = Word("")
		}
	})
}

//go:embed grammar.txt
var grammarFile string

var writtenGrammars = sync.OnceValue(func() map[string]string {
	grammars := map[string]string{}
	for line := range strings.Lines(grammarFile) {
		if names, grammar, ok := strings.Cut(line, " = "); ok {
			for name := range syntax.Words(names) {
				grammars[name] = grammar
			}
		}
	}
	return grammars
})

var mergeLengths = strings.NewReplacer("<length> | <percentage>", "<lp>", "<length+> | <percentage+>", "<lp+>")

func (p *Property) grammarSource() string {
	if grammar, ok := writtenGrammars()[p.Name]; ok {
		return grammar
	}
	for pattern, grammar := range writtenGrammars() {
		if !strings.Contains(pattern, "*") {
			continue
		}
		if matches, _ := path.Match(pattern, p.Name); matches {
			return grammar
		}
	}
	if p.Name == "cursor" {
		return "[ <image> [ <number> <number> ]? , ]* [ " + p.grammarText + " ]"
	}
	return mergeLengths.Replace(p.grammarText)
}

// parse reads a longhand's value from tokens without white space.
func (p *Property) parse(tokens []syntax.Token) (Value, bool) {
	p.prepare()
	v, ok := p.grammar.whole(tokens)
	if !ok {
		return nil, false
	}
	return p.normalize(v)
}

// take reads as much as makes a value of a longhand, or one item of its list.
func (p *Property) take(tokens []syntax.Token) (v Value, rest []syntax.Token, ok bool) {
	p.prepare()
	v, rest, ok = p.grammar.match(nil, tokens)
	if !ok || len(rest) == len(tokens) {
		return nil, tokens, false
	}
	v, ok = p.normalize(v)
	return v, rest, ok
}
