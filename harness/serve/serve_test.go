package serve_test

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome/chrometest"
	"github.com/agentbrowse-go/agentbrowse/harness"
	"github.com/agentbrowse-go/agentbrowse/harness/serve"
	"github.com/agentbrowse-go/agentbrowse/simdom"
)

var sim = harness.Backend{Name: harness.Sim, Launcher: simdom.Backend{}}

var suiteFiles = map[string]string{
	"pages/login.html": `<title>Sign in</title><form method=post action=done.html><label>Email <input id=email name=email type=email></label>
		<label>Password <input name=password type=password></label><label>Note <input id=note name=note></label>
		<label>CV <input type=file></label><button name=second value=0>Go</button><button name=second value=1>Go</button></form>`,
	"pages/done.html": `<title>Done</title><p>Welcome</p>`,
	"files/cv.txt":    "mine",
	"scenarios/login.yaml": `description: Sign in, with the note n-${run}.
page: login.html
secrets:
  account: {username: sam@mail.test, password: maple-Kettle-42}
steps:
  - protected_fill: {form: login, secret: account}
  - check: {values: {"#email": sam@mail.test}}
  - act: {target: {label: Go, nth: 1}, action: click}
  - check: {text: Welcome, request: {path: /done.html, form: {second: 1, note: "n-${run}", password: maple-Kettle-42}}}`,
}

func openSuite(t *testing.T, dir string) *harness.Suite {
	t.Helper()
	suite, err := harness.Open(dir, harness.Options{})
	must(t, err)
	t.Cleanup(func() { suite.Close() })
	return suite
}

