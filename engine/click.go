package engine

import (
	"context"
	"errors"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

func (a *attempt) click(ctx context.Context, t *page.Target) error {
	return a.point(ctx, t, driver.Input{Kind: driver.Click})
}

// point sends a click or a hover to where a user sees the target.
func (a *attempt) point(ctx context.Context, t *page.Target, in driver.Input) error {
	v := a.latest()
	label := v.StandIn(t)
	node := t.Node
	if label != nil && t.Concealed && !t.Node.Is(driver.Transparent) {
		node = label
	}
	in.Target = node.ID
	err := a.send(ctx, in)
	covered, isCovered := errors.AsType[*driver.CoveredError](err)
	if isCovered && label != nil && node != label {
		// A checkbox behind its styled label is clicked as a user clicks it.
		in.Target = label.ID
		err = a.send(ctx, in)
		covered, isCovered = errors.AsType[*driver.CoveredError](err)
	}
	switch {
	case isCovered:
		return Errorf(CodeTargetNotActionable, "%s “%s” is covered by %s", t.Kind, t.Label, a.s.elementName(v, covered.By))
	case err != nil:
		return err
	}
	return a.lookAgain(ctx)
}

// elementName describes any element so that its page's author knows it.
func (s *Session) elementName(v *view, id driver.NodeID) string {
	n, _ := v.Find(id)
	if n == nil {
		return "an element that has just appeared"
	}
	tag := []string{n.Tag}
	for _, attr := range []string{"id", "class", "role", "aria-label"} {
		if value := n.Attr(attr); value != "" {
			tag = append(tag, attr+`="`+s.clip(value)+`"`)
		}
	}
	name := "<" + strings.Join(tag, " ") + ">"
	if text := page.Text(n); text != "" && n.Control == nil {
		name += " “" + s.clip(text) + "”"
	}
	return name
}

func (a *attempt) press(ctx context.Context, t *page.Target, name string) error {
	key, ok := driver.KeyNamed(name)
	if !ok {
		return errors.New("the value is not a key; use one character, or a name such as Enter, Tab, Shift+Tab, Escape, Space or ArrowDown")
	}
	a.tabbed = key.Code == "Tab"
	return a.sendAndLook(ctx, driver.Input{Kind: driver.Press, Target: t.Node.ID, Key: key})
}
