package fetch

import (
	"net/http"
	"testing"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

func mustURL(t *testing.T, address string) *URL {
	t.Helper()
	u, err := ParseURL(address, nil)
	if err != nil {
		t.Fatal(err)
	}
	return u
}

func TestJar(t *testing.T) {
	const here = "https://www.shop.test/a/page"
	start := time.Date(2026, time.January, 15, 12, 0, 0, 0, time.UTC)
	cases := []struct {
		line, to string
		access   Access
		after    time.Duration
		sent     bool
	}{
		{line: "n=v", to: "https://www.shop.test/a/other", sent: true},
		{line: "n=v", to: "https://www.shop.test/ab"},
		{line: "n=v; Path=/", to: "https://shop.test/"},
		{line: "n=v; Path=/; Domain=.Shop.test", to: "https://pay.shop.test/", sent: true},
		{line: "n=v; Domain=test", to: here},
		{line: "n=v; Domain=other.test", to: "https://other.test/a/"},
		{line: "n=v; Secure", to: "http://www.shop.test/a/page"},
		{line: "n=v; HttpOnly", to: here, access: Script},
		{line: "n=v; Max-Age=60", to: here, after: 59 * time.Second, sent: true},
		{line: "n=v; Max-Age=60", to: here, after: time.Minute},
		{line: "n=v; Expires=Thu, 15 Jan 2026 13:00:00 GMT", to: here, sent: true},
		{line: "n=v; Expires=Thu, 01 Jan 1970 00:00:00 GMT", to: here},
		{line: "n=v; expires=Thu, 01 Jan 1970 00:00:01 UTC", to: here},
		{line: "n=v", to: here, access: CrossSite},
		{line: "n=v", to: here, access: CrossSitePost, sent: true},
		{line: "n=v", to: here, access: CrossSitePost, after: time.Hour},
		{line: "n=v; SameSite=Lax", to: here, access: CrossSiteVisit, sent: true},
		{line: "n=v; SameSite=Strict", to: here, access: CrossSiteVisit},
		{line: "n=v; SameSite=None", to: here},
		{line: "__Host-n=v; Secure", to: here},
	}
	for _, c := range cases {
		var jar Jar
		jar.Store(mustURL(t, here), c.line, SameSite, start)
		if got := jar.Header(mustURL(t, c.to), c.access, start.Add(c.after)); (got != "") != c.sent {
			t.Errorf("%+v: the header is %q", c, got)
		}
	}
}

func TestRedirectToAnotherOriginDropsAuthorization(t *testing.T) {
	var last *http.Request
	client := Client{Limits: driver.Limits{}.WithDefaults(), Now: time.Now}
	client.Transport = driver.HandlerTransport(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if last = r; r.Host == "shop.test" {
			http.Redirect(w, r, "https://pay.test/100%", http.StatusSeeOther)
		}
	}))
	from := mustURL(t, "https://shop.test/cart?id=1#top")
	resp, err := client.Do(t.Context(), Request{
		Method: http.MethodPost, URL: from, Body: []byte("x"), Header: http.Header{"Authorization": {"Bearer x"}},
		From: Source{URL: from, Origin: Origin(from)},
	})
	if err != nil {
		t.Fatal(err)
	}
	if resp.URL.String() != "https://pay.test/100%#top" || last.Method != http.MethodGet ||
		last.Header.Get("Authorization") != "" || last.Referer() != "https://shop.test/" {
		t.Errorf("arrived at %s by %s with %v", resp.URL, last.Method, last.Header)
	}
}
