package css

import (
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/property"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/selector"
)

// A variable is the value of a custom property.
type variable struct {
	text  string
	valid bool
}

// variables are the custom properties that have been asked of a style that declares some.
type variables struct {
	values map[string]variable
	// pending lists the properties whose values are being worked out.
	pending []string
	cyclic  map[string]bool
}

// Bounds on values that each double the one before, and on chains of them.
const (
	maxSubstitution = 64 << 10
	maxReferences   = 1024
)

func (c *computed) variable(name string) variable { return c.lookUp(c.doc.registration(name)) }

// lookUp takes a nil c for the parent of the root.
func (c *computed) lookUp(r registration) variable {
	if c == nil || c.declaring == nil || !r.inherits && c.declaring != c {
		return r.initial
	}
	c = c.declaring
	if c.variables == nil {
		c.variables = &variables{values: map[string]variable{}}
	}
	vars := c.variables
	if v, ok := vars.values[r.name]; ok {
		return v
	}
	v := r.initial
	switch d := c.customWinner(r.name); {
	case d == nil && r.inherits, d != nil && d.Value.Keyword() == "inherit", d != nil && r.inherits && d.Value.Keyword() == "unset":
		v = c.parent.lookUp(r)
	case d == nil || d.Value != nil:
	case !d.Substitutes:
		v = c.typedVariable(r, d.Text)
	case !vars.enter(r.name):
		return variable{}
	default:
		if text, ok := c.substitute(d.Text); ok && !vars.cyclic[r.name] {
			v = c.typedVariable(r, c.doc.sharedText(text))
		}
		vars.pending = vars.pending[:len(vars.pending)-1]
	}
	vars.values[r.name] = v
	return v
}

// typedVariable computes a value by its registered syntax. One that does not fit counts as unset.
func (c *computed) typedVariable(r registration, text string) variable {
	if r.grammar == nil {
		return variable{text, true}
	}
	c.variables.values[r.name] = r.initial // in case the font or the colour asks for it
	if text, ok := r.grammar.Compute(text, valueContext{c, c}); ok {
		return variable{text, true}
	}
	if r.inherits {
		return c.parent.lookUp(r)
	}
	return r.initial
}

// customWinner returns the declaration that decides a custom property, or nil.
func (c *computed) customWinner(name string) *property.Declaration {
	var rolledBack rollback
	for b, important := range c.strongestFirst {
		d := b.custom[name]
		if d == nil || d.Important != important || !rolledBack.admits(b) {
			continue
		}
		r, reverts := rollbackOf(d, b)
		if !reverts {
			return d
		}
		rolledBack = r
	}
	return nil
}

// enter starts work on a property, unless that closes a cycle, which makes all its members invalid.
func (vars *variables) enter(name string) bool {
	start := slices.Index(vars.pending, name)
	if start < 0 && len(vars.pending) < maxReferences {
		vars.pending = append(vars.pending, name)
		return true
	}
	if vars.cyclic == nil {
		vars.cyclic = map[string]bool{}
	}
	for _, member := range vars.pending[max(start, 0):] {
		vars.cyclic[member] = true
	}
	return false
}

// sharedText returns one copy of a value, however many elements work it out.
func (d *Document) sharedText(text string) string {
	if same, ok := d.substituted[text]; ok {
		return same
	}
	if d.substituted == nil || len(d.substituted) > maxShared {
		d.substituted = map[string]string{}
	}
	d.substituted[text] = text
	return text
}

// sheets are those of the document's own tree.
func (d *Document) sheets() []*attachment {
	if d.tree == nil {
		return nil
	}
	d.tree.prepare()
	return d.tree.sheets
}

var valueTokens = syntax.Cache[[]syntax.Token]{Budget: 256 << 10}

// substitute replaces each var(), env() and attr() in text.
func (c *computed) substitute(text string) (string, bool) {
	var out strings.Builder
	ok := c.writeSubstituted(&out, valueTokens.Get(text, syntax.Tokenize))
	return syntax.TrimSpace(out.String()), ok
}

func (c *computed) writeSubstituted(out *strings.Builder, tokens []syntax.Token) bool {
	for _, t := range tokens {
		ok := true
		switch {
		case property.IsSubstitution(t):
			name, fallback, hasFallback := syntax.Cut(t.Inner, syntax.Comma)
			if v := c.reference(t.Function(), syntax.Compact(name), hasFallback); v.valid {
				syntax.WriteApart(out, v.text)
			} else {
				ok = hasFallback && c.writeSubstituted(out, syntax.Trim(fallback))
			}
		case syntax.Contains(t.Inner, property.IsSubstitution):
			opening, closing := t.Ends()
			syntax.WriteApart(out, opening)
			ok = c.writeSubstituted(out, t.Inner)
			out.WriteString(closing)
		default:
			syntax.WriteApart(out, t.Raw)
		}
		if !ok || out.Len() > maxSubstitution {
			return false
		}
	}
	return true
}

func (c *computed) reference(function string, args []syntax.Token, hasFallback bool) variable {
	switch {
	case len(args) == 0:
		return variable{}
	case function == "env":
		return variable{"0px", strings.HasPrefix(args[0].Value(), "safe-area-")}
	case function == "var":
		return c.variable(args[0].Value())
	case c.element == nil:
		return variable{}
	}
	text, ok := selector.Attr(c.element, args[0].Word())
	switch {
	case len(args) == 1 || args[1].Word() == "raw-string":
		return variable{syntax.Quote(text), ok || !hasFallback}
	case args[1].Function() == "type" || args[1].Word() == "number":
		return variable{text, ok}
	}
	return variable{text + args[1].Raw, ok} // a unit
}
