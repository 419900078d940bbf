package detect

import (
	"slices"

	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

// An Unbound is a field that asks for one of a form's values, and that was not sure
// enough to be bound. A fill that passed over it would not be whole.
type Unbound struct {
	Key    forms.Key
	Target *page.Target
	// Required is set if the page says so, or if the value may be this field's and not the
	// bound one's. Otherwise it is a box of a value that could not be put together.
	Required bool
}

// unboundFields returns the fields among and beside a form's own that it should have had.
func (d *detector) unboundFields(form boundForm) []Unbound {
	var unbound []Unbound
	for _, f := range d.fields[max(form.first.index-sameForm, 0):min(form.last.index+sameForm+1, len(d.fields))] {
		// A trap for bots is never one that the browser insists on.
		required := f.Required && (f.role != honeypot || f.Node.HasAttr("required"))
		required = required || d.rivalsDocument(f, form)
		if f.bound != "" || f.standIn || f.fixed || f.qualifier != "" || !required && f.fragmentOf == "" || !form.takesIn(f) {
			continue
		}
		if key := keyOf(f, form.Form); slices.Contains(form.Purpose.Keys(), key) {
			unbound = append(unbound, Unbound{key, f.Target, required})
		}
	}
	return unbound
}

// rivalsDocument reports whether a field takes the number of another document than the
// form's own does, so that nothing says which of them is stored. A passport comes first.
func (d *detector) rivalsDocument(f *field, form boundForm) bool {
	if f.role != documentNumber || !d.mentions(mPassport, f.wording) {
		return false
	}
	return slices.ContainsFunc(form.Bindings, func(b Binding) bool {
		return b.Key == forms.KeyDocumentNumber && !d.mentions(mPassport, b.Target.Label)
	})
}

// takesIn reports whether a person would count a field as part of the form.
func (form boundForm) takesIn(f *field) bool {
	first, last := form.first, form.last
	if f.group != nil && form.Purpose == forms.Login {
		return f.group == first.group
	}
	beside := f.heading == first.heading || f.heading == last.heading || f.fragmentOf != ""
	return ownerOf(f) == ownerOf(first) && (beside || first.at < f.at && f.at < last.at)
}

// keyOf returns the key that an unbound field would take in a form, or "".
func keyOf(f *field, form Form) forms.Key {
	as := *f
	switch {
	case f.fragmentOf != "":
		as.role, as.fragmentOf = f.fragmentOf, ""
	case f.role == honeypot:
		as.role, _ = f.best("")
	}
	switch form.Purpose {
	case forms.Identity:
		key, _ := identityKey(&as)
		return key
	case forms.PaymentCard:
		if as.role == securityCode || as.role == someExpiry {
			as.role = inCard(as.role)
		}
		if keys := cardKeys(&as); keys != nil {
			return keys[0]
		}
	case forms.Login:
		if (as.role.isPassword() || as.role == pin) && form.LoginStep != forms.StepIdentifier {
			return forms.KeyPassword
		}
		if as.role == username || as.role == email {
			return forms.KeyUsername
		}
	}
	return ""
}
