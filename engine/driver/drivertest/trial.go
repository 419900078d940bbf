package drivertest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

const home = "https://shop.test/"

// logger gives a page log(), whose words [trial.heard] returns.
const logger = `<script>const words = []; function log(word) { words.push(word); document.title = words.join(" ") }</script>`

// A trial is one run of a case: a site, a browser, and what went wrong.
type trial struct {
	ctx      context.Context
	launcher driver.Launcher
	env      driver.Environment // a case may change it before it launches
	site     *http.ServeMux

	browser    driver.Browser
	page       driver.PageID
	launched   []driver.Browser
	violations []error

	mu       sync.Mutex
	requests []request
}

// A request is one that the site got.
type request struct {
	method, url string
	header      http.Header
	body        string
}

func newTrial(ctx context.Context, launcher driver.Launcher) *trial {
	t := &trial{ctx: ctx, launcher: launcher, site: http.NewServeMux()}
	t.env.Transport = t
	return t
}

// RoundTrip serves the site. The host down.test can't be reached.
func (t *trial) RoundTrip(req *http.Request) (*http.Response, error) {
	var body []byte
	if req.Body != nil {
		body, _ = io.ReadAll(req.Body) // a short body is a violation of its own
	}
	t.mu.Lock()
	t.requests = append(t.requests, request{req.Method, req.URL.String(), req.Header.Clone(), string(body)})
	t.mu.Unlock()
	if req.URL.Host == "down.test" {
		return nil, errors.New("the host is down")
	}
	return driver.HandlerTransport(t.site).RoundTrip(req)
}

// run gives the case a goroutine, which a fatal violation ends.
func (t *trial) run(check func(*trial)) {
	var running sync.WaitGroup
	running.Go(func() { check(t) })
	running.Wait()
	for _, b := range t.launched {
		if err := b.Close(context.WithoutCancel(t.ctx)); err != nil {
			t.errorf("Close: %v", err)
		}
	}
}

func (t *trial) errorf(format string, args ...any) {
	t.violations = append(t.violations, fmt.Errorf(format, args...))
}

func (t *trial) fatalf(format string, args ...any) {
	t.errorf(format, args...)
	runtime.Goexit()
}

func (t *trial) must(what string, err error) {
	if err != nil {
		t.fatalf("%s: %v", what, err)
	}
}

func equal[T any](t *trial, what string, got, want T) {
	if !reflect.DeepEqual(got, want) {
		t.errorf("%s is %#v, want %#v", what, got, want)
	}
}

func (t *trial) fails(what string, err, want error) {
	if !errors.Is(err, want) {
		t.errorf("%s returned %v, want %q", what, err, want)
	}
}

// serve adds a page, at "host/path" or, on any host, at "/path".
func (t *trial) serve(where, html string) {
	t.site.HandleFunc(where, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		fmt.Fprint(w, "<!doctype html>", html)
	})
}

func (t *trial) serveFile(where, contentType, content string) {
	t.site.HandleFunc(where, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", contentType)
		fmt.Fprint(w, content)
	})
}

// requestsTo returns the requests for a URL, oldest first.
func (t *trial) requestsTo(url string) []request {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(t.requests), func(r request) bool { return r.url != url })
}

// only returns the one request that there must have been for a URL.
func (t *trial) only(url string) request {
	found := t.requestsTo(url)
	if len(found) != 1 {
		t.fatalf("the transport got %d requests for %s, want 1", len(found), url)
	}
	return found[0]
}

// launch starts a browser, which later calls use.
func (t *trial) launch() {
	b, err := t.launcher.Launch(t.ctx, t.env)
	t.must("Launch", err)
	t.browser, t.launched = b, append(t.launched, b)
	t.page = t.pages(1)[0].ID
}

// open launches a browser at a home page.
func (t *trial) open(html string) {
	t.serve("shop.test/{$}", html)
	t.launch()
	t.navigate(home)
}

func (t *trial) navigate(url string) driver.Activity {
	activity, err := t.browser.Navigate(t.ctx, t.page, url)
	t.must("Navigate to "+url, err)
	return activity
}

