package property

import (
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
)

// A Grammar is the syntax of a registered custom property.
type Grammar struct{ term *term }

// registeredTypes gives each type that a syntax may name, in the terms of our own grammars.
var registeredTypes = map[string]string{
	"<length>": "<length>", "<number>": "<number>", "<integer>": "<integer>", "<percentage>": "<percentage>",
	"<length-percentage>": "<lp>", "<angle>": "<angle>", "<time>": "<time>", "<resolution>": "<resolution>",
	"<color>": "<color>", "<image>": "<image>", "<url>": "<url>", "<string>": "<string>", "<custom-ident>": "<custom-ident>",
	"<transform-function>": "[ <move> | <stretch> | <rotation> | <distortion> ]",
	"<transform-list>":     "[ none | [ <move> | <stretch> | <rotation> | <distortion> ]+ ]",
}

// ParseSyntax reads a syntax such as "<length>+ | none". It returns nil if that is invalid.
func ParseSyntax(text string) *Grammar {
	var alternatives []string
	for component := range strings.SplitSeq(text, "|") {
		component = syntax.TrimSpace(component)
		name := strings.TrimRight(component, "+#")
		multiplier, source := component[len(name):], registeredTypes[name]
		if name != "" && syntax.Escape(name) == name && !isWide(syntax.Lower(name)) {
			source = syntax.Lower(name)
		}
		if source == "" || len(multiplier) > 1 {
			return nil
		}
		alternatives = append(alternatives, "[ "+source+" ]"+multiplier)
	}
	return &Grammar{compile(strings.Join(alternatives, " | "))}
}

// Compute returns the computed form of a value, or false if the grammar does not take it.
func (g *Grammar) Compute(text string, in Context) (string, bool) {
	v, ok := g.term.whole(syntax.Compact(syntax.Tokenize(text)))
	if !ok {
		return "", false
	}
	return v.Compute(in).String(), true
}
