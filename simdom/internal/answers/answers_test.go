package answers

import (
	"context"
	_ "embed"
	"flag"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome/chrometest"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom"
)

var (
	update = flag.Bool("update", false, "write Chrome's answers into the files")
	folder = flag.String("cases", "testdata", "the folder of the files")
)

//go:embed testdata/helpers.js
var helpers string

const arrow = "\n=>"

type question struct{ expression, answer string }

func readCases(t *testing.T, path string) []question {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var cases []question
	for rest := string(text); strings.TrimSpace(rest) != ""; {
		var expression, answer string
		expression, rest, _ = strings.Cut(rest, arrow)
		answer, rest, _ = strings.Cut(rest, "\n")
		cases = append(cases, question{strings.TrimSpace(expression), strings.TrimSpace(answer)})
	}
	return cases
}

// site serves the page. /echo answers with the type and the body that its query gives,
// and /requests lists what has been asked for.
func site() http.Handler {
	requests := make(chan string, 1000)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/":
			fmt.Fprintf(w, "<!doctype html><meta charset=utf-8><body><script>%s</script>", helpers)
		case "/echo":
			w.Header().Set("Content-Type", r.FormValue("type"))
			fmt.Fprint(w, r.FormValue("body"))
		case "/requests":
			for len(requests) > 0 {
				fmt.Fprintln(w, <-requests)
			}
		case "/favicon.ico":
		default:
			requests <- r.URL.RequestURI()
			http.FileServer(http.Dir("testdata")).ServeHTTP(w, r)
		}
	})
}

// open returns a function that evaluates an expression in a new browser's page.
func open(t *testing.T, launcher driver.Launcher) func(expression string) string {
	ctx := t.Context()
	browser, err := launcher.Launch(ctx, driver.Environment{
		Transport: driver.HandlerTransport(site()),
		Clock:     time.Date(2031, 3, 9, 10, 0, 0, 0, time.UTC),
		Seed:      7,
		Limits:    driver.Limits{ScriptTime: time.Minute},
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { browser.Close(context.Background()) })
	pages, err := browser.Pages(ctx)
	if err != nil {
		t.Fatal(err)
	}
	page := pages[0].ID
	if _, err := browser.Navigate(ctx, page, "https://shop.test/"); err != nil {
		t.Fatal(err)
	}
	return func(expression string) string {
		err := browser.Eval(ctx, page, "answer(async () => (\n"+expression+"\n))")
		for tries := 0; err == nil && tries < 200; tries++ {
			var found []driver.Element
			found, err = browser.Query(ctx, page, "html[answer]")
			if err == nil && len(found) > 0 {
				return found[0].Node.Attr("answer")
			}
			if err == nil {
				err = browser.Wait(ctx, 50*time.Millisecond)
			}
		}
		return fmt.Sprintf("no answer: %v %v", err, browser.PageErrors())
	}
}

func ask(t *testing.T, launcher driver.Launcher, record bool) {
	paths, _ := filepath.Glob(filepath.Join(*folder, "*.txt"))
	if len(paths) == 0 {
		t.Fatalf("no cases in %s", *folder)
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txt"), func(t *testing.T) {
			evaluate := open(t, launcher)
			var recorded []string
			for _, c := range readCases(t, path) {
				got := evaluate(c.expression)
				recorded = append(recorded, c.expression+arrow+" "+got+"\n")
				if got != c.answer && !record {
					t.Errorf("%s\n got %s\nwant %s", c.expression, got, c.answer)
				}
			}
			if !record {
				return
			}
			if err := os.WriteFile(path, []byte(strings.Join(recorded, "\n")), 0o644); err != nil {
				t.Fatal(err)
			}
		})
	}
}

func TestSimulator(t *testing.T) { ask(t, simdom.Backend{}, false) }

func TestChrome(t *testing.T) { ask(t, chrometest.Launcher(t), *update) }
