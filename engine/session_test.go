package engine_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/assist"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/internal/failure"
	"github.com/agentbrowse-go/agentbrowse/simdom"
)

func serve(html string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		_, _ = io.WriteString(w, html)
	})
}

func open(t *testing.T, backend driver.Launcher, html string, opts engine.Options) *engine.Session {
	t.Helper()
	opts.Handler, opts.URL = serve(html), "https://shop.test/"
	s, err := engine.Launch(t.Context(), backend, opts)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if _, err := s.Close(t.Context()); err != nil {
			t.Error(err)
		}
	})
	return s
}

func observe(t *testing.T, s *engine.Session) engine.Observation {
	t.Helper()
	o, err := s.Observe(t.Context(), engine.ObserveRequest{})
	if err != nil {
		t.Fatal(err)
	}
	return o
}

// flaky is a simulator whose connection drops when it is told to.
type flaky struct {
	driver.Browser
	down, dropOnSend, gone bool
	reconnects, sends      int
}

func (f *flaky) Launch(ctx context.Context, env driver.Environment) (_ driver.Browser, err error) {
	f.Browser, err = simdom.Backend{}.Launch(ctx, env)
	return f, err
}

func (f *flaky) Pages(ctx context.Context) ([]driver.Page, error) {
	if f.down {
		return nil, driver.ErrDisconnected
	}
	return f.Browser.Pages(ctx)
}

func (f *flaky) Send(ctx context.Context, page driver.PageID, in driver.Input) (driver.Activity, error) {
	f.sends++
	activity, err := f.Browser.Send(ctx, page, in)
	if f.dropOnSend {
		f.down, err = true, driver.ErrDisconnected
	}
	return activity, err
}

func (f *flaky) Reconnect(context.Context) error {
	f.reconnects++
	if f.down = f.gone; f.down {
		return driver.ErrDisconnected
	}
	return nil
}

const checkbox = `<label><input type="checkbox"> Gift</label>`

func TestADroppedConnectionIsReplacedAndRefsLiveOn(t *testing.T) {
	browser := &flaky{}
	s := open(t, browser, checkbox, engine.Options{})
	observe(t, s)
	browser.down = true
	if _, err := s.Act(t.Context(), engine.ActRequest{Target: "t1", Action: engine.Click}); err != nil {
		t.Fatal(err)
	}
	if browser.reconnects != 1 {
		t.Errorf("%d reconnects, want 1", browser.reconnects)
	}
}

func TestAnInputIsNotSentAgainAfterADrop(t *testing.T) {
	browser := &flaky{dropOnSend: true}
	s := open(t, browser, checkbox, engine.Options{})
	observe(t, s)
	_, err := s.Act(t.Context(), engine.ActRequest{Target: "t1", Action: engine.Click})
	failure, _ := errors.AsType[*engine.Error](err)
	if failure == nil || failure.Code != engine.CodeActFailed || !*failure.InputSent || browser.sends != 1 {
		t.Fatalf("got %v after %d sends, want act_failed with the input sent once", err, browser.sends)
	}
	if !*observe(t, s).Targets[0].State.Checked {
		t.Error("the session does not see the click that landed")
	}
}

func TestABrowserThatIsGoneIsTriedOnce(t *testing.T) {
	browser := &flaky{}
	s := open(t, browser, checkbox, engine.Options{})
	browser.down, browser.gone = true, true
	for range 2 {
		_, err := s.Observe(t.Context(), engine.ObserveRequest{})
		if failure, _ := errors.AsType[*engine.Error](err); failure == nil || failure.Reason != engine.ReasonUnrecoverable {
			t.Fatalf("got %v", err)
		}
	}
	if browser.reconnects != 1 {
		t.Errorf("%d reconnects, want 1", browser.reconnects)
	}
}

func TestAnEndedContextGetsEachCommandsOwnCode(t *testing.T) {
	s := open(t, simdom.Backend{}, checkbox, engine.Options{})
	observe(t, s)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	errorOf := func(_ any, err error) error { return err }
	for code, err := range map[engine.Code]error{
		engine.CodeNavigationFailed: errorOf(s.Navigate(ctx, "https://shop.test/")),
		engine.CodeObserveFailed:    errorOf(s.Observe(ctx, engine.ObserveRequest{})),
		engine.CodeActFailed:        errorOf(s.Act(ctx, engine.ActRequest{Target: "t1", Action: engine.Click})),
		engine.CodeExtractFailed:    errorOf(s.Extract(ctx, engine.ExtractRequest{})),
		engine.CodeScreenshotFailed: errorOf(s.Screenshot(ctx, "")),
	} {
		if !errors.Is(err, code) || !errors.Is(err, context.Canceled) {
			t.Errorf("got %v, want %s caused by the context", err, code)
		}
	}
	if *observe(t, s).Targets[0].State.Checked {
		t.Error("a cancelled click landed")
	}
}

