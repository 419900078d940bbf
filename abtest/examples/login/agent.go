// Package login is a small agent that signs in to a site. Its tests show how to test an
// agent with abtest, in Go alone.
package login

import (
	"context"
	"errors"
	"fmt"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/protected"
)

// An Outcome says how a sign-in ended.
type Outcome struct {
	SignedIn bool `json:"signedIn"`
	// Message is what the site said if it refused the account.
	Message string `json:"message,omitempty"`
	// Recovered has the failures that the agent got past.
	Recovered []engine.Code `json:"recovered,omitempty"`
}

const maxAttempts = 3

// SignIn fills and sends the page's login form, and starts over when the page gets in
// its way.
func SignIn(ctx context.Context, s *engine.Session, account protected.Values) (Outcome, error) {
	var outcome Outcome
	for {
		err := submit(ctx, s, account)
		if err == nil {
			return judge(ctx, s, outcome)
		}
		if !isPassing(err) || len(outcome.Recovered) == maxAttempts-1 {
			return outcome, err
		}
		outcome.Recovered = append(outcome.Recovered, engine.CodeOf(err))
		if err := dismissBanner(ctx, s); err != nil {
			return outcome, err
		}
	}
}

// isPassing reports whether a failure is one that sent nothing, so that trying again
// can't sign in twice.
func isPassing(err error) bool {
	failure, ok := errors.AsType[*engine.Error](err)
	return ok && failure.InputSent != nil && !*failure.InputSent && failure.Code != engine.CodeBrowserConnectionFailed
}

func submit(ctx context.Context, s *engine.Session, account protected.Values) error {
	page, err := s.Observe(ctx, engine.ObserveRequest{})
	if err != nil {
		return err
	}
	form, hasForm := page.Form(forms.Login)
	button, hasButton := page.Target("Sign in")
	if !hasForm || !hasButton {
		return fmt.Errorf("%s has no login form", page.URL)
	}
	filled, err := protected.Fill(ctx, s, form, account, nil)
	if err != nil {
		return err
	}
	if filled.Execution.Kind != protected.Success {
		return fmt.Errorf("the form did not take the account: %s", filled.Execution.Kind)
	}
	_, err = s.Act(ctx, engine.ActRequest{Target: button.Ref, Action: engine.Click})
	return err
}

func dismissBanner(ctx context.Context, s *engine.Session) error {
	page, err := s.Observe(ctx, engine.ObserveRequest{})
	if button, found := page.Target("Close"); found {
		_, err = s.Act(ctx, engine.ActRequest{Target: button.Ref, Action: engine.Click})
	}
	return err
}

// judge takes a page that is no error and no longer asks for a login as success.
func judge(ctx context.Context, s *engine.Session, outcome Outcome) (Outcome, error) {
	page, err := s.Observe(ctx, engine.ObserveRequest{})
	_, asksAgain := page.Form(forms.Login)
	outcome.SignedIn = err == nil && !asksAgain && page.Status == 0
	if len(page.Signals) > 0 {
		outcome.Message = page.Signals[0].Text
	}
	return outcome, err
}
