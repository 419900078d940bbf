package page

import (
	"cmp"
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// name computes a control's accessible name. Unlike a screen reader's, it never
// takes in another control's value, which could be a secret.
func (p *Page) name(t *Target) (string, LabelSource) {
	n := t.Node
	if name := trimLabel(p.ariaName(n, t.Frame)); name != "" {
		return name, FromARIA
	}
	if name := trimLabel(p.labelText(n)); name != "" {
		return name, FromLabel
	}
	if name := contentName(t); name != "" {
		return cmp.Or(trimLabel(name), name), FromContent
	}
	if name := trimLabel(collapse(n.Attr("title"))); name != "" {
		return name, FromTitle
	}
	if name := trimLabel(collapse(cmp.Or(n.Attr("placeholder"), n.Attr("aria-placeholder")))); name != "" {
		return name, FromPlaceholder
	}
	return "", NoLabel
}

// hostName is the name of the component whose shadow root holds the field.
func (p *Page) hostName(t *Target) (string, LabelSource) {
	for host := t.Node; host != nil && t.Node.Tree != 0; host = host.Parent {
		if host.ID != t.Node.Tree {
			continue
		}
		if name := trimLabel(cmp.Or(p.ariaName(host, t.Frame), p.labelText(host))); name != "" {
			return name, FromARIA
		}
	}
	return "", NoLabel
}

func (p *Page) ariaName(n *driver.Node, frame *Frame) string {
	return cmp.Or(p.referencedText(n, frame, "aria-labelledby", false), collapse(n.Attr("aria-label")))
}

// referencedText joins the text of the elements that an attribute lists by id.
func (p *Page) referencedText(n *driver.Node, frame *Frame, attr string, renderedOnly bool) string {
	var parts []string
	for id := range strings.FieldsSeq(n.Attr(attr)) {
		source := p.ByID(n, frame, id)
		if source == nil || renderedOnly && !source.Is(driver.Rendered) {
			continue
		}
		text, known := p.texts[source]
		if !known {
			text = cmp.Or(collapse(source.Attr("aria-label")), nameText(source))
			p.texts[source] = text
		}
		parts = append(parts, text)
	}
	return collapse(strings.Join(parts, " "))
}

func (p *Page) labelText(control *driver.Node) string {
	labels := p.labels[control]
	if len(labels) == 0 {
		return ""
	}
	// A hidden label names its control only if no rendered one does: pages keep
	// their error messages in hidden labels.
	var shown []string
	for _, label := range labels {
		if label.Is(driver.Rendered) {
			shown = append(shown, nameText(label))
		}
	}
	if text := collapse(strings.Join(shown, " ")); text != "" {
		return text
	}
	return nameText(labels[0])
}

// HasVisibleLabel reports whether a person can see a label element of the control.
func (p *Page) HasVisibleLabel(t *Target) bool {
	return slices.ContainsFunc(p.labels[t.Node], func(label *driver.Node) bool {
		return label.Is(driver.Rendered) && !label.Is(driver.Transparent) && hasWord(Text(label))
	})
}

// Wording returns a field's label without what its icons add: the name of a picture, or
// the word that an icon font draws as one.
func (p *Page) Wording(t *Target) string {
	if t.LabelSource != FromLabel {
		return t.Label
	}
	wording, labels := t.Label, p.labels[t.Node]
	if own := nearestLabels(t.Node, labels); len(own) == 1 && len(labels) > 1 {
		wording, labels = trimLabel(nameText(own[0])), own
	}
	for _, label := range labels {
		for n := range Descendants(label) {
			if n != label && isIcon(n) {
				wording = strings.Replace(wording, cmp.Or(ownName(n), Text(n)), "", 1)
			}
		}
	}
	if !hasWord(wording) {
		return t.Label
	}
	return collapse(wording)
}

// nearestLabels returns the rendered labels in a control's smallest wrapper that has any.
// Where a page repeats an id, the others are of another control.
func nearestLabels(control *driver.Node, labels []*driver.Node) (nearest []*driver.Node) {
	for wrapper := control.Parent; len(labels) > 1 && wrapper != nil && nearest == nil; wrapper = wrapper.Parent {
		for _, label := range labels {
			if label.Is(driver.Rendered) && Contains(wrapper, label) {
				nearest = append(nearest, label)
			}
		}
	}
	return nearest
}

func isIcon(n *driver.Node) bool {
	if n.Tag == "svg" || n.Tag == "img" || strings.HasSuffix(n.Tag, "-icon") || Role(n) == "img" {
		return true
	}
	// A wrapper such as "label-with-icon" holds more than one word.
	return classWord(n.Attr("class"), func(word string) bool { return word == "icon" || word == "icons" || word == "symbols" }) &&
		!strings.Contains(Text(n), " ")
}

func lead(label *driver.Node) string {
	for n := range Descendants(label) {
		if hasWord(n.Text) {
			return n.Text
		}
	}
	return ""
}

func contentName(t *Target) string {
	n := t.Node
	if n.Tag == "input" && t.Kind == Button {
		value, hasValue := n.Lookup("value")
		switch {
		case t.InputType == "image":
			return collapse(cmp.Or(n.Attr("alt"), value, n.Attr("title"), "Submit"))
		case !hasValue && t.InputType == "submit":
			return "Submit"
		case !hasValue && t.InputType == "reset":
			return "Reset"
		}
		return collapse(value)
	}
	if t.IsField() && !t.IsCheckable() {
		return "" // its content is its value
	}
	if name := nameText(n); name != "" {
		return name
	}
	return textOf(n, textStyle{accessible: true}) // a link may hold nothing but a button
}

// NamedAlike reports whether an element that was read alone has all that the
// target's label was made of. If not, only a new snapshot can tell its label.
func (p *Page) NamedAlike(t *Target, now *driver.Element) bool {
	for _, attr := range []string{"aria-label", "title", "placeholder"} {
		if now.Node.Attr(attr) != t.Node.Attr(attr) {
			return false
		}
	}
	var labels strings.Builder
	for _, label := range p.labels[t.Node] {
		labels.WriteString(rawText(label))
	}
	return now.LabelText == labels.String() && !now.Node.HasAttr("aria-labelledby")
}

// Description returns the rendered text that aria-describedby points to.
func (p *Page) Description(t *Target) string {
	return p.referencedText(t.Node, t.Frame, "aria-describedby", true)
}

// ErrorMessage returns the rendered text that aria-errormessage points to.
func (p *Page) ErrorMessage(t *Target) string {
	return p.referencedText(t.Node, t.Frame, "aria-errormessage", true)
}

func trimLabel(s string) string { return strings.TrimRight(s, " :*：＊") }
