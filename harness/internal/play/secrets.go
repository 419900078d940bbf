package play

import (
	"context"
	"fmt"
	"log/slog"
	"maps"
	"slices"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/assist"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/leak"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/scenario"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/wire"
)

// loadSecrets reads the environment before the browser starts, so that an unset
// variable fails before any write.
func (p *player) loadSecrets() error {
	used := map[string]bool{}
	for i := range p.scenario.Steps {
		for _, name := range p.scenario.Steps[i].SecretNames() {
			used[name] = true
		}
	}
	var all []leak.Secret
	p.secrets = make(map[string]scenario.Secret, len(p.scenario.Secrets))
	for _, name := range slices.Sorted(maps.Keys(p.scenario.Secrets)) {
		typed, values := p.scenario.Secrets[name], scenario.Secret{}
		for _, key := range slices.Sorted(maps.Keys(typed)) {
			written := p.withRun(typed[key])
			value, err := withEnvironment(written, ignoreValue)
			if err != nil {
				return fmt.Errorf("the secret %s.%s: %w", name, key, err)
			}
			values[key] = value
			isUsed := used[name] || p.browser.live // an agent may name any
			all = append(all, leak.Secret{Name: name, Key: key, Value: value, Used: isUsed, FromEnvironment: value != written})
		}
		p.secrets[name] = values
	}
	p.Secrets = leak.New(all)
	return nil
}

// noteOptions tells the leak check what the page's dropdowns offer.
func (p *player) noteOptions(targets []engine.Target) {
	for i := range targets {
		if targets[i].Kind == "option" {
			p.Secrets.Offered(targets[i].Label)
		}
		for _, option := range targets[i].Options {
			p.Secrets.Offered(option.Label)
			p.Secrets.Offered(option.Value)
		}
	}
}

// withoutLeaks fails the scenario if a result holds a secret, and hides it there.
func (p *player) withoutLeaks(result wire.Value) wire.Value {
	name, path := p.Secrets.InResult(result)
	if name == "" {
		return result
	}
	p.failLeak(name, "the result, at "+path)
	return p.Secrets.HideIn(result)
}

func (p *player) failLeak(secret, place string) {
	cause := "it reached the page outside a protected fill, or the page shows it in a form that was not redacted"
	if !p.Secrets.AnySent() {
		cause = "no protected fill has written it yet, so it is the page's own text, such as a placeholder, " +
			"or another step typed it; give the secret a value that stands nowhere else"
	}
	p.failf("leak: the secret %s shows in %s\n%s", secret, place, cause)
}

// A promptWatcher searches each prompt before the model gets it.
type promptWatcher struct {
	player *player
	model  assist.Runtime
}

func (w promptWatcher) Complete(ctx context.Context, req assist.Request) (assist.Response, error) {
	if err := w.player.checkPrompt(req); err != nil {
		return assist.Response{}, err
	}
	return w.model.Complete(ctx, req)
}

func (p *player) checkPrompt(req assist.Request) error {
	for _, message := range req.Messages {
		source := leak.Listing
		if message.Role == assist.System {
			source = leak.Prose
		}
		if name := p.Secrets.InText(message.Content, source); name != "" && !message.Released {
			p.failLeak(name, "a prompt")
			return fmt.Errorf("the prompt was not sent, as it holds the secret %s", name)
		}
	}
	return nil
}

// A logWatcher searches each line that the engine logs, and keeps none.
type logWatcher struct{ player *player }

func (logWatcher) Enabled(context.Context, slog.Level) bool { return true }
func (w logWatcher) WithGroup(string) slog.Handler          { return w }

func (w logWatcher) WithAttrs(attrs []slog.Attr) slog.Handler {
	for _, attr := range attrs {
		w.searchAttr(attr)
	}
	return w
}

func (w logWatcher) Handle(_ context.Context, record slog.Record) error {
	w.search(record.Message)
	record.Attrs(w.searchAttr)
	return nil
}

// searchAttr passes over times, whose digits could be anything.
func (w logWatcher) searchAttr(attr slog.Attr) bool {
	if value := attr.Value.Resolve(); value.Kind() != slog.KindDuration && value.Kind() != slog.KindTime {
		w.search(value.String())
	}
	return true
}

func (w logWatcher) search(text string) {
	if name := w.player.Secrets.InText(text, leak.Prose); name != "" {
		w.player.failLeak(name, "a log line")
	}
}
