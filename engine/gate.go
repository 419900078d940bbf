package engine

import (
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

// gateOf returns the first required control of the target's form that stands
// before it and has no value, or nil.
func (v *view) gateOf(t *page.Target) *page.Target {
	if v.gates == nil {
		v.gates = map[*page.Target]*page.Target{}
		firstEmpty := map[*driver.Node]*page.Target{}
		for _, target := range v.Targets {
			form := formOf(target)
			switch {
			case form == nil:
			case firstEmpty[form] != nil:
				v.gates[target] = firstEmpty[form]
			case target.Required && !target.Disabled && isEmpty(target):
				firstEmpty[form] = target
			}
		}
	}
	return v.gates[t]
}

// formOf returns the target's form owner, or else the form that it stands in.
func formOf(t *page.Target) *driver.Node {
	if t.Form != nil {
		return t.Form
	}
	for s := t.Scope; s != nil; s = s.Parent {
		if s.Kind == page.FormScope {
			return s.Node
		}
	}
	return nil
}

func isEmpty(t *page.Target) bool {
	switch {
	case t.InputType == "radio":
		return t.Node.Control.Validity&driver.ValueMissing != 0 // its group decides
	case t.IsCheckable():
		return !t.Checked()
	}
	return t.Held() == ""
}
