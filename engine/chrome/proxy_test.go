package chrome_test

import (
	"encoding/base64"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome"
	"github.com/agentbrowse-go/agentbrowse/engine/chrome/chrometest"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// guardedProxy answers for every host itself, once it has the password "p@ss".
func guardedProxy(t *testing.T, pages http.Handler) (host string) {
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Proxy-Authorization") != "Basic "+base64.StdEncoding.EncodeToString([]byte("sam:p@ss")) {
			w.Header().Set("Proxy-Authenticate", `Basic realm="proxy"`)
			http.Error(w, "who is it?", http.StatusProxyAuthRequired)
			return
		}
		pages.ServeHTTP(w, r)
	}))
	t.Cleanup(proxy.Close)
	return strings.TrimPrefix(proxy.URL, "http://")
}

func TestAProxyGetsItsPasswordAndASiteDoesNot(t *testing.T) {
	chrometest.Binary(t)
	var offered atomic.Bool
	host := guardedProxy(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "" {
			offered.Store(true)
		}
		if r.URL.Path == "/private" {
			w.Header().Set("WWW-Authenticate", `Basic realm="proxy"`)
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		_, _ = io.WriteString(w, `<!doctype html><script>fetch("/private").then(r => document.title = "Proxied " + r.status)</script>`)
	}))
	t.Setenv("HTTP_PROXY", "http://sam:p%40ss@"+host+"/")
	t.Setenv("NO_PROXY", "other.test")
	launch(t, chrome.Backend{}, driver.Environment{}).open("http://shop.test/").hasTitle("Proxied 401")
	if offered.Load() {
		t.Error("the site was offered the proxy's password")
	}
}

func TestAWrongProxyPasswordNeverLoadsThePageDirectly(t *testing.T) {
	chrometest.Binary(t)
	outside, connections := countingServer(t, site{"/": "<title>Direct</title>"})
	v := launch(t, chrome.Backend{Proxy: "sam:wrong@" + guardedProxy(t, site{})}, driver.Environment{})
	_, err := v.Navigate(t.Context(), v.page, outside.URL)
	if status := v.current().Status; err == nil && status != http.StatusProxyAuthRequired || connections.Load() > 0 {
		t.Errorf("got status %d and %v, after %d direct connections", status, err, connections.Load())
	}
}

func TestAProxyThatChromeWouldGoAroundIsRefused(t *testing.T) {
	for _, proxy := range []string{
		"socks5://sam:hunter2@127.0.0.1:1080", "ftp://sam:hunter2@127.0.0.1", "http://sam:hunter2/x@127.0.0.1:3128",
		"http://sam:12#hunter2@127.0.0.1", "http://",
	} {
		_, err := chrome.Backend{Proxy: proxy}.Launch(t.Context(), driver.Environment{})
		if err == nil || !strings.Contains(err.Error(), "proxy") || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: got %v", proxy, err)
		}
	}
}
