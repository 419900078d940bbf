package harness_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/harness"
	"github.com/agentbrowse-go/agentbrowse/simdom"
)

var sim = harness.Backends{{Name: harness.Sim, Launcher: simdom.Backend{}}}

// files are a suite's by their names in it. Pages and scenarios need no folder.
type files map[string]string

func write(t testing.TB, dir string, content files) string {
	t.Helper()
	for name, text := range content {
		switch {
		case strings.HasPrefix(name, "golden/") || strings.HasPrefix(name, "fixtures/"):
		case strings.HasSuffix(name, ".yaml") || strings.HasSuffix(name, ".yml"):
			name = "fixtures/scenarios/" + name
		default:
			name = "fixtures/pages/" + name
		}
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func open(t testing.TB, dir string, options harness.Options) *harness.Suite {
	t.Helper()
	suite, err := harness.Open(dir, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { suite.Close() })
	return suite
}

func run(t testing.TB, dir string, backends harness.Backends, options harness.Options) (all []harness.Result) {
	t.Helper()
	suite := open(t, dir, options)
	names, err := suite.Scenarios()
	if err != nil {
		t.Fatal(err)
	}
	for results := range suite.Run(t.Context(), backends, names) {
		all = append(all, results...)
	}
	return all
}

var update = harness.Options{Update: true}

// want holds a result to a pass or, given words, to a failure that says them all.
func want(t testing.TB, r harness.Result, words ...string) {
	t.Helper()
	said := strings.Join(r.Failures, "\n")
	if (r.Status == harness.Pass) != (len(words) == 0) {
		t.Errorf("%s on %s: the status is %s\n%s", r.Scenario, r.Backend, r.Status, said)
		return
	}
	for _, word := range words {
		if !strings.Contains(said, word) {
			t.Errorf("%s on %s does not say %q:\n%s", r.Scenario, r.Backend, word, said)
		}
	}
}

func goldens(t testing.TB, dir string) files {
	t.Helper()
	found := files{}
	_ = fs.WalkDir(os.DirFS(dir), "golden", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			data, _ := os.ReadFile(filepath.Join(dir, name))
			found[name] = string(data)
		}
		return nil
	})
	return found
}

func asJSON(v any) string {
	data, _ := json.Marshal(v)
	return string(data)
}

const loginPage = `<!doctype html><title>Sign in</title>
<form method=post action=done.html>
<label>Email <input id=email name=email type=email></label>
<label>Password <input id=password name=password type=password></label>
<button>Sign in</button></form>`

const observeLogin = "page: login.html\nsteps:\n  - observe:\n"

func Example() {
	dir, _ := os.MkdirTemp("", "suite")
	defer os.RemoveAll(dir)
	ctx := context.Background()
	if _, err := harness.Init(ctx, dir); err != nil {
		panic(err)
	}

	suite, err := harness.Open(dir, harness.Options{})
	if err != nil {
		panic(err)
	}
	defer suite.Close()
	backends, _ := harness.OpenBackends(harness.Sim, "")
	defer backends.Close()
	names, _ := suite.Scenarios()
	for results := range suite.Run(ctx, backends, names) {
		fmt.Println(results[0].Scenario, results[0].Status)
	}
	// Output:
	// example/invalid-email pass
	// example/login pass
}
