package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/assist"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/internal/redact"
	"github.com/agentbrowse-go/agentbrowse/internal/tokens"
)

// DefaultClock is the time at which pages start in a session that is served by a
// Handler or a Transport.
var DefaultClock = time.Date(2026, time.January, 15, 12, 0, 0, 0, time.UTC)

// Options configure a session. The zero value is a blank page on the real network.
type Options struct {
	// URL is loaded at the start, if it is set.
	URL string

	// Handler answers every request of every page, for any host, with no network.
	Handler http.Handler
	// Transport does the same, and is used if Handler is nil.
	Transport http.RoundTripper

	// Clock is the time that pages see at the start. If it is zero, they get
	// [DefaultClock] under a Handler or a Transport, and else the real time.
	Clock time.Time
	// Seed seeds Math.random, unless pages get the real time.
	Seed uint32
	// Viewport is the size of every page; 1280×720 by default.
	Viewport driver.Viewport
	// InitScript is JavaScript that runs before the page's own, in every frame.
	InitScript string
	// State has the cookies and local storage to start with. Its tokens are secrets.
	State driver.State
	// Secrets are redacted from the start, as by [Session.KeepSecret].
	Secrets []string
	// Limits bound what a page may cost.
	Limits driver.Limits

	// Assist is the model behind extract, goals and assisted fills. If it is nil,
	// the session uses [assist.Default].
	Assist assist.Runtime
	// TestIDAttribute is where a target's TestID is read; "data-testid" by default.
	TestIDAttribute string
	// Rules add the caller's own words and overrides to detection.
	Rules *forms.Rules
	// Logger gets a line for each command, redacted like its result.
	Logger *slog.Logger
	// Hooks hear of each command.
	Hooks Hooks
}

func (o Options) environment() driver.Environment {
	env := driver.Environment{Transport: o.Transport, Clock: o.Clock, Seed: o.Seed, Viewport: o.Viewport, Limits: o.Limits}
	env.InitScript, env.State = o.InitScript, o.State
	if o.Handler != nil {
		env.Transport = driver.HandlerTransport(o.Handler)
	}
	if env.Transport != nil && env.Clock.IsZero() {
		env.Clock = DefaultClock
	}
	return env
}

// A Session drives one browser. It is safe for concurrent use: commands take
// turns. Every command fails with an [*Error].
type Session struct {
	opts     Options
	attached bool
	started  StartResult
	secrets  *redact.Set
	// unsaved are the secrets that no saved state holds: passwords, and the numbers of cards and documents.
	unsaved redact.Set

	// turn holds a token while a command runs, and guards all below it.
	turn chan struct{}
	conn connection
	tabs tabs
	refs refs
	// exposed are the protected values that may still be on a page.
	exposed []*exposure
	// commonOptions are those that dropdowns had before a protected write.
	commonOptions map[Option]bool
	// dialogs were opened by anything but an act, and wait for the next observe.
	dialogs []driver.Dialog
}

// Launch starts a browser, such as a simdom.Backend or a chrome.Backend. The
// context bounds the start, not the session's life.
func Launch(ctx context.Context, backend driver.Launcher, opts Options) (*Session, error) {
	browser, err := backend.Launch(ctx, opts.environment())
	if err != nil {
		return nil, errorf(CodeBrowserLaunchFailed, "the browser did not start: %w", err)
	}
	return start(ctx, browser, CommandLaunch, opts)
}

// Attach joins a running browser, such as a chrome.Remote, on its newest tab.
func Attach(ctx context.Context, backend driver.Attacher, opts Options) (*Session, error) {
	browser, err := backend.Attach(ctx, opts.environment())
	if err != nil {
		return nil, errorf(CodeBrowserAttachFailed, "could not attach to the browser: %w", err)
	}
	return start(ctx, browser, CommandAttach, opts)
}

