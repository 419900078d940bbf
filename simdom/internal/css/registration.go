package css

import (
	"slices"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/property"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
)

// A Definition is an @property rule, or what CSS.registerProperty is given.
type Definition struct {
	Name, Syntax, Initial string
	Inherits, HasInitial  bool
}

// A registration is a valid definition.
type registration struct {
	name     string
	inherits bool
	initial  variable
	// grammar is nil if any value will do.
	grammar *property.Grammar
}

// IsValid reports whether the definition can be registered.
func (def Definition) IsValid() bool {
	_, ok := def.registration()
	return ok
}

func (def Definition) registration() (r registration, ok bool) {
	r = registration{name: def.Name, inherits: def.Inherits, initial: variable{syntax.TrimSpace(def.Initial), def.HasInitial}}
	if syntax.TrimSpace(def.Syntax) == "*" {
		return r, property.IsCustom(def.Name)
	}
	r.grammar = property.ParseSyntax(def.Syntax)
	if r.grammar == nil {
		return r, false
	}
	in := new(independence)
	r.initial.text, ok = r.grammar.Compute(def.Initial, in)
	return r, ok && !in.broken && property.IsCustom(def.Name)
}

// An independence computes an initial value, which must not depend on an element's font.
type independence struct{ broken bool }

func (in *independence) Unit(name string) float64 {
	in.broken = in.broken || !slices.Contains([]byte(name), 'v')
	return viewportUnit(name, defaultViewport)
}

func (*independence) CurrentColor() property.Part {
	return property.Part{Kind: property.Color, Text: "currentcolor"}
}

func (*independence) IsDark() bool { return false }

// parseRegistration reads the body of an @property rule.
func parseRegistration(name, body string) (registration, bool) {
	values := Descriptors(body)
	grammar, inherits := values["syntax"], values["inherits"]
	if len(grammar) != 1 || grammar[0].Kind != syntax.String || len(inherits) != 1 || !syntax.HasWord("true false", inherits[0].Word()) {
		return registration{}, false
	}
	initial, given := values["initial-value"]
	return Definition{name, grammar[0].Value(), syntax.Source(initial), inherits[0].Word() == "true", given}.registration()
}

// IsRegistration reports whether the body of an @property rule is valid.
func IsRegistration(body string) bool {
	_, ok := parseRegistration("--name", body)
	return ok
}

// Register is CSS.registerProperty, for a valid definition. It reports false if a script has registered the name already.
func (d *Document) Register(def Definition) bool {
	if slices.ContainsFunc(d.scripted, func(r registration) bool { return r.name == def.Name }) {
		return false
	}
	r, _ := def.registration()
	d.scripted = append(d.scripted, r)
	d.Invalidate()
	return true
}

// registration returns the document's @property rule for a name, or what holds without one.
func (d *Document) registration(name string) registration {
	if d.registered == nil {
		d.registered = map[string]registration{}
		for _, sheet := range d.sheets() {
			for _, r := range sheet.registered {
				d.registered[r.name] = r
			}
		}
		for _, r := range d.scripted {
			d.registered[r.name] = r
		}
	}
	if r, ok := d.registered[name]; ok {
		return r
	}
	return registration{name: name, inherits: true}
}
