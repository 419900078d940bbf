package engine

import (
	"context"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

// A widget is how one kind of control is operated. Each kind has its own file, and
// goes by roles and behaviour alone.
type widget struct {
	actions       actionSet
	fill          func(a *attempt, ctx context.Context, b *binding, t *page.Target, text string, keys bool) error
	choose        func(a *attempt, ctx context.Context, b *binding, t *page.Target, wanted string) error
	chooseSeveral func(a *attempt, ctx context.Context, b *binding, t *page.Target, wanted []string) error
}

// widgetOf is the table of widgets. The first case that fits counts.
func widgetOf(t *page.Target) widget {
	hasOptions := t.Kind == page.Listbox || t.IsCombobox()
	switch {
	case t.Kind == page.Select && t.Face != nil && t.Face.TakesText():
		return widget{comboboxActions, nil, (*attempt).chooseNative, (*attempt).chooseSeveralNative}
	case t.Kind == page.Select:
		return widget{choiceActions, nil, (*attempt).chooseNative, (*attempt).chooseSeveralNative}
	case t.IsChooser() && t.MayOpenCalendar():
		return widget{pickerActions, (*attempt).refuseText, (*attempt).chooseARIA, (*attempt).chooseSeveralARIA}
	case hasOptions && t.TakesText():
		return widget{comboboxActions, (*attempt).fill, (*attempt).chooseARIA, (*attempt).chooseSeveralARIA}
	case hasOptions:
		return widget{choiceActions, nil, (*attempt).chooseARIA, (*attempt).chooseSeveralARIA}
	case t.IsSegment():
		return widget{actions: textActions, fill: (*attempt).fillSegments}
	case t.InputType == "range":
		return widget{actions: textActions, fill: (*attempt).fillRange}
	case t.IsStepped():
		return widget{actions: textActions, fill: (*attempt).stepTo}
	case t.TakesText() && page.Role(t.Node) == string(page.Spinbutton):
		return widget{actions: textActions, fill: (*attempt).fillSpinner}
	case t.MayOpenList():
		return widget{comboboxActions, (*attempt).fill, (*attempt).chooseARIA, (*attempt).chooseSeveralARIA}
	case t.TakesText(), t.ReadOnly && t.Kind == page.Textbox:
		return widget{actions: textActions, fill: (*attempt).fill}
	}
	return widget{actions: plainActions}
}

// An actionSet is the actions that a target takes.
type actionSet []Action

var (
	plainActions    = actionSet{Click, Press, Hover, Scroll, Upload}
	textActions     = actionSet{Click, Fill, Type, Press, Hover, Scroll}
	choiceActions   = actionSet{Click, Select, Press, Hover, Scroll}
	pickerActions   = actionSet{Click, Fill, Select, Press, Hover, Scroll}
	comboboxActions = actionSet{Click, Fill, Type, Select, Press, Hover, Scroll}
)

func actionsOf(t *page.Target) actionSet { return widgetOf(t).actions }

func (set actionSet) String() string {
	names := make([]string, len(set))
	for i, action := range set {
		names[i] = string(action)
	}
	return strings.Join(names, ", ")
}

// bindFace returns a binding, for one command, of what is drawn for a hidden select.
// It goes by the select's ref.
func (b *binding) bindFace(v *view, face *page.Target) *binding {
	bound := *b
	bound.node, bound.Control = face.Node.ID, v.identities().Control(face)
	return &bound
}
