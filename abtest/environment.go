package abtest

import (
	"cmp"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/harness"
	"github.com/agentbrowse-go/agentbrowse/internal/shell"
)

func (o Options) backend() harness.BackendName {
	return cmp.Or(o.Backend, harness.BackendName(os.Getenv("ABTEST_BACKEND")))
}

func openBackends(t testing.TB, choice harness.BackendName) harness.Backends {
	t.Helper()
	backends, err := harness.OpenBackends(choice, os.Getenv("ABTEST_CDP"))
	if err != nil {
		t.Fatalf("ABTEST_BACKEND: %v", err)
	}
	t.Cleanup(func() {
		if err := backends.Close(); err != nil {
			t.Errorf("Chrome did not close: %v", err)
		}
	})
	return backends
}

func isSet(t testing.TB, variable string) bool {
	t.Helper()
	set, err := strconv.ParseBool(cmp.Or(strings.TrimSpace(os.Getenv(variable)), "0"))
	if err != nil {
		t.Fatalf("%s is %q; set it to 1 or 0", variable, os.Getenv(variable))
	}
	return set
}

// acceptCommand updates the goldens of one test.
func acceptCommand(test string) string {
	levels := strings.Split(test, "/")
	for i, level := range levels {
		levels[i] = "^" + regexp.QuoteMeta(level) + "$"
	}
	command := "ABTEST_UPDATE=1 go test -run " + shell.Quote(strings.Join(levels, "/"))
	if backend := os.Getenv("ABTEST_BACKEND"); backend != "" {
		return "ABTEST_BACKEND=" + shell.Quote(backend) + " " + command
	}
	return command
}
