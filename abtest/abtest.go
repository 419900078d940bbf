// Package abtest is what a _test.go file imports: it runs a suite of scenarios,
// opens engine sessions on an [http.Handler], compares typed outcomes with goldens,
// provokes each error code, and builds fixtures for match, resolve and fill.
//
// It registers no flag. The environment steers it:
//
//	ABTEST_BACKEND   sim (the default), chrome or both
//	ABTEST_UPDATE=1  write goldens instead of failing on them
//	ABTEST_RECORD=1  ask the live model, and write the recordings that scenarios replay
//	ABTEST_CHROME    Chrome's path, if it is not on PATH
//	ABTEST_CDP       the URL of a running Chrome to use instead
package abtest

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/harness"
	"github.com/agentbrowse-go/agentbrowse/harness/fixture"
	"github.com/agentbrowse-go/agentbrowse/harness/report"
)

// Options change what [Run], [Open] and [Contract] do; call them as its methods.
type Options struct {
	// Backend takes the place of ABTEST_BACKEND.
	Backend harness.BackendName
	// Allow lists the hosts that pages may reach over the network, as
	// "localhost:3000" or "*.shop.example". All others are refused.
	Allow []string

	// App is served at https://app.test/ to a suite's scenarios, for pages that start
	// with a slash. BaseURL does the same for an app that listens on a port.
	App     http.Handler
	BaseURL string
	// Timeout is the time limit of a scenario that sets none.
	Timeout time.Duration

	// World has the routes, state, init script, viewport and basic authentication.
	World fixture.World
	// Before is called before each run of a scenario, to reset an app.
	Before func(ctx context.Context, scenario string, backend harness.BackendName) error
	// Trace is a folder that gets a trace of each run of a scenario.
	Trace string

	// Edit changes each HTML document as it loads.
	Edit func(*goquery.Document)
	// AllowPageErrors keeps an uncaught error in a session of Open from failing the test.
	AllowPageErrors bool

	// Session configures the session of Open, but for its URL and network. A suite
	// takes only its TestIDAttribute.
	Session engine.Options
}

// Run runs the suite in dir, with a parallel subtest for each scenario and backend.
// It fails if there is none, or if each is skipped.
func Run(t *testing.T, dir string) {
	t.Helper()
	Options{}.Run(t, dir)
}

// Run is [Run] with options.
func (o Options) Run(t *testing.T, dir string) {
	t.Helper()
	suite := o.openSuite(t, dir)
	names, err := suite.Scenarios()
	if err != nil {
		t.Fatal(err)
	}
	backends := o.suiteBackends(t)
	if orphans, err := suite.Orphans(); err != nil {
		t.Error(err)
	} else if len(orphans) > 0 {
		t.Logf("orphaned goldens, which \"abtest prune\" removes:\n%s", report.Printable(strings.Join(orphans, "\n")))
	}
	var skipped atomic.Int64
	t.Cleanup(func() {
		if int(skipped.Load()) == len(names)*len(backends) {
			t.Error("no scenarios ran, as each is for another backend; set ABTEST_BACKEND=both")
		}
	})
	for _, name := range names {
		// The backends share one golden, so they are judged together, once.
		results := sync.OnceValue(func() []harness.Result {
			results := suite.RunScenario(t.Context(), backends, name)
			o.writeTraces(t, results)
			return results
		})
		for i, backend := range backends {
			t.Run(name+"/"+string(backend.Name), func(t *testing.T) {
				t.Parallel()
				result := results()[i]
				if result.Status == harness.Skip {
					skipped.Add(1)
				}
				show(t, result)
			})
		}
	}
}

func (o Options) suiteBackends(t testing.TB) harness.Backends {
	t.Helper()
	backends := openBackends(t, o.backend())
	if o.Edit != nil {
		return backends.Edited(o.Edit)
	}
	return backends
}

func (o Options) writeTraces(t testing.TB, results []harness.Result) {
	if o.Trace == "" {
		return
	}
	traces, err := report.NewTraces(o.Trace)
	if err == nil {
		err = traces.Add(results)
	}
	if err != nil {
		t.Error(err)
	}
}

func (o Options) openSuite(t testing.TB, dir string) *harness.Suite {
	t.Helper()
	suite, err := harness.Open(dir, harness.Options{
		Update: isSet(t, "ABTEST_UPDATE"), Record: isSet(t, "ABTEST_RECORD"),
		Accept: func(scenario string) string { return acceptCommand(t.Name() + "/" + scenario) },
		App:    o.App, BaseURL: o.BaseURL, Allow: o.Allow, Timeout: o.Timeout, TestIDAttribute: o.Session.TestIDAttribute,
		World: o.World, Before: o.Before, Trace: o.Trace != "",
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { suite.Close() })
	return suite
}

// show writes without this file's name and line, as each message has the scenario's.
func show(t *testing.T, result harness.Result) {
	lines := slices.Concat(result.Failures, result.Notes)
	for _, address := range result.Refused {
		lines = append(lines, "refused "+address)
	}
	for _, line := range lines {
		fmt.Fprintln(t.Output(), report.Printable(line))
	}
	switch result.Status {
	case harness.Fail:
		t.Fail()
	case harness.Skip:
		t.SkipNow()
	}
}
