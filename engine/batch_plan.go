package engine

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/detect"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/entry"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
	"github.com/agentbrowse-go/agentbrowse/internal/batch"
)

// writeProtected writes a batch of secret values, and starts exposure. Every
// target is checked before the first write and again just before its own, and
// all are read back at the end. It never submits. A form without a page is on that of
// the first target, and one without an origin is not checked for it.
//
// It fails only if the browser or the page is gone, or can't be read at all;
// anything else is in the report.
func (s *Session) writeProtected(ctx context.Context, form Form, b secretBatch) (batchReport, error) {
	return run(ctx, s, CommandProtectedFill, CodePageResolutionFailed, func() (batchReport, error) {
		if form.PageRef == "" && len(b.Targets) > 0 && s.refs.targets[b.Targets[0]] != nil {
			form.PageRef = s.refs.targets[b.Targets[0]].tab.ref
		}
		t, err := s.openTab(ctx, form.PageRef)
		if err != nil {
			return batchReport{}, err
		}
		s.tabs.current = t
		w := &batchWrite{attempt: attempt{s: s, tab: t}, form: form, batch: b}
		if err = w.run(ctx); err != nil && !endsCommand(ctx, err) {
			w.report.Failed, err = w.current, nil
		}
		if w.sent {
			t.noteFill(form.FillRef, w.report, err)
		}
		w.report.Location = t.location()
		s.keepDialogs(w.activity.Dialogs)
		return w.report, err
	})
}

// endsCommand tells a failure of the browser or the page from that of one write.
func endsCommand(ctx context.Context, err error) bool {
	return isBeyondBackend(err) || ctx.Err() != nil || errors.Is(err, errUnreachable) || errors.Is(err, driver.ErrPageClosed)
}

// A batchWrite is one run of a batch.
type batchWrite struct {
	attempt
	form    Form
	batch   secretBatch
	report  batchReport
	current TargetRef // the target that a failure is laid to
}

// A write is a piece of a field's value, or the option that a select gets.
type write struct {
	piece
	field  TargetRef
	option *driver.Node
	pick   batch.Picker[Option]
	// keys is set if the page may draw its own bullets, which it does key by key.
	keys bool
	// day is the date that the text stands for, if it is a whole one.
	day time.Time
	// picks is set if the field stays read-only, and the value goes in by its list or its calendar.
	picks bool
	// refused is set once a combobox has turned out not to have or not to take it.
	refused bool
}

func (w *batchWrite) run(ctx context.Context) (err error) {
	if len(w.batch.Targets) == 0 {
		return nil
	}
	w.current = w.batch.Targets[0]
	if w.before, err = w.s.look(ctx, w.tab); err != nil {
		return err
	}
	targets := make([]*page.Target, len(w.batch.Targets))
	described, details := make([]Target, len(targets)), make([]batch.Details, len(targets))
	for i, ref := range w.batch.Targets {
		var reason batch.StaleReason
		targets[i], reason = w.check(ref, w.before)
		if reason != "" {
			w.report.Stale = &staleBinding{TargetRef: ref, Reason: reason}
			return nil
		}
		described[i], details[i] = w.control(w.s.refs.targets[ref], targets[i])
		generated, err := w.generatedHints(ctx, targets[i])
		if err != nil {
			return err
		}
		details[i].Hints = append(details[i].Hints, generated...)
	}
	w.report.Unbound = w.unboundField(targets)
	if w.report.Unbound != nil {
		return nil
	}
	w.s.keepCommonOptions(w.before)

	values, err := w.batch.Derive(ctx, described, details)
	if err != nil || values == nil {
		w.report.DeriveError = err
		return nil
	}
	writes := w.plan(targets, values.Open())
	if w.report.Rejected != nil || len(writes) == 0 {
		return nil
	}
	if writes, err = w.lockedLast(ctx, writes); err != nil || w.report.Stale != nil {
		return err
	}
	w.keepSecrets(values.Open(), writes)
	return w.writeAll(ctx, writes)
}

