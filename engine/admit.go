package engine

import (
	"context"
	"slices"

	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

// admit makes act's checks, in the contract's order, and sends nothing.
func (a *attempt) admit(ctx context.Context, req ActRequest) (*binding, *page.Target, error) {
	s := a.s
	if _, err := s.syncTabs(ctx, false); err != nil {
		return nil, nil, err
	}
	b := s.refs.targets[req.Target]
	switch {
	case !wasIssued(req.Target, "t", s.refs.targetCount):
		return nil, nil, errorf(CodeUnknownTargetRef, "no observe of this session has listed a target “%s”", req.Target)
	case b == nil:
		return nil, nil, errorf(CodeStaleTargetRef, "%s is retired: its element has left the page", req.Target)
	case b.top != b.tab.Document:
		s.retire(b)
		return nil, nil, errorf(CodeStaleTargetRef, "%s was on a page that has since navigated to %s", b, b.tab.URL)
	case !slices.Contains(b.actions, req.Action):
		return nil, nil, errorf(CodeActionNotAllowedForTarget, "%s does not take “%s”; it takes %s", b, req.Action, b.actions)
	}

	var err error
	a.tab, s.tabs.current = b.tab, b.tab
	if a.before, err = s.look(ctx, b.tab); err != nil {
		return nil, nil, err
	}
	target, fate := b.locate(a.before)
	if fate == found && target.Inert {
		if _, err := a.clearWay(ctx, target); err != nil {
			return nil, nil, err
		}
		target, fate = b.locate(a.before)
	}
	switch fate {
	case found:
		return b, target, refuse(a.before, b, target, req)
	case scopeGone:
		return nil, nil, errorf(CodeTargetSurfaceNotLive, "the scope %s of %s has left the document", b.scope.ref, b)
	}
	s.retire(b)
	switch fate {
	case navigated:
		return nil, nil, errorf(CodeStaleTargetRef, "%s was in a frame that has since navigated", b)
	case changed:
		return nil, nil, errorf(CodeStaleTarget, "%s has become another control", b)
	}
	return nil, nil, errorf(CodeStaleTarget, "%s has left the page", b)
}

// refuse returns why a control that is there can't take the action now, or nil.
func refuse(v *view, b *binding, t *page.Target, req ActRequest) error {
	action := req.Action
	_, picksDay := dayToPick(t, req)
	if closed := t.ClosedScope(); closed != nil {
		return errorf(CodeTargetSurfaceInactive, "%s is in %s, which is closed", b, scopeName(closed))
	}
	switch {
	case t.Inert:
		return errorf(CodeTargetSurfaceUnavailable, "%s is inert, or behind a modal dialog", b)
	case t.Hidden && t.Scope != nil && t.Scope.Hidden:
		return errorf(CodeTargetSurfaceUnavailable, "%s is in %s, which is hidden", b, scopeName(t.Scope))
	case t.Frame.Hidden:
		return errorf(CodeTargetSurfaceUnavailable, "%s is in a hidden frame", b)
	case t.Hidden:
		return errorf(CodeTargetNotActionable, "%s is hidden", b)
	case action == Hover, action == Scroll: // a disabled control may say why in a tooltip
	case t.Disabled && v.gateOf(t) != nil:
		return errorf(CodeTargetGated, "%s is disabled, and the required “%s” before it has no value", b, v.gateOf(t).Label)
	case t.Disabled:
		return errorf(CodeTargetDisabled, "%s is disabled", b)
	case t.ReadOnly && !picksDay && (action == Fill || action == Type):
		return errorf(CodeTargetReadonly, "%s is read-only", b)
	case !slices.Contains(actionsOf(t), action):
		return errorf(CodeActionNotAllowedForTarget, "%s no longer takes “%s”", b, action)
	}
	return nil
}

func scopeName(s *page.Scope) string {
	if s.Label == "" {
		return "a " + string(s.Kind)
	}
	return "the " + string(s.Kind) + " “" + s.Label + "”"
}
