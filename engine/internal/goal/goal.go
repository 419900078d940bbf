// Package goal scores controls by how well their words serve a goal such as "find
// the email field in the checkout form", without a model.
package goal

import (
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

// A Goal is the words of a request, read.
type Goal struct {
	// what describe the control, and where the part of the page that it is in.
	what, where []string
}

// Parse reads a goal. The words before one such as "form" say where to look.
func Parse(text string) Goal {
	var g Goal
	phrase := 0 // where in g.what the words since the last filler start
	for _, word := range words(text) {
		switch {
		case slices.Contains(fillers, word):
			phrase = len(g.what)
		case slices.Contains(places, word):
			if phrase == 0 && len(g.what) > 1 {
				phrase = 1 // the first word is the deed, as in "submit checkout form"
			}
			g.where = append(append(g.where, g.what[phrase:]...), word)
			g.what = g.what[:phrase]
		default:
			g.what = append(g.what, word)
		}
	}
	return g
}

// A Control is a target and what the engine knows of it besides.
type Control struct {
	*page.Target
	Meaning forms.Meaning
	TestID  string
	// Row is the name of its row or card, if another target has its label.
	Row string
	// Purpose is that of the fillable form that it stands in, if any.
	Purpose forms.Purpose
}

// What a word is worth in each place. The best place that has it counts.
const (
	inLabel   = 40
	inRow     = 35 // with its label, more than a link that has only the row's name
	inMarkup  = 20
	inScope   = 15
	inKind    = 12
	misplaced = 10 // a word for where, found in the label: "open the checkout form"

	// maxPenalty keeps what is taken off from outweighing a word.
	maxPenalty = 9
)

// Score is zero for a control that has nothing to do with the goal.
func (g Goal) Score(c Control) int {
	label, row, scope := words(c.Label), words(c.Row), scopeWords(c)
	markup := strings.Join([]string{c.Node.Attr("placeholder"), c.Node.Attr("name"), c.TestID, c.InputType}, " ")
	if c.Submits() {
		markup += " submit"
	}
	score := weigh(g.what, []evidence{
		{label, inLabel},
		{words(string(c.Meaning)), inLabel},
		{row, inRow},
		{words(markup), inMarkup},
		{scope, inScope},
		{words(string(c.Kind) + " " + kindWords[c.Kind]), inKind},
	}) + weigh(g.where, []evidence{{row, inRow}, {scope, inScope}, {label, misplaced}})
	if score == 0 {
		return 0
	}
	// Of two that fit, prefer the one that says less besides, and that can be used.
	penalty := len(slices.DeleteFunc(label, func(w string) bool { return slices.Contains(g.what, w) }))
	if c.Disabled || c.Inert {
		penalty += 2
	}
	return score - min(penalty, maxPenalty)
}

type evidence struct {
	words  []string
	weight int
}

func weigh(wanted []string, from []evidence) int {
	score := 0
	for _, word := range wanted {
		if i := slices.IndexFunc(from, func(e evidence) bool { return slices.Contains(e.words, word) }); i >= 0 {
			score += from[i].weight
		}
	}
	return score
}

// scopeWords names every scope and frame around the control.
func scopeWords(c Control) []string {
	names := append([]string{string(c.Purpose)}, c.Frame.Path...)
	for s := c.Scope; s != nil; s = s.Parent {
		names = append(names, s.Label, s.Node.Attr("id"), string(s.Kind))
	}
	return words(strings.Join(names, " "))
}
