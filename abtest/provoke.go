package abtest

import (
	"context"
	_ "embed" // for the page
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/assist"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/harness/fixture"
	"github.com/agentbrowse-go/agentbrowse/matchfill"
	"github.com/agentbrowse-go/agentbrowse/protected"
)

// A Provocation is a real session, brought to where one call fails with a chosen
// code. Hand the session and the arguments of its Command to the code under test,
// or make the call with [Provocation.Call]. It is good for one call.
type Provocation struct {
	Session *engine.Session
	// Command is the one that fails. For browser_connection_failed it is act, and
	// the other commands fail so too. For a scope's codes it is extract, and read
	// fails so too.
	Command engine.Command

	Launcher driver.Launcher       // of launch
	Attacher driver.Attacher       // of attach
	URL      string                // of navigate
	Observe  engine.ObserveRequest // of observe
	Act      engine.ActRequest     // of act
	Read     engine.ReadRequest    // of read
	Wait     engine.WaitRequest    // of wait
	Extract  engine.ExtractRequest // of extract
	Path     string                // of screenshot
	// Fill has Plan, with Target or, if the plan is for a group, Form, and no resolver.
	Plan   matchfill.Result
	Target engine.Target
	// Protected fill has Form and Values.
	Form   engine.Form
	Values protected.Values

	browser *heldBrowser
	page    engine.Observation
	// stop ends what a recipe started.
	stop func()
}

// Provoke returns a session and a call that fail with the code, on the test's
// backend. They are cleaned up when the test ends.
func Provoke(t testing.TB, code engine.Code) *Provocation {
	t.Helper()
	p, err := NewProvocation(t.Context(), Options{}.oneBackend(t).Launcher, code)
	if err != nil {
		t.Fatalf("abtest.Provoke: %v", err)
	}
	t.Cleanup(func() {
		if err := p.Close(); err != nil {
			t.Error(err)
		}
	})
	return p
}

//go:embed provoke.html
var provokePage string

const provokeURL = "https://" + fixture.AppHost + "/"

// NewProvocation is [Provoke] outside a test. The caller closes it.
func NewProvocation(ctx context.Context, backend driver.Launcher, code engine.Code) (*Provocation, error) {
	prepare := recipeFor(code)
	if prepare == nil {
		return nil, fmt.Errorf("there is no code %q; engine.Contract lists them", string(code))
	}
	p := &Provocation{Command: commandOf(code), browser: &heldBrowser{backend: backend}, stop: func() {}}
	app := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		fmt.Fprint(w, provokePage)
	})
	answer := assist.Answer{Err: errors.New("the model is down")}
	if code == engine.CodeExtractOutputTruncated {
		answer.Err = assist.ErrTruncated
	}
	var err error
	p.Session, err = engine.Launch(ctx, p.browser, engine.Options{
		URL: provokeURL, Transport: fixture.NewServer(fixture.Site{App: app}), Assist: assist.NewScript(answer),
	})
	if err != nil {
		return nil, err
	}
	p.page, err = p.Session.Observe(ctx, engine.ObserveRequest{})
	if err == nil {
		p.setArguments()
		err = prepare(ctx, p)
	}
	if err != nil {
		return nil, errors.Join(err, p.Close())
	}
	p.Read.Scope = p.Extract.Scope
	return p, nil
}

func commandOf(code engine.Code) (command engine.Command) {
	for _, row := range engine.Contract() {
		if row.Code == code && (command == "" || row.Command == engine.CommandAct) {
			command = row.Command
		}
	}
	return command
}

// setArguments gives each command sound ones, for a recipe to spoil.
func (p *Provocation) setArguments() {
	p.URL = provokeURL
	p.Target = p.target("Email")
	p.Act = engine.ActRequest{Target: p.target("Note").Ref, Action: engine.Fill, Value: "Ring twice"}
	p.Wait = engine.WaitRequest{Text: "Coupon", Timeout: 100 * time.Millisecond}
	p.Extract.Schema = json.RawMessage(`{"total": "number"}`)
	for _, form := range p.page.FillableForms {
		p.Form = form
	}
	p.Values = protected.NewValues(map[forms.Key]string{forms.KeyUsername: "sam@mail.test", forms.KeyPassword: "maple-Kettle-42"})
}

// Call makes the call that fails, and returns its error.
func (p *Provocation) Call(ctx context.Context) (err error) {
	switch p.Command {
	case engine.CommandLaunch:
		_, err = engine.Launch(ctx, p.Launcher, engine.Options{})
	case engine.CommandAttach:
		_, err = engine.Attach(ctx, p.Attacher, engine.Options{})
	case engine.CommandNavigate:
		_, err = p.Session.Navigate(ctx, p.URL)
	case engine.CommandObserve:
		_, err = p.Session.Observe(ctx, p.Observe)
	case engine.CommandAct:
		_, err = p.Session.Act(ctx, p.Act)
	case engine.CommandRead:
		_, err = p.Session.Read(ctx, p.Read)
	case engine.CommandWait:
		_, err = p.Session.Wait(ctx, p.Wait)
	case engine.CommandExtract:
		_, err = p.Session.Extract(ctx, p.Extract)
	case engine.CommandScreenshot:
		_, err = p.Session.Screenshot(ctx, p.Path)
	case engine.CommandClose:
		_, err = p.Session.Close(ctx)
	case engine.CommandProtectedFill:
		_, err = protected.Fill(ctx, p.Session, p.Form, p.Values, nil)
	case engine.CommandFill:
		if p.Plan.Kind == matchfill.ReadyGroup {
			_, err = matchfill.FillForm(ctx, p.Form, p.Plan, protected.Filler{Session: p.Session}, nil)
		} else {
			_, err = matchfill.Fill(ctx, p.Session, p.Target, p.Plan, nil)
		}
	}
	return err
}

// Close ends the browser.
func (p *Provocation) Close() error {
	p.stop()
	return p.browser.Browser.Close(context.Background())
}

// A heldBrowser keeps the browser that it launches, for a recipe to tamper with.
type heldBrowser struct {
	driver.Browser
	backend driver.Launcher
	// stuck fails the next Close.
	stuck bool
}

func (b *heldBrowser) Launch(ctx context.Context, env driver.Environment) (_ driver.Browser, err error) {
	b.Browser, err = b.backend.Launch(ctx, env)
	return b, err
}

func (b *heldBrowser) Close(ctx context.Context) error {
	if b.stuck {
		b.stuck = false
		return errors.New("the browser is stuck")
	}
	return b.Browser.Close(ctx)
}
