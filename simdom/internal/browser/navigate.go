package browser

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"golang.org/x/net/html"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/internal/web"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/csp"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
)

// A navigation asks a frame for another document.
type navigation struct {
	url            *fetch.URL
	from           *Window // nil for the address bar
	body           []byte  // nil unless it is a POST
	contentType    string
	srcdoc         string
	blob           *fetch.Response
	referrerPolicy fetch.ReferrerPolicy // of the element that asks
	submission     bool                 // by GET
	history        historyMode
	entry          *Entry    // where a traversal goes
	source         *dom.Node // the link or the form that asks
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
	if asks, err := t.top.depart(nav); !asks {
		return err
	}
	resp, err := t.browser.fetch(t.top.request(nav))
	return t.top.arrive(nav, resp, err)
}

// Navigate sends the frame to a URL for a script, as location.assign or
// location.replace does.
func (f *Frame) Navigate(url *fetch.URL, from *Window, replace bool) {
	if f == from.frame.tab.top && f != from.frame && from.sandbox&noTopNavigation != 0 {
		return
	}
	nav := navigation{url: url, from: from}
	if replace || !f.window.loaded {
		nav.history = replaceEntry
	}
	f.navigate(nav)
}

// Reload is location.reload.
func (f *Frame) Reload() {
	nav := f.entry.navigation
	nav.url, nav.from, nav.history = f.window.doc.URL(), f.window, reloadEntry
	f.navigate(nav)
}

func (f *Frame) staysInDocument(nav navigation) bool {
	return nav.body == nil && !nav.submission && nav.history < reloadEntry && !f.failed &&
		strings.Contains(nav.url.String(), "#") && nav.url.Href(true) == f.window.doc.URL().Href(true)
}

// navigate starts a navigation that a page asked for, in place of any under way.
func (f *Frame) navigate(nav navigation) {
	w, b := f.window, f.tab.browser
	switch scheme := nav.url.Scheme(); {
	case w.closed || w.unloading:
		return
	case scheme == "javascript":
		if nav.from.doc.SameOrigin(w.doc) {
			w.Post(func() { w.runURL(nav.url) })
		}
		return
	case !w.mayNavigate(nav, f.staysInDocument(nav)):
		return
	case f.staysInDocument(nav):
		f.goToFragment(nav)
		return
	case scheme == "blob":
		nav.blob = cmp.Or(nav.blob, b.blobAt(nav.url)) // now, as it may be revoked at once
	case scheme == "data" && f.parent == nil, scheme == "file":
		return
	case !fetch.IsHTTP(nav.url) && scheme != "about" && scheme != "data":
		b.NoteRequest() // of another program, as for mailto:
		return
	case f.includesItself(nav):
		return
	}
	b.activity.Requested = b.activity.Requested || fetch.IsHTTP(nav.url)
	if f.hopsCall != b.calls || nav.from != w {
		f.hops, f.hopsCall = 0, b.calls
	}
	f.pending.Cancel()
	if f.owner != nil && f.blocks == nil {
		f.blocks = WindowOf(f.owner.Document())
		f.blocks.blockers++
	}
	f.pending = f.travel(nav)
}