func newServer(t *testing.T, backend harness.Backend, options harness.TaskOptions) (server serve.Server, dir string) {
	t.Helper()
	files := fstest.MapFS{}
	for name, text := range suiteFiles {
		files["fixtures/"+name] = &fstest.MapFile{Data: []byte(text)}
	}
	dir = t.TempDir()
	must(t, os.CopyFS(dir, files))
	options.Scenario = cmp.Or(options.Scenario, "login")
	task, err := openSuite(t, dir).NewTask(backend, options)
	must(t, err)
	return serve.Server{Task: task}, dir
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// An agent is a client that fails its test if it is ever shown a secret.
type agent struct {
	*mcp.ClientSession
	t *testing.T
}

func connect(t *testing.T, transport mcp.Transport) agent {
	t.Helper()
	session, err := mcp.NewClient(&mcp.Implementation{Name: "agent"}, nil).Connect(t.Context(), transport, nil)
	must(t, err)
	return agent{session, t}
}

// overStreams returns an agent, and the function that ends its attempt.
func overStreams(t *testing.T, server serve.Server) (agent, func() harness.Result) {
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	verdict := make(chan harness.Result, 1)
	go func() {
		result, _ := server.Stream(t.Context(), serverIn, serverOut)
		verdict <- result
	}()
	a := connect(t, &mcp.IOTransport{Reader: clientIn, Writer: clientOut})
	return a, func() harness.Result {
		a.Close()
		return <-verdict
	}
}

func (a agent) call(tool, arguments string, isError bool, says string) *mcp.CallToolResult {
	a.t.Helper()
	result, err := a.CallTool(a.t.Context(), &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
	must(a.t, err)
	whole, _ := json.Marshal(result)
	if text := string(whole); result.IsError != isError || !strings.Contains(text, says) || strings.Contains(text, "Kettle") || strings.Contains(text, "sam@") {
		a.t.Errorf("%s %s gave %s", tool, arguments, text)
	}
	return result
}

func (a agent) signIn() {
	a.t.Helper()
	_, note, _ := strings.Cut(strings.TrimSuffix(a.InitializeResult().Instructions, "."), "with the note ")
	a.call("read", `{}`, false, "[Note](t3")
	a.call("protected_fill", `{"form": "login", "secret": "account"}`, false, `"kind":"success"`)
	a.call("act", `{"target": "t3", "action": "fill", "value": "`+note+`"}`, false, "action_completed")
	a.call("observe", `null`, false, "fillRef=f1")
	a.call("act", `{"target": "t6", "action": "click"}`, false, `"title":"Done"`)
	a.call("wait", `{"text": "Welcome"}`, false, "wait_completed")
}

func TestTheChecksAreTheVerdict(t *testing.T) {
	server, _ := newServer(t, sim, harness.TaskOptions{})
	a, finish := overStreams(t, server)
	a.signIn()
	if r := finish(); r.Status != harness.Pass {
		t.Errorf("an agent that signed in: %q", r.Failures)
	}
	a, finish = overStreams(t, server)
	a.call("navigate", `{"url": "done.html"}`, false, "Done")
	if r := finish(); r.Status != harness.Fail || len(r.Failures) != 2 || !strings.Contains(r.Failures[0], "login.yaml:7") {
		t.Errorf("an agent that went straight to the end: %q", r.Failures)
	}
}

func TestAClientStaysInsideTheSuite(t *testing.T) {
	t.Setenv("PRIVATE", "maple-Kettle-42")
	server, dir := newServer(t, harness.Backend{Name: harness.Chrome, Launcher: chrometest.Launcher(t)}, harness.TaskOptions{})
	a, finish := overStreams(t, server)
	defer finish()
	if shot := a.call("screenshot", `{}`, false, "screenshot_captured"); len(shot.Content) != 2 {
		t.Error("the screenshot has no image")
	}
	a.call("observe", `{}`, false, "t4")
	a.call("act", `{"target": "t3", "action": "fill", "value": "${env:PRIVATE}"}`, false, "")
	a.call("read", `{}`, false, "${env:PRIVATE}")
	a.call("act", `{"target": "t4", "action": "upload", "files": ["cv.txt"]}`, false, "")
	a.call("act", `{"target": "t4", "action": "upload", "files": ["../scenarios/login.yaml"]}`, true, "can't be read")
	a.call("protected_fill", `{"form": "f1", "secret": "maple-Kettle-42"}`, true, "account")
	a.call("protected_fill", `{"form": "f1", "secret": "account", "fields": []}`, true, "no argument")
	a.call("protected_fill", `{"form": "f1", "secret": "account"}`, false, "")
	a.call("screenshot", `{}`, true, "protected_screenshot_blocked")
	a.call("act", `{"target": "t99", "action": "click"}`, true, `"error":"unknown_target_ref"`)
	scenario := filepath.ToSlash(filepath.Join(dir, "fixtures/scenarios/login.yaml"))
	for _, address := range []string{"file://" + scenario, " FILE:" + scenario, "data:text/html,a", "javascript:1", "view-source:https://fixture.test/"} {
		result := a.call("navigate", `{"url": "`+address+`"}`, !strings.HasPrefix(address, " "), "")
		a.call("read", `{}`, false, "https://fixture.test/")
		if result.StructuredContent == nil {
			t.Errorf("%s gave no structured content", address)
		}
	}
	a.call("navigate", `{"url": "https://elsewhere.test/"}`, true, "is refused")
}

func TestARecordingReplaysWithoutTheAgent(t *testing.T) {
	server, dir := newServer(t, sim, harness.TaskOptions{Record: "by/agent", Faults: map[int][]string{3: {"input_error"}}})
	a, finish := overStreams(t, server)
	a.call("read", `{}`, false, "")
	a.call("act", `{"target": "t99", "action": "click"}`, true, "unknown_target_ref")
	a.call("act", `{"target": "t3", "action": "fill", "value": "007: a, b"}`, true, "act_failed")
	a.signIn()
	if r := finish(); r.Status != harness.Pass {
		t.Fatal(r.Failures)
	}
	text, err := os.ReadFile(filepath.Join(dir, "fixtures/scenarios/by/agent.yaml"))
	must(t, err)
	_, steps, _ := strings.Cut(string(text), "steps:")
	for _, line := range []string{"- fault: input_error", "expect: {error: act_failed}", "{target: Note, ", "n-${run}", "label: Go, nth: 1}", "second: 1"} {
		if !strings.Contains(steps, line) || strings.Contains(steps, "ref") || strings.Contains(steps, "Kettle") {
			t.Fatalf("the steps should have %q, and no ref or secret:\n%s", line, text)
		}
	}
	suite := openSuite(t, dir)
	if r := suite.RunScenario(t.Context(), harness.Backends{sim}, "by/agent")[0]; r.Status != harness.Pass {
		t.Errorf("the replay: %s\n%s", r.Failures, text)
	}
	if _, err := suite.NewTask(sim, harness.TaskOptions{Record: "by/agent"}); err == nil {
		t.Error("a second recording would replace the first")
	}
}

func TestASecretThatTheAgentTypedIsNotRecorded(t *testing.T) {
	server, dir := newServer(t, sim, harness.TaskOptions{Record: "typed"})
	a, finish := overStreams(t, server)
	a.call("act", `{"target": "Note", "action": "fill", "value": "maple-Kettle-42"}`, false, "")
	a.call("read", `{}`, false, "[redacted]")
	failures := strings.Join(finish().Failures, "\n")
	if _, err := os.Stat(filepath.Join(dir, "fixtures/scenarios/typed.yaml")); err == nil || !strings.Contains(failures, "leak: the secret account.password") {
		t.Errorf("the file: %v; the failures: %s", err, failures)
	}
}

type withHeader http.Header

func (h withHeader) RoundTrip(req *http.Request) (*http.Response, error) {
	req = req.Clone(req.Context())
	maps.Copy(req.Header, h)
	return http.DefaultTransport.RoundTrip(req)
}

func TestOverHTTP(t *testing.T) {
	for _, address := range []string{"0.0.0.0:0", "[::]:0", "shop.test:0"} {
		if _, err := serve.Listen(t.Context(), address); err == nil {
			t.Errorf("it listens at %s", address)
		}
	}
	server, _ := newServer(t, sim, harness.TaskOptions{})
	listener, err := serve.Listen(t.Context(), ":0")
	must(t, err)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	verdicts, ended := make(chan harness.Result, 2), make(chan error, 1)
	options := serve.HTTPOptions{Token: "right", Idle: 2 * time.Second, Attempts: 2, Verdict: func(r harness.Result) { verdicts <- r }}
	go func() { ended <- server.HTTP(ctx, listener, options) }()
	endpoint := "http://" + listener.Addr().String() + "/mcp"

	right := []string{"Bearer right"}
	for status, header := range map[int]withHeader{
		http.StatusUnauthorized: {"Authorization": {"Bearer wrong"}},
		http.StatusForbidden:    {"Authorization": right, "Origin": {"https://shop.test"}},
	} {
		req, _ := http.NewRequestWithContext(ctx, http.MethodPost, endpoint, strings.NewReader("{}"))
		resp, err := header.RoundTrip(req)
		must(t, err)
		if resp.Body.Close(); resp.StatusCode != status {
			t.Errorf("with %v the status is %d", header, resp.StatusCode)
		}
	}

	client := &http.Client{Transport: withHeader{"Authorization": right}}
	first := connect(t, &mcp.StreamableClientTransport{Endpoint: endpoint, HTTPClient: client})
	first.signIn()
	second := connect(t, &mcp.StreamableClientTransport{Endpoint: endpoint, HTTPClient: client})
	defer second.Close()
	second.call("status", `{}`, false, `"title":"Sign in"`)
	first.Close()
	// The second says no more, and is ended for that.
	if a, b := <-verdicts, <-verdicts; a.Status != harness.Pass || b.Status != harness.Fail {
		t.Errorf("the verdicts are %q and %q", a.Failures, b.Failures)
	}
	must(t, <-ended)
}

func TestARecordingLeavesOutACheckOfOnlySecrets(t *testing.T) {
	_, dir := newServer(t, sim, harness.TaskOptions{})
	start, _, _ := strings.Cut(suiteFiles["scenarios/login.yaml"], "  - act:")
	must(t, os.WriteFile(filepath.Join(dir, "fixtures/scenarios/fill.yaml"), []byte(start+"  - check: {text: Note}"), 0o666))
	task, err := openSuite(t, dir).NewTask(sim, harness.TaskOptions{Scenario: "fill", Record: "filled"})
	must(t, err)
	a, finish := overStreams(t, serve.Server{Task: task})
	a.call("protected_fill", `{"form": "login", "secret": "account"}`, false, "")
	finish()
	r := openSuite(t, dir).RunScenario(t.Context(), harness.Backends{sim}, "filled")[0]
	if r.Status != harness.Pass || len(r.Steps) != 2 {
		t.Errorf("the replay has %d steps: %s", len(r.Steps), r.Failures)
	}
}
