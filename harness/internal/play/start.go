package play

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net/url"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/assist"
	"github.com/agentbrowse-go/agentbrowse/engine/chrome"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/harness/fixture"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/scenario"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/spell"
)

func (p *player) launchByHand(ctx context.Context, args *scenario.Launch) (engine.StartResult, error) {
	binary, err := expand(args.Binary)
	switch {
	case err != nil:
		return engine.StartResult{}, err
	case binary == "":
		return p.launch(ctx, p.Launcher)
	}
	return p.launch(ctx, chrome.Backend{Binary: binary})
}

func (p *player) launch(ctx context.Context, launcher driver.Launcher) (engine.StartResult, error) {
	p.browser.launcher = launcher
	return p.start(func(options engine.Options) (*engine.Session, error) { return engine.Launch(ctx, p.browser, options) })
}

func (p *player) attach(ctx context.Context, args *scenario.Attach) (engine.StartResult, error) {
	address, err := expand(args.CDPURL)
	if err != nil {
		return engine.StartResult{}, err
	}
	p.browser.attacher = chrome.Remote{URL: address}
	return p.start(func(options engine.Options) (*engine.Session, error) { return engine.Attach(ctx, p.browser, options) })
}

func (p *player) start(open func(engine.Options) (*engine.Session, error)) (engine.StartResult, error) {
	limits := p.scenario.Limits
	options := engine.Options{
		Transport: p.server, Clock: time.Time(p.scenario.Clock), Seed: p.scenario.Seed,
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
	var err error
	if page := p.scenario.Page; page != "" {
		options.URL = p.address(page)
		err = p.mustExist(options.URL)
	}
	if err == nil {
		p.session, err = open(options)
	}
	if err != nil {
		return engine.StartResult{}, err
	}
	return p.session.Started(), nil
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

// address turns what a scenario calls a page into a URL. With an app, a name that
// starts with a slash, or that is no file, is the app's.
func (p *player) address(page string) string {
	name, suffix := page, ""
	if i := strings.IndexAny(page, "?#"); i >= 0 {
		name, suffix = page[:i], page[i:]
	}
	if scheme, _, ok := strings.Cut(name, ":"); ok && !strings.ContainsAny(scheme, "/. ") {
		return page
	}
	name = strings.ReplaceAll(name, `\`, "/")
	if unescaped, err := url.PathUnescape(name); err == nil && unescaped != name && !p.exists(fixture.URL(name)) {
		name = unescaped
	}
	file := fixture.URL(name)
	if p.App != nil && (strings.HasPrefix(name, "/") || !p.exists(file)) {
		return p.App.JoinPath((&url.URL{Path: name}).EscapedPath()).String() + suffix
	}
	return file.String() + suffix
}

func (p *player) exists(u *url.URL) bool {
	name, ok := p.Site.File(u)
	if !ok {
		return false
	}
	info, err := fs.Stat(p.Site.Pages, name)
	return err == nil && info.Mode().IsRegular()
}

// mustExist refuses a first page that would only be a 404 of the fixture server.
func (p *player) mustExist(address string) error {
	u, err := url.Parse(address)
	if err != nil {
		return fmt.Errorf("the page %q is not a valid URL; write a file's name or a whole URL", p.scenario.Page)
	}
	name, served := p.Site.File(u)
	switch {
	case !served && u.Host == fixture.Host:
		return fmt.Errorf("the page %q is missing, as there is no folder %s; create it, or name your app with --base-url", p.scenario.Page, p.PagesDir)
	case !served || p.exists(u):
		return nil
	}
	file := filepath.Join(p.PagesDir, filepath.FromSlash(name))
	if _, err := fs.Stat(p.Site.Pages, name); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("the page %s can't be read: %w; put the file itself under %s", file, errors.Unwrap(err), p.PagesDir)
	}
	cure := `create it, or correct "page"`
	entries, _ := fs.ReadDir(p.Site.Pages, path.Dir(name)) // a missing folder suggests nothing
	for _, entry := range entries {
		if !entry.IsDir() && spell.Distance(entry.Name(), path.Base(name)) <= 2 {
			cure = fmt.Sprintf("did you mean %q?", path.Join(path.Dir(name), entry.Name()))
		}
	}
	return fmt.Errorf("the page %q is missing: there is no file %s; %s", p.scenario.Page, file, cure)
}
