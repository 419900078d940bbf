package detect

import (
	"encoding/hex"
	"fmt"
	"html"
	"net/http"
	"strings"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
	"github.com/agentbrowse-go/agentbrowse/simdom"
)

// load reads markup on the simulator. Any address with a query serves that query
// as its page, which is how frame makes frames.
func load(t testing.TB, markup string) *page.Page {
	t.Helper()
	site := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		body := markup
		if r.URL.RawQuery != "" {
			decoded, _ := hex.DecodeString(r.URL.RawQuery)
			body = string(decoded)
		}
		fmt.Fprint(w, "<!doctype html>", body)
	})
	browser, err := simdom.Backend{}.Launch(t.Context(), driver.Environment{Transport: driver.HandlerTransport(site)})
	if err != nil {
		t.Fatal(err)
	}
	defer browser.Close(t.Context())
	pages, err := browser.Pages(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if _, err := browser.Navigate(t.Context(), pages[0].ID, "https://shop.test/a/b"); err != nil {
		t.Fatal(err)
	}
	top, err := browser.Snapshot(t.Context(), pages[0].ID)
	if err != nil {
		t.Fatal(err)
	}
	return page.Read(top, Names)
}

func frame(host, attrs, markup string) string {
	return fmt.Sprintf(`<iframe %s src="https://%s/?%x"></iframe>`, attrs, host, markup)
}

// in is an input with a label, and nothing else to go by but attrs.
func in(label string, attrs ...string) string {
	return fmt.Sprintf(`<p><label>%s <input %s></label></p>`, html.EscapeString(label), strings.Join(attrs, " "))
}

func secret(label string, attrs ...string) string {
	return in(label, append(attrs, "type=password")...)
}

func dropdown(attrs string, options ...string) string {
	return "<select " + attrs + "><option>" + strings.Join(options, "<option>") + "</select>"
}

func numbers(attrs string, from, to int) string {
	var options []string
	for n := from; n <= to; n++ {
		options = append(options, fmt.Sprintf("%02d", n))
	}
	return dropdown(attrs, options...)
}

func form(button string, content ...string) string {
	return "<form>" + strings.Join(content, "") + "<button>" + button + "</button></form>"
}

// summarize lists each field's meaning in order ("-" for none, "!" for a honeypot,
// and a count after the first of some boxes), and each form with its fields' positions.
func summarize(p *page.Page, r *Result) (meanings, bound string) {
	position := map[*page.Target]int{}
	var fields, found []string
	for _, t := range p.Targets {
		if !holdsValue(t) {
			continue
		}
		position[t] = len(fields)
		switch f := r.Fields[t]; {
		case f.Honeypot:
			fields = append(fields, "!"+string(f.Meaning))
		case f.Meaning == "":
			fields = append(fields, "-")
		case len(f.Boxes) > 0:
			fields = append(fields, fmt.Sprintf("%s*%d", f.Meaning, len(f.Boxes)))
		default:
			fields = append(fields, string(f.Meaning))
		}
	}
	for _, f := range r.Forms {
		text := strings.TrimSuffix(fmt.Sprintf("%s/%s", f.Purpose, f.LoginStep), "/")
		for _, b := range f.Bindings {
			name := string(b.Key)
			if b.Hint != forms.Direct {
				name = string(b.Hint)
			}
			text += fmt.Sprintf(" %s=%d", name, position[b.Target])
		}
		found = append(found, text)
	}
	return strings.Join(fields, " "), strings.Join(found, "; ")
}

type example struct{ name, markup, meanings, forms string }

func check(t *testing.T, opts Options, examples []example) {
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) {
			p := load(t, e.markup)
			// Asking for an explanation must not change the answer.
			for _, opts.Explain = range []bool{false, true} {
				if meanings, bound := summarize(p, Read(p, opts)); meanings != e.meanings || bound != e.forms {
					t.Fatalf("\n got %s | %s\nwant %s | %s", meanings, bound, e.meanings, e.forms)
				}
			}
		})
	}
}
