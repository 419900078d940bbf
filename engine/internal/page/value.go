package page

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// Value returns a control's value: for one that is not native, the text it shows,
// or a slider's number.
func (t *Target) Value() string {
	if t.Node.Control != nil && (t.Kind == Input || t.Kind == Textarea || t.Kind == Select) {
		return t.Node.Control.Value
	}
	if t.Kind == Slider {
		return cmp.Or(t.Node.Attr("aria-valuenow"), t.Node.Attr("aria-valuetext"))
	}
	text := Text(t.Node)
	if t.Kind == Spinbutton {
		return cmp.Or(strings.TrimFunc(text, isDirectionMark), t.Node.Attr("aria-valuenow"))
	}
	return text
}

func isDirectionMark(r rune) bool { return unicode.Is(unicode.Bidi_Control, r) }

// Held is [Target.Value] without what an empty widget shows in its place, and with the
// choice that a combobox shows beside its empty input.
func (t *Target) Held() string {
	value := t.Value()
	switch {
	case value == "":
		return t.Beside
	case t.Kind == Spinbutton && !t.Node.HasAttr("aria-valuenow") && !strings.ContainsFunc(value, unicode.IsDigit):
		return "" // as "mm" or "--"
	case t.Kind == Input && t.InputType != "password" && strings.Contains(value, "__") && !hasWord(value[len(CallingCode(value)):]):
		return "" // the slots of a mask
	case t.Kind == Textbox && slices.ContainsFunc(t.Node.Children, func(n *driver.Node) bool { return showsPlaceholder(n, value) }):
		return ""
	case !t.TakesText() && t.IsCombobox() && t.isPlaceholder(value):
		return ""
	}
	return value
}

// CallingCode returns the "+44" that stands apart at the start of a text, or "".
func CallingCode(text string) string {
	digits, hasPlus := strings.CutPrefix(text, "+")
	count := len(digits) - len(strings.TrimLeft(digits, "0123456789"))
	if !hasPlus || count == 0 || count > len("351") {
		return ""
	}
	return text[:len("+")+count]
}

// IsStepped reports whether the target is a slider or a spin button that the page
// draws, and that is set with the arrow keys.
func (t *Target) IsStepped() bool {
	return t.Kind == Slider || t.Kind == Spinbutton && !t.TakesText()
}

// What the buttons that step a number are called.
var (
	moreWords = []string{"+", "plus", "increase", "increment"}
	lessWords = []string{"-", "−", "minus", "decrease", "decrement"}
)

// HasStepButtons reports whether a text input without a role has buttons for more and less in its box.
func (p *Page) HasStepButtons(t *Target) bool {
	if t.InputType != "text" || Role(t.Node) == string(Spinbutton) {
		return false
	}
	const reach = 2
	at := slices.Index(p.Targets, t)
	around := p.Targets[max(at-reach, 0):min(at+reach+1, len(p.Targets))]
	has := func(names []string) bool {
		return slices.ContainsFunc(around, func(button *Target) bool {
			isNamed := button.Kind == Button && slices.Contains(names, strings.ToLower(firstToken(button.Label)))
			return isNamed && p.isInBoxOf(t, button)
		})
	}
	return has(moreWords) && has(lessWords)
}

// IsSegment reports whether the target is a spin button that takes digits but is no
// input, as each part of a date or a time is.
func (t *Target) IsSegment() bool {
	editable, ok := t.Node.Lookup("contenteditable")
	return t.Kind == Spinbutton && ok && isEditable(editable)
}

// Segments returns all those of the field that a segment is in, in order.
func (p *Page) Segments(t *Target) []*Target {
	at := slices.Index(p.Targets, t)
	if at < 0 {
		return []*Target{t}
	}
	belongs := func(other *Target) bool {
		return other.IsSegment() && other.Scope == t.Scope && areNear(t.Node, other.Node)
	}
	start, end := at, at+1
	for start > 0 && belongs(p.Targets[start-1]) {
		start--
	}
	for end < len(p.Targets) && belongs(p.Targets[end]) {
		end++
	}
	return p.Targets[start:end]
}
