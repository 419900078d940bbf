package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const detectLogin = `<!doctype html><title>Sign in</title><link rel=stylesheet href="look.css">
<form><label>メール <input name=a data-f=f0></label><label>Password <input type=password value=hunter2-kept data-f=f1></label>
<input class=gone name=b data-f=f2><button>Sign in</button></form>
<footer><form><h2>Newsletter</h2><label>Email <input data-f=f3></label><button>Subscribe</button></form></footer>`

// inDetectionFolder moves the test into a new folder with some files.
func inDetectionFolder(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	files["my pages/login #1.html"], files["my pages/look.css"] = detectLogin, ".gone { display: none }"
	for name, content := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

// wantOutput runs a command, checks its status and that it printed each text, and
// returns what it printed.
func wantOutput(t *testing.T, status int, args []string, texts ...string) string {
	t.Helper()
	var out strings.Builder
	if got := execute(t.Context(), args, &out, &out); got != status {
		t.Errorf("%q: exit status %d, want %d\n%s", args, got, status, &out)
	}
	for _, text := range texts {
		if !strings.Contains(out.String(), text) {
			t.Errorf("%q: no %q in\n%s", args, text, &out)
		}
	}
	return out.String()
}

func TestDetectTable(t *testing.T) {
	inDetectionFolder(t, map[string]string{})
	const want = `my pages/login #1.html: f1 login (full)

  REF  LABEL     CONTROL   MEANING           BOUND TO
  t1   メール    text a    email             f1 username
  t2   Password  password  current-password  f1 password
  t4   Email     text      email
`
	if got := wantOutput(t, 0, []string{"detect", "my pages/login #1.html"}); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestDetectExplains(t *testing.T) {
	inDetectionFolder(t, map[string]string{"odd.html": "<label>Email\x1b[2J <input name=phone></label>"})
	out := wantOutput(t, 0, []string{"detect", "--explain", "my pages/login #1.html", "odd.html"},
		"form of t1, t2: bound as login", "form of t4: not bound", "why not: the evidence is for newsletter", "best: email 60; runner-up: tel 45")
	if strings.Contains(out, "hunter2") || strings.Contains(out, "\x1b") {
		t.Errorf("a value or a control character shows:\n%q", out)
	}
}

func TestDetectGoesOnAfterAnUnreadablePage(t *testing.T) {
	inDetectionFolder(t, map[string]string{})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, detectLogin) }))
	defer server.Close()
	pages := []string{"missing.html", "my pages", "my pages/login #1.html", server.URL}
	lines := strings.Split(strings.TrimSpace(wantOutput(t, 1, append([]string{"detect", "--json"}, pages...))), "\n")
	if len(lines) != len(pages) {
		t.Fatalf("got %q", lines)
	}
	for i, line := range lines {
		var got struct {
			Page, Error   string
			FillableForms []any
		}
		if err := json.Unmarshal([]byte(line), &got); err != nil {
			t.Fatal(err)
		}
		if read := i >= 2; got.Page != pages[i] || read != (len(got.FillableForms) == 1) || read == (got.Error == "navigation_failed") {
			t.Errorf("line %d: %s", i, line)
		}
	}
}

func TestDetectUsage(t *testing.T) {
	inDetectionFolder(t, map[string]string{"good.yaml": "overrides: [{name: a, meaning: tel}]", "bad.yaml": "wrods:"})
	const page = "my pages/login #1.html"
	wantOutput(t, 0, []string{"detect", "--rules", "good.yaml", page}, "text a    tel")
	wantOutput(t, 2, []string{"detect", "--rules", "bad.yaml", page}, "bad.yaml:1", `"words"`)
	wantOutput(t, 2, []string{"detect", "--backend", "both", page}, "one backend")
	wantOutput(t, 2, []string{"detect"}, "at least one")
}

func TestASuiteLoadsItsRules(t *testing.T) {
	inDetectionFolder(t, map[string]string{
		"fixtures/rules.yaml":       "words: {postal-code: [Sector]}",
		"fixtures/pages/a.html":     "<label>Sector <input></label>",
		"fixtures/scenarios/a.yaml": "page: a.html\nsteps:\n  - observe:\n    expect: {targets: [{meaning: postal-code}]}\n",
	})
	wantOutput(t, 0, []string{"run", "--update"})
}

func TestDetectReadsPagesAsTheyWereSaved(t *testing.T) {
	inDetectionFolder(t, map[string]string{"login": detectLogin, "login.php": detectLogin, "login.txt": detectLogin})
	wantOutput(t, 0, []string{"detect", "login", "login.php", "login.txt"},
		"login: f1 login", "login.php: f1 login", "login.txt: f1 login", "not found: https://fixture.test/look.css")
}
