package engine

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/detect"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

// A formBinding is a form as an earlier observe listed it.
type formBinding struct {
	Form
	top driver.DocumentID
}

// listForms returns the forms that are present, and then those that an earlier
// observe of the document listed and that are now hidden or gone.
func (s *Session) listForms(t *tab, v *view) []Form {
	earlier := slices.DeleteFunc(t.forms, func(b *formBinding) bool { return b.top != t.Document })
	type fieldKey struct {
		purpose forms.Purpose
		target  TargetRef
	}
	byField := map[fieldKey]FillRef{}
	for _, b := range earlier {
		for _, field := range b.Fields {
			byField[fieldKey{b.Purpose, field.TargetRef}] = b.FillRef
		}
	}

	listed := []Form{}
	present := map[FillRef]bool{}
	for _, detected := range v.detection().Forms {
		form := s.describeForm(t, v, detected)
		// A form that shares a field with an earlier one is that form.
		for _, field := range form.Fields {
			if ref := byField[fieldKey{form.Purpose, field.TargetRef}]; ref != "" && !present[ref] {
				form.FillRef = ref
				break
			}
		}
		if form.FillRef == "" {
			s.refs.formCount++
			form.FillRef = FillRef("f" + strconv.Itoa(s.refs.formCount))
		}
		present[form.FillRef] = true
		listed = append(listed, form)
	}
	for _, b := range earlier {
		if !present[b.FillRef] {
			b.Presence = s.presenceOf(b.Form, v)
			listed = append(listed, b.Form)
		}
	}

	t.forms = nil
	for _, form := range listed {
		if form.Presence != Absent {
			form.Fields = slices.Clone(form.Fields) // the caller gets the original
			t.forms = append(t.forms, &formBinding{Form: form, top: t.Document})
		}
	}
	return listed
}

// presenceOf judges a form that is no longer detected.
func (s *Session) presenceOf(form Form, v *view) Presence {
	for _, field := range form.Fields {
		if b := s.refs.targets[field.TargetRef]; b != nil && v.Target(b.node).Hidden {
			return Unknown
		}
	}
	return Absent
}

func (s *Session) describeForm(t *tab, v *view, detected detect.Form) Form {
	form := previewForm(t, v, detected)
	form.ScopeRef = s.bindScope(t, scopeOfForm(detected)).ref
	return form
}

// previewForm describes a form without issuing a ref.
func previewForm(t *tab, v *view, detected detect.Form) Form {
	form := Form{
		PageRef:    t.ref,
		Purpose:    detected.Purpose,
		PageOrigin: Origin(v.Top().Origin),
		Presence:   Present,
		LoginStep:  detected.LoginStep,
		Fields:     make([]Field, len(detected.Bindings)),
	}
	for i, b := range detected.Bindings {
		form.Fields[i] = Field{
			Key:       b.Key,
			TargetRef: cmp.Or(t.targets[b.Target.Node.ID], &binding{}).ref,
			Label:     b.Target.Label,
			Required:  b.Target.Required,
			Hint:      b.Hint,
			Origin:    foreignOrigin(v, b.Target),
		}
	}
	return form
}

// scopeOfForm returns the innermost form element that holds all the fields, or
// else the innermost scope that does, or nil.
func scopeOfForm(form detect.Form) *page.Scope {
	var innermost *page.Scope
	for scope := form.Bindings[0].Target.Scope; scope != nil; scope = scope.Parent {
		if slices.ContainsFunc(form.Bindings, func(b detect.Binding) bool { return !scope.Holds(b.Target) }) {
			continue
		}
		if scope.Kind == page.FormScope {
			return scope
		}
		if innermost == nil {
			innermost = scope
		}
	}
	return innermost
}
