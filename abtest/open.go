package abtest

import (
	"context"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/harness"
	"github.com/agentbrowse-go/agentbrowse/harness/fixture"
	"github.com/agentbrowse-go/agentbrowse/harness/report"
)

// Open returns a session on a path of an app, which is served at https://app.test/
// without a network. The session is closed when the test ends.
//
// A session has one backend. Under ABTEST_BACKEND=both that is Chrome, unless the
// test runs once on each, inside [Each].
func Open(t testing.TB, app http.Handler, path string) *engine.Session {
	t.Helper()
	return Options{}.Open(t, app, path)
}

// Open is [Open] with options.
func (o Options) Open(t testing.TB, app http.Handler, path string) *engine.Session {
	t.Helper()
	address, err := (&url.URL{Scheme: "https", Host: fixture.AppHost, Path: "/"}).Parse(path)
	if err != nil {
		t.Fatalf("abtest.Open: %v; pass a path such as /checkout", err)
	}
	server := fixture.NewServer(fixture.Site{App: app, Allow: o.Allow})
	options := o.Session
	options.URL, options.Handler, options.Transport = address.String(), nil, server
	session, err := engine.Launch(t.Context(), o.launcher(t), options)
	if err != nil {
		t.Fatalf("abtest.Open: %v", err)
	}
	t.Cleanup(func() {
		if _, err := session.Close(context.Background()); err != nil {
			t.Error(err)
		}
		if refused := server.Refused(); len(refused) > 0 {
			t.Logf("refused, as their hosts are not in Options.Allow:\n%s", report.Printable(session.Redact(strings.Join(refused, "\n"))))
		}
	})
	return session
}

// launcher returns the one backend of a test.
func (o Options) launcher(t testing.TB) driver.Launcher {
	t.Helper()
	if in, ok := eachOf(t); ok && o.Backend == "" {
		return in.backend.Launcher
	}
	backends := openBackends(t, o.backend())
	if len(backends) > 1 {
		t.Logf("this test runs on %s alone; abtest.Each runs one on both backends", harness.Chrome)
	}
	return backends[len(backends)-1].Launcher
}
