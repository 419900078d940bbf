package page

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// maxWrappers is how far above its input the rest of a combobox may be.
const maxWrappers = 3

// A Choice is one option of a select, a listbox or a combobox.
type Choice struct {
	Node         *driver.Node
	Label, Value string
	// Title is the first line of an option that says more, as a description or its state.
	Title string
	// Disabled is set if a user can't pick it: it is disabled or not rendered.
	Disabled, Selected bool
	// Ticked is set if it is selected by a checkbox of its own.
	Ticked bool
}

// Choices returns the options of a select.
func Choices(selectNode *driver.Node) []Choice {
	choices := make([]Choice, 0, len(selectNode.Children))
	for n := range Descendants(selectNode) {
		if n.Tag != "option" {
			continue
		}
		text := rawText(n)
		choice := Choice{
			Node:     n,
			Label:    collapse(text),
			Disabled: n.Is(driver.Disabled) || !n.Is(driver.Rendered),
			Selected: n.Is(driver.Checked),
		}
		if label := n.Attr("label"); label != "" {
			choice.Label = collapse(label)
		}
		var ok bool
		if choice.Value, ok = n.Lookup("value"); !ok {
			choice.Value = strings.Join(strings.FieldsFunc(text, isASCIISpace), " ")
		}
		choices = append(choices, choice)
	}
	return choices
}

func isASCIISpace(r rune) bool { return strings.ContainsRune(" \t\r\n\f", r) }

// Choice returns a target with the role option as a choice.
func (t *Target) Choice() Choice {
	n := t.Node
	ticked := holdsTick(n)
	return Choice{
		Node:     n,
		Label:    t.Label,
		Value:    cmp.Or(n.Attr("data-value"), n.Attr("value"), t.Label),
		Disabled: t.Disabled,
		Title:    titleOf(n),
		Selected: isTrue(cmp.Or(n.Attr("aria-checked"), n.Attr("aria-selected"))) || ticked,
		Ticked:   ticked,
	}
}

// IsCalled reports whether the choice has that label or title.
func (c Choice) IsCalled(name string) bool { return c.Label == name || c.Title == name && name != "" }

// titleOf returns an option's first line with a letter, but for one that leads up to the next.
func titleOf(option *driver.Node) string {
	var lines []string
	var line strings.Builder
	endLine := func() {
		if text := collapse(line.String()); strings.ContainsFunc(text, unicode.IsLetter) && !strings.HasSuffix(text, ",") {
			lines = append(lines, text)
		}
		line.Reset()
	}
	var read func(n *driver.Node)
	read = func(n *driver.Node) {
		if !n.Is(driver.Rendered) && !isBlank(n.Text) || isTrue(n.Attr("aria-hidden")) {
			return
		}
		line.WriteString(n.Text)
		if isBlock(n.Tag) {
			endLine()
			defer endLine()
		}
		for _, child := range n.Children {
			read(child)
		}
	}
	read(option)
	endLine()
	return firstOf(lines)
}

// holdsTick reports whether an option shows its state by a checkbox of its own.
func holdsTick(option *driver.Node) bool {
	for n := range Descendants(option) {
		if n.Is(driver.Checked) && inputType(n) == "checkbox" {
			return true
		}
	}
	return false
}

// IsCombobox reports whether the target offers options through ARIA.
func (t *Target) IsCombobox() bool {
	if t.Kind == Select {
		return false
	}
	n := t.Node
	autocomplete := firstToken(n.Attr("aria-autocomplete"))
	switch popup := firstToken(n.Attr("aria-haspopup")); {
	case popup == "listbox", autocomplete == "list", autocomplete == "both":
		return true
	case popup == "dialog" && t.Kind == Input && !t.ReadOnly: // a date is typed, not picked from its calendar
		return false
	}
	return Role(n) == "combobox" || t.dropsDown || t.wrapper() != nil
}

// foldsItsOptions reports whether a listbox is a whole dropdown: it takes focus, opens and
// closes, and has an arrow beside the box with its options.
func foldsItsOptions(listbox *driver.Node) bool {
	isArrow := func(n *driver.Node) bool { return n.Tag == "i" || n.Tag == "svg" }
	return listbox.HasAttr("aria-expanded") && listbox.HasAttr("tabindex") && slices.ContainsFunc(listbox.Children, isArrow)
}

