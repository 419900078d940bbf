package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome/chrometest"
)

func TestCaptureThenRun(t *testing.T) {
	chrometest.Binary(t)
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<!DOCTYPE html><script src="https://cdn.test/a.js"></script><form><h1>Sign in</h1>
			<label>Email <input type=email></label><label>Password <input type=password></label><button>Sign in</button></form>`)
	}))
	defer app.Close()
	dir := t.TempDir()
	for _, step := range []struct {
		args   []string
		status int
		says   []string
	}{
		{[]string{"capture", app.URL + "/login", dir}, 0, []string{"login.yaml", "Fillable forms: login", "the same targets and forms", "--allow-host cdn.test"}},
		{[]string{"run", dir, "--run", "^login$"}, 0, []string{"1 passed"}},
		{[]string{"capture", app.URL + "/login", dir}, 2, []string{"overwrites nothing"}},
		{[]string{"capture", app.URL + "/qa", dir, "--test-id-attribute", "data-qa"}, 0, []string{"--test-id-attribute data-qa --run"}},
		{[]string{"capture", "--open-tab", app.URL}, 2, []string{"needs --cdp"}},
		{[]string{"capture"}, 2, []string{"name one URL"}},
	} {
		var out strings.Builder
		status := execute(t.Context(), step.args, &out, &out)
		for _, want := range step.says {
			if status != step.status || !strings.Contains(out.String(), want) {
				t.Errorf("%v exited with %d, want %d and %q:\n%s", step.args, status, step.status, want, &out)
			}
		}
	}
}

func TestCapturingAnOpenTabSendsTheHeaders(t *testing.T) {
	keys := make(chan string, 100)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		keys <- r.Header.Get("X-Key")
		http.NotFound(w, r)
	}))
	defer server.Close()
	invoke(t, exitUsage, "capture", "--cdp", server.URL, "--cdp-header", "X-Key: mine", "--open-tab", "https://shop.test/", t.TempDir())
	if len(keys) == 0 || <-keys != "mine" {
		t.Error("the handshake lacks the header")
	}
}