func start(ctx context.Context, browser driver.Browser, command Command, opts Options) (*Session, error) {
	opts.TestIDAttribute = cmp.Or(strings.ToLower(opts.TestIDAttribute), "data-testid")
	s := &Session{
		opts:     opts,
		attached: command == CommandAttach,
		secrets:  &redact.Set{},
		turn:     make(chan struct{}, 1),
		conn:     connection{browser: browser},
	}
	s.secrets.Add(tokens.InState(opts.State)...)
	s.KeepSecret(opts.Secrets...)
	code := CodeBrowserLaunchFailed
	if s.attached {
		code = CodeBrowserAttachFailed
	}
	var err error
	s.started, err = run(ctx, s, command, code, func() (StartResult, error) {
		if _, err := s.syncTabs(ctx, true); err != nil {
			return StartResult{}, errorf(code, "the browser does not answer: %w", err)
		}
		if opts.URL != "" {
			if _, err := s.navigate(ctx, opts.URL); err != nil {
				return StartResult{}, classify(err, CodeNavigationFailed)
			}
		}
		return StartResult{Outcome: succeeded(""), Location: s.tabs.current.location()}, nil
	})
	if err != nil {
		// The start's own failure says more than one to clean up after it would.
		_ = browser.Close(context.WithoutCancel(ctx))
		return nil, err
	}
	return s, nil
}

// Started returns the result of [Launch] or [Attach].
func (s *Session) Started() StartResult {
	return redact.Value(s.secrets, s.started, keepNothing)
}

// Assist returns the session's assistive runtime, or nil if it has none.
func (s *Session) Assist() assist.Runtime {
	if s.opts.Assist != nil {
		return s.opts.Assist
	}
	return assist.Default()
}

// Status says whether the browser is alive, and what it shows. A browser that is
// closed or gone is a result, not an error.
func (s *Session) Status(ctx context.Context) (StatusResult, error) {
	return run(ctx, s, CommandStatus, CodeBrowserConnectionFailed, func() (StatusResult, error) {
		if _, err := s.syncTabs(ctx, !s.attached); errors.Is(err, errUnreachable) {
			return StatusResult{Outcome: succeeded(BrowserNotRunning)}, nil
		} else if err != nil {
			return StatusResult{}, err
		}
		result := StatusResult{Outcome: succeeded(BrowserAlive), Alive: true}
		at := s.tabs.current.location()
		result.PageRef, result.URL, result.Title = at.PageRef, at.URL, at.Title
		for _, t := range s.tabs.open {
			if s.isExposed(ctx, t) {
				result.reportExposure(t)
			}
			if len(s.tabs.open) > 1 {
				result.Pages = append(result.Pages, t.location())
			}
		}
		return result, nil
	})
}

// Close ends a launched browser, and only detaches from an attached one. It
// cleans up even if the context has ended. Repeats succeed.
func (s *Session) Close(ctx context.Context) (Outcome, error) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), closeTimeout)
	defer cancel()
	return run(ctx, s, CommandClose, CodeBrowserCloseFailed, func() (Outcome, error) {
		if err := s.conn.close(ctx); err != nil {
			return Outcome{}, errorf(CodeBrowserCloseFailed, "the browser would not end: %w", err)
		}
		s.tabs.open, s.tabs.current, s.exposed = nil, nil, nil
		return succeeded(BrowserClosed), nil
	})
}

const closeTimeout = 30 * time.Second

// Format prints nothing of the session's state, which holds secrets.
func (s *Session) Format(f fmt.State, _ rune) { fmt.Fprint(f, s.String()) }

func (s *Session) String() string { return "engine.Session" }

// CurrentPage returns the backend's id of the current tab, or "" if there is
// none. Like [Session.Node], it serves tests that use a [driver.Probe].
func (s *Session) CurrentPage() driver.PageID {
	s.turn <- struct{}{}
	defer func() { <-s.turn }()
	if s.tabs.current == nil {
		return ""
	}
	return s.tabs.current.ID
}

// Node returns the backend's id of a target, or zero if the ref is not live.
func (s *Session) Node(ref TargetRef) driver.NodeID {
	s.turn <- struct{}{}
	defer func() { <-s.turn }()
	if b := s.refs.targets[ref]; b != nil {
		return b.node
	}
	return 0
}