// check returns the ref's control in the view, or why it must not be written.
func (w *batchWrite) check(ref TargetRef, v *view) (*page.Target, batch.StaleReason) {
	b := w.s.refs.targets[ref]
	switch {
	case !wasIssued(ref, "t", w.s.refs.targetCount):
		return nil, batch.TargetMissing
	case b == nil:
		return nil, batch.TargetNotLive
	}
	t, reason := w.checkBinding(b, v)
	if reason == batch.TargetBlocked && w.mayUnlock(b, v) {
		return b.in(v), ""
	}
	return t, reason
}

func (w *batchWrite) checkBinding(b *binding, v *view) (*page.Target, batch.StaleReason) {
	if b.tab != w.tab || w.form.PageOrigin != "" && w.form.PageOrigin != Origin(v.Top().Origin) || b.hasMoved(v) {
		return nil, batch.PageSignatureMismatch
	}
	t, fate := b.locate(v)
	switch {
	case fate == navigated:
		return nil, batch.TargetNotLive
	case fate == changed:
		return nil, batch.DOMSignatureMismatch
	case fate != found:
		return nil, batch.LocatorResolutionFailed
	case w.blocks(t, t.Frame.Origin) || v.detection().Fields[t].Honeypot:
		return nil, batch.TargetBlocked
	}
	return t, ""
}

func (w *batchWrite) blocks(t *page.Target, origin string) bool {
	return isLocked(t) || w.rulesOut(t, origin)
}

// rulesOut reports whether a control can't be written, locked or not.
func (w *batchWrite) rulesOut(t *page.Target, origin string) bool {
	return t.Hidden || t.Inert || !t.TakesText() && t.Kind != page.Select && !t.IsCombobox() ||
		w.form.Purpose == forms.Login && origin == driver.OpaqueOrigin
}

func (w *batchWrite) control(b *binding, t *page.Target) (Target, batch.Details) {
	target := w.s.describe(b, w.before, t)
	c := batch.Details{
		Language:    t.Language(),
		Description: strings.TrimSpace(w.before.Description(t) + " " + t.Nearby),
		Hints:       w.before.Hints(t),
		InputMode:   strings.ToLower(t.Node.Attr("inputmode")),
		Boxes:       1,
		Combobox:    picksText(t) || showsPick(t),
		Demands:     w.before.detection().Demands(t),
	}
	if w.form.Purpose == forms.Identity {
		c.Remarks = w.before.Remarks(t)
	}
	switch field := w.before.detection().Fields[t]; {
	case field.Characters != nil: // the engine picks them out of the whole password
		target.Kind, target.Options, target.Validation = KindInput, nil, Validation{Required: t.Required}
	case len(field.Boxes) > 1:
		c.Boxes, c.BoxSizes = len(field.Boxes), entry.Sizes(field.Boxes, field.Meaning)
		c.Hints, target.Validation = w.before.Hints(field.Boxes...), Validation{Required: t.Required}
		if i := slices.Index(field.Boxes, field.YearBox); i >= 0 && c.BoxSizes[i] == 0 {
			c.BoxSizes[i] = len("1990")
		}
		for _, size := range c.BoxSizes {
			target.Validation.MaxLength += size
		}
	}
	return target, c
}

// generatedHints returns what styles write around an identity's field. The order of a
// date's day and month may stand only there.
func (w *batchWrite) generatedHints(ctx context.Context, t *page.Target) ([]string, error) {
	if w.form.Purpose != forms.Identity || t.Node.Tag != "input" {
		return nil, nil
	}
	element, err := w.inspect(ctx, t.Node.ID)
	return element.Generated, err
}

// plan turns values into writes, and rejects those that can't go in.
func (w *batchWrite) plan(targets []*page.Target, values *heldValues) []write {
	var writes []write
	for i, t := range targets {
		ref := w.batch.Targets[i]
		planned, err := w.planField(w.s.refs.targets[ref], t, values)
		if err != nil {
			w.report.Rejected = append(w.report.Rejected, rejection{TargetRef: ref, Reason: batch.ValueNotApplied})
		}
		writes = append(writes, planned...)
	}
	return writes
}

