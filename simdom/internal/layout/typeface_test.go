package layout_test

import (
	"fmt"
	"net/http"
	"slices"
	"sync"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/browser"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi"
)

func TestWebFontRequests(t *testing.T) {
	const loaded, fallback = "measured(20)", "measured(48)"
	cases := map[string]struct {
		sources, policy, script string
		want                    []string
	}{
		"none without layout":       {sources: "url(/font)"},
		"one for all text":          {sources: "url(/font)", script: loaded, want: []string{"boxes.test/font"}},
		"another origin with CORS":  {sources: "url(//fonts.test/shared)", script: loaded, want: []string{"fonts.test/shared"}},
		"another origin without it": {sources: "url(//fonts.test/font)", script: fallback, want: []string{"fonts.test/font"}},
		"none against the policy":   {sources: "url(/font)", policy: "font-src 'none'", script: fallback},
		"one to a silent server": {
			sources: "url(//fonts.test/silent), url(//fonts.test/shared)", script: fallback, want: []string{"fonts.test/silent"},
		},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var mu sync.Mutex
			var got []string
			site := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if r.URL.Path == "/" {
					w.Header().Set("Content-Security-Policy", c.policy)
					fmt.Fprintf(w, `<!doctype html><style>@font-face { font-family: Own; src: %s } * { font: 20px Own, monospace }</style>
						<span id=text>cart</span><input style="font-size: 9px">
						<script>const measured = (want) => { if (text.offsetWidth !== want) throw text.offsetWidth }; %s</script>`, c.sources, c.script)
					return
				}
				mu.Lock()
				got = append(got, r.Host+r.URL.Path)
				mu.Unlock()
				switch r.URL.Path {
				case "/silent":
					<-r.Context().Done()
					return
				case "/shared":
					w.Header().Set("Access-Control-Allow-Origin", "*")
				}
				http.ServeFile(w, r, "../answers/testdata/fonts/boxes.woff2")
			})
			b := browser.NewBrowser(driver.Environment{Transport: driver.HandlerTransport(site)}, webapi.NewHost())
			defer b.Close()
			tab := b.Tabs()[0]
			if err := b.Run(t.Context(), func() error { return tab.Navigate("https://boxes.test/") }); err != nil {
				t.Fatal(err)
			}
			tab.Snapshot()
			if errs := b.TakeErrors(); len(errs) > 0 {
				t.Error(errs)
			}
			mu.Lock()
			defer mu.Unlock()
			if !slices.Equal(got, c.want) {
				t.Errorf("asked for %q, want %q", got, c.want)
			}
		})
	}
}
