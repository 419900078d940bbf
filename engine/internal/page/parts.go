package page

import (
	"cmp"
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// Listed returns the target of [Page.Targets] that an element is, or nil.
func (p *Page) Listed(n *driver.Node) *Target {
	if t := p.targets[n.ID]; t != nil && !t.Hidden && !t.Part {
		return t
	}
	return nil
}

// joinParts leaves one target for each widget that a person sees.
func (r *reader) joinParts() {
	r.findSelectFaces()
	naming := r.namingElements()
	var lastField *Target
	for i, t := range r.Targets {
		around := r.Targets[max(i-1, 0):min(i+2, len(r.Targets))]
		if t.Part || t.Face != nil {
			continue
		}
		t.Part = isHelperButton(t) || guardsSelect(t.Node) || r.isIdleList(t) || isOpener(t, around) || isBehindButton(t, around) ||
			r.isCopy(t, append(slices.Clip(around), cmp.Or(lastField, t))) ||
			t.Implied && (naming[t.Node] || isCaptionOrArrow(t, around) || r.onlyWrapsLabel(t, naming))
		if outer := t.within; outer != nil && !t.Part {
			joinNested(outer, t)
		}
		if t.IsField() && !t.Part {
			lastField = t
		}
	}
	r.Targets = slices.DeleteFunc(r.Targets, func(t *Target) bool { return t.Part })
	for _, t := range r.Targets {
		if t.IsField() && (t.Label == "" || t.LabelSource == FromNearby && t.Node.Control == nil) {
			r.nameByWrapper(t)
		}
		r.nameByLooseLabel(t)
		t.dropsDown = t.dropsDown || r.opensChoices(t)
		if t.Kind == Button && t.IsCombobox() {
			t.Nearby = r.shownName(t)
		}
		t.Faced = t.Face != nil || t.Concealed && !t.Frame.Concealed && showsFace(t)
		r.readBeside(t)
		r.readTags(t)
	}
}

// opensChoices reports whether a button is a form's dropdown: its wrapper says that it opens
// a list, or it opens something and is labelled as a field is.
func (p *Page) opensChoices(t *Target) bool {
	n := t.Node
	switch {
	case t.Kind != Button || t.Implied || t.LabelSource == FromIcon || t.IsCombobox():
		return false
	case n.Parent != nil && firstToken(n.Parent.Attr("aria-haspopup")) == "listbox":
		return p.Listed(n.Parent) == nil
	}
	opens := n.HasAttr("aria-haspopup") || n.HasAttr("aria-expanded")
	return opens && (p.OwnLabel(t) != nil || p.labelBefore(n) != "")
}

// nameByWrapper finds a label that is for an element around the control, as it is
// where a form gives its id to a component.
func (p *Page) nameByWrapper(t *Target) {
	for n, level := t.Node.Parent, 0; n != nil && level < maxBoxDepth; n, level = n.Parent, level+1 {
		if name := trimLabel(p.labelText(n)); name != "" && !t.IsCheckable() && !p.holdsOther(n, t) {
			t.Label, t.LabelSource = name, FromLabel
			return
		}
	}
}

// namingElements returns those that label a field through aria-labelledby.
func (r *reader) namingElements() map[*driver.Node]bool {
	naming := map[*driver.Node]bool{}
	for _, t := range r.Targets {
		if t.LabelSource != FromARIA || !t.IsField() && !t.IsCombobox() {
			continue
		}
		for id := range strings.FieldsSeq(t.Node.Attr("aria-labelledby")) {
			naming[r.ByID(t.Node, t.Frame, id)] = true
		}
	}
	return naming
}

// onlyWrapsLabel reports whether all that a hand-made button says is the label of a listed control.
func (p *Page) onlyWrapsLabel(t *Target, naming map[*driver.Node]bool) bool {
	for n := range Descendants(t.Node) {
		control := p.labelled[n]
		if (naming[n] || control != nil && p.Listed(control) != nil) && trimLabel(nameText(n)) == t.Label {
			return true
		}
	}
	return false
}

// isHelperButton reports whether a nameless button that screen readers are not told of
// is a guard that hands focus on, or an arrow in a widget that the keys work.
func isHelperButton(t *Target) bool {
	n := t.Node
	return t.Kind == Button && t.Label == "" && isTrue(n.Attr("aria-hidden")) && (len(n.Children) == 0 || n.Attr("tabindex") == "-1")
}

// isIdleList reports whether a listbox without options is only where a dropdown will put them.
func (p *Page) isIdleList(t *Target) bool {
	return t.Kind == Listbox && (t.Label == "" || isTrue(t.Node.Attr("aria-hidden"))) && !p.holdsTarget(t.Node, t) && Text(t.Node) == ""
}

// isOpener reports whether a button goes by the name of the combobox that it opens.
func isOpener(t *Target, around []*Target) bool {
	opens := t.Node.HasAttr("aria-haspopup") || t.Node.HasAttr("aria-expanded")
	return t.Kind == Button && t.Label != "" && opens && slices.ContainsFunc(around, func(field *Target) bool {
		return field.Kind == Input && field.IsCombobox() && field.Label == t.Label && areNear(t.Node, field.Node)
	})
}

// isBehindButton reports whether a file input that nobody sees has the name of the button that opens it.
func isBehindButton(t *Target, around []*Target) bool {
	return t.InputType == "file" && t.Concealed && t.Label != "" && slices.ContainsFunc(around, func(b *Target) bool {
		return b.Node.Tag == "button" && !b.Submits() && b.Label == t.Label && areNear(t.Node, b.Node)
	})
}

// isCopy reports whether an input only carries the value of the widget beside it,
// for the form to submit and validate.
func (p *Page) isCopy(t *Target, around []*Target) bool {
	if t.Node.Tag != "input" || !t.Concealed || t.Node.Attr("tabindex") != "-1" {
		return false
	}
	if !hiddenFromReaders(t.Node) { // it may be a trap for bots, unless an editor of tags has taken its place
		return slices.ContainsFunc(around, func(editor *Target) bool {
			return editor.isEditableCombobox() && editor.Node.Parent.Parent == t.Node.Parent
		})
	}
	if t.InputType == "file" { // the button beside it opens its chooser
		return (t.Label == "" || t.LabelSource == FromNearby) && slices.ContainsFunc(around, func(b *Target) bool { return b.Kind == Button && !b.Submits() && b.Node.Parent == t.Node.Parent })
	}
	if isGuard(t) && !t.Node.HasAttr("id") && !t.Node.HasAttr("autocomplete") {
		return true // it only takes up room, and has nothing to submit
	}
	return slices.ContainsFunc(around, func(widget *Target) bool {
		return widget != t && (widget.IsCombobox() || p.boxRow(widget) != nil || widget.IsField() && widget.Node.Tag != "input" && widget.Kind != Select &&
			widget.Kind != Textarea) && areNear(t.Node, widget.Node)
	})
}

func hiddenFromReaders(n *driver.Node) bool {
	for level := 0; level < maxWrappers && n != nil; level, n = level+1, n.Parent {
		if isTrue(n.Attr("aria-hidden")) {
			return true
		}
	}
	return false
}

// areNear reports whether b is inside one of a's wrappers.
func areNear(a, b *driver.Node) bool {
	for level := 0; level < maxWrappers && a.Parent != nil; level++ {
		a = a.Parent
	}
	return Contains(a, b)
}

// isCaptionOrArrow reports whether a hand-made button is the text that names the
// field beside it, or the icon that opens the combobox before it.
func isCaptionOrArrow(t *Target, around []*Target) bool {
	at := slices.Index(around, t)
	for i, field := range around {
		switch {
		case field.LabelSource == FromNearby && field.Label == t.Label && (field.IsCheckable() || i > at && !t.Node.Is(driver.Clickable)):
			return true
		case t.LabelSource == FromIcon && i < at && field.IsCombobox() && areNear(t.Node, field.Node):
			return slices.ContainsFunc(strings.Fields(t.Label), func(word string) bool {
				return slices.Contains([]string{"down", "up", "arrow", "caret", "chevron", "dropdown", "expand"}, word)
			})
		}
	}
	return false
}

// joinNested makes a part of one of two targets, if they are one control.
func joinNested(outer, inner *Target) {
	switch {
	case outer.Kind == Textbox && !outer.TakesText() && inner.IsField():
		outer.Part = true // the role is on the field's whole row
	case outer.Kind == Slider && inner.InputType == "range":
		inner.Part = inner.Node.Attr("tabindex") == "-1"
		outer.Part = outer.Part || !inner.Part
	case outer.Kind == Button && inner.Kind == Input && inner.ReadOnly:
		joinButtonWithDisplay(outer, inner)
	case inner.IsCheckable():
		inner.Part = outer.IsCheckable() || outer.Kind == Option || strings.HasPrefix(string(outer.Kind), "menuitem")
		if outer.IsCheckable() && inner.ownLabel() != "" && (outer.LabelSource == NoLabel || outer.LabelSource == FromNearby) {
			outer.Label, outer.LabelSource = inner.Label, inner.LabelSource
		}
	case outer.Kind == Listbox:
		inner.Part = outer.Part
	case outer.Kind == Combobox && inner.Kind == Input && (!inner.Concealed || Role(inner.Node) == "combobox"):
		// Older ARIA puts the role around the input.
		namedApart := outer.ownLabel() != "" && inner.Label != "" && outer.Label != inner.Label
		if !outer.Part && !outer.dropsDown && !namedApart && inner.wrapper() == outer.Node {
			if inner.LabelSource == FromNearby && outer.Label != "" { // the text before both went to the outer one
				inner.Label, inner.Nearby = outer.Label, outer.Nearby
			}
			outer.Part, inner.Label = true, cmp.Or(inner.Label, outer.Label)
		}
	case outer.Kind == Combobox:
		// A closed one may show its value as a list, or in a text box.
		closed := !outer.IsExpanded() && outer.Node.HasAttr("aria-expanded")
		inner.Part = inner.Kind == Textbox && !inner.TakesText() || closed && (inner.Kind == Listbox || inner.Kind == Option)
	case !inner.IsField() && !outer.IsField() && inner.Label == outer.Label && inner.Label != "":
		outer.Part, inner.Part = outer.Part || inner.Submits(), !inner.Submits()
	}
}

// joinButtonWithDisplay joins a button and the read-only input in which it shows its value.
func joinButtonWithDisplay(button, display *Target) {
	switch {
	case button.IsCombobox():
		display.Part = true
		button.Beside = display.Value()
	case button.Label == display.Label:
		button.Part = true
	}
}
