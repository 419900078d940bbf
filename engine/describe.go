package engine

import (
	"cmp"
	"slices"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

// describe turns a control into its wire form, but for its SurfaceRef.
func (s *Session) describe(b *binding, v *view, t *page.Target) Target {
	n := t.Node
	target := Target{
		Ref:        b.ref,
		Kind:       Kind(t.Kind),
		Label:      t.Label,
		TestID:     n.Attr(s.opts.TestIDAttribute),
		InputType:  InputType(t.InputType),
		State:      b.tab.stateOf(v, t),
		Context:    v.ContextOf(t),
		FramePath:  slices.Clone(t.Frame.Path),
		Origin:     foreignOrigin(v, t),
		PageOrigin: Origin(v.Top().Origin),
	}
	target.Capability, target.Availability, target.AvailabilityReason = availabilityOf(v, t)
	if n.Control != nil {
		target.InputName = n.Attr("name")
	}
	if !t.IsField() && !t.IsChooser() {
		return target
	}
	field := v.detection().Fields[t]
	target.Meaning, target.Qualifier = field.Meaning, field.Qualifier
	target.Placeholder, target.Autocomplete = n.Attr("placeholder"), n.Attr("autocomplete")
	target.Validation = Validation{
		Required:  t.Required,
		Pattern:   n.Attr("pattern"),
		MinLength: t.MinLength(),
		MaxLength: t.MaxLength(),
		Min:       n.Attr("min"),
		Max:       n.Attr("max"),
		Step:      n.Attr("step"),
		Message:   s.clip(v.complaintAbout(t)),
	}
	if target.Validation.Message != "" && target.State.Protected && t.Held() != "" {
		target.Validation.Message = redactedValue // it may quote a value that we never saw typed
	}
	if t.Kind == page.Slider || t.Kind == page.Spinbutton {
		target.Validation.Min, target.Validation.Max = n.Attr("aria-valuemin"), n.Attr("aria-valuemax")
	}
	if t.Kind == page.Select {
		target.Options = optionsOf(page.Choices(n))
	}
	return target
}

// complaintAbout returns the error that the page shows for a field. What describes a
// field counts only while it is marked invalid, as it is otherwise a hint.
func (v *view) complaintAbout(t *page.Target) string {
	if !t.MarkedInvalid() {
		return v.ErrorAfter(t)
	}
	return cmp.Or(v.ErrorMessage(t), v.ErrorAfter(t), v.Description(t))
}

// present is describe for a list of targets, where a hidden select stands as the
// dropdown that a person sees.
func (s *Session) present(b *binding, v *view, t *page.Target) Target {
	target := s.describe(b, v, t)
	target.Caption = v.Caption(t)
	if t.Face == nil {
		return target
	}
	target.State.Expanded = page.ARIAState(t.Face.Node, "aria-expanded")
	target.TestID = cmp.Or(t.Face.Node.Attr(s.opts.TestIDAttribute), target.TestID)
	if seen := t.Seen(); seen != t {
		target.Kind = Kind(seen.Kind)
		if !target.State.Protected { // its name may take in its value
			target.Label = seen.Label
		}
	}
	return target
}

func optionsOf(choices []page.Choice) []Option {
	options := make([]Option, len(choices))
	for i, choice := range choices {
		options[i] = Option{Label: choice.Label, Value: choice.Value, Disabled: choice.Disabled}
	}
	return options
}

func foreignOrigin(v *view, t *page.Target) Origin {
	if t.Frame.Origin == v.Top().Origin {
		return ""
	}
	return Origin(t.Frame.Origin)
}

func availabilityOf(v *view, t *page.Target) (Capability, Availability, AvailabilityReason) {
	capability := Actionable
	gated := t.Disabled && v.gateOf(t) != nil
	if t.Disabled && !gated || t.ReadOnly && !t.IsCombobox() && !t.MayOpenList() {
		capability = Informational
	}
	switch {
	case t.Inert:
		return capability, SurfaceInactive, ReasonInert
	case gated:
		return capability, Gated, ReasonRequiredEmpty
	case t.Disabled:
		return capability, Gated, ReasonDisabled
	}
	return capability, Available, ""
}

func (tb *tab) stateOf(v *view, t *page.Target) State {
	n := t.Node
	state := State{
		Selected: page.ARIAState(n, "aria-selected"),
		Expanded: page.ARIAState(n, "aria-expanded"),
		Checked:  cmp.Or(page.ARIAState(n, "aria-checked"), page.ARIAState(n, "aria-pressed")),
		Disabled: t.Disabled,
		ReadOnly: t.ReadOnly,
	}
	if n.Tag == "summary" {
		state.Expanded = new(n.Parent.HasAttr("open"))
	}
	if !t.IsField() {
		return state
	}
	state.Invalid = t.MarkedInvalid() || n.Control != nil && n.Control.Validity&^driver.ValueMissing != 0
	field := v.detection().Fields[t]
	state.Honeypot = field.Honeypot
	if t.IsCheckable() {
		state.Checked = new(t.Checked())
		return state
	}
	if t.Kind == page.Listbox {
		return state // its options say which is selected
	}
	value := t.Held()
	state.Filled = new(value != "")
	// Remembered, since a page can change the words that gave the field away.
	if field.Meaning.Protected() {
		tb.protected[n.ID] = true
	}
	state.Protected = tb.protected[n.ID]
	switch {
	case state.Protected:
	case t.Kind == page.Select && n.HasAttr("multiple"):
		for _, choice := range page.Choices(n) {
			if choice.Selected {
				state.Values = append(state.Values, choice.Value)
			}
		}
	default:
		state.Value = value
	}
	return state
}
