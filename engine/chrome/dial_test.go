package chrome_test

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome"
	"github.com/agentbrowse-go/agentbrowse/engine/chrome/chrometest"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

func TestTheWaysToNameARunningChrome(t *testing.T) {
	listening, err := url.Parse(chrometest.Listening(t))
	must(t, err)
	resp, err := http.Get(listening.String() + "/json/version")
	must(t, err)
	defer resp.Body.Close()
	version, err := httputil.DumpResponse(resp, true)
	must(t, err)
	_, id, _ := strings.Cut(string(version), "/devtools/browser/")
	id, _, _ = strings.Cut(id, `"`)
	socketPath := "/devtools/browser/" + id

	// A hosted browser has one socket at its root, behind a password and a header.
	forward := &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(listening)
		r.Out.URL.Path = socketPath
	}}
	hosted := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, password, _ := r.BasicAuth()
		if password != "hunter2" || r.Header.Get("X-Key") != "k-77" || r.URL.Path != "/" {
			http.Error(w, "no account has "+password, http.StatusForbidden)
			return
		}
		forward.ServeHTTP(w, r)
	}))
	defer hosted.Close()
	withPassword := strings.Replace(hosted.URL, "http://", "ws://sam:hunter2@", 1)

	// A CI service is a Chrome under a name that it refuses. No such name resolves on
	// every machine, so this one refuses "LocalHost" too.
	service := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Host != "localhost" {
			http.Error(w, "the Host header is not an IP address or localhost", http.StatusInternalServerError)
			return
		}
		httputil.NewSingleHostReverseProxy(listening).ServeHTTP(w, r)
	}))
	defer service.Close()
	named := strings.Replace(service.URL, "http://127.0.0.1", "LocalHost", 1)

	for _, remote := range []chrome.Remote{
		{URL: withPassword, Header: http.Header{"X-Key": {"k-77"}}},
		{URL: "http://" + named},
		{URL: "ws://" + named},
		{URL: "ws://" + named + socketPath},
	} {
		b, err := remote.Attach(t.Context(), driver.Environment{})
		if err != nil {
			t.Errorf("%s: %v", remote.URL, err)
			continue
		}
		must(t, b.Close(t.Context()))
	}

	_, err = chrome.Remote{URL: withPassword}.Attach(t.Context(), driver.Environment{})
	if err == nil || !strings.Contains(err.Error(), "403") || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("without the header: %v", err)
	}
}
