package abtest

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"unicode"

	"github.com/agentbrowse-go/agentbrowse/harness"
	"github.com/agentbrowse-go/agentbrowse/harness/report"
)

// Golden compares a typed outcome (a result, an error, or any value with a JSON
// form) with testdata/golden/TestName.json, less what varies from run to run. A
// test's second call has TestName.2.json, and so on. A missing golden fails, and
// only ABTEST_UPDATE=1 writes one, when the test has otherwise passed. What a
// mask matches is stored and compared as "[masked]".
func Golden(t testing.TB, outcome any, masks ...*regexp.Regexp) {
	t.Helper()
	value, err := harness.NewOutcome(outcome, masks...)
	if err != nil {
		t.Fatalf("abtest.Golden: %v", err)
	}
	for _, o := range sessionsOf(t) {
		if leak := o.Leak(value); leak != "" {
			t.Fatalf("abtest.Golden: leak: %s", leak)
		}
		if o.base != nil {
			value = value.AtAppHost(o.base)
		}
	}
	name := t.Name()
	in, shared := eachOf(t)
	if shared {
		name = in.goldens.test + strings.TrimPrefix(name, in.name)
	}
	g := pendingGolden{path: goldenPath(t, name), test: t.Name(), backend: in.backend.Name, outcome: value}
	switch {
	case shared:
		in.goldens.add(g)
	case isSet(t, "ABTEST_UPDATE"):
		t.Cleanup(func() { g.update(t) })
	default:
		g.check(t)
	}
}

// A pendingGolden is an outcome on its way to being compared or written.
type pendingGolden struct {
	path, test string
	backend    harness.BackendName
	outcome    harness.Outcome
}

func (g pendingGolden) check(t testing.TB) {
	t.Helper()
	if failure := g.outcome.Check(g.path, acceptCommand(g.test)); failure != "" {
		t.Error(report.Printable(failure))
	}
}

func (g pendingGolden) update(t testing.TB) {
	t.Helper()
	if t.Failed() {
		t.Logf("%s was left as it is, as the test failed", g.path)
		return
	}
	if change, err := g.outcome.Update(g.path); err != nil {
		t.Error(err)
	} else if change != "" {
		t.Log(report.Printable(change))
	}
}

// sharedGoldens holds the outcomes of [Each]'s subtests until all have run.
type sharedGoldens struct {
	test    string
	mu      sync.Mutex
	pending []pendingGolden
}

func (s *sharedGoldens) add(g pendingGolden) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.pending = append(s.pending, g)
}

func (s *sharedGoldens) settle(t testing.TB) {
	t.Helper()
	agreed := map[string]pendingGolden{}
	for _, g := range s.pending {
		if first, ok := agreed[g.path]; !ok {
			agreed[g.path] = g
		} else if difference := first.outcome.Beside(g.outcome, first.backend, g.backend); difference != "" {
			t.Errorf("%s: %s", g.path, report.Printable(difference))
			delete(agreed, g.path)
		}
	}
	for _, g := range s.pending {
		switch first, ok := agreed[g.path]; {
		case !ok || first.backend != g.backend:
		case isSet(t, "ABTEST_UPDATE"):
			g.update(t)
		default:
			g.test = s.test
			g.check(t)
		}
	}
}

var goldenNames struct {
	sync.Mutex
	// calls counts the goldens of each running test.
	calls map[testing.TB]int
	// spelled has each golden's path by its lower case.
	spelled map[string]string
}

// goldenPath gives the next golden of a test a file of its own on every file system.
func goldenPath(t testing.TB, test string) string {
	t.Helper()
	names := &goldenNames
	names.Lock()
	defer names.Unlock()
	if names.calls == nil {
		names.calls, names.spelled = map[testing.TB]int{}, map[string]string{}
	}
	suffix := ".json"
	names.calls[t]++
	if names.calls[t] > 1 {
		suffix = fmt.Sprintf(".%d.json", names.calls[t])
	} else {
		t.Cleanup(func() {
			names.Lock()
			defer names.Unlock()
			delete(names.calls, t)
		})
	}
	path := filepath.Join("testdata", "golden", fileName(test)+suffix)
	if other, ok := names.spelled[strings.ToLower(path)]; ok && other != path {
		t.Fatalf("abtest.Golden: %s and %s differ only in letter case, so they would share one file; rename a test", other, path)
	}
	names.spelled[strings.ToLower(path)] = path
	return path
}

// fileName escapes what a file system could refuse or misread, dots included.
func fileName(test string) string {
	var name strings.Builder
	for _, r := range test {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("/_-+=,#", r) {
			name.WriteRune(r)
		} else {
			fmt.Fprintf(&name, "%%%02X", r)
		}
	}
	return name.String()
}
