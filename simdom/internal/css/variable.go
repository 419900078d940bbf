package css

import (
	"slices"
	"strings"

	lex "github.com/tdewolff/parse/v2/css"
)

// A variable is the value of a custom property.
type variable struct {
	text  string
	valid bool
}

// An environment holds the custom properties that one element declares. Its
// descendants share it until one of them declares more.
type environment struct {
	owner   Element
	outer   *environment
	matches []match
	values  map[string]variable
	// pending lists the properties whose values are being worked out.
	pending []string
	cyclic  map[string]bool
}

// Bounds on values that each double the one before, and on chains of them.
const (
	maxSubstitution = 64 << 10
	maxReferences   = 1024
)

func (d *Document) environment(e Element) *environment {
	m := d.memo(e)
	if !m.learn(knowsStyle << customTier) {
		return m.notes.environment
	}
	var env *environment
	if parent, _ := flatParent(e); parent != nil {
		env = d.environment(parent)
	}
	matches := d.collect(e, customTier)
	defer d.pop(matches)
	if len(matches) > 0 {
		env = &environment{owner: e, outer: env, matches: slices.Clone(matches), values: map[string]variable{}}
	}
	m.annotate().environment = env
	return env
}

// declared returns the declaration of a custom property that wins in env, or nil.
func (d *Document) declared(env *environment, name string) (winner *declaration) {
	var naming []match
	for _, m := range env.matches {
		if m.declarations = named(m.declarations, name); len(m.declarations) > 0 {
			naming = append(naming, m)
		}
	}
	d.strongestFirst(naming, func(_ *match, decl *declaration) {
		if winner == nil && (!decl.value.wide || decl.value.word != "revert-layer") {
			winner = decl
		}
	})
	return winner
}

// sortVariables lets [named] search the custom properties. A rule may declare
// thousands for every element, of which few are ever asked for.
func (ds *declarations) sortVariables() {
	slices.SortStableFunc(ds[customTier], func(a, b declaration) int { return strings.Compare(a.name, b.name) })
}

func named(sorted []declaration, name string) []declaration {
	start, _ := slices.BinarySearchFunc(sorted, name, func(d declaration, name string) int { return strings.Compare(d.name, name) })
	end := start
	for end < len(sorted) && sorted[end].name == name {
		end++
	}
	return sorted[start:end]
}

// shared returns one copy of a value, however many elements work it out.
func (d *Document) shared(text string) string {
	if same, ok := d.substituted[text]; ok {
		return same
	}
	if d.substituted == nil {
		d.substituted = map[string]string{}
	}
	d.substituted[text] = text
	return text
}

func (d *Document) variable(e Element, name string) variable {
	env, r := d.environment(e), d.registration(name)
	if !r.inherits && (env == nil || env.owner != e) {
		return r.initial
	}
	return d.lookUp(env, r)
}

func (d *Document) lookUp(env *environment, r registration) variable {
	if env == nil {
		return r.initial
	}
	if v, ok := env.values[r.name]; ok {
		return v
	}
	v := r.initial
	switch decl := d.declared(env, r.name); {
	case decl == nil || decl.value.wide:
		if decl != nil && decl.value.word == "inherit" || r.inherits && (decl == nil || decl.value.word != "initial") {
			v = d.lookUp(env.outer, r)
		}
	case !decl.deferred:
		v = variable{decl.value.word, true}
	case !env.enter(r.name):
		return variable{}
	default:
		if text, ok := d.substitute(env.owner, decl.value.word); ok && !env.cyclic[r.name] {
			v = variable{d.shared(text), true}
		}
		env.pending = env.pending[:len(env.pending)-1]
	}
	env.values[r.name] = v
	return v
}

// enter starts work on a property, unless that closes a cycle, which makes all its members invalid.
func (env *environment) enter(name string) bool {
	start := slices.Index(env.pending, name)
	if start < 0 && len(env.pending) < maxReferences {
		env.pending = append(env.pending, name)
		return true
	}
	if env.cyclic == nil {
		env.cyclic = map[string]bool{}
	}
	for _, member := range env.pending[max(start, 0):] {
		env.cyclic[member] = true
	}
	return false
}

// registration returns the document's @property rule for a name, or what holds without one.
func (d *Document) registration(name string) registration {
	if d.registered == nil && d.tree != nil {
		d.registered = map[string]registration{}
		d.tree.prepare(d.Viewport)
		for _, sheet := range d.tree.sheets {
			for _, r := range sheet.registered {
				d.registered[r.name] = r
			}
		}
	}
	if r, ok := d.registered[name]; ok {
		return r
	}
	return registration{name: name, inherits: true}
}

var valueTokens = cache[[]token]{budget: 128 << 10}

// substitute replaces each var() and env() in text.
func (d *Document) substitute(e Element, text string) (string, bool) {
	var out strings.Builder
	ok := d.writeSubstituted(&out, e, valueTokens.get(text, tokenize))
	return strings.Trim(out.String(), spaces), ok
}

func (d *Document) writeSubstituted(out *strings.Builder, e Element, tokens []token) bool {
	for _, t := range tokens {
		ok := true
		switch {
		case isSubstitution(t):
			name, fallback, hasFallback := cut(t.inner, lex.CommaToken)
			if v := d.reference(e, t.function(), trim(name)); v.valid {
				writeApart(out, v.text)
			} else {
				ok = hasFallback && d.writeSubstituted(out, e, trim(fallback))
			}
		case contains(t.inner, isSubstitution):
			writeApart(out, t.raw[:t.head])
			ok = d.writeSubstituted(out, e, t.inner)
			out.WriteByte(")]}"[strings.IndexByte("([{", t.raw[t.head-1])])
		default:
			writeApart(out, t.raw)
		}
		if !ok || out.Len() > maxSubstitution {
			return false
		}
	}
	return true
}

func (d *Document) reference(e Element, function string, name []token) variable {
	if len(name) != 1 {
		return variable{}
	}
	if function == "env" {
		return variable{"0px", strings.HasPrefix(name[0].value(), "safe-area-inset-")}
	}
	return d.variable(e, name[0].value())
}

var unset = &value{word: "unset", wide: true}

// resolve returns the value that a declaration gives a property of e. One that var() makes invalid is unset.
func (d *Document) resolve(e Element, decl *declaration, p property) *value {
	if !decl.deferred {
		return decl.value
	}
	text, ok := d.substitute(e, decl.value.word)
	if !ok || text == "" {
		return unset
	}
	syntax := syntaxes()[decl.name]
	values, ok := syntax.read(valueTokens.get(text, tokenize))
	if !ok {
		return unset
	}
	v := values[slices.Index(syntax.longhands, p)]
	if needsQuirks(p, v) {
		return unset
	}
	return v
}
