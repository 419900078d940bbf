// Package mutate changes pages as sites do, in ways that leave a page the same to a
// person. A flow or a detection that such a change breaks is one that will break.
package mutate

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"

	"github.com/agentbrowse-go/agentbrowse/harness/internal/spell"
)

// DefaultSeed is where the mutations' random choices start.
const DefaultSeed = 1

// A Mutation is one named change, made to each HTML document as it loads.
type Mutation struct {
	Name string
	Edit func(*Page)
	// Alters has the keys of results that the mutation changes on purpose, such as
	// "placeholder". What a scenario expects of them is not held against it. "targets"
	// says that controls are added, which lengthens lists and shifts refs.
	Alters []string
}

// Func returns a mutation of your own.
func Func(name string, edit func(*goquery.Document)) Mutation {
	return Mutation{Name: name, Edit: func(p *Page) { edit(p.Document) }, Alters: []string{"targets"}}
}

// A Page is a document that is being mutated.
type Page struct {
	*goquery.Document
	// Rand follows from the seed, the mutation and the page's path.
	Rand *rand.Rand

	site *Site
}

// All returns the built-in mutations.
func All() []Mutation {
	adds := []string{"targets", "url"}
	moves := []string{"scopes", "surfaceRef", "context"}
	return []Mutation{
		{"remove-autocomplete", removeAutocomplete, []string{"autocomplete"}},
		{"scramble", scramble, []string{"inputName", "url", "framePath"}},
		{"labels-to-placeholders", labelsToPlaceholders, []string{"placeholder"}},
		{"labels-to-aria-label", labelsToARIA, nil},
		{"labels-to-text", labelsToText, nil},
		{"labels-after-fields", labelsAfterFields, nil},
		{"extra-wrappers", addWrappers, nil},
		{"remove-form", removeForms, moves},
		{"shadow-root", moveIntoShadowRoots, nil},
		{"add-honeypot", addHoneypots, adds},
		{"add-newsletter", addNewsletter, adds},
		{"add-cookie-banner", addCookieBanner, adds},
	}
}

// Named returns the built-in mutations with these names, or all for none.
func Named(names ...string) ([]Mutation, error) {
	all := All()
	known := make([]string, len(all))
	for i, m := range all {
		known[i] = m.Name
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("there is no mutation %q; the nearest is %s, of %s",
				name, spell.Nearest(name, known), strings.Join(known, ", "))
		}
	}
	return slices.DeleteFunc(all, func(m Mutation) bool { return len(names) > 0 && !slices.Contains(names, m.Name) }), nil
}

// fields selects the controls that take text or a choice from a list.
func (p *Page) fields() *goquery.Selection {
	return p.Find("input, select, textarea").FilterFunction(func(_ int, control *goquery.Selection) bool {
		others := []string{"hidden", "checkbox", "radio", "submit", "reset", "button", "image", "file"}
		return !slices.Contains(others, typeOf(control))
	})
}

// formsWithFields selects the forms that have fields inside them.
func (p *Page) formsWithFields() *goquery.Selection { return p.fields().Closest("form") }

func typeOf(control *goquery.Selection) string { return strings.ToLower(control.AttrOr("type", "")) }

func (p *Page) pick(choices ...string) string { return choices[p.Rand.IntN(len(choices))] }
