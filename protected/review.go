package protected

import (
	"context"
	"fmt"
	"slices"

	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/protected/internal/fit"
)

// review puts a whole value to the model if its policy is [LLMAssisted], though it was
// fitted without one. The model only chooses among spellings that were made here.
func (d *deriver) review(ctx context.Context, s slot) error {
	withheld := slices.ContainsFunc(s.keys, func(key forms.Key) bool { return !d.policies.releases(key) })
	if withheld || s.part != "" || d.last.asked {
		return nil
	}
	problem := fmt.Sprintf("the policy of %s is %s", s.key, LLMAssisted)
	if s.hasOptions() {
		return d.reviewOption(ctx, s, problem)
	}
	data := struct {
		controlData
		Spellings []offeredOption `json:"spellings"`
	}{controlData: d.describe(s)}
	spellings := d.spellings(s)
	for i, text := range spellings {
		data.Spellings = append(data.Spellings, offeredOption{i, text})
	}
	const task = `Choose the spelling of a value that a field takes. Give its index: 0 if it suits as well as any, and -1 if none does.`
	answer, err := ask[struct {
		Index int `json:"index"`
	}](ctx, d, s, problem, task, data, true)
	if err != nil {
		return err
	}
	if answer.Index < 0 || answer.Index >= len(spellings) {
		return s.fail(AssistedFailed, "%s, and the model named no spelling that the control takes", problem)
	}
	if answer.Index > 0 {
		d.setText(s, spellings[answer.Index])
		d.derived.Redact(spellings[answer.Index])
	}
	return nil
}

func (d *deriver) reviewOption(ctx context.Context, s slot, problem string) error {
	found, options := d.last.option, s.control.Options
	index, err := d.askReleasedOption(ctx, s, problem, d.offer(s, choice{}))
	if err == nil && options[index].Value != options[found].Value {
		return s.fail(AssistedFailed, "%s, and the model named another option than the one that is known to stand for it", problem)
	}
	return err
}

// spellings returns the text that the slot has got, and then the others that are as right.
// A date has no other: its order is the control's to say.
func (d *deriver) spellings(s slot) []string {
	spellings := []string{d.last.text}
	var others []string
	switch s.key {
	case forms.KeyFullName, forms.KeyCardholder:
		if name, split := fit.ParseName(d.values[s.key]); split {
			others = []string{name.Given + " " + name.Family, name.Family + " " + name.Given, name.Family + ", " + name.Given}
		}
	case forms.KeyNationality, forms.KeyIssuingCountry:
		if !s.control.Combobox {
			others = fit.CountrySpellings(s.control, d.values[s.key])
		}
	}
	for _, text := range others {
		if fit.Takes(s.control, text) && !slices.Contains(spellings, text) {
			spellings = append(spellings, text)
		}
	}
	return spellings
}
