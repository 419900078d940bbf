package abtest

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/chrome"
	"github.com/agentbrowse-go/agentbrowse/matchfill"
	"github.com/agentbrowse-go/agentbrowse/protected"
)

// A recipe brings a session on provoke.html to where its call fails. None fakes an
// error: each sets up the cause, and the engine finds it.
type recipe func(ctx context.Context, p *Provocation) error

func recipeFor(code engine.Code) recipe {
	// No file can be inside the null device.
	nowhere := filepath.Join(os.DevNull, "missing")
	withGoal := set(func(p *Provocation) { p.Observe.Goal = "find the email field" })
	asIs := all()
	unresolved := matchfill.Candidate{Ref: "work", FieldKey: "email", Resolve: &matchfill.Lookup{Kind: "profile", Key: "email"}}
	return map[engine.Code]recipe{
		engine.CodeBrowserLaunchFailed:     set(func(p *Provocation) { p.Launcher = chrome.Backend{Binary: nowhere} }),
		engine.CodeBrowserAttachFailed:     set(serveNoCDP),
		engine.CodeBrowserConnectionFailed: func(ctx context.Context, p *Provocation) error { return p.browser.Browser.Close(ctx) },
		engine.CodeBrowserCloseFailed:      set(func(p *Provocation) { p.browser.stuck = true }),
		engine.CodeNavigationFailed:        set(func(p *Provocation) { p.URL = "https://unreachable.test/" }),

		engine.CodeObserveFailed:           withGoal,
		engine.CodeProtectedObserveBlocked: all(expose, withGoal),

		engine.CodeUnknownTargetRef:          set(func(p *Provocation) { p.Act.Target = "t999" }),
		engine.CodeStaleTargetRef:            reload,
		engine.CodeActionNotAllowedForTarget: aim(engine.Fill, "Send"),
		engine.CodeTargetSurfaceNotLive:      change("order", "remove()"),
		engine.CodeStaleTarget:               change("note", "remove()"),
		engine.CodeTargetSurfaceInactive:     all(aim(engine.Fill, "Gift message"), change("more", "open = false")),
		engine.CodeTargetSurfaceUnavailable:  change("order", "hidden = true"),
		engine.CodeTargetNotActionable:       change("note", "hidden = true"),
		engine.CodeTargetGated:               aim(engine.Fill, "Town"),
		engine.CodeTargetDisabled:            aim(engine.Fill, "Coupon"),
		engine.CodeTargetReadonly:            aim(engine.Fill, "Total"),
		engine.CodeValidationBlocked:         aim(engine.Click, "Send"),
		engine.CodeNoObservableProgress:      aim(engine.Click, "Nothing"),
		engine.CodeActFailed:                 aim(engine.Select, "Size"),

		engine.CodeInvalidExtractSchema:   set(func(p *Provocation) { p.Extract.Schema = json.RawMessage(`{"total": "money"}`) }),
		engine.CodeUnknownScopeRef:        set(func(p *Provocation) { p.Extract.Scope = "s999" }),
		engine.CodeInvalidExtractScope:    set(func(p *Provocation) { p.Extract.Scope = engine.ScopeRef(p.Target.Ref) }),
		engine.CodeExpiredExtractScope:    all(scopeOf("Gift message"), act),
		engine.CodeStaleExtractScope:      all(scopeOf("Note"), change("order", "remove()")),
		engine.CodeExtractOutputTruncated: asIs,
		engine.CodeExtractFailed:          asIs,

		engine.CodeReadFailed:   closePage,
		engine.CodeWaitTimedOut: set(func(p *Provocation) { p.Wait.Text = "Thank you" }),
		engine.CodeWaitFailed:   set(func(p *Provocation) { p.Wait.URL = "(" }),

		engine.CodeProtectedScreenshotBlocked: expose,
		engine.CodeScreenshotFailed:           set(func(p *Provocation) { p.Path = nowhere }),

		engine.CodeMatchNoMatch:             plan(),
		engine.CodeMatchAmbiguous:           plan(email("home"), email("work")),
		engine.CodeMatchResolverRequired:    plan(unresolved),
		engine.CodeMatchValueUnavailable:    all(plan(email("work")), serialise),
		engine.CodeMatchArtifactUnavailable: all(set(planLogin), serialise),

		engine.CodePageResolutionFailed: closePage,
	}[code]
}

func all(steps ...recipe) recipe {
	return func(ctx context.Context, p *Provocation) error {
		for _, step := range steps {
			if err := step(ctx, p); err != nil {
				return err
			}
		}
		return nil
	}
}

func set(f func(p *Provocation)) recipe {
	return func(_ context.Context, p *Provocation) error {
		f(p)
		return nil
	}
}

func (p *Provocation) target(label string) engine.Target {
	target, _ := p.page.Target(label) // the page is ours, and has it
	return target
}

func aim(action engine.Action, label string) recipe {
	return set(func(p *Provocation) {
		p.Act.Target, p.Act.Action = p.target(label).Ref, action
		if action == engine.Click {
			p.Act.Value = ""
		}
	})
}

func scopeOf(label string) recipe {
	return set(func(p *Provocation) { p.Extract.Scope = p.target(label).SurfaceRef })
}

// change does something to the element with an id, behind the engine's back.
func change(id, how string) recipe {
	return func(ctx context.Context, p *Provocation) error {
		return p.browser.Eval(ctx, p.Session.CurrentPage(), fmt.Sprintf("document.getElementById(%q).%s", id, how))
	}
}

func serveNoCDP(p *Provocation) {
	server := httptest.NewServer(http.NotFoundHandler())
	p.Attacher, p.stop = chrome.Remote{URL: server.URL}, server.Close
}

func closePage(ctx context.Context, p *Provocation) error {
	return p.browser.ClosePage(ctx, p.Session.CurrentPage())
}

func reload(ctx context.Context, p *Provocation) error {
	_, err := p.Session.Navigate(ctx, p.URL)
	return err
}

func act(ctx context.Context, p *Provocation) error {
	_, err := p.Session.Act(ctx, p.Act)
	return err
}

func expose(ctx context.Context, p *Provocation) error {
	_, err := protected.Fill(ctx, p.Session, p.Form, p.Values, nil)
	return err
}

func email(name string) matchfill.Candidate {
	return matchfill.Candidate{Ref: matchfill.CandidateRef(name), FieldKey: "email", Value: matchfill.Text(name + "@mail.test")}
}

func plan(candidates ...matchfill.Candidate) recipe {
	return set(func(p *Provocation) {
		p.Plan = matchfill.Match(p.Target, matchfill.Candidates(candidates), matchfill.Options{})
	})
}

func planLogin(p *Provocation) {
	login := matchfill.GroupCandidate{Ref: "login", FieldKeys: p.Form.Purpose.Keys(), Artifact: matchfill.NewArtifact(p.Values)}
	p.Plan = matchfill.MatchForm(p.Form, matchfill.Groups{login}, matchfill.Options{})
}

func serialise(_ context.Context, p *Provocation) error {
	data, err := json.Marshal(p.Plan)
	if err != nil {
		return err
	}
	p.Plan = matchfill.Result{}
	return json.Unmarshal(data, &p.Plan)
}