func TestCommandsFromSeveralGoroutinesTakeTurns(t *testing.T) {
	s := open(t, simdom.Backend{}, checkbox, engine.Options{})
	observe(t, s)
	var wg sync.WaitGroup
	for range 51 {
		wg.Go(func() {
			if _, err := s.Act(t.Context(), engine.ActRequest{Target: "t1", Action: engine.Click}); err != nil {
				t.Error(err)
			}
		})
	}
	wg.Wait()
	if !*observe(t, s).Targets[0].State.Checked {
		t.Error("an odd number of clicks left the box unchecked")
	}
}

func TestALongSessionDoesNotGrow(t *testing.T) {
	s := open(t, simdom.Backend{}, `<form><label>Email <input name="email"></label><label>Password <input type="password"></label><button>Sign in</button></form>`, engine.Options{})
	heapAfter := func(rounds int) int {
		for range rounds {
			seen := observe(t, s)
			_, fillErr := s.Act(t.Context(), engine.ActRequest{Target: seen.Targets[0].Ref, Action: engine.Fill, Value: "a"})
			_, clickErr := s.Act(t.Context(), engine.ActRequest{Target: seen.Targets[2].Ref, Action: engine.Click})
			_, navigateErr := s.Navigate(t.Context(), "https://shop.test/")
			if err := errors.Join(fillErr, clickErr, navigateErr); err != nil {
				t.Fatal(err)
			}
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	warm := heapAfter(100)
	if grown := heapAfter(2500) - warm; grown > 256<<10 {
		t.Errorf("10,000 commands left %d KiB more on the heap", grown>>10)
	}
}

func TestNavigateRefusesWhatIsNotAURL(t *testing.T) {
	s := open(t, simdom.Backend{}, checkbox, engine.Options{})
	for _, url := range []string{"", "shop.test/basket", "javascript:alert(1)"} {
		if _, err := s.Navigate(t.Context(), url); !errors.Is(err, engine.CodeNavigationFailed) {
			t.Errorf("%q: got %v", url, err)
		}
	}
}

func TestAnErrorsWireForm(t *testing.T) {
	wire, err := json.Marshal(failure.New(engine.CodeStaleTarget, "t1 has left the page"))
	want := `{"success":false,"outcomeType":"binding_stale","error":"stale_target","message":"t1 has left the page","reason":"observe again and use the new ref"}`
	if diff := cmp.Diff(want, string(wire)); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestEachCodeHasOneOutcomeTypeAndARemedy(t *testing.T) {
	types := map[engine.Code]engine.OutcomeType{}
	for _, row := range engine.Contract() {
		if row.Code == "" {
			continue
		}
		if earlier, seen := types[row.Code]; seen && earlier != row.OutcomeType || row.Cause == "" || row.Remedy == "" {
			t.Errorf("bad row %+v", row)
		}
		types[row.Code] = row.OutcomeType
	}
}

func TestTheEngineAndTheSimulatorDoNotLinkChrome(t *testing.T) {
	deps, err := exec.CommandContext(t.Context(), "go", "list", "-deps", ".", "../simdom", "../matchfill").Output()
	if err != nil {
		t.Fatal(err)
	}
	for dep := range strings.FieldsSeq(string(deps)) {
		if strings.Contains(dep, "chromedp") || strings.HasSuffix(dep, "/protected") {
			t.Errorf("they link %s", dep)
		}
	}
}

func TestExtractAsFillsAGoTypeFromVisibleText(t *testing.T) {
	model := &recorder{answer: `{"total": 12.5}`}
	s := open(t, simdom.Backend{}, `<h1>Basket</h1><p hidden>Unseen</p><table><tr><td>Total<td>12.50</table>
		<label>Note <input value="Leave at the door"></label><label>Password <input type="password" value="hunter-22"></label>`,
		engine.Options{Assist: model})
	got, err := engine.ExtractAs[struct {
		Total float64 `json:"total"`
	}](t.Context(), s, "")
	if err != nil || got.Total != 12.5 {
		t.Fatal(got, err)
	}
	prompt := fmt.Sprint(model.request.Messages)
	for text, want := range map[string]bool{"Total | 12.50": true, "[Note: Leave at the door]": true, "[Password: filled]": true, "Unseen": false, "hunter-22": false} {
		if strings.Contains(prompt, text) != want {
			t.Errorf("%q in the prompt: want %v\n%s", text, want, prompt)
		}
	}
}

// recorder is a model with one answer, which keeps its last request.
type recorder struct {
	answer  string
	request assist.Request
}

func (r *recorder) Complete(_ context.Context, req assist.Request) (assist.Response, error) {
	r.request = req
	return assist.Response{Data: json.RawMessage(r.answer)}, nil
}
