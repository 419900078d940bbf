package abtest

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/harness"
	"github.com/agentbrowse-go/agentbrowse/harness/fixture"
	"github.com/agentbrowse-go/agentbrowse/harness/report"
	"github.com/agentbrowse-go/agentbrowse/internal/baseurl"
)

// Open returns a session on a path of an app, which is served at https://app.test/
// without a network. The session is closed when the test ends, and an uncaught page
// error or a leaked secret fails the test.
//
// A session has one backend. Under ABTEST_BACKEND=both that is Chrome, unless the
// test runs once on each, inside [Each].
func Open(t testing.TB, app http.Handler, path string) *engine.Session {
	t.Helper()
	return Options{}.Open(t, app, path)
}

// Open is [Open] with options. With a nil app, the path is one of App or BaseURL.
func (o Options) Open(t testing.TB, app http.Handler, path string) *engine.Session {
	t.Helper()
	if app != nil {
		o.App = app
	}
	base, err := o.base()
	must(t, "Open", err)
	site, address, err := o.locate(base, path)
	must(t, "Open", err)
	options := o.Session
	options.URL = address
	opened := &opened{test: t.Name(), base: base}
	opened.server, err = o.World.Serve(site, &options)
	must(t, "Open", err)
	if o.Edit != nil {
		options.Transport = fixture.Edited(options.Transport, o.Edit)
	}
	options.Hooks = opened.failures.around(options.Hooks)
	opened.Supervised, err = harness.Supervise(t.Context(), "abtest.Open", o.oneBackend(t), options, o.AllowPageErrors)
	must(t, "Open", err)
	sessions.Store(opened.Session, opened)
	t.Cleanup(func() { opened.finish(t) })
	return opened.Session
}

// base returns where the app listens, or nil if it is a handler.
func (o Options) base() (*url.URL, error) {
	if o.App != nil || o.BaseURL == "" {
		return nil, nil
	}
	return baseurl.Parse(o.BaseURL)
}

// locate returns what pages may reach, and the address of a path.
func (o Options) locate(base *url.URL, path string) (fixture.Site, string, error) {
	site := fixture.Site{App: o.App, Allow: o.Allow}
	if base == nil {
		base = &url.URL{Scheme: "https", Host: fixture.AppHost, Path: "/"}
	} else {
		site.Allow = append(slices.Clone(site.Allow), base.Host)
	}
	address, err := url.Parse(path)
	if err != nil {
		return site, "", fmt.Errorf("%w; pass a path such as /checkout", err)
	}
	// As in a scenario, a path lies below that of the base URL.
	if address.Scheme == "" && address.Host == "" {
		below := base.JoinPath(address.EscapedPath())
		address.Path, address.RawPath = below.Path, below.RawPath
	}
	return site, base.ResolveReference(address).String(), nil
}

// OpenDocument returns a session on a document, at https://app.test/. Whatever the page
// submits or links to is answered with an empty page, and shows in [Requests].
func OpenDocument(t testing.TB, doc *goquery.Document) *engine.Session {
	t.Helper()
	return Options{}.OpenDocument(t, doc)
}

// OpenDocument is [OpenDocument] with options. Their App answers all but the document.
func (o Options) OpenDocument(t testing.TB, doc *goquery.Document) *engine.Session {
	t.Helper()
	markup, err := goquery.OuterHtml(doc.Selection)
	must(t, "OpenDocument", err)
	app := o.App
	return o.Open(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		isDocument := r.URL.Path == "/" && r.Method == http.MethodGet
		if !isDocument && app != nil {
			app.ServeHTTP(w, r)
			return
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		if isDocument {
			fmt.Fprint(w, markup)
		} else {
			fmt.Fprint(w, "<!doctype html><title></title>")
		}
	}), "/")
}

// opened is what stands behind a session of [Open].
type opened struct {
	*harness.Supervised
	test     string
	base     *url.URL // of an app that listens on a port
	server   *fixture.Server
	failures plannedFailures
}

// sessions has what stands behind each session whose test is running.
var sessions sync.Map

func openedOf(t testing.TB, s *engine.Session, caller string) *opened {
	t.Helper()
	found, ok := sessions.Load(s)
	if !ok {
		t.Fatalf("abtest.%s needs a session of abtest.Open or abtest.OpenDocument", caller)
	}
	return found.(*opened)
}

func (o *opened) finish(t testing.TB) {
	t.Helper()
	sessions.Delete(o.Session)
	for _, failure := range slices.Concat(o.failures.unmet(), o.Finish(context.Background())) {
		t.Error(report.Printable(failure))
	}
	if refused := o.server.Refused(); len(refused) > 0 {
		t.Logf("refused, as their hosts are not in Options.Allow:\n%s", report.Printable(o.Hide(strings.Join(refused, "\n"))))
	}
}

// sessionsOf returns the sessions that a test, or one above it, has opened.
func sessionsOf(t testing.TB) (found []*opened) {
	for _, value := range sessions.Range {
		if o := value.(*opened); strings.HasPrefix(t.Name()+"/", o.test+"/") {
			found = append(found, o)
		}
	}
	return found
}

// oneBackend returns the backend of a test.
func (o Options) oneBackend(t testing.TB) harness.Backend {
	t.Helper()
	if in, ok := eachOf(t); ok && o.Backend == "" {
		return in.backend
	}
	backends := openBackends(t, o.backend())
	if len(backends) > 1 {
		noteOneBackend(t)
	}
	return backends[len(backends)-1]
}

// noteOneBackend prints, as a passing test's log shows only with -v.
func noteOneBackend(t testing.TB) {
	if _, noted := oneBackendTests.LoadOrStore(t, true); !noted {
		t.Cleanup(func() { oneBackendTests.Delete(t) })
		fmt.Printf("abtest: %s ran on one backend only, %s; abtest.Each runs a test on both\n", t.Name(), harness.Chrome)
	}
}

var oneBackendTests sync.Map