// pages returns the open tabs, of which there must be n.
func (t *trial) pages(n int) []driver.Page {
	pages, err := t.browser.Pages(t.ctx)
	t.must("Pages", err)
	if len(pages) != n {
		t.fatalf("Pages returned %+v, want %d", pages, n)
	}
	return pages
}

func (t *trial) current() driver.Page { return t.pages(1)[0] }

func (t *trial) snapshot() *driver.Frame {
	frame, err := t.browser.Snapshot(t.ctx, t.page)
	t.must("Snapshot", err)
	return frame
}

// node returns the element with an id attribute, from a new snapshot.
func (t *trial) node(id string) *driver.Node { return t.find(t.snapshot(), id) }

func (t *trial) find(frame *driver.Frame, id string) *driver.Node {
	for _, n := range flatten(frame.Root) {
		if n.Attr("id") == id {
			return n
		}
	}
	t.fatalf("the snapshot lacks #%s", id)
	return nil
}

// flatten lists a node and all below it, through frames, in document order.
func flatten(n *driver.Node) []*driver.Node {
	if n == nil {
		return nil
	}
	nodes := []*driver.Node{n}
	for _, child := range n.Children {
		nodes = append(nodes, flatten(child)...)
	}
	if n.Content != nil {
		nodes = append(nodes, flatten(n.Content.Root)...)
	}
	return nodes
}

// outline writes what is below a node as "p(text b(more))".
func outline(n *driver.Node) string {
	var parts []string
	for _, child := range n.Children {
		switch {
		case child.Tag == "":
			parts = append(parts, fmt.Sprintf("%q", child.Text))
		case len(child.Children) == 0:
			parts = append(parts, child.Tag)
		default:
			parts = append(parts, child.Tag+"("+outline(child)+")")
		}
	}
	return strings.Join(parts, " ")
}

func (t *trial) inspect(id string) driver.Element {
	element, err := t.browser.Inspect(t.ctx, t.page, t.node(id).ID)
	t.must("Inspect of #"+id, err)
	return element
}

func (t *trial) control(id string) *driver.Control {
	control := t.node(id).Control
	if control == nil {
		t.fatalf("#%s has no Control", id)
	}
	return control
}

func (t *trial) hasValue(id, want string) { equal(t, "the value of #"+id, t.control(id).Value, want) }

// try sends an input to the element with an id attribute.
func (t *trial) try(id string, in driver.Input) (driver.Activity, error) {
	in.Target = t.node(id).ID
	return t.browser.Send(t.ctx, t.page, in)
}

func (t *trial) send(id string, in driver.Input) driver.Activity {
	activity, err := t.try(id, in)
	t.must("Send to #"+id, err)
	return activity
}

func (t *trial) click(id string) driver.Activity { return t.send(id, driver.Input{Kind: driver.Click}) }

func (t *trial) insert(id, text string) { t.send(id, driver.Input{Kind: driver.Insert, Text: text}) }

func (t *trial) typeText(id, text string) { t.send(id, driver.Input{Kind: driver.Type, Text: text}) }

func (t *trial) press(id, name string) driver.Activity {
	key, _ := driver.KeyNamed(name)
	return t.send(id, driver.Input{Kind: driver.Press, Key: key})
}

func (t *trial) eval(script string) { t.must("Eval", t.browser.Eval(t.ctx, t.page, script)) }

// heard checks the words that the top document has logged since the last check.
func (t *trial) heard(when, want string) {
	equal(t, "what the page heard "+when, t.snapshot().Title, want)
	t.eval(`words.length = 0; document.title = ""`)
}

// hasFact checks that exactly the elements with the class yes have a fact, of
// all that have yes or no, and that Inspect agrees.
func (t *trial) hasFact(name string, fact driver.Facts) {
	for _, n := range flatten(t.snapshot().Root) {
		class := n.Attr("class")
		if class != "yes" && class != "no" {
			continue
		}
		what := fmt.Sprintf("%s of %s#%s", name, n.Tag, n.Attr("id"))
		equal(t, what, n.Is(fact), class == "yes")
		if fact != driver.Clickable {
			element, err := t.browser.Inspect(t.ctx, t.page, n.ID)
			t.must("Inspect", err)
			equal(t, "by Inspect, "+what, element.Node.Is(fact), class == "yes")
		}
	}
}
