package protected

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/agentbrowse-go/agentbrowse/engine/assist"
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/internal/redact"
	"github.com/agentbrowse-go/agentbrowse/protected/internal/fit"
)

// ask puts a question to the model, if the slot's policy allows. The problem says
// why it is needed. If released is set, the data holds the slot's value.
//
// An answer about a released value is only ever numbers and booleans, so that it can
// neither put other text on the page nor carry the value into a recording.
func ask[Answer, Data any](ctx context.Context, d *deriver, s slot, problem, task string, data Data, released bool) (Answer, error) {
	var answer Answer
	if err := d.mayAsk(s, problem); err != nil {
		return answer, err
	}
	d.last.asked = true
	messages, err := assist.Prompt(task, data)
	if err == nil {
		messages[len(messages)-1].Released = released
		answer, err = assist.Ask[Answer](ctx, d.runtime, messages)
	}
	switch {
	case err == nil:
		return answer, nil
	case released && !errors.Is(err, assist.ErrNoRuntime) && !errors.Is(err, assist.ErrNotRecorded):
		return answer, s.fail(AssistedFailed, "%s, and the model gave no usable answer", problem) // err may quote the value
	}
	return answer, s.fail(AssistedFailed, "%s, and asking the model failed: %s", problem, d.scrub(err.Error()))
}

func (d *deriver) mayAsk(s slot, problem string) error {
	if slices.ContainsFunc(s.keys, func(key forms.Key) bool { return d.policies[key] == DeterministicOnly }) {
		return s.fail(DeterministicFailed, "%s, and its policy allows no model", problem)
	}
	return nil
}

// giveUp fails a slot that the model can't help with either.
func (d *deriver) giveUp(s slot, problem string) error {
	if err := d.mayAsk(s, problem); err != nil {
		return err
	}
	return s.fail(AssistedFailed, "%s", problem)
}

// scrub hides text that holds any of the values. A page may show one before it is
// written, as in "Nationality of Jane Doe", and the session knows none of them yet.
func (d *deriver) scrub(text string) string {
	if d.redactOwn == nil {
		d.redactOwn = secretsOf(d.values).Text
	}
	if d.redactOwn(text) != text {
		return redacted
	}
	return d.redact(text)
}

// secretsOf returns the text that would give the values away.
func secretsOf(values map[forms.Key]string) *redact.Set {
	secrets := &redact.Set{}
	for key, value := range values {
		switch key {
		case forms.KeyExpMonth, forms.KeyExpYear, forms.KeyNationality, forms.KeyIssuingCountry:
			continue // too common; and hiding one option would tell which it is
		case forms.KeyFullName, forms.KeyCardholder:
			secrets.AddName(value)
		case forms.KeyDateOfBirth, forms.KeyIssueDate, forms.KeyExpiryDate:
			if date, err := fit.ParseDate(value); err == nil {
				secrets.Add(date.ISO())
			}
		}
		secrets.Add(strings.ToLower(value)) // which matches capitals too
	}
	return secrets
}

type offeredOption struct {
	Index int    `json:"index"`
	Label string `json:"label"`
}

type dropdownData struct {
	Language string          `json:"language,omitempty"`
	Options  []offeredOption `json:"options"`
	// Wanted is set only for a released value.
	Wanted string `json:"wanted,omitempty"`
}

// offer lists the options that can be chosen and that have no code yet. The list
// does not depend on the value.
func (d *deriver) offer(s slot, c choice) dropdownData {
	data := dropdownData{Language: s.control.Language}
	for i, option := range s.control.Options {
		if !option.Disabled && option.Value != "" && (c.scheme == "" || c.codes[i] == "") {
			data.Options = append(data.Options, offeredOption{i, d.scrub(option.Label)})
		}
	}
	return data
}

func (data dropdownData) offers(index int) bool {
	return slices.ContainsFunc(data.Options, func(option offeredOption) bool { return option.Index == index })
}

// askOption finds the option that no table names. The model gives the code of every
// option, and the choice among them is made here, so it never learns which is wanted.
func (d *deriver) askOption(ctx context.Context, s slot, c choice) (int, error) {
	problem := fmt.Sprintf("no option is known to stand for the value of %s", s.key)
	data := d.offer(s, c)
	if c.scheme == "" && len(data.Options) > 0 && d.policies.releases(s.key) {
		return d.askReleasedOption(ctx, s, problem, data)
	}
	if c.scheme == "" || len(data.Options) == 0 {
		return 0, d.giveUp(s, problem)
	}

	type coded struct {
		Index int    `json:"index"`
		Code  string `json:"code"`
	}
	task := "Give the code of each option of a dropdown. An option's code is " + c.scheme + ". Leave out any option that has none."
	answer, err := ask[struct {
		Options []coded `json:"options"`
	}](ctx, d, s, problem, task, data, false)
	if err != nil {
		return 0, err
	}
	var found []int
	for _, option := range answer.Options {
		if !data.offers(option.Index) {
			return 0, s.fail(AssistedFailed, "%s, and the model named an option that it was not offered", problem)
		}
		if strings.EqualFold(strings.TrimLeft(option.Code, "0"), c.code) && !slices.Contains(found, option.Index) {
			found = append(found, option.Index)
		}
	}
	options := s.control.Options
	if len(found) == 0 || slices.ContainsFunc(found, func(i int) bool { return options[i].Value != options[found[0]].Value }) {
		return 0, s.fail(AssistedFailed, "%s, and the model named none, or several", problem)
	}
	return found[0], nil
}

