package play

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/expect"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/scenario"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/wire"
)

// A view is an observation, in which steps look up what they name.
type view struct {
	engine.Observation
	document driver.DocumentID
	tree     wire.Value
	// recorded is set if it is a step's result.
	recorded bool
}

func (v *view) wire() (_ wire.Value, err error) {
	if v.tree.Kind == wire.Absent {
		v.tree, err = wire.Of(&v.Observation)
	}
	return v.tree, err
}

func (p *player) observe(ctx context.Context, goal string) error {
	observation, err := p.session.Observe(ctx, engine.ObserveRequest{Goal: goal})
	if err != nil {
		return err
	}
	if p.latest != nil {
		p.rememberTargets(p.latest.Targets)
	}
	p.latest = &view{Observation: observation, document: p.browser.document}
	p.outdated = false
	p.noteOptions(observation.Targets)
	if p.Watcher != nil {
		p.Watcher.Observed(ctx, p.place(), observation)
	}
	return nil
}

func (p *player) rememberTargets(targets []engine.Target) {
	if p.seen == nil {
		p.seen = map[engine.TargetRef]*engine.Target{}
	}
	for i := range targets {
		p.seen[targets[i].Ref] = &targets[i]
	}
}

// refresh observes, unrecorded, if nothing has since the top document loaded or a
// wait ended.
func (p *player) refresh(ctx context.Context) error {
	if p.latest != nil && !p.outdated {
		// Where the page or the browser is gone, the step itself will say so.
		pages, _ := p.browser.Browser.Pages(ctx)
		current := p.session.CurrentPage()
		i := slices.IndexFunc(pages, func(page driver.Page) bool { return page.ID == current })
		if i < 0 || pages[i].Document == p.latest.document {
			return nil
		}
	}
	return p.withoutFaults(func() error { return p.observe(ctx, "") })
}

// withoutFaults keeps the scenario's faults for its own steps.
func (p *player) withoutFaults(call func() error) error {
	faults := p.browser.faults
	p.browser.faults = nil
	defer func() { p.browser.faults = faults }()
	return call()
}

// A list is one of an observation's lists, as a step names its items.
type list struct {
	key, noun string
	// shown are the fields that tell candidates apart in a message.
	shown []string
}

var (
	targetList = list{"targets", "target", []string{"label", "caption", "kind", "meaning", "testId", "context", "ref"}}
	scopeList  = list{"scopes", "scope", []string{"label", "kind", "ref"}}
	formList   = list{"fillableForms", "form", []string{"purpose", "loginStep", "presence", "fillRef"}}
)

var errNoMatch = errors.New("matches")

// findNow returns the index of the one item of the latest observe that s names.
func (p *player) findNow(ctx context.Context, in list, s scenario.Selector) (int, error) {
	if err := p.refresh(ctx); err != nil {
		return 0, err
	}
	tree, err := p.latest.wire()
	if err != nil {
		return 0, err
	}
	items := tree.Get(in.key).Items
	found := p.matching(s.Fields, items)
	if len(found) == 0 {
		found = p.matching(byCaption(s.Fields), items)
	}
	present := slices.DeleteFunc(slices.Clone(found), func(i int) bool { return !isThereForPeople(items[i]) })
	switch {
	case len(found) == 0:
		return 0, fmt.Errorf("no %s %w %s on %s; %s", in.noun, errNoMatch, s.Fields, p.latest.URL, in.nearest(s.Fields, items))
	case s.Nth != nil && *s.Nth < len(found):
		return found[*s.Nth], nil
	case s.Nth != nil:
		return 0, fmt.Errorf("nth is %d, but %s has these %w, counted from 0:%s", *s.Nth, s.Fields, errNoMatch, in.describe(items, found))
	case len(found) == 1:
		return found[0], nil
	case len(present) == 1:
		return present[0], nil
	}
	return 0, fmt.Errorf("%d %ss match %s; add another field, or nth (from 0):%s", len(found), in.noun, s.Fields, in.describe(items, found))
}

