package harness_test

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/harness"
	"github.com/agentbrowse-go/agentbrowse/simdom"
)

func TestAGoldensLife(t *testing.T) {
	dir := write(t, t.TempDir(), files{"login.html": loginPage, "a/b.yml": observeLogin})
	plain := harness.Options{Accept: func(name string) string { return "accept " + name }}

	want(t, run(t, dir, sim, plain)[0], "is missing", "accept a/b")
	if len(goldens(t, dir)) > 0 {
		t.Fatal("a plain run wrote a golden")
	}
	if r := run(t, dir, sim, update)[0]; !r.Wrote || !strings.HasPrefix(r.Notes[0], "wrote ") {
		t.Errorf("the first update said %q", r.Notes)
	}
	want(t, run(t, dir, sim, plain)[0])
	if r := run(t, dir, sim, update)[0]; r.Wrote || len(r.Notes) > 0 {
		t.Errorf("an update with nothing to do said %q", r.Notes)
	}

	write(t, dir, files{"login.html": strings.Replace(loginPage, "<button>Sign in", "<button>Log in", 1)})
	diff := "step 1 (observe): targets[2].label\n    - golden: \"Sign in\"\n    + actual: \"Log in\"\n"
	r := run(t, dir, sim, plain)[0]
	if want(t, r, diff); !strings.HasSuffix(r.Failures[0], "accept a/b") {
		t.Errorf("the diff does not end with the command: %s", r.Failures[0])
	}
	// The diff is still there when a later step trips over the change.
	write(t, dir, files{"a/b.yml": observeLogin + "  - act: {target: Sign in, action: click}"})
	want(t, run(t, dir, sim, plain)[0], "no target matches", diff)

	write(t, dir, files{"a/b.yml": observeLogin})
	if r := run(t, dir, sim, update)[0]; !strings.Contains(r.Notes[0], `+ now: "Log in"`) {
		t.Errorf("the update said %q", r.Notes)
	}
	want(t, run(t, dir, sim, plain)[0])
}

// launcher is a backend for tests: the simulator, with its environment changed.
type launcher func(*driver.Environment)

func (l launcher) Launch(ctx context.Context, env driver.Environment) (driver.Browser, error) {
	l(&env)
	return simdom.Backend{}.Launch(ctx, env)
}

// serving is a stand-in for Chrome that sees another page.
func serving(page string) harness.Backend {
	return harness.Backend{Name: harness.Chrome, Launcher: launcher(func(env *driver.Environment) {
		env.Transport = driver.HandlerTransport(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, page) }))
	})}
}

func TestBackendsThatDisagree(t *testing.T) {
	dir := write(t, t.TempDir(), files{"login.html": loginPage, "a.yaml": observeLogin})
	both := harness.Backends{sim[0], serving(strings.Replace(loginPage, "<title>Sign in", "<title>Other", 1))}
	const table = "    sim       | chrome\n  step 1 (observe): title\n    \"Sign in\" | \"Other\""
	for _, r := range run(t, dir, both, update) {
		want(t, r, "the backends disagree", table)
	}
	write(t, dir, files{"a.yaml": observeLogin + "    expect: {title: Sign in}"})
	if want(t, run(t, dir, both, update)[1], "not as expected", table); len(goldens(t, dir)) > 0 {
		t.Fatal("a golden was written")
	}

	write(t, dir, files{"a.yaml": observeLogin})
	run(t, dir, sim, update)
	for _, r := range run(t, dir, both, harness.Options{}) {
		if want(t, r, table, "the golden agrees with sim"); len(r.Failures) > 1 {
			t.Errorf("more than the one difference: %q", r.Failures)
		}
	}
}

func TestCountFindsAFlakyScenario(t *testing.T) {
	var visits atomic.Int32
	app := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<title>", visits.Add(1)/3, "</title>") })
	dir := write(t, t.TempDir(), files{"a.yaml": "page: /\nsteps: [status]"})
	results := run(t, dir, sim, harness.Options{App: app, Count: 3, Update: true})
	if want(t, results[0], "flaky", "sim, run 2 | sim, run 3"); len(results) != 3 || len(goldens(t, dir)) > 0 {
		t.Errorf("%d results, and the goldens %v", len(results), goldens(t, dir))
	}
}

