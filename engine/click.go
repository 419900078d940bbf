package engine

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

func (a *attempt) click(ctx context.Context, t *page.Target) error {
	return a.point(ctx, t, driver.Input{Kind: driver.Click})
}

// point sends a click or a hover to where a user sees the target.
func (a *attempt) point(ctx context.Context, t *page.Target, in driver.Input) error {
	err := a.reach(ctx, t, in)
	if _, isCovered := errors.AsType[*driver.CoveredError](err); isCovered {
		cleared, clearErr := a.clearWay(ctx, t)
		if clearErr != nil {
			return clearErr
		}
		if now := a.latest().Target(t.Node.ID); cleared && now != nil && now.Label == t.Label && !now.Hidden {
			err = a.reach(ctx, now, in)
		}
	}
	switch covered, isCovered := errors.AsType[*driver.CoveredError](err); {
	case isCovered:
		return errorf(CodeTargetNotActionable, "%s “%s” is covered by %s", t.Kind, t.Label, a.s.elementName(a.latest(), covered.By))
	case errors.Is(err, driver.ErrOutOfReach):
		return errorf(CodeTargetNotActionable, "%s “%s” has no size, or no scrolling brings it into view", t.Kind, t.Label)
	case err != nil:
		return err
	}
	return a.lookAgain(ctx)
}

// reach tries the target and whatever stands for it, until the mouse lands on one.
// Failing that, it says what was in the way of the first that is in view.
func (a *attempt) reach(ctx context.Context, t *page.Target, in driver.Input) error {
	v := a.latest()
	failure := driver.ErrOutOfReach
	places := v.ClickPoints(t)
	for i := 0; i < len(places); i++ {
		in.Target = places[i].ID
		err := a.send(ctx, in)
		covered, isCovered := errors.AsType[*driver.CoveredError](err)
		if !isCovered {
			if !errors.Is(err, driver.ErrOutOfReach) {
				return err
			}
			continue
		}
		if errors.Is(failure, driver.ErrOutOfReach) {
			failure = err
		}
		cover, _ := v.Find(covered.By)
		if cover == nil || slices.Contains(places, cover) {
			continue
		}
		// A page may lay a transparent file input over the button that it draws.
		if v.IsFace(t, cover) || len(in.Files) > 0 && page.Alone(cover).InputType == "file" {
			places = append(places, cover)
		}
	}
	return failure
}

// wasNotSent reports whether an input failed before any of it reached the page.
func wasNotSent(err error) bool {
	_, covered := errors.AsType[*driver.CoveredError](err)
	return covered || errors.Is(err, driver.ErrGone) || errors.Is(err, driver.ErrOutOfReach)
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