// MayOpenList reports whether a text input without a role shows a sign of being a dropdown:
// it is read-only and takes clicks, or it has an icon and turns the browser's own suggestions off.
func (t *Target) MayOpenList() bool {
	if t.InputType != "text" {
		return false
	}
	if t.ReadOnly {
		inButton := t.within != nil && t.within.Kind == Button
		return t.Node.Is(driver.Pointer) || t.Node.HasAttr("aria-haspopup") || inButton
	}
	siblings := t.Node.Parent.Children
	if t.Node.Attr("autocomplete") != "off" || len(siblings) > maxSiblings {
		return false
	}
	return slices.ContainsFunc(siblings[slices.Index(siblings, t.Node)+1:], func(n *driver.Node) bool {
		return n.Tag == "span" && !hasWord(Text(n)) && slices.ContainsFunc(n.Children, isIcon)
	})
}

// IsChooser reports whether the target is a button that stands in a form as a select would.
func (t *Target) IsChooser() bool { return t.Kind == Button && t.Nearby != "" && t.IsCombobox() }

// Withhold keeps the choice that a chooser shows out of its label, and out of Markdown.
func (t *Target) Withhold() {
	if t.IsChooser() {
		t.Label, t.LabelSource, t.withheld = t.Nearby, FromNearby, true
	}
}

// wrapper returns the element around an input that has the role combobox for it, as
// older ARIA asks, or nil.
func (t *Target) wrapper() *driver.Node {
	if t.Kind != Input {
		return nil
	}
	for n, level := t.Node.Parent, 0; n != nil && level < maxWrappers; n, level = n.Parent, level+1 {
		if Role(n) == "combobox" {
			return n
		}
	}
	return nil
}

// InputOf returns the rendered input that a combobox wraps, or nil.
func (p *Page) InputOf(combobox *Target) *Target {
	for n := range Descendants(combobox.Node) {
		if t := p.Listed(n); t != nil && !t.Concealed && t.wrapper() == combobox.Node {
			return t
		}
	}
	return nil
}

// ListsOf returns the elements in which a listbox or combobox says its options are.
func (p *Page) ListsOf(t *Target) []*driver.Node {
	lists := []*driver.Node{t.Node}
	for _, owner := range []*driver.Node{t.Node, t.wrapper()} {
		if owner == nil {
			continue
		}
		for id := range strings.FieldsSeq(owner.Attr("aria-controls") + " " + owner.Attr("aria-owns")) {
			lists = append(lists, p.ByID(owner, t.Frame, id))
		}
	}
	return lists
}

// IsExpanded reports whether the target says that what it controls is open.
func (t *Target) IsExpanded() bool { return isTrue(t.Node.Attr("aria-expanded")) }

// ShowsTag reports whether a combobox has an option's label in an element of its own.
func (t *Target) ShowsTag(label string) bool {
	for n := range Descendants(t.Node) {
		if n.Tag == "" && n.Is(driver.Rendered) && collapse(n.Text) == label {
			return true
		}
	}
	return false
}

// Shows reports whether a combobox shows an option's label.
func (t *Target) Shows(label string) bool {
	shown := strings.ToLower(t.Shown())
	label = strings.ToLower(label)
	// An option may say more than the control keeps, as "Berlin, Germany".
	return shown != "" && (strings.Contains(shown, label) || strings.HasPrefix(label, shown+" ") || strings.HasPrefix(label, shown+","))
}

// Shown returns the text in which a combobox would show its choice. One that keeps its
// input for searching shows it beside the input.
func (t *Target) Shown() string {
	style := textStyle{noLists: t.IsExpanded()} // an open list shows every option
	style.noOptions = Role(t.Node) == string(Listbox) && t.Kind == Combobox
	shown := cmp.Or(t.Value(), t.Beside)
	if t.Node.Control == nil {
		shown = cmp.Or(textOf(t.Node, style), t.Beside)
	}
	for n, level := t.Node.Parent, 0; shown == "" && n != nil && level < maxWrappers; n, level = n.Parent, level+1 {
		shown = textOf(n, style)
	}
	return shown
}