func many(t testing.TB, n int) string {
	content := files{"login.html": loginPage}
	for i := range n {
		content[fmt.Sprintf("d%d/s%03d.yaml", i%3, i)] = observeLogin + fmt.Sprintf("  - act: {target: Email, action: fill, value: %d}\n  - observe:", i)
	}
	return write(t, t.TempDir(), content)
}

func names(results []harness.Result) (all []string) {
	for _, r := range results {
		all = append(all, r.Scenario)
	}
	return all
}

func TestParallelRepeatedAndShardedRunsEqualASerialOne(t *testing.T) {
	serial, other := many(t, 70), many(t, 70)
	order := names(run(t, serial, sim, harness.Options{Update: true, Parallel: 1}))
	var sharded []string
	for i := 1; i <= 3; i++ {
		part := names(run(t, other, sim, harness.Options{Update: true, Parallel: 8, Count: 2, Shard: harness.Shard{Index: i, Of: 3}}))
		if !slices.IsSorted(part) {
			t.Errorf("out of order: %v", part)
		}
		sharded = append(sharded, part...)
	}
	if slices.Sort(sharded); len(sharded) != 140 || !slices.Equal(slices.Compact(sharded), order) {
		t.Errorf("the shards ran %v", sharded)
	}
	if diff := cmp.Diff(goldens(t, serial), goldens(t, other)); diff != "" {
		t.Error(diff)
	}
}

func TestNamesThatWouldShareAGoldenAreRefused(t *testing.T) {
	dir := write(t, t.TempDir(), files{"login.html": loginPage, "a.yaml": observeLogin, "a.yml": observeLogin, "b.yaml": observeLogin, "B.yaml": observeLogin})
	entries, _ := os.ReadDir(filepath.Join(dir, "fixtures/scenarios"))
	for _, r := range run(t, dir, sim, update) {
		if r.Scenario == "a" || len(entries) == 4 { // else this file system ignores case
			want(t, r, "letter case or extension")
		}
	}
}

func TestOnlyPruneRemovesAndOnlyOrphans(t *testing.T) {
	kept := files{"golden/broken.json": "{}", "golden/skipped.json": "{}", "golden/unpicked.json": "{}", "golden/README.md": "notes"}
	dir := write(t, write(t, t.TempDir(), kept), files{
		"broken.yaml": "\t", "skipped.yaml": observeLogin + "backends: [chrome]", "unpicked.yaml": observeLogin,
		"golden/old/gone.json": "{}", "golden/.X.abtest-partial": "{",
	})
	picked := harness.Options{Update: true, Match: regexp.MustCompile("broken|skipped")}
	if run(t, dir, sim, picked); len(goldens(t, dir)) != 6 {
		t.Fatalf("a run left %v", goldens(t, dir))
	}
	if removed, err := open(t, dir, picked).Prune(); err != nil || len(removed) != 2 || !cmp.Equal(goldens(t, dir), kept) {
		t.Errorf("removed %v, %v", removed, err)
	}
	if _, err := os.Stat(filepath.Join(dir, "golden/old")); err == nil {
		t.Error("an emptied folder was left")
	}
}

func TestCancellingStopsTheRunAndWritesNothingMore(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	launches := 0
	interrupted := harness.Backends{{Name: harness.Sim, Launcher: launcher(func(*driver.Environment) {
		if launches++; launches == 3 {
			cancel()
		}
	})}}
	dir := many(t, 10)
	suite := open(t, dir, harness.Options{Update: true, Parallel: 1})
	all, _ := suite.Scenarios()
	for results := range suite.Run(ctx, interrupted, all) {
		want(t, results[0])
	}
	if launches != 3 || len(goldens(t, dir)) != 2 {
		t.Errorf("%d launches and %d goldens", launches, len(goldens(t, dir)))
	}
}

func TestAPanicFailsOneScenario(t *testing.T) {
	broken := harness.Backends{{Name: harness.Sim, Launcher: launcher(func(*driver.Environment) { panic("boom") })}}
	for _, r := range run(t, many(t, 2), broken, update) {
		want(t, r, "boom")
	}
}

