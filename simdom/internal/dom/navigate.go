package dom

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/csp"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
)

// A navigation asks a frame for another document.
type navigation struct {
	url            *fetch.URL
	from           *Document // nil for the address bar
	body           []byte    // nil unless it is a POST
	contentType    string
	srcdoc         string
	referrerPolicy fetch.ReferrerPolicy // of the element that asks
	submission     bool                 // by GET
	history        historyMode
	entry          int // where in the history a traversal goes
}

// Navigate loads a URL as the address bar does, within [Browser.Run].
func (t *Tab) Navigate(address string) error {
	url, err := fetch.ParseURL(address, nil)
	if err != nil {
		return fmt.Errorf("%q is not a URL: %w", address, err)
	}
	nav := navigation{url: url}
	t.browser.NoteRequest()
	if t.top.staysInDocument(nav) {
		t.top.goToFragment(nav)
		return nil
	}
	t.top.cancelNavigation()
	t.top.hops = 0
	return t.top.load(nav)
}

// Navigate sends the frame to a URL for a script, as location.assign or
// location.replace does.
func (f *Frame) Navigate(url *fetch.URL, from *Window, replace bool) {
	if f == from.frame.tab.top && f != from.frame && from.doc.sandbox&noTopNavigation != 0 {
		return
	}
	nav := navigation{url: url, from: from.doc}
	if replace || !f.window.doc.loaded {
		nav.history = replaceEntry
	}
	f.navigate(nav)
}

// Reload is location.reload.
func (f *Frame) Reload() {
	nav := f.history[f.historyAt].navigation
	nav.url, nav.from, nav.history = f.window.doc.url, f.window.doc, reloadEntry
	f.navigate(nav)
}

func (f *Frame) staysInDocument(nav navigation) bool {
	return nav.body == nil && !nav.submission && nav.history < reloadEntry && !f.failed &&
		strings.Contains(nav.url.String(), "#") && nav.url.Href(true) == f.window.doc.url.Href(true)
}

// navigate starts a navigation that a page asked for, in place of any under way.
func (f *Frame) navigate(nav navigation) {
	w, b := f.window, f.tab.browser
	switch scheme := nav.url.Scheme(); {
	case w.closed || w.doc.unloading:
		return
	case scheme == "javascript":
		if nav.from.SameOrigin(w.doc) {
			w.Post(func() { w.runURL(nav.url) })
		}
		return
	case !w.mayNavigate(nav.url, nav.history, f.staysInDocument(nav)):
		return
	case f.staysInDocument(nav):
		f.goToFragment(nav)
		return
	case scheme == "blob":
		b.Fail(&driver.UnsupportedError{API: "navigation to a blob: URL", URL: nav.from.url.String()})
		return
	case !fetch.IsHTTP(nav.url) && scheme != "about" && (scheme != "data" || f.parent == nil):
		return // another program's, such as mailto:
	case f.includesItself(nav):
		return
	}
	b.activity.Requested = b.activity.Requested || fetch.IsHTTP(nav.url)
	if f.hopsCall != b.calls || nav.from != w.doc {
		f.hops, f.hopsCall = 0, b.calls
	}
	f.pending.Cancel()
	if f.owner != nil && f.blocks == nil {
		f.blocks = f.owner.doc
		f.blocks.blockers++
	}
	f.pending = b.loop.After(Latency, func() {
		f.pending = nil
		if err := f.load(nav); err != nil && f.pending == nil {
			f.releaseOwner()
		}
		b.endTask()
	})
}

// includesItself reports whether two frames above already show the URL, which
// is where Chrome stops a page that embeds itself.
func (f *Frame) includesItself(nav navigation) bool {
	same := 0
	for above := f.parent; above != nil && fetch.IsHTTP(nav.url) && nav.body == nil; above = above.parent {
		if above.window.doc.url.Href(true) == nav.url.Href(true) {
			same++
		}
	}
	return same > 1
}

func (f *Frame) cancelNavigation() {
	f.pending.Cancel()
	f.pending = nil
	f.releaseOwner()
}

// releaseOwner stops holding up the load event of the document above.
func (f *Frame) releaseOwner() {
	if d := f.blocks; d != nil {
		f.blocks = nil
		d.unblock()
	}
}

// load fetches and shows a document. It fails if none arrived.
func (f *Frame) load(nav navigation) error {
	old := f.window
	for _, frame := range f.family() {
		frame.window.Fire(frame.window, &Event{Type: "beforeunload", Interface: BeforeUnloadEvent, Cancelable: true})
	}
	if old.closed {
		return errors.New("the frame closed")
	}
	if nav.url.Scheme() == "about" {
		f.show(nav, arrival{url: nav.url, source: nav.srcdoc, charset: fetch.UTF8})
		return nil
	}
	resp, err := f.tab.browser.fetch(f.request(nav))
	if err == nil && (!f.mayEmbed(resp) || !f.policyMayEmbed(resp)) {
		err = errors.New("it refuses to be shown in a frame")
	}
	if err != nil {
		if !f.tab.browser.Failed() {
			f.show(nav, arrival{url: nav.url, charset: fetch.UTF8, failed: true})
		}
		return err
	}
	f.hops, f.hopsCall = resp.Hops+1, f.tab.browser.calls
	page, err := f.read(resp)
	if err != nil {
		return err
	}
	f.show(nav, page)
	return nil
}

func (f *Frame) request(nav navigation) fetch.Request {
	req := fetch.Request{URL: nav.url, TopLevel: f.parent == nil, Navigation: true, ReferrerPolicy: nav.referrerPolicy, Hops: f.hops, Header: http.Header{
		"Accept": {"text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"},
	}}
	if nav.from != nil {
		req.From = nav.from.source()
		req.From.ThirdParty = req.From.ThirdParty && !req.TopLevel
	}
	if nav.body != nil {
		req.Method, req.Body = http.MethodPost, nav.body
		req.Header.Set("Content-Type", nav.contentType)
	}
	return req
}