// askReleasedOption is for a value that has no code, such as the nationality "Swiss".
func (d *deriver) askReleasedOption(ctx context.Context, s slot, problem string, data dropdownData) (int, error) {
	data.Wanted = d.values[s.key]
	const task = `Find the option of a dropdown that means the same as "wanted". Give its index, or -1 unless exactly one does.`
	answer, err := ask[struct {
		Index int `json:"index"`
	}](ctx, d, s, problem, task, data, true)
	if err != nil {
		return 0, err
	}
	if !data.offers(answer.Index) {
		return 0, s.fail(AssistedFailed, "%s, and the model named none of those offered", problem)
	}
	return answer.Index, nil
}

// controlData is what a model is told of a text control.
type controlData struct {
	Language    string `json:"language,omitempty"`
	Label       string `json:"label,omitempty"`
	Placeholder string `json:"placeholder,omitempty"`
	Description string `json:"description,omitempty"`
	Context     string `json:"context,omitempty"`
	Pattern     string `json:"pattern,omitempty"`
	MaxLength   int    `json:"maxLength,omitempty"`
}

func (d *deriver) describe(s slot) controlData {
	control := s.control
	return controlData{
		control.Language, d.scrub(control.Label), d.scrub(control.Placeholder), d.scrub(control.Description),
		d.scrub(control.Context), d.scrub(control.Validation.Pattern), control.Validation.MaxLength,
	}
}

// askDateFormat asks for the control's format, and writes the date in it here.
func (d *deriver) askDateFormat(ctx context.Context, s slot, date fit.Date) (string, error) {
	problem := fmt.Sprintf("the control does not say in which format it takes %s", s.key)
	const task = `Name the format that a date field takes. Write it with DD, MM, YY or YYYY and the separators, as in "DD/MM/YYYY". ` +
		`Give "" if the field does not settle it: do not guess.`
	answer, err := ask[struct {
		Format string `json:"format"`
	}](ctx, d, s, problem, task, d.describe(s), false)
	if err != nil {
		return "", err
	}
	text, ok := fit.DateAs(s.control, answer.Format, date)
	if !ok {
		return "", s.fail(AssistedFailed, "%s, and the model named none that suits it", problem)
	}
	return text, nil
}

// askNameSplit asks where a name such as "Jane Doe" divides.
func (d *deriver) askNameSplit(ctx context.Context, s slot) (fit.Name, error) {
	if name, asked := d.splitNames[s.key]; asked {
		return name, nil
	}
	problem := fmt.Sprintf("the form wants %s in parts, and it is not written \"Family, Given\"", s.key)
	pieces, joint := strings.Fields(d.values[s.key]), " "
	if unspaced := func(r rune) bool { return unicode.In(r, unicode.Han, unicode.Hangul) }; len(pieces) == 1 && strings.ContainsFunc(pieces[0], unspaced) {
		pieces, joint = strings.Split(pieces[0], ""), ""
	}
	if len(pieces) < 2 {
		return fit.Name{}, d.giveUp(s, problem)
	}
	if !d.policies.releases(s.key) {
		return fit.Name{}, d.giveUp(s, problem+" (only the policy llm_assisted lets a model split it)")
	}

	const task = `Find the family name in a person's name, which is given as a list of pieces. ` +
		`Say whether it comes first, and how many pieces it has: 0 if you can't tell.`
	answer, err := ask[struct {
		FamilyFirst  bool `json:"familyFirst"`
		FamilyPieces int  `json:"familyPieces"`
	}](ctx, d, s, problem, task, pieces, true)
	if err != nil {
		return fit.Name{}, err
	}
	n := answer.FamilyPieces
	if n < 1 || n >= len(pieces) {
		return fit.Name{}, s.fail(AssistedFailed, "%s, and the model could not split it", problem)
	}
	given, family := pieces[:len(pieces)-n], pieces[len(pieces)-n:]
	if answer.FamilyFirst {
		family, given = pieces[:n], pieces[n:]
	}
	d.splitNames[s.key] = fit.Name{Given: strings.Join(given, joint), Family: strings.Join(family, joint)}
	return d.splitNames[s.key], nil
}
