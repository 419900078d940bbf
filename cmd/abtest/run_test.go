package main

import (
	"encoding/json"
	"encoding/xml"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// invoke runs the command line in this process, and holds it to an exit status.
func invoke(t *testing.T, status int, args ...string) (stdout, stderr string) {
	t.Helper()
	var out, errOut strings.Builder
	if got := execute(t.Context(), args, &out, &errOut); got != status {
		t.Fatalf("abtest %q: exit status %d, want %d\n%s%s", args, got, status, &out, &errOut)
	}
	return out.String(), errOut.String()
}

func putFile(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func fileText(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// inStarter moves the test into a new suite.
func inStarter(t *testing.T) {
	t.Chdir(t.TempDir())
	invoke(t, exitPassed, "init")
}

func mustSay(t *testing.T, text string, words ...string) {
	t.Helper()
	for _, word := range words {
		if !strings.Contains(filepath.ToSlash(text), word) {
			t.Errorf("%q is not in:\n%s", word, text)
		}
	}
}

func TestWrongUsageIsStatusTwo(t *testing.T) {
	inStarter(t)
	t.Setenv("ABTEST_CHROME", "no-such-chrome")
	putFile(t, "empty/fixtures/scenarios/notes.txt", "")
	putFile(t, "ruled/fixtures/scenarios/a.yaml", "")
	putFile(t, "ruled/fixtures/rules.yaml", "nonsense: 1")
	for args, says := range map[string]string{
		"rnu":                            "run",
		"run --updaet":                   "abtest run --help",
		"run a b":                        "one folder",
		"run nowhere":                    "abtest init",
		"run empty":                      "no scenarios",
		"run ruled":                      "rules.yaml:1",
		"run --run nothing":              `no scenarios match "nothing"`,
		"run --run (":                    "regular expression",
		"run --backend firefox":          "sim, chrome or both",
		"run --backend both":             "no-such-chrome",
		"run --parallel 0":               "1 or more",
		"run --count 0":                  "from 1",
		"run --shard 0/2":                "I/N",
		"run --shard 2":                  "I/N",
		"run --shard 3/3":                "fewer shards",
		"run --timeout 0":                "such as 30s",
		"run --base-url localhost:3000":  "http://localhost:3000",
		"run --allow-host http://a.test": "leave out the scheme",
		"run --cdp 9222":                 "ws or http",
		"run --junit fixtures":           "--junit",
		"prune nowhere":                  "no suite",
		"contract":                       "--backend sim",
		"contract --against nowhere.md":  "nowhere.md",
	} {
		stdout, stderr := invoke(t, exitUsage, strings.Fields(args)...)
		if mustSay(t, stderr, says); stdout != "" {
			t.Errorf("%s printed %q", args, stdout)
		}
	}
}

// mixed adds to the starter a scenario that fails, one that can't be read and one to skip.
func mixed(t *testing.T) {
	inStarter(t)
	putFile(t, "fixtures/pages/odd.html", "<title>&lt;/pre>&lt;script>document.title = 'ran'&lt;/script> ]]> \x1b[2J\u009b\u202e</title><label>Email <input type=email></label>")
	putFile(t, "fixtures/scenarios/odd&co.yaml", "page: odd.html\nsteps:\n  - status:\n    expect: {title: plain}")
	putFile(t, "fixtures/scenarios/broken.yaml", "page: odd.html\nsteps:\n\t- status:")
	putFile(t, "fixtures/scenarios/other.yaml", "page: odd.html\nbackends: [chrome]\nsteps: [status]")
}

func TestJSONHasALineForEachResultAndNothingElse(t *testing.T) {
	mixed(t)
	putFile(t, "golden/gone.json", "{}")
	stdout, stderr := invoke(t, exitFailed, "run", "--json")
	var got []string
	for line := range strings.Lines(stdout) {
		var r struct {
			Scenario, Backend, Status string
			Failures                  []string
			Steps                     []struct {
				Step   string
				Result struct{ Success *bool }
			}
		}
		if err := json.Unmarshal([]byte(line), &r); err != nil || r.Steps == nil || r.Failures == nil || len(r.Failures) > 0 != (r.Status == "fail") {
			t.Fatalf("%v: %s", err, line)
		}
		summary := r.Scenario + " " + r.Backend + " " + r.Status
		for _, step := range r.Steps {
			if step.Result.Success != nil {
				summary += " " + step.Step
			}
		}
		got = append(got, summary)
	}
	want := []string{
		"broken sim fail", "example/invalid-email sim pass act act check", "example/login sim pass observe protected_fill act check",
		"odd&co sim fail status", "other sim skip",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	mustSay(t, stderr, "golden/gone.json", "abtest prune")
}

func TestPageTextDoesNotDriveTheTerminal(t *testing.T) {
	mixed(t)
	stdout, _ := invoke(t, exitFailed, "run")
	if mustSay(t, stdout, "ok   example/login (sim)", "FAIL odd&co (sim)", "skip other", "FAIL: 2 passed, 2 failed, 1 skipped"); strings.ContainsAny(stdout, "\x1b\u009b\u202e\r") {
		t.Errorf("control characters in %q", stdout)
	}
}

func TestARunOfOnlySkipsIsNoPass(t *testing.T) {
	mixed(t)
	_, stderr := invoke(t, exitFailed, "run", "--run", "other")
	mustSay(t, stderr, "no scenarios ran")
}

type junitFile struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Skipped  int `xml:"skipped,attr"`
	Cases    []struct {
		Name    string `xml:"name,attr"`
		Failure string `xml:"failure"`
	} `xml:"testsuite>testcase"`
}

func readJUnit(t *testing.T, path string) (file junitFile) {
	t.Helper()
	if err := xml.Unmarshal([]byte(fileText(t, path)), &file); err != nil {
		t.Fatal(err)
	}
	return file
}

func TestJUnit(t *testing.T) {
	mixed(t)
	invoke(t, exitFailed, "run", "--junit", "out/junit.xml")
	file := readJUnit(t, "out/junit.xml")
	if file.Tests != 5 || file.Failures != 2 || file.Skipped != 1 || len(file.Cases) != 5 || file.Cases[3].Name != "odd&co" {
		t.Fatalf("got %+v", file)
	}
	mustSay(t, file.Cases[3].Failure, "<script>", "]]>")
}

func TestInitOverwritesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	putFile(t, "shop.go", "package shop")
	invoke(t, exitPassed, "init")
	mustSay(t, fileText(t, "scenarios_test.go"), "package shop_test")
	mine := []string{"scenarios_test.go", "golden/example/login.json", "fixtures/pages/example/login.html"}
	for _, name := range mine {
		putFile(t, name, "mine")
	}
	stdout, _ := invoke(t, exitPassed, "init")
	for _, name := range mine {
		if mustSay(t, stdout, "kept  "+name); fileText(t, name) != "mine" {
			t.Errorf("%s was overwritten", name)
		}
	}
}

func TestPrune(t *testing.T) {
	inStarter(t)
	os.Remove("fixtures/scenarios/example/login.yaml")
	for _, step := range [][]string{{"would remove golden/example/login.json", "--dry-run"}, {"removed golden/example/login.json", "."}, {"no orphaned", "."}} {
		stdout, _ := invoke(t, exitPassed, "prune", step[1])
		mustSay(t, stdout, step[0])
	}
	invoke(t, exitPassed, "run")
}

func TestContractFailsOnARowWithNoScenario(t *testing.T) {
	inStarter(t)
	stdout, _ := invoke(t, exitFailed, "contract", "--backend", "sim")
	mustSay(t, strings.Join(strings.Fields(stdout), " "), "act validation_blocked example/invalid-email", "act stale_target MISSING")

	stdout, _ = invoke(t, exitFailed, "contract", "--backend", "sim", "--json")
	mustSay(t, stdout, `{"command":"act","code":"validation_blocked","outcomeType":"blocked","scenarios":{"chrome":[],"sim":["example/invalid-email"]}}`)
	putFile(t, "codes.json", stdout)
	invoke(t, exitPassed, "contract", "--against", "codes.json")

	putFile(t, "codes.json", strings.Replace(stdout, `"target_gated"`, `"target_locked"`, 1))
	stdout, _ = invoke(t, exitFailed, "contract", "--against", "codes.json")
	mustSay(t, stdout, "unknown target_locked", "missing target_gated")
}

func TestVersionAndCompletion(t *testing.T) {
	for args, says := range map[string]string{"--version": "abtest version ", "completion bash": "complete ", "__complete run --backend b": "both"} {
		stdout, _ := invoke(t, exitPassed, strings.Fields(args)...)
		mustSay(t, stdout, says)
	}
}

func TestAnErrorDoesNotDriveTheTerminal(t *testing.T) {
	_, stderr := invoke(t, exitUsage, "run", "no\x1b[2Jsuite")
	mustSay(t, stderr, `no\x1b[2Jsuite is no suite`)
}
