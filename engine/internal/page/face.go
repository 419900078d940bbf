package page

import (
	"cmp"
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// A face is what a page draws in place of a control that it hides.

// findSelectFaces finds the selects that a page hides behind a dropdown of its own.
// The select stays the target, as it has the options, and its face becomes a part.
func (r *reader) findSelectFaces() {
	for _, t := range r.all {
		if t.Kind != Select || t.Frame.Hidden || t.Frame.Concealed || !t.Hidden && !isPutAway(t) {
			continue
		}
		face := r.faceOf(t)
		if face == nil {
			continue
		}
		if t.Hidden {
			r.standFor(face, t)
			continue
		}
		t.Face, face.Part = face, true
		if name := face.ownLabel(); name != "" {
			t.Label, t.LabelSource = name, face.LabelSource
		} else if t.Label == "" && face.LabelSource == FromNearby {
			t.Label, t.LabelSource = face.Label, FromNearby
		}
		t.Disabled, t.Inert, t.Required = t.Disabled || face.Disabled, face.Inert, t.Required || face.Required
		r.readBeside(face)
	}
}

// standFor makes a dropdown of the face of a select that is not rendered at all. If it
// has no name but its value, it gets the select's.
func (r *reader) standFor(face, hidden *Target) {
	if face.ownLabel() != "" {
		face.dropsDown = face.dropsDown || face.Kind == Input
		return
	}
	label, source := r.name(hidden)
	if label == "" {
		face.dropsDown = face.dropsDown || face.Kind == Input && face.ReadOnly
		return
	}
	face.Label, face.LabelSource = label, source
	face.dropsDown, face.Implied = true, false
	if face.Kind != Input {
		face.Kind = Combobox
	}
}

// isPutAway reports whether a rendered select is not meant to be used itself.
func isPutAway(t *Target) bool {
	n := t.Node
	return isTrue(n.Attr("aria-hidden")) || t.Concealed && (n.Attr("tabindex") == "-1" || n.HasAttr("hidden") || hiddenFromReaders(n))
}

// ownLabel is what the page calls a widget, less the value that it shows.
func (t *Target) ownLabel() string {
	if t.LabelSource != FromARIA && t.LabelSource != FromLabel {
		return ""
	}
	shown := Text(t.Node)
	if !strings.Contains(t.Label, shown) {
		shown = nameText(t.Node) // its arrow may be a character that the name leaves out
	}
	return trimLabel(collapse(strings.Replace(t.Label, shown, "", 1)))
}

// Seen returns the target as a person meets it: its face, if that has a name.
func (t *Target) Seen() *Target {
	if t.Face != nil && t.Face.ownLabel() != "" {
		return t.Face
	}
	return t
}

// maxFaceGap is how many elements may stand between a select and its face.
const maxFaceGap = 2

func (p *Page) faceOf(t *Target) *Target {
	if t.within != nil && t.within.IsCombobox() && !t.within.Hidden {
		return t.within
	}
	top := t.Node
	for level := 0; level < maxWrappers && top.Parent != nil && isAlone(top); level++ {
		top = top.Parent
	}
	if top.Parent == nil || !top.Parent.Is(driver.Rendered) {
		return nil
	}
	at := slices.Index(top.Parent.Children, top)
	for _, step := range []int{-1, 1} {
		if face := p.faceAmong(t, top.Parent.Children, at, step); face != nil {
			return face
		}
	}
	return nil
}

// isAlone reports whether an element is all that its parent holds.
func isAlone(n *driver.Node) bool {
	return !slices.ContainsFunc(n.Parent.Children, func(other *driver.Node) bool {
		return other != n && (other.Tag != "" || !isBlank(other.Text)) && !guardsSelect(other)
	})
}

// guardsSelect reports whether an input is put away with a select, to pass focus on to its face.
func guardsSelect(n *driver.Node) bool {
	return n.Tag == "input" && n.Is(driver.Transparent|driver.OutOfSight) && !n.HasAttr("name") && isTrue(n.Parent.Attr("aria-hidden")) &&
		slices.ContainsFunc(n.Parent.Children, func(other *driver.Node) bool { return other.Tag == "select" })
}

// faceAmong looks through a select's siblings in one direction, up to the next field or label.
func (p *Page) faceAmong(t *Target, siblings []*driver.Node, at, step int) *Target {
	var likeness *Target  // a face without a role, unless a combobox follows
	var list *driver.Node // one that stands between the select and its label
	gap, pastLabel := 0, false
	for i := at + step; 0 <= i && i < len(siblings) && gap <= maxFaceGap; i += step {
		if hasWord(siblings[i].Text) {
			return nil
		}
		if siblings[i].Tag != "" {
			gap++
		}
		for n := range Descendants(siblings[i]) {
			other := p.targets[n.ID]
			switch {
			case !pastLabel && Role(n) == string(Listbox):
				list = n
			case n.Tag == "label" && p.labelled[n] == t.Node:
				pastLabel = true
			case n.Tag == "label" && n.Is(driver.Rendered):
				return nil
			case other == nil || other.Hidden || other.Kind == Listbox || other.Kind == Option:
			case pastLabel && list != nil && other.ownLabel() == "" && slices.Contains(p.ListsOf(other), list):
				return other
			case pastLabel && (t.Label == "" || other.ownLabel() != t.Label): // it is the next field
				return likeness
			case !other.Part && other.IsCombobox() && isFaceOf(t, other):
				return other
			case !other.Part && isFaceOf(t, other):
				likeness = cmp.Or(likeness, other)
			case other.Part, other.IsField():
				return likeness
			}
		}
		if likeness != nil {
			break
		}
	}
	return likeness
}

func isFaceOf(t, face *Target) bool {
	if face.IsCombobox() {
		name := face.ownLabel()
		return name == "" || t.LabelSource != FromLabel && t.LabelSource != FromARIA || strings.Contains(name, t.Label)
	}
	// A search box submits nothing, unlike a field that is shown in the select's place.
	if t.Hidden && face.InputType == "text" && !face.Node.HasAttr("name") {
		sharesBox := face.Node.Parent == t.Node.Parent && isBox(t.Node.Parent)
		tookOver := t.Node.Attr("tabindex") == "-1" && isBox(face.Node.Parent)
		if sharesBox || tookOver {
			return true
		}
	}
	// Without a role, only showing the select's choice gives a face away.
	if face.IsField() && !face.ReadOnly || face.Kind == Select || face.Submits() {
		return false
	}
	return slices.ContainsFunc(Choices(t.Node), func(c Choice) bool {
		return c.Selected && c.Label != "" && strings.HasPrefix(face.Value(), c.Label)
	})
}

// isBox reports whether an element is the outline of one widget, and takes its clicks.
func isBox(n *driver.Node) bool { return n.Tag == "div" && n.Is(driver.Clickable) }

// showsFace reports whether a concealed control is the working part of something
// that a person sees, and so no trap for bots.
func showsFace(t *Target) bool {
	if t.InputType == "file" || t.InputType == "range" {
		return true
	}
	if n := t.Node; n.Attr("autocomplete") == "one-time-code" && n.Attr("inputmode") == "numeric" && n.Attr("tabindex") != "-1" && !hiddenFromReaders(n) {
		return true // the boxes of a code are drawn for it
	}
	if t.Kind == Input && t.LabelSource == FromARIA && !t.Node.Is(driver.OutOfSight) && t.Node.Attr("tabindex") != "-1" && hostShows(t) {
		return true // it is transparent while its label rests on it
	}
	// A dropdown that can't be searched keeps an input only to hear the keys.
	takesNoText := t.ReadOnly || firstToken(t.Node.Attr("inputmode")) == "none"
	return t.Kind == Input && t.IsCombobox() && takesNoText && t.Node.HasAttr("aria-expanded") && t.Node.Attr("tabindex") != "-1"
}

// hostShows reports whether the component that a field is in draws the field's name.
func hostShows(t *Target) bool {
	for host := t.Node; host != nil && t.Node.Tree != 0; host = host.Parent {
		if host.ID == t.Node.Tree {
			return trimLabel(host.Attr("label")) == t.Label && strings.Contains(Text(host), t.Label)
		}
	}
	return false
}

// OwnLabel returns the control's first rendered label element, or nil.
func (p *Page) OwnLabel(t *Target) *driver.Node {
	for _, label := range p.labels[t.Node] {
		if label.Is(driver.Rendered) {
			return label
		}
	}
	return nil
}

// maxBoxDepth is how far above a control the outline of its widget may be.
const maxBoxDepth = 4

// Wrappers returns the elements around a control that hold no other field, innermost first.
func (p *Page) Wrappers(t *Target) []*driver.Node {
	var wrappers []*driver.Node
	for n := t.Node.Parent; n != nil && len(wrappers) < maxBoxDepth; n = n.Parent {
		if n.Tag == "body" || n.Tag == "main" || p.scopes[n.ID] != nil && p.scopes[n.ID].Kind != GroupScope || p.holdsOther(n, t) {
			break
		}
		wrappers = append(wrappers, n)
	}
	return wrappers
}

func (p *Page) isInBoxOf(field, button *Target) bool {
	return slices.ContainsFunc(p.Wrappers(field), func(n *driver.Node) bool { return Contains(n, button.Node) })
}

func (p *Page) holdsOther(n *driver.Node, t *Target) bool {
	for d := range Descendants(n) {
		other := p.Listed(d)
		if other != nil && other != t && other.Face != t && other.Kind != Listbox && (other.IsField() || other.Submits()) {
			return true
		}
	}
	return false
}

// IsFace reports whether an element that lies over a control belongs to it: it is in
// its label or, for a control that the page draws, in its wrappers.
func (p *Page) IsFace(t *Target, cover *driver.Node) bool {
	for n := cover; n != nil && !Contains(n, t.Node); n = n.Parent {
		if p.Listed(n) != nil || p.scopes[n.ID] != nil {
			return false // a link in the label, or a pop-up
		}
	}
	holds := func(n *driver.Node) bool { return Contains(n, cover) }
	drawn := t.Concealed || t.IsCombobox()
	return slices.ContainsFunc(p.labels[t.Node], holds) || drawn && slices.ContainsFunc(p.Wrappers(t), holds)
}

// readBeside finds the choice that a combobox shows beside its input, which it keeps
// empty for searching.
func (p *Page) readBeside(t *Target) {
	if t.Kind != Input || !t.IsCombobox() || t.LabelSource == FromNearby && !t.Concealed && t.wrapper() == nil {
		return
	}
	const levels = 2
	inner := t.Node
	for level := 0; level < levels && inner.Parent != nil && !p.holdsOther(inner.Parent, t); level++ {
		var shown []string
		before := true
		for _, n := range inner.Parent.Children {
			before = before && n != inner
			if n.Tag == "label" || n.Tag == "legend" {
				return // this is the field's row, not its box
			}
			if text := p.chosenText(t, n); n != inner && text != "" && (before || t.Concealed || n.Attr("title") == text) {
				shown = append(shown, text)
			}
		}
		if shown != nil {
			t.Beside = strings.Join(shown, ", ")
			return
		}
		inner = inner.Parent
	}
}

// chosenText returns an element's text, unless that can't be a choice.
func (p *Page) chosenText(t *Target, n *driver.Node) string {
	if n.Tag == "" || !n.Is(driver.Rendered) || isTrue(n.Attr("aria-hidden")) || n.HasAttr("aria-live") || p.Listed(n) != nil {
		return ""
	}
	id := strings.ToLower(n.Attr("id"))
	text := textOf(n, textStyle{noButtons: true})
	isPrompt := strings.HasSuffix(id, "placeholder") || id != "" && strings.Contains(strings.ToLower(t.Node.Attr("aria-describedby")), id) ||
		showsPlaceholder(n, text) || asksForChoice(text, t.Label)
	if isPrompt || trimLabel(text) == t.Label {
		return ""
	}
	return text
}
