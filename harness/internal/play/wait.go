package play

import (
	"context"
	"errors"
	"regexp"
	"strings"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/harness/fixture"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/scenario"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/wire"
	"github.com/agentbrowse-go/agentbrowse/internal/failure"
)

func (p *player) wait(ctx context.Context, args *scenario.Wait) (any, error) {
	if args.For != nil {
		return done, p.redactError(p.browser.Browser.Wait(ctx, time.Duration(*args.For)))
	}
	request := engine.WaitRequest{Text: args.Text, URL: args.URL, Timeout: time.Duration(args.Timeout)}
	// The engine knows a label or a ref. Any other selector is ours to match.
	var shown, gone func(engine.Observation) bool
	request.Target, shown = p.nameOrMatcher(args.Target)
	request.Gone, gone = p.nameOrMatcher(args.Gone)
	// So is a URL that names the app's host, as the engine sees the base URL there.
	var address *regexp.Regexp
	if p.hasBaseURL() && strings.Contains(strings.ReplaceAll(args.URL, `\`, ""), fixture.AppHost) {
		if pattern, err := regexp.Compile(args.URL); err == nil {
			address, request.URL = pattern, ""
		}
	}
	if shown != nil || gone != nil || address != nil {
		request.Until = func(o engine.Observation) bool {
			return (shown == nil || shown(o)) && (gone == nil || !gone(o)) && (address == nil || address.MatchString(shownAddress(o.URL, p.App)))
		}
	}
	result, err := p.session.Wait(ctx, request)
	if err == nil {
		p.outdated = true
	}
	return result, err
}

func (p *player) nameOrMatcher(s *scenario.Target) (string, func(engine.Observation) bool) {
	if s == nil {
		return "", nil
	}
	if name, ok := s.Name(); ok {
		return name, nil
	}
	return "", p.lists(targetList, s.Selector)
}

// lists returns a test of whether an observation has what s names.
func (p *player) lists(in list, s scenario.Selector) func(engine.Observation) bool {
	return func(o engine.Observation) bool {
		tree, err := wire.Of(&o)
		found := p.matching(s.Fields, tree.Get(in.key).Items)
		return err == nil && len(found) > 0 && (s.Nth == nil || *s.Nth < len(found))
	}
}

// lookupTimeout is how long a step waits for what it names.
const lookupTimeout = 5 * time.Second

// find is findNow, but waits for what the latest observe lacks.
func (p *player) find(ctx context.Context, in list, s scenario.Selector) (int, error) {
	i, lacking := p.findNow(ctx, in, s)
	if !errors.Is(lacking, errNoMatch) {
		return i, lacking
	}
	waited := p.withoutFaults(func() error {
		_, err := p.session.Wait(ctx, engine.WaitRequest{Until: p.lists(in, s), Timeout: lookupTimeout})
		return err
	})
	if waited != nil && !errors.Is(waited, engine.CodeWaitTimedOut) {
		return 0, waited
	}
	p.outdated = true
	i, err := p.findNow(ctx, in, s)
	if errors.Is(err, errNoMatch) {
		timedOut := failure.New(engine.CodeWaitTimedOut, "after %v, %s", lookupTimeout, p.hide(err.Error()))
		timedOut.Reason = `name one of these, or put a "wait" step with a longer timeout before this one`
		return 0, timedOut
	}
	return i, err
}
