package play

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/assist"
	"github.com/agentbrowse-go/agentbrowse/engine/chrome"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/scenario"
)

func (p *player) launchByHand(ctx context.Context, args *scenario.Launch) (engine.StartResult, error) {
	if args.Binary == "" {
		return p.launch(ctx, p.Launcher)
	}
	return p.launch(ctx, chrome.Backend{Binary: args.Binary})
}

func (p *player) launch(ctx context.Context, launcher driver.Launcher) (engine.StartResult, error) {
	p.browser.launcher = launcher
	return p.start(func(options engine.Options) (*engine.Session, error) { return engine.Launch(ctx, p.browser, options) })
}

func (p *player) attach(ctx context.Context, args *scenario.Attach) (engine.StartResult, error) {
	p.browser.attacher = chrome.Remote{URL: args.CDPURL}
	return p.start(func(options engine.Options) (*engine.Session, error) { return engine.Attach(ctx, p.browser, options) })
}

func (p *player) start(open func(engine.Options) (*engine.Session, error)) (engine.StartResult, error) {
	limits := p.scenario.Limits
	options := engine.Options{
		Clock: time.Time(p.scenario.Clock), Seed: p.scenario.Seed,
		Assist: p.model(), Rules: p.Rules, TestIDAttribute: p.TestIDAttribute,
		Limits: driver.Limits{
			ResourceBytes: int(limits.ResourceBytes), Elements: limits.Elements,
			Frames: limits.Frames, FrameDepth: limits.FrameDepth, Redirects: limits.Redirects,
			ScriptTime: time.Duration(limits.ScriptTime), ScriptMemory: int(limits.ScriptMemory),
		},
	}
	if len(p.secrets) > 0 {
		options.Logger = slog.New(logWatcher{p})
	}
	err := p.configure(&options)
	if err == nil {
		p.session, err = open(options)
	}
	if err != nil {
		return engine.StartResult{}, err
	}
	return p.session.Started(), nil
}

// configure gives the options their first page and their world.
func (p *player) configure(options *engine.Options) error {
	page, err := expand(p, p.scenario.Page, p.typed)
	if err != nil {
		return err
	}
	world, err := p.world()
	if err != nil {
		return err
	}
	if page != "" {
		options.URL = p.address(page)
		p.Inputs = append(p.Inputs, p.fileOf(options.URL))
		if err := p.mustExist(options.URL, world.Routes); err != nil {
			return err
		}
	}
	options.Secrets = p.earlySecrets
	server, err := world.Serve(p.Site, options)
	if err != nil {
		return placedError{err}
	}
	p.server, options.State = server, p.atApp(options.State)
	p.searchForTokens(options.State)
	return nil
}

// model returns what answers the scenario's prompts, or nil.
func (p *player) model() assist.Runtime {
	switch declared := p.scenario.Assistive; {
	case declared == nil:
		return nil
	case declared.Mode == scenario.Replay:
		return promptWatcher{p, p.Model}
	}
	var answers []assist.Answer
	for _, answer := range p.scenario.Assistive.Answers {
		switch answer.Error {
		case "":
			answers = append(answers, assist.Answer{Data: answer.Data.Append(nil)})
		case scenario.Truncated:
			answers = append(answers, assist.Answer{Err: assist.ErrTruncated})
		default:
			answers = append(answers, assist.Answer{Err: errors.New("the scripted answer is a failure")})
		}
	}
	return promptWatcher{p, assist.NewScript(answers...)}
}
