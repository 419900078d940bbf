package engine

import "github.com/agentbrowse-go/agentbrowse/engine/forms"

// Target returns the first target with a label, or else with that caption. Their Context
// tells apart several that share one.
func (o Observation) Target(label string) (Target, bool) {
	for _, target := range o.Targets {
		if target.Label == label {
			return target, true
		}
	}
	for _, target := range o.Targets {
		if target.Caption == label && label != "" {
			return target, true
		}
	}
	return Target{}, false
}

// Field returns the first target with a meaning that is no honeypot.
func (o Observation) Field(meaning forms.Meaning) (Target, bool) {
	for _, target := range o.Targets {
		if target.Meaning == meaning && !target.State.Honeypot {
			return target, true
		}
	}
	return Target{}, false
}

// Form returns the first fillable form with a purpose that is present.
func (o Observation) Form(purpose forms.Purpose) (Form, bool) {
	for _, form := range o.FillableForms {
		if form.Purpose == purpose && form.Presence == Present {
			return form, true
		}
	}
	return Form{}, false
}