func (f *Frame) mayEmbed(resp *fetch.Response) bool {
	policy := strings.ToLower(trimSpace(resp.Header.Get("X-Frame-Options")))
	for above := f.parent; above != nil; above = above.parent {
		if policy == "deny" || policy == "sameorigin" && above.window.doc.origin != fetch.Origin(resp.URL) {
			return false
		}
	}
	return true
}

// An arrival is a document's source, ready to be shown.
type arrival struct {
	url      *fetch.URL
	source   string
	charset  fetch.Charset
	status   int
	refresh  string
	policies csp.Policies
	failed   bool

	referrer       string
	referrerPolicy fetch.ReferrerPolicy
}

// read turns a response into markup. It fails for one that leaves the old document in place.
func (f *Frame) read(resp *fetch.Response) (arrival, error) {
	page := arrival{url: resp.URL, charset: fetch.UTF8, refresh: resp.Header.Get("Refresh"), policies: policiesOf(resp)}
	page.referrer, page.referrerPolicy = resp.Referrer, resp.ReferrerPolicy()
	if fetch.IsHTTP(resp.URL) {
		page.status = resp.Status
	}
	kind := resp.MediaType()
	if kind == "" {
		kind, _, _ = strings.Cut(http.DetectContentType(resp.Body), ";")
	}
	switch group, _, _ := strings.Cut(kind, "/"); {
	case resp.Status == http.StatusNoContent || resp.Status == http.StatusResetContent:
		return page, errors.New("the answer is " + strconv.Itoa(resp.Status) + ", without a document")
	case strings.HasPrefix(strings.ToLower(resp.Header.Get("Content-Disposition")), "attachment"), kind == "text/csv":
		return page, errors.New("it is a download")
	case kind == "text/html":
		var inherited fetch.Charset
		if f.owner != nil && f.owner.doc.origin == fetch.Origin(resp.URL) {
			inherited = f.owner.doc.charset.ASCIICompatible()
		}
		page.source, page.charset = resp.HTML(inherited)
	case strings.HasSuffix(kind, "/xml") || kind == "application/xhtml+xml":
		err := &driver.UnsupportedError{API: "a document of type " + kind, URL: resp.URL.String()}
		f.tab.browser.Fail(err)
		return page, err
	case group == "text" || strings.HasSuffix(kind, "json") || IsJavaScript(kind):
		page.source = "<!DOCTYPE html><pre>\n" + html.EscapeString(resp.Text(""))
	case group != "image" && group != "audio" && group != "video" && kind != "application/pdf":
		return page, errors.New("it is a download")
	}
	return page, nil
}

// showBlank gives a new frame its first document.
func (f *Frame) showBlank(creator *Document) {
	url := mustParse("about:blank")
	d := f.commit(navigation{url: url, from: creator}, arrival{url: url, charset: fetch.UTF8})
	d.fillBlank()
	d.initial, d.loaded = true, true
}

func (f *Frame) show(nav navigation, page arrival) {
	f.unload()
	if f.window.closed {
		return
	}
	f.history[f.historyAt].controls = f.window.doc.saveControls()
	d := f.commit(nav, page)
	d.ready, d.reached = Loading, nav.history
	if page.failed {
		d.finishParsing()
		return
	}
	if page.policies != nil {
		d.enforceHeaders(page.policies)
	}
	d.declareRefresh(page.refresh)
	source := page.source
	if page.url.String() == "about:srcdoc" {
		source = "<!DOCTYPE html>" + source // never in quirks mode
	}
	d.parse(source, ParseOptions{ShadowRoots: true})
	d.finishParsing()
}

// commit makes an empty document the frame's current one.
func (f *Frame) commit(nav navigation, page arrival) *Document {
	b := f.tab.browser
	d := b.newDocument(page.url)
	b.lastDoc++
	d.id, d.charset, d.status, d.sandbox = b.lastDoc, page.charset, page.status, f.nextSandbox()
	d.origin, d.referrer, d.referrerPolicy = fetch.Origin(page.url), page.referrer, page.referrerPolicy
	if from := nav.from; from != nil && page.url.Scheme() == "about" {
		if nav.srcdoc != "" {
			from = cmp.Or(f.owner, &from.Node).doc
		}
		d.origin, d.aboutURL, d.policies, d.referrerPolicy = from.origin, from.BaseURL(), from.policies, from.referrerPolicy
	}
	if d.sandbox&noOrigin != 0 || page.failed {
		d.origin = driver.OpaqueOrigin
	}
	f.remember(nav, d)
	if f.window != nil {
		f.discardChildren()
		f.window.close()
	}
	d.window = &Window{browser: b, frame: f, doc: d, born: b.loop.Now()}
	d.realm, f.window, f.failed = d.window, d.window, page.failed
	return d
}

// family returns the frame and those now inside it.
func (f *Frame) family() []*Frame {
	var frames []*Frame
	for frame := range f.walk {
		frames = append(frames, frame)
	}
	return frames
}

func (f *Frame) unload() {
	for _, frame := range f.family() {
		w := frame.window
		if w.doc.unloading = true; w.host != nil || len(w.listeners) > 0 {
			w.Fire(w, &Event{Type: "pagehide", Interface: PageTransitionEvent, Bubbles: true, Cancelable: true})
			w.doc.hidden = true
			w.doc.fire(&Event{Type: "visibilitychange", Bubbles: true})
			w.Fire(w, &Event{Type: "unload"})
		}
	}
}
