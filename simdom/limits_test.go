package simdom_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

const field = `<input aria-label=Last>`

// chain serves link(n) at /n, and then a field at /length.
func chain(length int, link func(w http.ResponseWriter, next string)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		if n, _ := strconv.Atoi(r.URL.Path[1:]); n < length {
			link(w, "/"+strconv.Itoa(n+1))
		} else {
			_, _ = io.WriteString(w, field)
		}
	}
}

// withResource serves a page at /, and a resource at every other path.
func withResource(markup, kind, resource string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/" {
			page(markup)(w, r)
			return
		}
		w.Header().Set("Content-Type", kind)
		_, _ = io.WriteString(w, resource)
	}
}

// Each app has one field called Last, and costs as much of its limit as it is told to.
var limits = []struct {
	name  string
	limit driver.Limit
	most  int
	app   func(size int) http.Handler
}{
	{"page bytes", driver.LimitResourceBytes, 10 << 20, func(size int) http.Handler {
		paragraph := "<p>" + strings.Repeat("word ", 49) + "</p>    "
		return page(strings.Repeat(paragraph, size/len(paragraph)) + field)
	}},
	{"stylesheet bytes", driver.LimitResourceBytes, 10 << 20, func(size int) http.Handler {
		const rule = ".a-rather-long-name-%d > .and-another { display: none; color: red } /* and a comment */"
		return withResource(`<!doctype html><link rel=stylesheet href=s.css>`+field, "text/css", repeat(size/len(rule), rule))
	}},
	{"bytes of all stylesheets", driver.LimitResourceBytes, 20, func(size int) http.Handler {
		return withResource(repeat(size, `<link rel=stylesheet href="s.css?%d">`)+field, "text/css", strings.Repeat(" ", 1<<20))
	}},
	{"elements", driver.LimitElements, 200_000, func(size int) http.Handler {
		return page(strings.Repeat("<p><b>x</b>", size/2) + field)
	}},
	{"elements across frames", driver.LimitElements, 200_000, func(size int) http.Handler {
		return withResource(strings.Repeat("<iframe src=/f></iframe>", 10)+field, "text/html", strings.Repeat("<p>", size/10))
	}},
	{"nesting", driver.LimitNesting, driver.MaxNesting, func(size int) http.Handler {
		return page(strings.Repeat("<div>", size) + field)
	}},
	{"frames", driver.LimitFrames, 200, func(size int) http.Handler {
		return withResource(strings.Repeat("<iframe src=/f></iframe>", size)+field, "text/html", "<p>framed")
	}},
	{"frame depth", driver.LimitFrameDepth, 16, func(size int) http.Handler {
		return chain(size, func(w http.ResponseWriter, next string) { fmt.Fprintf(w, "<iframe src=%s></iframe>", next) })
	}},
	{"redirects", driver.LimitRedirects, 20, func(size int) http.Handler {
		return chain(size, func(w http.ResponseWriter, next string) {
			w.Header().Set("Location", next)
			w.WriteHeader(http.StatusFound)
		})
	}},
	{"refreshes", driver.LimitRedirects, 20, func(size int) http.Handler {
		return chain(size, func(w http.ResponseWriter, next string) {
			fmt.Fprintf(w, `<meta http-equiv=refresh content="0;url=%s">`, next)
		})
	}},
}

func TestThreeQuartersOfEachLimitWork(t *testing.T) {
	for _, c := range limits {
		t.Run(c.name, func(t *testing.T) {
			if targets := observe(t, c.app(c.most*3/4)).Targets; len(targets) != 1 || targets[0].Label != "Last" {
				t.Errorf("targets = %+v, want the one field", targets)
			}
		})
	}
}

func TestPastEachLimitFailsByName(t *testing.T) {
	for _, c := range limits {
		t.Run(c.name, func(t *testing.T) {
			browser, tab, err := open(t, c.app(c.most+1), driver.Limits{})
			wantLimit(t, err, c.limit)
			if _, err := browser.Navigate(t.Context(), tab, "about:blank"); err != nil {
				t.Errorf("the browser is unusable afterwards: %v", err)
			}
		})
	}
}

func wantLimit(t *testing.T, err error, want driver.Limit) {
	t.Helper()
	if limit, ok := errors.AsType[*driver.LimitError](err); !ok || limit.Limit != want {
		t.Errorf("error = %v, want the %s limit", err, want)
	}
}

func TestLimitsCanBeRaised(t *testing.T) {
	app := withResource(strings.Repeat("<iframe src=/f></iframe>", 250), "text/html", "")
	if _, _, err := open(t, app, driver.Limits{Frames: 250}); err != nil {
		t.Error(err)
	}
}

func TestPageThatRefreshesItself(t *testing.T) {
	_, _, err := open(t, page(`<meta http-equiv=refresh content=0>`), driver.Limits{})
	wantLimit(t, err, driver.LimitRedirects)

	loads := 0
	browser, _, err := open(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		loads++
		page(`<meta http-equiv=refresh content=60>`)(w, r)
	}), driver.Limits{})
	if err = errors.Join(err, browser.Wait(t.Context(), time.Hour+30*time.Second)); err != nil || loads != 61 {
		t.Errorf("a page that refreshes each minute loaded %d times in an hour, with error %v", loads, err)
	}
}

func TestPageThatEmbedsItselfUnderNewNames(t *testing.T) {
	_, _, err := open(t, page(`<iframe src="a/"></iframe><iframe src="b/"></iframe>`), driver.Limits{})
	wantLimit(t, err, driver.LimitFrames)
}

func TestPatternThatBacktracksForEver(t *testing.T) {
	browser, tab, err := open(t, page(`<input pattern="(a|aa|a?a)+\1b" value="`+strings.Repeat("a", 80)+`!b">`), driver.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	_, err = browser.Snapshot(t.Context(), tab)
	wantLimit(t, err, driver.LimitScriptTime)
}

func TestContextEndsALoad(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	frames := 0
	browser, tab, err := open(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/frames":
			page(strings.Repeat("<iframe src=/frame></iframe>", 50))(w, r)
		case "/frame":
			frames++
			cancel()
		}
	}), driver.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := browser.Navigate(ctx, tab, home+"frames"); !errors.Is(err, context.Canceled) || frames != 1 {
		t.Errorf("error = %v after %d frames, want it canceled at the first", err, frames)
	}
}
