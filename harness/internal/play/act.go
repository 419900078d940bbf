package play

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/scenario"
)

func (p *player) act(ctx context.Context, args *scenario.Act) (engine.ActResult, error) {
	request, err := p.actRequest(args)
	if err != nil {
		return engine.ActResult{}, err
	}
	if args.Target != nil {
		if request.Target, request.At, err = p.actTarget(ctx, request.Action, *args.Target); err != nil {
			return engine.ActResult{}, err
		}
	}
	p.browser.acted = p.session.Node(request.Target)
	return p.session.Act(ctx, request)
}

// actTarget looks an act's target up. A hover or a scroll may name text or a scope instead.
func (p *player) actTarget(ctx context.Context, action engine.Action, s scenario.Target) (_ engine.TargetRef, at string, _ error) {
	name, isName := s.Name()
	if isName && (action == engine.Hover || action == engine.Scroll) && p.namesTextOrScope(ctx, s, name) {
		return "", name, nil
	}
	target, err := p.target(ctx, s)
	return target.Ref, "", err
}

// namesTextOrScope reports whether the page has no such target, but has such a scope or text.
func (p *player) namesTextOrScope(ctx context.Context, s scenario.Target, name string) bool {
	if _, isRef := s.BareRef(); isRef {
		return false
	}
	if _, err := p.findNow(ctx, targetList, s.Selector); !errors.Is(err, errNoMatch) {
		return false
	}
	holds := func(request engine.WaitRequest) bool {
		request.Timeout = 1 // one look
		return p.withoutFaults(func() error { _, err := p.session.Wait(ctx, request); return err }) == nil
	}
	return !holds(engine.WaitRequest{Until: p.lists(targetList, s.Selector)}) &&
		(holds(engine.WaitRequest{Text: name}) || holds(engine.WaitRequest{Until: p.lists(scopeList, s.Selector)}))
}

func (p *player) actRequest(args *scenario.Act) (request engine.ActRequest, err error) {
	request = engine.ActRequest{Action: engine.Action(args.Action), AcceptDialogs: args.AcceptDialogs, PromptText: args.PromptText}
	if args.Value != nil {
		request.Value, request.Values = args.Value.Text, args.Value.Options
	}
	request.Files, err = p.files(args.Files)
	return request, err
}

// files reads the files of an upload, which must not lie outside fixtures/files.
func (p *player) files(names []string) ([]engine.File, error) {
	if len(names) == 0 {
		return nil, nil
	}
	dir := p.fixturePath("files")
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, fmt.Errorf("the files to upload go in %s: %w", dir, err)
	}
	defer root.Close()
	files := make([]engine.File, len(names))
	for i, name := range names {
		local := scenario.FixturePath(name)
		p.Inputs = append(p.Inputs, filepath.Join(dir, local))
		files[i].Name = filepath.Base(local)
		files[i].Data, err = root.ReadFile(local)
		if failure, ok := errors.AsType[*fs.PathError](err); ok {
			return nil, fmt.Errorf("the file %q can't be read from %s: %w", name, dir, failure.Err)
		} else if err != nil {
			return nil, err
		}
	}
	return files, nil
}

func (p *player) read(ctx context.Context, args *scenario.Reading) (engine.ReadResult, error) {
	var request engine.ReadRequest
	if args.Scope != nil {
		var err error
		if request.Scope, err = p.scope(ctx, *args.Scope); err != nil {
			return engine.ReadResult{}, err
		}
	}
	return p.session.Read(ctx, request)
}
