package engine

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/detect"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

// An ObserveRequest says what to observe. The zero value lists the current page.
type ObserveRequest struct {
	// Goal, such as "find the email field", has the targets ranked: by the model
	// if there is an assistive runtime, and else by their words.
	Goal string
	// Page is the tab to observe, which becomes the current one.
	Page PageRef
	// Explain asks for the evidence behind meanings and forms.
	Explain bool
}

// Observe lists what is on the page and gives each thing a ref. It retires the
// refs of elements that have gone.
func (s *Session) Observe(ctx context.Context, req ObserveRequest) (Observation, error) {
	return run(ctx, s, CommandObserve, CodeObserveFailed, func() (Observation, error) {
		t, err := s.openTab(ctx, req.Page)
		if err != nil {
			return Observation{}, err
		}
		goal := strings.TrimSpace(req.Goal)
		if goal != "" && s.isExposed(ctx, t) {
			return Observation{}, t.blockedByExposure(errorf(CodeProtectedObserveBlocked, "%s holds a protected value, so it can't be observed with a goal", t.URL))
		}
		v, err := s.look(ctx, t)
		if err != nil {
			return Observation{}, err
		}
		s.tabs.current = t
		o := s.observe(t, v)
		if req.Explain {
			options := v.options
			options.Explain = true
			o.Explanation = explain(detect.Read(v.Page, options), func(target *page.Target) TargetRef { return t.targets[target.Node.ID].ref })
		}
		if goal != "" {
			err = s.rank(ctx, &o, v, goal)
		}
		return o, err
	})
}

func (s *Session) observe(t *tab, v *view) Observation {
	s.retireMissing(t, v)
	s.keepDialogs(s.conn.browser.TakeDialogs())
	o := Observation{
		Outcome:  succeeded(ObservationCompleted),
		Location: t.location(),
		Status:   t.errorStatus(),
		Mode:     ModeDeterministic,
		Targets:  make([]Target, len(v.Targets)),
		Signals:  append(s.signals(v.Signals), s.dialogSignals(s.dialogs)...),
	}
	s.dialogs = nil
	for i, target := range v.Targets {
		o.Targets[i] = s.present(s.bind(t, target), v, target)
	}
	o.Scopes = s.listScopes(t, v, o.Targets)
	o.FillableForms = s.listForms(t, v)
	o.markPurposes()
	if whole := t.scopes[0]; whole != nil && slices.ContainsFunc(o.FillableForms, func(f Form) bool { return f.ScopeRef == whole.ref }) {
		o.withPageScope(whole.ref)
	}
	return o
}

// bindAll issues and retires refs as an observe does, for a command that lists nothing.
func (s *Session) bindAll(t *tab, v *view) {
	s.retireMissing(t, v)
	for _, target := range v.Targets {
		s.bind(t, target)
	}
	s.listScopes(t, v, make([]Target, len(v.Targets)))
}

func (o *Observation) markPurposes() {
	purposes := map[TargetRef]forms.Purpose{}
	for _, form := range o.FillableForms {
		for _, field := range form.Fields {
			purposes[field.TargetRef] = cmp.Or(purposes[field.TargetRef], form.Purpose) // present forms come first
		}
	}
	for i := range o.Targets {
		o.Targets[i].Purpose = purposes[o.Targets[i].Ref]
	}
}