func (w *batchWrite) planField(b *binding, t *page.Target, values *heldValues) ([]write, error) {
	text, hasText := values.Texts[b.ref]
	index, hasOption := values.Options[b.ref]
	field := w.before.detection().Fields[t]
	switch {
	case !hasText && !hasOption:
		return nil, nil
	case field.Characters != nil:
		return w.planCharacters(b, field.Characters, text)
	case t.Kind == page.Select:
		choices := page.Choices(t.Node)
		if !hasOption || index < 0 || index >= len(choices) || choices[index].Disabled {
			return nil, errNoOption
		}
		return []write{{piece: piece{b: b, target: t, text: choices[index].Value}, field: b.ref, option: choices[index].Node}}, nil
	}
	pieces, err := w.s.pieces(w.before, b, t, text)
	if err == nil && len(pieces) < len(field.Boxes) {
		return nil, errTooShort
	}
	writes := make([]write, len(pieces))
	for i, p := range pieces {
		writes[i] = write{piece: p, field: b.ref, pick: values.Pickers[b.ref], keys: isPlainPassword(t, field.Meaning)}
	}
	if len(writes) == 1 {
		writes[0].day = values.Days[b.ref]
		writes[0].picks = showsPick(t) && writes[0].pick != nil
	}
	return writes, err
}

var errTooShort = errors.New("the value is too short for its boxes")

// planCharacters gives each box the character of the password that it asks for.
func (w *batchWrite) planCharacters(b *binding, boxes []detect.Character, password string) ([]write, error) {
	characters := strings.Split(password, "")
	writes := make([]write, len(boxes))
	for i, box := range boxes {
		at := box.Position - 1
		if box.Position < 0 {
			at = len(characters) + box.Position
		}
		if at < 0 || at >= len(characters) {
			return nil, errTooShort
		}
		wanted := piece{b: w.s.bindPart(b, box.Target), target: box.Target, text: characters[at], verbatim: true}
		writes[i] = write{piece: wanted, field: b.ref}
		if box.Target.Kind != page.Select {
			continue
		}
		choices := page.Choices(box.Target.Node)
		chosen := slices.IndexFunc(choices, func(c page.Choice) bool { return c.Label == wanted.text })
		if chosen < 0 { // a list of one case serves both
			chosen = slices.IndexFunc(choices, func(c page.Choice) bool { return strings.EqualFold(c.Label, wanted.text) })
		}
		if chosen < 0 {
			return nil, errNoOption
		}
		writes[i].text, writes[i].option = choices[chosen].Value, choices[chosen].Node
	}
	return writes, nil
}

// minSecretShare is the shortest share of a split value that says something of it.
const minSecretShare = 4

// keepSecrets has the values redacted from now on.
func (w *batchWrite) keepSecrets(values *heldValues, writes []write) {
	var chosen strings.Builder
	for _, wr := range writes {
		whole := values.Texts[wr.field]
		if wr.verbatim && wr.text != whole {
			chosen.WriteString(wr.text)
		}
		if wr.option == nil && wr.text != whole && len(wr.text) >= minSecretShare {
			w.s.secrets.Add(wr.text)
		}
		if slices.Contains(values.Secrets, whole) && w.before.takesCredential(wr.target) {
			w.s.secrets.AddCredential(whole)
		}
		switch w.before.detection().Fields[wr.target].Meaning {
		case forms.DocumentNumber, "cc-number":
			w.s.unsaved.Add(whole)
		case forms.CurrentPassword:
			// A token names its user, so a password that is the username too must stay.
			isUsername := func(other write) bool { return other.field != wr.field && strings.Contains(other.text, whole) }
			if !slices.ContainsFunc(writes, isUsername) {
				w.s.unsaved.AddTyped(whole)
			}
		}
	}
	w.s.secrets.Add(values.Secrets...)
	w.s.secrets.AddCharacters(chosen.String())
	for _, name := range values.Names {
		w.s.secrets.AddName(name)
	}
}
