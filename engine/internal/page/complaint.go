package page

import "cmp"

// Invalid reports whether the control fails a constraint or is marked invalid.
func (t *Target) Invalid() bool {
	return t.Node.Control != nil && t.Node.Control.Validity != 0 || t.MarkedInvalid()
}

// MarkedInvalid reports whether the page has set aria-invalid on the control.
func (t *Target) MarkedInvalid() bool {
	mark := firstToken(t.Node.Attr("aria-invalid"))
	return mark != "" && mark != "false"
}

// StyledInvalid reports whether the control has a class such as "is-invalid". Only
// a change in it means much: some frameworks put one on untouched fields.
func (t *Target) StyledInvalid() bool { return classWord(t.Node.Attr("class"), isErrorWord) }

// ErrorAfter returns the error message that stands just after the field, or "".
func (p *Page) ErrorAfter(t *Target) string {
	if p.errors == nil {
		p.errors = map[*Target]string{}
		for _, signal := range p.Signals {
			if signal.IsError() && signal.FollowsField() {
				p.errors[signal.After] = signal.Text
			}
		}
	}
	return p.errors[t]
}

// IsError reports whether the signal is styled as an error.
func (s Signal) IsError() bool { return classWord(s.Node.Attr("class"), isErrorWord) }

// FollowsField reports whether the signal is close to After, as its message would be.
func (s Signal) FollowsField() bool {
	if s.After == nil || s.Node.Parent == nil {
		return false
	}
	return Contains(cmp.Or(s.Node.Parent.Parent, s.Node.Parent), s.After.Node)
}
