package page

import (
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// A Tag is one choice that stands before an input, with a button that takes it away.
type Tag struct {
	Label  string
	Remove *Target
}

// removeWords are what the button of a tag is called, or has in its class.
var removeWords = []string{"close", "remove", "delete", "dismiss", "×", "✕"}

// TagsOf returns the tags in the box of a text input, or of the one in a combobox, in order.
func (p *Page) TagsOf(t *Target) []Tag {
	if t.Kind == Combobox {
		for n := range Descendants(t.Node) {
			if input := p.targets[n.ID]; input != nil && input.Kind == Input {
				return p.TagsOf(input)
			}
		}
	}
	if t.InputType != "text" && t.InputType != "search" && !t.isEditableCombobox() {
		return nil
	}
	inner := t.Node
	for level := 0; level < maxBoxDepth && inner.Parent != nil && len(inner.Parent.Children) <= maxSiblings; level++ {
		var tags []Tag
		siblings := inner.Parent.Children
		for _, n := range siblings[:slices.Index(siblings, inner)] {
			if !n.Is(driver.Rendered) {
				continue
			}
			found := p.tagsIn(n)
			if found == nil && (labelIn(n).Tag == "label" || p.holdsTarget(n, nil)) {
				return nil // this is the field's row, not its box
			}
			tags = append(tags, found...)
		}
		if tags != nil {
			return tags
		}
		inner = inner.Parent
	}
	return nil
}

// isEditableCombobox reports whether editable content stands in for a dropdown's input.
func (t *Target) isEditableCombobox() bool { return t.Kind == Textbox && t.IsCombobox() }

// tagsIn returns the tags of an element that has no other controls, or nil.
func (p *Page) tagsIn(box *driver.Node) []Tag {
	var tags []Tag
	for n := range Descendants(box) {
		t := p.Listed(n)
		switch {
		case n.Tag == "label" || n.Tag == "legend" || n.Tag != "" && isHeading(n, marks{}):
			return nil
		case t == nil:
		case t.Kind != Button || t.Submits():
			return nil
		case t.removesTag():
			label := tagLabel(n, box)
			if label == "" {
				return nil
			}
			tags = append(tags, Tag{label, t})
		case !t.Implied:
			return nil
		}
	}
	return tags
}

// removesTag tells the cross of a tag from a button that is the tag itself.
func (t *Target) removesTag() bool {
	isRemoveWord := func(word string) bool { return slices.Contains(removeWords, word) }
	text := Text(t.Node)
	if words := wordsOf(text); len(words) > 0 {
		return isRemoveWord(words[0])
	}
	return isRemoveWord(text) || slices.ContainsFunc(wordsOf(t.Label+" "+t.Node.Attr("class")), isRemoveWord)
}

// tagLabel returns the nearest text around a tag's button.
func tagLabel(button, box *driver.Node) string {
	for n := button; n != box; {
		n = n.Parent
		text := strings.TrimSpace(strings.TrimSuffix(textOf(n, textStyle{noButtons: true}), Text(button)))
		if hasWord(text) {
			return shortLabel(text)
		}
	}
	return ""
}

// readTags has the tags of a dropdown's input count as its choice.
func (p *Page) readTags(t *Target) {
	if t.Kind != Input && !t.isEditableCombobox() || t.Beside != "" || !t.IsCombobox() && !t.MayOpenList() {
		return
	}
	var labels []string
	for _, tag := range p.TagsOf(t) {
		labels = append(labels, tag.Label)
	}
	t.Beside = strings.Join(labels, ", ")
	t.Faced = t.Faced || t.Concealed && !t.Frame.Concealed && labels != nil // they may leave it no room
}

// isNamedByTag reports whether the text before an input, which was taken for its label, is a tag.
func (p *Page) isNamedByTag(t *Target) bool {
	if t.LabelSource != FromNearby {
		return false
	}
	tags := p.TagsOf(t)
	return tags != nil && tags[len(tags)-1].Label == t.Label
}
