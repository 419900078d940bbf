package csp_test

import (
	"testing"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/csp"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
)

func allowsScript(t *testing.T, policy, src string) bool {
	t.Helper()
	self, err := fetch.ParseURL("https://shop.test/", nil)
	if err != nil {
		t.Fatal(err)
	}
	use := csp.Use{Kind: csp.Script}
	if src != "" {
		use.URL, _ = fetch.ParseURL(src, self)
	}
	return csp.Policies{}.With(policy, self).Allow(use)
}

func TestWhatAPolicyAllows(t *testing.T) {
	const inline, emptyHash = "", "'sha256-47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU='"
	for _, c := range []struct {
		policy, src string
		want        bool
	}{
		{"img-src 'none'", inline, true},
		{"default-src", "/a.js", false},
		{"DEFAULT-SRC 'SELF'", "/a.js", true},
		{"default-src 'self'", "https://pay.test/a.js", false},
		{"default-src 'none'; script-src *.pay.test", "https://js.pay.test/a.js", true},
		{"script-src *.pay.test", "https://pay.test/a.js", false},
		{"script-src http://pay.test/v1/", "https://pay.test/v1/a.js", true},
		{"script-src pay.test/v1", "https://pay.test/v1/a.js", false},
		{"script-src pay.test", "https://pay.test:8443/a.js", false},
		{"script-src *", "data:,", false},
		{"script-src https:, script-src 'self'", "https://pay.test/a.js", false},
		{"script-src 'unsafe-inline'; script-src 'none'", inline, true},
		{"script-src 'unsafe-inline' 'nonce-a'", inline, false},
		{"script-src " + emptyHash, inline, true},
		{"script-src 'self' 'strict-dynamic'", "/a.js", false},
	} {
		if got := allowsScript(t, c.policy, c.src); got != c.want {
			t.Errorf("%q allows %q: got %v, want %v", c.policy, c.src, got, c.want)
		}
	}
}

func FuzzASecondPolicyNeverAllowsMore(f *testing.F) {
	f.Add("script-src 'self' https://*.pay.test:*/js/; default-src", "https://a.pay.test/js/a.js")
	f.Fuzz(func(t *testing.T, policy, src string) {
		if allowsScript(t, policy+", default-src 'none'", src) {
			t.Errorf("%q lets %q through", policy, src)
		}
	})
}
