package protected

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/assist"
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/internal/batch"
	"github.com/agentbrowse-go/agentbrowse/protected/internal/fit"
)

// A deriver works out what each control gets, for one fill.
type deriver struct {
	values   map[forms.Key]string
	policies Policies
	runtime  assist.Runtime
	// redact hides the values of the session's earlier fills, and redactOwn this one's.
	redact, redactOwn func(string) string

	// dates holds the parsed dates. A card's month and year are under both keys.
	dates map[forms.Key]fit.Date
	// splitNames holds the names that the model has split.
	splitNames map[forms.Key]fit.Name
	derived    derivedValues
	// last is what the slot that was fitted last has got.
	last fitting
}

// A fitting is a control's text, or else its option.
type fitting struct {
	text   string
	option int
	// asked is set if the model had a part in it.
	asked bool
}

func (d *deriver) setText(s slot, text string) {
	d.last.text = text
	d.derived.SetText(s.control.Ref, text)
}

// A slot is a control and the value, or the part of one, that it takes.
type slot struct {
	control fit.Control
	keys    []forms.Key
	// key is the first of keys.
	key  forms.Key
	part forms.Part
}

func (s slot) fail(reason Reason, format string, args ...any) error {
	return &failure{reason, s.control.Ref, fmt.Sprintf(format, args...)}
}

func (s slot) unsuitable(why string) error {
	return s.fail(UnsuitableField, "it is bound to %s, but %s; bind another field, or give this one a meaning in your rules", s.key, why)
}

func (s slot) isExpiry() bool { return s.key == forms.KeyExpMonth || s.key == forms.KeyExpYear }

func (s slot) isDate() bool {
	return s.key == forms.KeyDateOfBirth || s.key == forms.KeyIssueDate || s.key == forms.KeyExpiryDate
}

func (d *deriver) derive(ctx context.Context, bound bindings, targets []engine.Target, details []batch.Details) (*derivedValues, error) {
	// Every value is checked before any is fitted, so that no model is asked about
	// a fill that can't happen.
	d.dates, d.splitNames = map[forms.Key]fit.Date{}, map[forms.Key]fit.Name{}
	slots := make([]slot, len(bound))
	for i, b := range bound {
		slots[i] = slot{control: fit.Control{Target: targets[i], Details: details[i]}, keys: b.keys(), key: b.fields[0].Key, part: b.fields[0].Hint.Part()}
		if err := d.check(slots[i], b.fields); err != nil {
			return nil, err
		}
	}
	for _, s := range slots {
		d.last = fitting{}
		if err := d.fit(ctx, s); err != nil {
			return nil, err
		}
		if err := d.review(ctx, s); err != nil {
			return nil, err
		}
	}
	return &d.derived, nil
}

func (d *deriver) check(s slot, fields []engine.Field) error {
	expiry := len(fields) == 2 && slices.Contains(s.keys, forms.KeyExpMonth) && slices.Contains(s.keys, forms.KeyExpYear)
	if len(fields) > 1 && !expiry {
		return s.fail(UnsupportedFieldGroup, "only exp_month and exp_year can share a control; bind each of %v to its own", s.keys)
	}
	for _, field := range fields {
		if !s.takesHint(field.Hint) {
			return s.fail(UnsupportedFieldGroup, "%s has no part %q; use the hint direct, or one that observe gives", field.Key, field.Hint)
		}
		if d.values[field.Key] == "" {
			return s.fail(MissingValue, "there is no value for %s; give one, or leave the field out of the form", field.Key)
		}
	}
	if why := fit.Mismatch(s.control, s.key, d.values[s.key]); why != "" {
		return s.unsuitable(why)
	}
	for _, key := range s.keys {
		if err := d.parseDate(s, key); err != nil {
			return err
		}
	}
	return nil
}

