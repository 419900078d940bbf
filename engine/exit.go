package engine

import (
	"context"
	"errors"
	"log/slog"
	"reflect"
	"unicode/utf8"

	"github.com/agentbrowse-go/agentbrowse/engine/assist"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
	"github.com/agentbrowse-go/agentbrowse/internal/redact"
)

// run is the one way into and out of a session. It waits for the command's turn,
// gives an error without a code the fallback, and redacts whatever comes out.
func run[R any](ctx context.Context, s *Session, command Command, fallback Code, body func() (R, error)) (R, error) {
	return runCall(ctx, s, Call{Command: command}, fallback, body)
}

// takeTurn is [run] without the log and the hooks.
func takeTurn[R any](ctx context.Context, s *Session, fallback Code, body func() (R, error)) (R, *Error) {
	var result R
	err := ctx.Err()
	if err == nil {
		select {
		case s.turn <- struct{}{}:
			defer func() { <-s.turn }()
			result, err = body()
		case <-ctx.Done():
			err = ctx.Err()
		}
	}
	if err != nil {
		return *new(R), s.redactError(classify(err, fallback))
	}
	return redact.Value(s.secrets, result, s.isCommonOption), nil
}

func classify(err error, fallback Code) *Error {
	if failure, ok := errors.AsType[*Error](err); ok {
		return failure
	}
	if errors.Is(err, errUnreachable) {
		fallback = CodeBrowserConnectionFailed
	}
	failure := errorf(fallback, "%w", err)
	if isBeyondBackend(err) { // the code's usual remedy would mislead
		failure.Reason = "trying again will not help: change the page, the limit or the backend"
	}
	return failure
}

// isBeyondBackend reports whether the page is past a limit, or needs what the
// backend lacks.
func isBeyondBackend(err error) bool {
	_, limit := errors.AsType[*driver.LimitError](err)
	_, unsupported := errors.AsType[*driver.UnsupportedError](err)
	return limit || unsupported
}

func (s *Session) log(ctx context.Context, command Command, failure *Error) {
	if s.opts.Logger == nil {
		return
	}
	var attrs []slog.Attr
	if failure != nil {
		attrs = []slog.Attr{slog.Any("error", failure.Code), slog.String("message", failure.Message)}
	}
	s.opts.Logger.LogAttrs(ctx, slog.LevelInfo, string(command), append(attrs, slog.Bool("success", failure == nil))...)
}

// Redact returns text as a result would show it: with every secret that the session
// has written replaced by "[redacted]". It never waits for a command.
func (s *Session) Redact(text string) string { return s.secrets.Text(text) }

// RedactAll is [Session.Redact] for texts that stand one after another, and so may each
// hold a share of one secret.
func (s *Session) RedactAll(texts []string) []string {
	return redact.Value(s.secrets, texts, keepNothing)
}

// KeepSecret has the values read as "[redacted]" from now on, as those of a protected
// fill do. It is for a secret that reaches the page in another way. A value of fewer
// than three characters is too common to hide. It never waits for a command.
func (s *Session) KeepSecret(values ...string) {
	const shortest = 3
	for _, value := range values {
		if utf8.RuneCountInString(value) >= shortest {
			s.secrets.Add(value)
		}
	}
}

func keepNothing(reflect.Value) bool { return false }

// keepCommonOptions notes the options that the page's dropdowns have before a
// write. They say nothing of a secret, so redacting one would only give it away.
func (s *Session) keepCommonOptions(v *view) {
	if s.commonOptions == nil {
		s.commonOptions = map[Option]bool{}
	}
	for t := range v.AllTargets() {
		if t.Kind != page.Select {
			continue
		}
		for _, choice := range page.Choices(t.Node) {
			if s.Redact(choice.Label) == choice.Label && s.Redact(choice.Value) == choice.Value {
				s.commonOptions[Option{Label: choice.Label, Value: choice.Value}] = true
			}
		}
	}
}

func (s *Session) isCommonOption(v reflect.Value) bool {
	if v.Type() != reflect.TypeFor[Option]() {
		return false
	}
	option, _ := reflect.TypeAssert[Option](v)
	option.Disabled = false
	return s.commonOptions[option]
}

// knownCauses have a fixed text, so they can be handed out whatever is secret.
var knownCauses = []error{
	context.Canceled, context.DeadlineExceeded,
	driver.ErrDisconnected, driver.ErrPageClosed, driver.ErrGone, driver.ErrFocusLost, driver.ErrNoPixels,
	assist.ErrNoRuntime, assist.ErrTruncated, assist.ErrPromptTooLarge,
}

// redactError also replaces a cause that shows a secret, since Unwrap would hand
// it out. What callers can test for with errors.Is and errors.As is kept.
func (s *Session) redactError(failure *Error) *Error {
	clean := redact.Value(s.secrets, failure, keepNothing)
	clean.Reason = failure.Reason // the table's own words
	cause := failure.cause
	if cause == nil || s.Redact(cause.Error()) == cause.Error() {
		return clean
	}
	var causes []error
	for _, known := range knownCauses {
		if errors.Is(cause, known) {
			causes = append(causes, known)
		}
	}
	if limit, ok := errors.AsType[*driver.LimitError](cause); ok {
		causes = append(causes, redact.Value(s.secrets, limit, keepNothing))
	}
	if unsupported, ok := errors.AsType[*driver.UnsupportedError](cause); ok {
		causes = append(causes, redact.Value(s.secrets, unsupported, keepNothing))
	}
	clean.cause = errors.Join(causes...)
	return clean
}

// maxQuote bounds page text in a signal, a message or a prompt's list, in runes.
const maxQuote = 500

// clip shortens page text. It redacts first, or a cut could leave half a secret.
func (s *Session) clip(text string) string {
	if len(text) <= maxQuote {
		return text
	}
	if runes := []rune(s.Redact(text)); len(runes) > maxQuote {
		return string(runes[:maxQuote]) + "…"
	}
	return text
}