func TestCoverageCountsOnlyWhatAPassingScenarioProvoked(t *testing.T) {
	const unknown = "page: login.html\nsteps:\n  - act: {target: {ref: t9}, action: click}\n"
	dir := write(t, t.TempDir(), files{
		"login.html": loginPage, "named.yaml": unknown + "    expect: {error: unknown_target_ref}", "unnamed.yaml": unknown,
		"kinds.yaml": `{page: login.html, secrets: {me: {}}, steps: [match: {target: Password, from: {}},
			{protected_fill: {form: login, secret: me}, expect: {execution: {kind: unexpected_error}}}]}`,
	})
	coverage, err := open(t, dir, harness.Options{}).Coverage(t.Context(), sim)
	if err != nil {
		t.Fatal(err)
	}
	got := map[string][]string{}
	for _, row := range coverage.Rows {
		if len(row.Missing) == 0 {
			got[row.Name()] = row.Scenarios[harness.Sim]
		}
	}
	provoked := map[string][]string{
		"unknown_target_ref": {"named"}, "no_match": {"kinds"}, "protected_target": {"kinds"}, "unexpected_error: missing_protected_value": {"kinds"},
		"browser_launch_failed": {}, "browser_attach_failed": {}, "screenshot_captured": {},
	}
	if diff := cmp.Diff(provoked, got); diff != "" || !slices.Equal(names(coverage.Failed), []string{"unnamed"}) {
		t.Errorf("%s\nfailed: %v", diff, names(coverage.Failed))
	}
}

func TestPruneTakesRecordingsAndLeavesTheGoldensOfGoTests(t *testing.T) {
	dir := write(t, t.TempDir(), files{
		"kept.yaml": observeLogin, "fixtures/recordings/kept.json": "{}", "fixtures/recordings/old/gone.json": "{}",
		"golden/TestCheckout.json": `{"version": 1, "outcome": 7}`,
	})
	removed, err := open(t, dir, harness.Options{}).Prune()
	if want := []string{filepath.Join(dir, "fixtures/recordings/old/gone.json")}; err != nil || !slices.Equal(removed, want) {
		t.Errorf("removed %v, %v", removed, err)
	}
}

func link(t *testing.T, target, name string) {
	t.Helper()
	if err := os.Symlink(target, name); err != nil {
		t.Skipf("no symbolic links here: %v", err)
	}
}

func TestLinkedScenariosRunAndKeepTheirGoldens(t *testing.T) {
	shared := write(t, t.TempDir(), files{"b.yaml": observeLogin, "golden/a.json": ""})
	dir := write(t, t.TempDir(), files{"login.html": loginPage, "a.yaml": observeLogin, "golden/README.md": ""})
	link(t, filepath.Join(shared, "fixtures/scenarios"), filepath.Join(dir, "fixtures/scenarios/shared"))
	link(t, filepath.Join(shared, "golden/a.json"), filepath.Join(dir, "golden/a.json"))
	if results := run(t, dir, sim, update); len(results) != 2 || results[1].Scenario != "shared/b" || !results[1].Wrote {
		t.Fatalf("got %s", asJSON(results))
	}
	if goldens(t, shared)["golden/a.json"] == "" {
		t.Error("the update replaced a link, and not the golden behind it")
	}
	if orphans, err := open(t, dir, harness.Options{}).Orphans(); err != nil || len(orphans) > 0 {
		t.Errorf("orphans: %v, %v", orphans, err)
	}
}

func TestALinkThatCannotBeFollowedIsNamed(t *testing.T) {
	for target, says := range map[string]string{"gone": "odd can't be followed", ".": "odd leads back"} {
		dir := write(t, t.TempDir(), files{"a.yaml": observeLogin})
		link(t, target, filepath.Join(dir, "fixtures/scenarios/odd"))
		if _, err := harness.Open(dir, harness.Options{}); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("a link to %s: %v", target, err)
		}
	}
}

func TestAScenariosPathLeadsToItsSuite(t *testing.T) {
	t.Chdir(write(t, t.TempDir(), files{"a.yaml": observeLogin}))
	if _, err := harness.Open("fixtures/scenarios/a.yaml", harness.Options{}); err == nil || !strings.Contains(err.Error(), `a part of the one in "."`) {
		t.Errorf("got %v", err)
	}
}