func (s slot) takesHint(hint forms.Hint) bool {
	switch {
	case hint == forms.Direct:
		return true
	case s.isDate():
		return hint == s.key.Hint(forms.Day) || hint == s.key.Hint(forms.Month) || hint == s.key.Hint(forms.Year)
	case s.key == forms.KeyFullName || s.key == forms.KeyCardholder:
		return hint == s.key.Hint(forms.Given) || hint == s.key.Hint(forms.Family) ||
			hint == forms.KeyFullName.Hint(forms.Given) || hint == forms.KeyFullName.Hint(forms.Family)
	}
	return false
}

func (d *deriver) parseDate(s slot, key forms.Key) error {
	date, err := d.dates[key], error(nil)
	want := "as YYYY-MM-DD"
	switch {
	case key == forms.KeyExpMonth:
		date.Month, err = fit.ParseMonth(d.values[key])
		d.dates[forms.KeyExpYear], want = date, "as a number from 1 to 12"
	case key == forms.KeyExpYear:
		date.Year, err = fit.ParseYear(d.values[key])
		d.dates[forms.KeyExpMonth], want = date, "with four digits"
	case s.isDate():
		date, err = fit.ParseDate(d.values[key])
	}
	d.dates[key] = date

	reason := InvalidDate
	switch {
	case err == nil:
		return nil
	case errors.Is(err, fit.ErrAmbiguousDate):
		reason = AmbiguousDate
	case errors.Is(err, fit.ErrIncompleteDate):
		reason = IncompleteDate
	}
	return s.fail(reason, "%s: %v; write it %s", key, err, want)
}

func (d *deriver) fit(ctx context.Context, s slot) error {
	value := d.values[s.key]
	switch {
	case s.isDate() || s.isExpiry():
		return d.fitDate(ctx, s)
	case s.key == forms.KeyFullName || s.key == forms.KeyCardholder:
		return d.fitName(ctx, s)
	case s.key == forms.KeyNationality || s.key == forms.KeyIssuingCountry:
		return d.fitCountry(ctx, s)
	case s.key == forms.KeyPAN:
		return d.write(ctx, s, fit.CardNumber(s.control, value))
	case s.key == forms.KeyDocumentNumber, s.key == forms.KeyPassword && s.control.Meaning == forms.OneTimeCode:
		return d.write(ctx, s, fit.Code(s.control, value))
	case s.key == forms.KeyUsername:
		return d.write(ctx, s, fit.Username(s.control, value))
	}
	return d.write(ctx, s, value)
}

// write gives the control a spelling of its whole value, or of a name's part.
func (d *deriver) write(ctx context.Context, s slot, text string) error {
	if s.hasOptions() {
		return d.choose(ctx, s, choice{codes: fit.Labels(s.control), code: strings.ToLower(text)})
	}
	d.setText(s, text)
	d.derived.Redact(d.values[s.key], text)
	return nil
}

func (s slot) hasOptions() bool { return s.control.Kind == engine.KindSelect }

func (d *deriver) fitName(ctx context.Context, s slot) error {
	text := d.values[s.key]
	name, split := fit.ParseName(text)
	d.derived.RedactName(text)
	if !split && s.part == "" && !fit.NeedsSplit(s.control, text) {
		return d.write(ctx, s, text)
	}
	if !split {
		var err error
		if name, err = d.askNameSplit(ctx, s); err != nil {
			return err
		}
	}
	d.derived.Redact(name.Given+" "+name.Family, name.Family+" "+name.Given, name.Given, name.Family)
	if s.part == "" {
		return d.write(ctx, s, name.Whole(s.control))
	}
	part := name.Given
	if s.part == forms.Family {
		part = name.Family
	}
	if why := fit.NameMismatch(s.control, part); why != "" {
		return s.unsuitable(why)
	}
	return d.write(ctx, s, part)
}

func (d *deriver) fitCountry(ctx context.Context, s slot) error {
	value := d.values[s.key]
	switch {
	case s.hasOptions():
		if country := fit.ParseCountry(value); country != "" {
			return d.choose(ctx, s, choice{codes: fit.Countries(s.control), code: string(country), scheme: countryScheme})
		}
		return d.write(ctx, s, value)
	case s.control.Combobox: // what it picks is one of the page's options, and no secret
		d.setText(s, fit.CountryText(s.control, value))
		d.pickWhenOpen(s, func(open fit.Control) choice {
			return choice{codes: fit.Countries(open), code: string(fit.ParseCountry(value))}
		})
		return nil
	}
	return d.write(ctx, s, fit.CountryText(s.control, value))
}

