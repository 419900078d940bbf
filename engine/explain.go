package engine

import (
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/detect"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

// An Explanation gives the evidence behind an observation's meanings and forms.
// It is for people: its wording and points may change between versions.
type Explanation struct {
	Fields []FieldExplanation `json:"fields"`
	// Groups has every group of fields that was weighed as a form, bound or not.
	Groups []GroupExplanation `json:"groups"`
}

// A FieldExplanation says why a target has its meaning, or none.
type FieldExplanation struct {
	TargetRef TargetRef `json:"targetRef"`
	Verdict
}

// A GroupExplanation says what a group of fields was taken for.
type GroupExplanation struct {
	Targets []TargetRef `json:"targets"`
	// Bound has the purposes of the fillable forms that it gave.
	Bound []forms.Purpose `json:"bound,omitempty"`
	Verdict
}

// A Verdict is some evidence and its sums.
type Verdict struct {
	Evidence []Evidence `json:"evidence,omitempty"`
	Best     Score      `json:"best,omitzero"`
	RunnerUp Score      `json:"runnerUp,omitzero"`
	// Note says what overruled or refined Best, or why a group was not bound.
	Note string `json:"note,omitempty"`
}

// Evidence is something on the page, and what it speaks for. It never holds a
// control's value.
type Evidence struct {
	Source string `json:"source"`
	Text   string `json:"text"`
	Score
}

// A Score is the weight of evidence for a meaning or a kind of form.
type Score struct {
	Candidate string `json:"candidate"`
	Points    int    `json:"points"`
}

// explain puts refs to an explanation that was asked for.
func explain(r *detect.Result, ref func(*page.Target) TargetRef) *Explanation {
	e := &Explanation{Fields: []FieldExplanation{}, Groups: []GroupExplanation{}}
	if r.Explanation == nil {
		return e
	}
	for _, f := range r.Explanation.Fields {
		e.Fields = append(e.Fields, FieldExplanation{ref(f.Target), verdictOf(f.Verdict)})
	}
	for _, g := range r.Explanation.Groups {
		group := GroupExplanation{Bound: g.Bound, Verdict: verdictOf(g.Verdict)}
		for _, t := range g.Targets {
			group.Targets = append(group.Targets, ref(t))
		}
		e.Groups = append(e.Groups, group)
	}
	return e
}

func verdictOf(v detect.Verdict) Verdict {
	verdict := Verdict{Best: Score(v.Best), RunnerUp: Score(v.RunnerUp), Note: v.Note}
	for _, e := range v.Evidence {
		verdict.Evidence = append(verdict.Evidence, Evidence{e.Source, e.Text, Score(e.Score)})
	}
	return verdict
}
