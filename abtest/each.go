package abtest

import (
	"path"
	"sync"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/harness"
)

// Each runs test as a subtest on each backend of ABTEST_BACKEND. Inside it, [Open]
// and [Provoke] use that backend, and [Golden] holds all the backends to one file.
func Each(t *testing.T, test func(t *testing.T)) {
	t.Helper()
	shared := &sharedGoldens{test: t.Name()}
	t.Cleanup(func() { shared.settle(t) })
	for _, backend := range openBackends(t, Options{}.backend()) {
		t.Run(string(backend.Name), func(t *testing.T) {
			subtests.Store(t.Name(), subtest{t.Name(), backend, shared})
			t.Cleanup(func() { subtests.Delete(t.Name()) })
			test(t)
		})
	}
}

// A subtest is one that [Each] started.
type subtest struct {
	name    string
	backend harness.Backend
	goldens *sharedGoldens
}

// subtests has the running ones by name, so that the tests below them find theirs.
var subtests sync.Map

func eachOf(t testing.TB) (subtest, bool) {
	for name := t.Name(); name != "." && name != "/"; name = path.Dir(name) {
		if found, ok := subtests.Load(name); ok {
			return found.(subtest), true
		}
	}
	return subtest{}, false
}