func (d *deriver) fitDate(ctx context.Context, s slot) error {
	date, part := d.dates[s.key], s.part
	if s.isExpiry() && len(s.keys) == 1 {
		part = map[forms.Key]forms.Part{forms.KeyExpMonth: forms.Month, forms.KeyExpYear: forms.Year}[s.key]
	}
	if s.isDate() && fit.TakesWholeDate(s.control) {
		part = ""
	}
	// The whole is a secret even where it is written in parts. A part alone is too
	// common to be one.
	if date.Month != 0 && date.Year != 0 {
		d.derived.Redact(date.ISO())
	}
	if s.isExpiry() && date.Month != 0 && date.Year != 0 {
		d.derived.Redact(fmt.Sprintf("%02d/%02d", date.Month, date.Year%100))
	}
	if s.isDate() {
		d.derived.Redact(d.values[s.key])
	}

	if s.control.Combobox && (part != "" || s.isExpiry()) { // a whole date's popup is a calendar
		d.pickWhenOpen(s, func(open fit.Control) choice { return dateChoice(open, part, date) })
	}
	switch {
	case s.hasOptions():
		return d.choose(ctx, s, dateChoice(s.control, part, date))
	case part != "":
		d.setText(s, fit.DatePart(s.control, part, date))
		return nil
	}
	spell := fit.WholeDate
	if s.isExpiry() {
		spell = fit.Expiry
	}
	text, ok := spell(s.control, date)
	if !ok {
		var err error
		if text, err = d.askDateFormat(ctx, s, date); err != nil {
			return err
		}
	}
	if s.isDate() {
		d.derived.SetDay(s.control.Ref, time.Date(date.Year, date.Month, date.Day, 0, 0, 0, 0, time.UTC))
	}
	d.setText(s, text)
	d.derived.Redact(text)
	return nil
}

// A choice is what is wanted of a dropdown.
type choice struct {
	codes fit.Codes
	code  string
	// scheme tells a model how to write codes. It is "" if the code is just the value.
	scheme string
}

const countryScheme = `the ISO 3166-1 alpha-2 code of the country or nationality that it names, such as "NZ"`

func dateChoice(control fit.Control, part forms.Part, date fit.Date) choice {
	switch {
	case part == forms.Day:
		return choice{fit.Days(control), strconv.Itoa(date.Day), "the day of the month that it names, from 1 to 31, with no leading zero"}
	case part == forms.Month:
		return choice{fit.Months(control), strconv.Itoa(int(date.Month)), "the month that it names, from 1 for January to 12, with no leading zero"}
	case part == forms.Year:
		return choice{fit.Years(control, date.Year), strconv.Itoa(date.Year), "the year that it names, in the Gregorian calendar, with four digits"}
	case date.Day == 0:
		return choice{fit.Expiries(control), date.ISO(), "the month and year that it names, as YYYY-MM"}
	}
	return choice{fit.Dates(control), date.ISO(), "the date that it names, as YYYY-MM-DD"}
}

func (d *deriver) choose(ctx context.Context, s slot, c choice) error {
	index, ok := c.codes.Find(s.control.Options, c.code)
	if !ok {
		var err error
		if index, err = d.askOption(ctx, s, c); err != nil {
			return err
		}
	}
	d.last.option = index
	d.derived.SetOption(s.control.Ref, index)
	return nil
}

// pickWhenOpen has a combobox's options read as a select's are, once they show.
func (d *deriver) pickWhenOpen(s slot, read func(fit.Control) choice) {
	d.derived.SetPicker(s.control.Ref, func(options []engine.Option) (int, bool) {
		s.control.Options = options
		c := read(s.control)
		return c.codes.Find(options, c.code)
	})
}
