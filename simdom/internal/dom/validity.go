package dom

import (
	"fmt"
	"slices"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/field"
)

// WillValidate is the willValidate property.
func (n *Node) WillValidate() bool {
	switch kind := n.buttonKind(); {
	case kind == field.Hidden || kind == field.Reset || kind == field.Button || kind == field.Image:
		return false
	case kind == "" && !n.Is("select") && !n.Is("textarea") && n.Internals() == nil:
		return false
	case n.HasAttr("readonly") && !n.Is("select") && !n.Is("button"):
		return false
	}
	return !n.Disabled() && n.Ancestor("datalist") == nil
}

func (n *Node) required() bool {
	kind := n.Type()
	applies := n.takesReadOnly() || kind.IsCheckable() || kind == field.File || n.Is("select")
	return applies && n.HasAttr("required")
}

// Validity returns the constraints that the control fails, even if it is barred from validation.
func (n *Node) Validity() driver.Validity {
	c := n.control
	if c == nil {
		return 0
	}
	if internals := n.Internals(); internals != nil {
		return internals.Validity
	}
	failed := n.checkValue() | n.checkLength()
	if c.customError != "" {
		failed |= driver.CustomError
	}
	if n.valueMissing() {
		failed |= driver.ValueMissing
	}
	if c.kind == field.Number && c.value == "" && c.shown != "" {
		failed |= driver.BadInput
	}
	return failed
}

func (n *Node) checkValue() driver.Validity {
	c := n.control
	if !c.verdictKnown && c.kind.HoldsValue() {
		var err error
		if c.verdict, err = n.input().Check(c.value); err != nil {
			n.doc.agent.Fail(&driver.LimitError{Limit: driver.LimitScriptTime, Max: field.PatternTime.String() + " for a pattern attribute", URL: n.doc.href})
			return 0
		}
		c.verdictKnown = true
	}
	if !c.kind.HoldsValue() {
		return 0
	}
	return c.verdict
}

func (n *Node) hasLength() bool { return n.Type().HasLength() || n.Is("textarea") }

func (n *Node) checkLength() driver.Validity {
	if !n.control.userEdited || !n.hasLength() {
		return 0
	}
	length := field.Length(n.Value())
	if most := n.count("maxlength"); most >= 0 && length > most {
		return driver.TooLong
	}
	if length > 0 && length < n.count("minlength") {
		return driver.TooShort
	}
	return 0
}

func (n *Node) valueMissing() bool {
	switch kind := n.Type(); {
	case kind == field.Radio:
		return n.checkedInGroup() == nil && n.formIndex().required[n.radioGroup()]
	case !n.required():
		return false
	case kind == field.Checkbox:
		return !n.Checked()
	case n.Is("select"):
		return n.selectionMissing()
	}
	return n.Value() == "" && (n.Type() == field.File || n.mutable())
}

func (n *Node) invalid() bool { return n.WillValidate() && n.Validity() != 0 }

// matchesValid tells :valid from :invalid, for the elements that match either.
func (n *Node) matchesValid() (valid, applies bool) {
	switch n.HTMLTag() {
	case "form":
		return !slices.ContainsFunc(n.controls(), (*Node).invalid), true
	case "fieldset":
		return !slices.ContainsFunc(n.Elements(), (*Node).invalid), true
	}
	return !n.invalid(), n.WillValidate()
}

// SetCustomValidity is setCustomValidity.
func (n *Node) SetCustomValidity(message string) {
	if n.control != nil {
		n.control.customError = message
		n.doc.stateChanged()
	}
}

// CheckValidity is checkValidity, of a control or a form.
func (n *Node) CheckValidity() bool {
	valid, _ := n.validate()
	return valid
}

// ReportValidity is reportValidity, of a control or a form.
func (n *Node) ReportValidity() bool {
	valid, unhandled := n.validate()
	for _, el := range unhandled {
		if internals := el.Internals(); internals != nil && internals.Anchor != nil {
			el = internals.Anchor
		}
		if el.takesFocus() {
			el.Focus()
			break
		}
	}
	return valid
}

// validate fires invalid at each invalid control, and returns those where it wasn't canceled.
func (n *Node) validate() (valid bool, unhandled []*Node) {
	controls := []*Node{n}
	if n.Is("form") {
		controls = n.controls()
	}
	valid = true
	for _, el := range controls {
		if !el.invalid() {
			continue
		}
		valid = false
		n.doc.home.FoundInvalid(el)
		if el.Fire(&Event{Type: "invalid", Cancelable: true}) {
			unhandled = append(unhandled, el)
		}
	}
	return valid, unhandled
}

// ValidationMessage is the validationMessage property, in Chrome's English.
func (n *Node) ValidationMessage() string {
	if !n.invalid() {
		return ""
	}
	failed, length := n.Validity(), field.Length(n.Value())
	switch {
	case n.Internals() != nil:
		return n.Internals().Message
	case failed&driver.CustomError != 0:
		return n.control.customError
	case failed&driver.BadInput != 0:
		return "Please enter a number."
	case failed&driver.ValueMissing != 0:
		return n.missingMessage()
	case failed&driver.TypeMismatch != 0:
		return n.input().TypeMessage(n.Value())
	case failed&driver.PatternMismatch != 0:
		return "Please match the requested format."
	case failed&driver.TooLong != 0:
		return fmt.Sprintf("Please shorten this text to %s or less (you are currently using %s).", characters(n.count("maxlength")), characters(length))
	case failed&driver.TooShort != 0:
		return fmt.Sprintf("Please lengthen this text to %s or more (you are currently using %s).", characters(n.count("minlength")), characters(length))
	}
	return n.input().RangeMessage(n.Value(), failed)
}

func characters(count int) string {
	if count == 1 {
		return "1 character"
	}
	return fmt.Sprintf("%d characters", count)
}

func (n *Node) missingMessage() string {
	switch {
	case n.Is("select"):
		return "Please select an item in the list."
	case n.Type() == field.Checkbox:
		return "Please check this box if you want to proceed."
	case n.Type() == field.Radio:
		return "Please select one of these options."
	case n.Type() == field.File:
		return "Please select a file."
	}
	return "Please fill out this field."
}