// byCaption returns the fields with a caption in place of the label.
func byCaption(fields wire.Value) wire.Value {
	fields.Items = slices.Clone(fields.Items)
	for i := range fields.Items {
		if fields.Items[i].Key == "label" {
			fields.Items[i].Key = "caption"
		}
	}
	return fields
}

// isThereForPeople is false for a form that has gone, and for a honeypot. Neither makes
// a name ambiguous.
func isThereForPeople(item wire.Value) bool {
	presence := item.Get("presence").Text
	return (presence == "" || presence == string(engine.Present)) && item.Get("state", "honeypot").Text != "true"
}

func (p *player) matching(want wire.Value, items []wire.Value) []int {
	if found := matching(want, items); len(found) > 0 {
		return found
	}
	// The observation may show "[redacted]" where the scenario names the text.
	return matching(want.Rewrite(p.session.Redact), items)
}

func matching(want wire.Value, items []wire.Value) []int {
	var found []int
	for i, item := range items {
		if expect.Matches(want, item) {
			found = append(found, i)
		}
	}
	return found
}

func (l list) nearest(want wire.Value, items []wire.Value) string {
	if len(items) == 0 {
		return "it has none"
	}
	order, distances := make([]int, len(items)), make([]float64, len(items))
	for i, item := range items {
		// Those that are not even close stay in the page's order.
		order[i], distances[i] = i, min(expect.Distance(want, item), float64(len(want.Items))-0.5)
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(distances[a], distances[b]) })
	return "the candidates:" + l.describe(items, order)
}

const maxCandidates = 15

func (l list) describe(items []wire.Value, indexes []int) string {
	var lines []string
	for _, i := range indexes[:min(len(indexes), maxCandidates)] {
		brief := wire.Object()
		for _, key := range l.shown {
			if field := items[i].Get(key); field.Text != "" {
				brief.Items = append(brief.Items, field)
			}
		}
		lines = append(lines, brief.String())
	}
	if len(indexes) > maxCandidates {
		lines = append(lines, fmt.Sprintf("and %d more", len(indexes)-maxCandidates))
	}
	return indent(lines)
}

// target looks a target up. A bare ref is passed as it is, with what is known of it.
func (p *player) target(ctx context.Context, s scenario.Target) (engine.Target, error) {
	if text, ok := s.BareRef(); ok {
		return p.byRef(engine.TargetRef(text)), nil
	}
	i, err := p.find(ctx, targetList, s.Selector)
	if err != nil {
		return engine.Target{}, err
	}
	return p.latest.Targets[i], nil
}

func (p *player) byRef(ref engine.TargetRef) engine.Target {
	if p.latest != nil {
		if i := slices.IndexFunc(p.latest.Targets, func(t engine.Target) bool { return t.Ref == ref }); i >= 0 {
			return p.latest.Targets[i]
		}
	}
	if earlier, ok := p.seen[ref]; ok {
		return *earlier
	}
	return engine.Target{Ref: ref}
}

func (p *player) form(ctx context.Context, s scenario.Form) (engine.Form, error) {
	i, err := p.find(ctx, formList, s.Selector)
	if err != nil {
		return engine.Form{}, err
	}
	return p.latest.FillableForms[i], nil
}

// scope looks a scope up. A name that is only a target's gives that target's ref,
// for the engine to refuse.
func (p *player) scope(ctx context.Context, s scenario.Scope) (engine.ScopeRef, error) {
	if text, ok := s.BareRef(); ok {
		return engine.ScopeRef(text), nil
	}
	if _, err := p.findNow(ctx, scopeList, s.Selector); errors.Is(err, errNoMatch) {
		if i, err := p.findNow(ctx, targetList, s.Selector); err == nil {
			return engine.ScopeRef(p.latest.Targets[i].Ref), nil
		}
	}
	i, err := p.find(ctx, scopeList, s.Selector)
	if err != nil {
		return "", err
	}
	return p.latest.Scopes[i].Ref, nil
}
