package abtest_test

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/agentbrowse-go/agentbrowse/abtest"
	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/chrome/chrometest"
	"github.com/agentbrowse-go/agentbrowse/harness"
)

// TestUser is a user's tests, some of which must fail. The others run it in a
// process of its own, in a scratch folder.
func TestUser(t *testing.T) {
	title := os.Getenv("USER_TITLE")
	if title == "" {
		return
	}
	open := func(t *testing.T, title string) *engine.Session {
		return abtest.Open(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintf(w, "<title>%s</title>", title) }), "/a?b=c")
	}
	t.Run("suite", func(t *testing.T) { abtest.Run(t, ".") })
	t.Run("contract", func(t *testing.T) { abtest.Contract(t, ".") })
	t.Run("table", func(t *testing.T) { abtest.CodeTable(t, "codes.json") })
	t.Run("golden: twice", func(t *testing.T) {
		s := open(t, title)
		abtest.Golden(t, s.Started())
		_, err := s.Navigate(t.Context(), "https://"+title+".test/")
		abtest.Golden(t, fmt.Errorf("wrapped: %w", err))
	})
	t.Run("failing", func(t *testing.T) {
		abtest.Golden(t, errors.New(title))
		t.Fail()
	})
	t.Run("opaque", func(t *testing.T) { abtest.Golden(t, struct{ hidden string }{title}) })
	t.Run("agreeing", func(t *testing.T) {
		abtest.Each(t, func(t *testing.T) { abtest.Golden(t, open(t, title).Started()) })
	})
	t.Run("disagreeing", func(t *testing.T) {
		abtest.Each(t, func(t *testing.T) { abtest.Golden(t, filepath.Base(t.Name())) })
	})
}

// user runs some of TestUser, and holds it to passing or not, and to saying the words.
func user(t *testing.T, test, environment string, passes bool, words ...string) {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), self, "-test.v", "-test.run", "TestUser/^"+test)
	cmd.Env = append(append(os.Environ(), "USER_TITLE=one", "ABTEST_BACKEND=", "ABTEST_UPDATE="), strings.Fields(environment)...)
	out, err := cmd.CombinedOutput()
	if (err == nil) != passes {
		t.Errorf("%s with %q: %v\n%s", test, environment, err, out)
	}
	for _, word := range words {
		if !strings.Contains(string(out), word) {
			t.Errorf("%s with %q does not say %q:\n%s", test, environment, word, out)
		}
	}
}

func wantGoldens(t *testing.T, names ...string) {
	t.Helper()
	entries, _ := os.ReadDir("testdata/golden/TestUser")
	var got []string
	for _, entry := range entries {
		got = append(got, entry.Name())
	}
	if fmt.Sprint(got) != fmt.Sprint(names) {
		t.Errorf("the goldens are %v, want %v", got, names)
	}
}

func TestRunAndTheChecks(t *testing.T) {
	t.Chdir(t.TempDir())
	if _, err := harness.Init(t.Context(), "."); err != nil {
		t.Fatal(err)
	}
	user(t, "suite", "", true, "--- PASS: TestUser/suite/example/login/sim")
	os.RemoveAll("golden")
	user(t, "suite", "", false, "is missing", "ABTEST_UPDATE=1 go test -run '^TestUser$/^suite$/^example$/^login$'")
	user(t, "suite$/^example$/^login$", "ABTEST_UPDATE=1", true, "wrote ")
	user(t, "suite", "", false, "--- PASS: TestUser/suite/example/login/sim", "--- FAIL: TestUser/suite/example/invalid-email/sim")
	user(t, "suite", "ABTEST_BACKEND=firefox", false, "sim, chrome or both")
	user(t, "suite", "ABTEST_BACKEND=chrome ABTEST_CHROME=no-such-chrome", false, "no-such-chrome")
	user(t, "contract", "", false, "act step with stale_target")
	if err := os.WriteFile("codes.json", []byte(`["stale_target"]`), 0o666); err != nil {
		t.Fatal(err)
	}
	user(t, "table", "", false, "missing act_failed")
}

func TestARunOfOnlySkipsIsNoPass(t *testing.T) {
	t.Chdir(t.TempDir())
	scenario := &fstest.MapFile{Data: []byte("page: a.html\nbackends: [chrome]\nsteps: [observe]")}
	if err := os.CopyFS(".", fstest.MapFS{"fixtures/scenarios/a.yaml": scenario}); err != nil {
		t.Fatal(err)
	}
	user(t, "suite", "", false, "--- SKIP: TestUser/suite/a/sim", "no scenarios ran")
}

func TestGolden(t *testing.T) {
	t.Chdir(t.TempDir())
	user(t, "golden", "", false, "is missing")
	user(t, "failing", "ABTEST_UPDATE=1", false, "left as it is")
	user(t, "opaque", "ABTEST_UPDATE=1", false, "shows nothing in JSON")
	wantGoldens(t)
	user(t, "golden", "ABTEST_UPDATE=1", true)
	wantGoldens(t, "golden%3A_twice.2.json", "golden%3A_twice.json")
	user(t, "golden", "", true)
	// The error's message has changed too, and counts for nothing.
	user(t, "golden", "USER_TITLE=two", false, `- golden: "one"`, `+ actual: "two"`)
}

func TestEachHoldsBothBackendsToOneGolden(t *testing.T) {
	chrometest.Binary(t)
	t.Chdir(t.TempDir())
	user(t, "disagreeing", "ABTEST_BACKEND=both ABTEST_UPDATE=1", false, `"sim" | "chrome"`)
	user(t, "agreeing", "ABTEST_BACKEND=both ABTEST_UPDATE=1", true, "--- PASS: TestUser/agreeing/chrome")
	wantGoldens(t, "agreeing.json")
	user(t, "agreeing", "USER_TITLE=two", false, `+ actual: "two"`)
}
