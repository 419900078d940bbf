package play

import (
	"context"
	"fmt"
	"log/slog"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/assist"
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/leak"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/scenario"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/wire"
)

// expand replaces each ${env:NAME} in text with that variable's value.
func expand(text string) (string, error) {
	return expandEach(text, func(string, string) {})
}

// expandEach is expand, and tells found of each variable.
func expandEach(text string, found func(name, value string)) (string, error) {
	before, rest, opened := strings.Cut(text, "${env:")
	name, after, closed := strings.Cut(rest, "}")
	if !opened || !closed {
		return text, nil
	}
	name = strings.TrimSpace(name)
	value, ok := os.LookupEnv(name)
	if !ok {
		return "", fmt.Errorf("the environment variable %s is not set; set it and run again", name)
	}
	found(name, value)
	after, err := expandEach(after, found)
	return before + value + after, err
}

// typed expands text that is about to reach the page. What the environment puts in it
// is a secret from now on.
func (p *player) typed(text string) (string, error) {
	return expandEach(text, func(name, value string) {
		p.session.KeepSecret(value)
		p.Secrets.Add(leak.Secret{Name: "env", Key: forms.Key(name), Value: value, FromEnvironment: true})
		p.Secrets.Sent(value)
	})
}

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
			value, err := expand(typed[key])
			if err != nil {
				return fmt.Errorf("the secret %s.%s: %w", name, key, err)
			}
			values[key] = value
			all = append(all, leak.Secret{Name: name, Key: key, Value: value, Used: used[name], FromEnvironment: value != typed[key]})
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
		cause = "no protected fill has written it yet, so it is the page's own text, such as a placeholder, or another step typed it; give the secret a value that stands nowhere else"
	}
	p.failf("leak: the secret %s shows in %s\n%s", secret, place, cause)
}

// A promptWatcher searches each prompt before the model gets it.
type promptWatcher struct {
	player *player
	model  assist.Runtime
}

func (w promptWatcher) Complete(ctx context.Context, req assist.Request) (assist.Response, error) {
	for _, message := range req.Messages {
		source := leak.Listing
		if message.Role == assist.System {
			source = leak.Prose
		}
		if name := w.player.Secrets.InText(message.Content, source); name != "" && !message.Released {
			w.player.failLeak(name, "a prompt")
			return assist.Response{}, fmt.Errorf("the prompt was not sent, as it holds the secret %s", name)
		}
	}
	return w.model.Complete(ctx, req)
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
