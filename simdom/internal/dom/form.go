package dom

import (
	"slices"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/field"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/formdata"
)

// formState guards a form against starting what it is in the middle of.
type formState struct {
	submitting, listing, resetting bool
	// pastNames keeps a control reachable by a name that a script has used, after it is renamed.
	pastNames map[string]*Node
}

func (n *Node) formState() *formState {
	if n.peek().form == nil {
		n.extra().form = &formState{}
	}
	return n.rare.form
}

// Internals is what a form-associated custom element gives to its form.
type Internals struct {
	// Value is submitted under the element's name if HasValue is set.
	Value    string
	HasValue bool
	// Entries are submitted under their own names.
	Entries  formdata.List
	Validity driver.Validity
	Message  string
	// Anchor, if set, gets focus when the element is reported as invalid.
	Anchor *Node
}

// Internals returns what SetInternals set, for reading only, or nil.
func (n *Node) Internals() *Internals { return n.peek().internals }

// SetInternals makes a custom element form-associated, or updates it.
func (n *Node) SetInternals(internals Internals) {
	if n.control == nil {
		n.control = &control{}
		n.noteControlNames()
	}
	n.extra().internals, n.doc.hasCustomControls = &internals, true
	n.doc.invalidateForms()
}

// Form returns the form owner of a control, or nil.
func (n *Node) Form() *Node {
	if n.control == nil {
		return nil
	}
	if id, ok := n.LookupAttr("form"); ok && n.has(connected) {
		if form := n.ElementByID(id); form.Is("form") {
			return form
		}
		return nil
	}
	if form := n.control.parserForm; form != nil && form.scope == n.scope {
		return form
	}
	return n.Ancestor("form")
}

func (n *Node) noteControlNames() {
	if tag := n.HTMLTag(); n.control == nil && tag != "form" && tag != "img" && tag != "iframe" && tag != "embed" {
		return
	}
	if n.doc.controlNames == nil {
		n.doc.controlNames = map[string]bool{}
	}
	n.doc.controlNames[n.Attr("id")], n.doc.controlNames[n.Attr("name")] = true, true
}

// MayExpose reports false, at once, for a name that is no property of the document or of any of its forms.
func (d *Document) MayExpose(name string) bool { return d.controlNames[name] }

// A formIndex holds what it takes a walk of a whole tree to find.
type formIndex struct {
	formsVersion int64
	controls     map[*Node][]*Node // by form
	labels       map[*Node][]*Node // by control
	radios       map[radioGroup][]*Node
	required     map[radioGroup]bool
	defaults     map[*Node]*Node // each form's default button
}

func (n *Node) formIndex() *formIndex {
	s := n.scope
	if s != nil && s.forms != nil && s.forms.formsVersion == n.doc.formsVersion {
		return s.forms
	}
	index := &formIndex{
		formsVersion: n.doc.formsVersion, controls: map[*Node][]*Node{}, labels: map[*Node][]*Node{},
		radios: map[radioGroup][]*Node{}, required: map[radioGroup]bool{}, defaults: map[*Node]*Node{},
	}
	index.add(n.Root())
	for el := range n.Root().Descendants() {
		index.add(el)
	}
	if s != nil {
		s.forms = index
	}
	return index
}

func (x *formIndex) add(el *Node) {
	if labeled := el.LabeledControl(); labeled != nil {
		x.labels[labeled] = append(x.labels[labeled], el)
	}
	if form := el.Form(); form != nil {
		x.controls[form] = append(x.controls[form], el)
		if el.isSubmitButton() && x.defaults[form] == nil {
			x.defaults[form] = el
		}
	}
	if group := el.radioGroup(); group.owner != nil {
		x.radios[group] = append(x.radios[group], el)
		x.required[group] = x.required[group] || el.HasAttr("required")
	}
}

// controls returns all that a form owns, in tree order.
func (n *Node) controls() []*Node { return n.formIndex().controls[n] }

func (n *Node) defaultButton() *Node { return n.formIndex().defaults[n] }

// Elements is the elements property of a form or a fieldset.
func (n *Node) Elements() []*Node {
	if n.Is("form") {
		return slices.DeleteFunc(slices.Clone(n.controls()), func(el *Node) bool { return el.Type() == field.Image })
	}
	var listed []*Node
	for el := range n.Descendants() {
		if el.control != nil {
			listed = append(listed, el)
		}
	}
	return listed
}

// Labelable reports whether a label can belong to the element.
func (n *Node) Labelable() bool {
	switch n.HTMLTag() {
	case "input":
		return n.Type() != field.Hidden
	case "button", "select", "textarea", "output", "meter", "progress":
		return true
	case "":
		return false
	}
	return n.Internals() != nil
}

// LabeledControl is a label's control property.
func (n *Node) LabeledControl() *Node {
	if !n.Is("label") {
		return nil
	}
	if id, ok := n.LookupAttr("for"); ok {
		if el := n.ElementByID(id); el.Labelable() {
			return el
		}
		return nil
	}
	for el := range n.Descendants() {
		if el.Labelable() {
			return el
		}
	}
	return nil
}

// Labels returns a control's labels, for reading only.
func (n *Node) Labels() []*Node { return n.formIndex().labels[n] }

// ButtonType is the type property of a button element.
func (n *Node) ButtonType() field.Type {
	switch kind := field.Type(n.Keyword("type")); {
	case kind == field.Submit || kind == field.Reset || kind == field.Button:
		return kind
	case n.HasAttr("command") || n.HasAttr("commandfor") || n.parent.Is("select"):
		return field.Button
	}
	return field.Submit
}

// buttonKind is the type of a button element or of any input.
func (n *Node) buttonKind() field.Type {
	if n.Is("button") {
		return n.ButtonType()
	}
	return n.Type()
}

func (n *Node) isSubmitButton() bool {
	kind := n.buttonKind()
	return kind == field.Submit || kind == field.Image
}

// Reset resets a form.
func (n *Node) Reset() {
	state := n.formState()
	if state.resetting {
		return
	}
	state.resetting = true
	defer func() { state.resetting = false }()
	if !n.Fire(&Event{Type: "reset", Bubbles: true, Cancelable: true}) {
		return
	}
	for _, el := range n.controls() {
		el.resetControl()
	}
	n.doc.stateChanged()
	n.doc.agent.Flush()
}

func (n *Node) resetControl() {
	c := n.control
	old := n.Value()
	switch n.HTMLTag() {
	case "input":
		n.store(n.Attr("value"))
		n.clearFiles()
		n.setCheckedness(n.HasAttr("checked"))
	case "select":
		n.resetSelect()
	case "output":
		n.SetTextContent(n.DefaultValue())
	default:
		n.react(Reaction{Kind: FormResetReaction})
	}
	c.dirty, c.checkedDirty, c.userEdited, c.editing, c.interacted = false, false, false, false, false
	if n.IsTextControl() && n.Value() != old {
		c.selection = caretAt(field.Length(n.Value()))
	}
}

// IsListed reports whether the element is of a kind that a form lists.
func (n *Node) IsListed() bool { return n.control != nil }

// NoteName notes that a script has found one of a form's controls by a name.
func (n *Node) NoteName(name string, control *Node) {
	state := n.formState()
	if state.pastNames == nil {
		state.pastNames = map[string]*Node{}
	}
	state.pastNames[name] = control
}

// FormerlyNamed returns the control that NoteName was given, if the form still has it, or nil.
func (n *Node) FormerlyNamed(name string) *Node {
	if control := n.formState().pastNames[name]; control != nil && control.Form() == n {
		return control
	}
	return nil
}
