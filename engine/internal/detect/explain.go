package detect

import (
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

// An Explanation gives the evidence behind a result, in document order.
type Explanation struct {
	Fields []FieldExplanation
	Groups []GroupExplanation
}

// A Verdict is the choice that some evidence led to.
type Verdict struct {
	Evidence []Evidence
	// Best has the highest score, and RunnerUp the next. Either may be empty.
	Best, RunnerUp Score
	// Note says what overruled or refined Best, or why nothing was bound.
	Note string
}

// A Score is the sum of the evidence for one candidate.
type Score struct {
	Candidate string
	Points    int
}

// Evidence is a text of the page, and what it speaks for.
type Evidence struct {
	Source, Text string
	Score
}

// A FieldExplanation is the verdict on a field's meaning.
type FieldExplanation struct {
	Target *page.Target
	Verdict
}

// A GroupExplanation is the verdict on what some fields are for together.
type GroupExplanation struct {
	Targets []*page.Target
	// Bound lists the purposes of the forms that its fields were bound to.
	Bound []forms.Purpose
	Verdict
}

func (d *detector) explain() *Explanation {
	e := &Explanation{}
	for _, f := range d.fields {
		e.Fields = append(e.Fields, explainField(f))
	}
	for _, g := range d.groups {
		e.Groups = append(e.Groups, explainGroup(g))
	}
	return e
}

func roleScore(r role, points int) Score {
	return Score{strings.TrimPrefix(string(r), "~"), points}
}

func kindScore(k kind, points int) Score { return Score{string(k), points} }

func explainField(f *field) FieldExplanation {
	best, points := f.best("")
	v := Verdict{Best: roleScore(best, points), RunnerUp: roleScore(f.best(best)), Note: f.settledBy}
	for _, vote := range f.votes {
		v.Evidence = append(v.Evidence, Evidence{string(vote.source), vote.text, roleScore(vote.role, vote.weight)})
	}
	return FieldExplanation{f.Target, v}
}

func explainGroup(g *group) GroupExplanation {
	best, points := g.best("")
	e := GroupExplanation{Verdict: Verdict{Best: kindScore(best, points), RunnerUp: kindScore(g.best(best)), Note: g.unbound}}
	for _, c := range g.cues {
		e.Evidence = append(e.Evidence, Evidence{string(c.source), strings.Join(strings.Fields(c.text), " "), kindScore(c.kind, c.weight)})
	}
	seen := map[forms.Purpose]bool{"": true}
	for _, f := range g.fields {
		e.Targets = append(e.Targets, f.Target)
		if !seen[f.bound] {
			e.Bound, seen[f.bound] = append(e.Bound, f.bound), true
		}
	}
	switch {
	case e.Note != "" || len(e.Bound) > 0:
	case best != "" && best != loginKind:
		e.Note = "the evidence is for " + string(best) + ", and it has no card or identity"
	default:
		e.Note = "it has no login, card or identity"
	}
	return e
}