// includesItself reports whether two frames above already show the URL, which
// is where Chrome stops a page that embeds itself.
func (f *Frame) includesItself(nav navigation) bool {
	same := 0
	for above := f.parent; above != nil && fetch.IsHTTP(nav.url) && nav.body == nil; above = above.parent {
		if above.window.doc.URL().Href(true) == nav.url.Href(true) {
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
	if w := f.blocks; w != nil {
		f.blocks = nil
		w.unblock()
	}
}

// depart starts a navigation, and reports whether its document must be asked for.
func (f *Frame) depart(nav navigation) (asks bool, err error) {
	old := f.window
	for _, frame := range f.family() {
		frame.window.Fire(frame.window, &dom.Event{Type: "beforeunload", Interface: dom.BeforeUnloadEvent, Cancelable: true})
	}
	if old.closed {
		return false, errors.New("the frame closed")
	}
	if nav.url.Scheme() == "about" {
		f.show(nav, arrival{url: nav.url, source: nav.srcdoc, charset: fetch.UTF8})
		return false, nil
	}
	return true, nil
}

// arrive shows the answer to a navigation, or its network error. It fails if that is no document.
func (f *Frame) arrive(nav navigation, resp *fetch.Response, err error) error {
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
	if errors.Is(err, errDownload) {
		f.window.noteDownload(resp, "")
	}
	if err != nil {
		return err
	}
	f.show(nav, page)
	return nil
}

func (f *Frame) request(nav navigation) fetch.Request {
	req := fetch.Request{
		URL: nav.url, Mode: web.Navigate, Destination: web.Frame, ByUser: f.tab.browser.acting != nil,
		ReferrerPolicy: nav.referrerPolicy, Hops: f.hops, Local: nav.blob, Header: http.Header{"Upgrade-Insecure-Requests": {"1"}},
	}
	if nav.from != nil {
		req.From = nav.from.source()
	}
	if f.parent == nil {
		req.Destination, req.From.ThirdParty = web.Document, false
	}
	if nav.body != nil {
		req.Method, req.Body = http.MethodPost, nav.body
		req.Header.Set("Content-Type", nav.contentType)
	}
	return req
}

func (f *Frame) mayEmbed(resp *fetch.Response) bool {
	policy := strings.ToLower(dom.TrimSpace(resp.Header.Get("X-Frame-Options")))
	for above := f.parent; above != nil; above = above.parent {
		if policy == "deny" || policy == "sameorigin" && above.window.doc.Origin() != fetch.Origin(resp.URL) {
			return false
		}
	}
	return true
}

// An arrival is a document's source, ready to be shown.
type arrival struct {
	url         *fetch.URL
	source      string
	charset     fetch.Charset
	status      int
	contentType string
	modified    time.Time
	refresh     string
	policies    csp.Policies
	failed      bool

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
	page.contentType = kind
	page.modified, _ = http.ParseTime(resp.Header.Get("Last-Modified"))
	switch group, _, _ := strings.Cut(kind, "/"); {
	case resp.Status == http.StatusNoContent || resp.Status == http.StatusResetContent:
		return page, errors.New("the answer is " + strconv.Itoa(resp.Status) + ", without a document")
	case strings.HasPrefix(strings.ToLower(resp.Header.Get("Content-Disposition")), "attachment"), kind == "text/csv":
		return page, errDownload
	case kind == "text/html":
		var inherited fetch.Charset
		if f.owner != nil && f.owner.Document().Origin() == fetch.Origin(resp.URL) {
			inherited = f.owner.Document().Charset().ASCIICompatible()
		}
		page.source, page.charset = resp.HTML(inherited)
	case dom.IsXML(kind):
		page.source = resp.Text(fetch.UTF8)
	case group == "text" || strings.HasSuffix(kind, "json") || IsJavaScript(kind):
		page.source = "<!DOCTYPE html><pre>\n" + html.EscapeString(resp.Text(""))
	case group != "image" && group != "audio" && group != "video" && kind != "application/pdf":
		return page, errDownload
	}
	return page, nil
}

// showBlank gives a new frame its first document.
func (f *Frame) showBlank(creator *Window) {
	url := mustParse("about:blank")
	w := f.commit(navigation{url: url, from: creator}, arrival{url: url, charset: fetch.UTF8})
	w.doc.FillBlank()
	w.initial, w.loaded = true, true
	if creator != nil {
		w.runInitScript()
	}
}

func (f *Frame) show(nav navigation, page arrival) {
	f.unload()
	if f.window.closed {
		return
	}
	f.entry.controls = f.window.doc.SaveControls()
	w := f.commit(nav, page)
	w.doc.BeginLoading()
	w.reached = nav.history
	if page.failed {
		w.finishParsing()
		return
	}
	if page.policies != nil {
		w.enforce(page.policies)
	}
	w.declareRefresh(page.refresh)
	w.runInitScript()
	source := page.source
	if page.url.String() == "about:srcdoc" {
		source = "<!DOCTYPE html>" + source // never in quirks mode
	}
	w.doc.Parse(source, dom.ParseOptions{ShadowRoots: true})
	w.finishParsing()
}

// commit gives the frame a new window, with an empty document.
func (f *Frame) commit(nav navigation, page arrival) *Window {
	b := f.tab.browser
	b.lastDoc++
	w := &Window{browser: b, frame: f, born: b.loop.Now(), sandbox: f.nextSandbox()}
	for _, allowed := range page.policies.Sandboxes() {
		w.sandbox |= parseSandbox(allowed)
	}
	w.status, w.referrer, w.referrerPolicy = page.status, page.referrer, page.referrerPolicy
	init := dom.DocumentInit{ID: b.lastDoc, URL: page.url, Origin: fetch.Origin(page.url), Charset: page.charset}
	if from := nav.from; from != nil && page.url.Scheme() == "about" {
		if nav.srcdoc != "" && f.parent != nil {
			from = f.parent.window
		}
		init.Origin, init.AboutURL = from.doc.Origin(), from.doc.BaseURL()
		w.policies, w.referrerPolicy = from.policies, from.referrerPolicy
	}
	if w.sandbox&noOrigin != 0 || page.failed {
		init.Origin = driver.OpaqueOrigin
	}
	w.doc = b.NewDocument(w, init)
	w.doc.SetContentType(page.contentType)
	screen := b.env.Viewport.WithDefaults()
	w.doc.SetScreen(screen.Width, screen.Height)
	w.modified = page.modified
	f.remember(nav, page.url, &documentState{})
	if nav.history == traverseToEntry {
		w.restored = f.entry.controls
	}
	if f.window != nil {
		f.discardChildren()
		f.window.close()
	}
	f.window, f.failed = w, page.failed
	return w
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
		w.unloading = true
		if w.host != nil || w.HasListeners() {
			w.Fire(w, &dom.Event{Type: "pagehide", Interface: dom.PageTransitionEvent, Bubbles: true, Cancelable: true})
			w.doc.Hide()
			w.Fire(w, &dom.Event{Type: "unload"})
		}
	}
}
