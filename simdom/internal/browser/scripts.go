package browser

import (
	"strings"

	"github.com/agentbrowse-go/agentbrowse/internal/web"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/csp"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
)

func scriptKind(n *dom.Node) ScriptKind {
	kind, typed := n.LookupAttr("type")
	if language := n.Attr("language"); !typed && language != "" {
		kind = "text/" + language
	}
	kind = strings.ToLower(dom.TrimSpace(kind))
	switch {
	case kind == "module":
		return ModuleScript
	case kind == "importmap":
		return ImportMap
	case (kind == "" || IsJavaScript(kind)) && !n.HasAttr("nomodule"):
		return ClassicScript
	}
	return 0
}

// IsJavaScript reports whether a media type, in lower case, is one of JavaScript's.
func IsJavaScript(mediaType string) bool {
	group, name, _ := strings.Cut(mediaType, "/")
	if modern := strings.TrimPrefix(name, "x-"); modern == "javascript" || modern == "ecmascript" {
		return group == "text" || group == "application"
	}
	version, versioned := strings.CutPrefix(name, "javascript1.")
	return group == "text" && (name == "jscript" || name == "livescript" || versioned && len(version) == 1 && version <= "5")
}

func (w *Window) prepareInsertedScript(n *dom.Node) {
	switch {
	case n.Parsing():
	case !n.Written() || !n.InActiveDocument():
		w.prepareScript(n, 1, false)
	case len(w.written) == 0 && !blocksParser(n):
		w.prepareScript(n, 1, w.doc.ReadyState() == dom.Loading)
	default:
		w.written = append(w.written, n)
		if w.doc.ReadyState() != dom.Loading {
			w.delayLoad(w.runWritten)
		}
	}
}

func blocksParser(n *dom.Node) bool {
	return scriptKind(n) == ClassicScript && n.HasAttr("src") && !n.HasAttr("async") && !n.HasAttr("defer")
}

// runWritten runs the scripts that wait, each followed by those that it writes.
func (w *Window) runWritten() {
	scripts := w.written
	w.written = nil
	for _, n := range scripts {
		w.prepareScript(n, 1, w.doc.ReadyState() == dom.Loading || blocksParser(n))
		w.runWritten()
	}
}

// prepareScript runs a script element now, or sees to it that it runs at its time.
func (w *Window) prepareScript(n *dom.Node, line int, byParser bool) {
	if n.ScriptStarted() || n.Document() != w.doc || !n.InActiveDocument() || !w.AllowsScripts() {
		return
	}

	script := Script{Kind: scriptKind(n), Element: n, Source: n.ChildText(), URL: w.doc.Href(), Line: line, Inline: !n.HasAttr("src")}
	if script.Kind == 0 || script.Inline && script.Source == "" {
		return
	}
	n.SetScriptStarted()
	run := func() { w.runScript(script, w.fetchScript(script)) }
	if !w.permitted(n, csp.Use{Kind: csp.Script, ByScript: !byParser}, "src") {
		if !script.Inline {
			w.delayLoad(func() { n.Fire(&dom.Event{Type: "error"}) })
		}
		return
	}
	blocks := script.Kind != ModuleScript && script.Inline || byParser && blocksParser(n)
	switch {
	case blocks:
		run()
	case byParser && !n.HasAttr("async"):
		w.deferred = append(w.deferred, script)
	case script.Inline:
		w.delayLoad(run)
	case n.HasAttr("async") || n.ForcesAsync():
		w.loadLinked(n, "src", web.Script, func(resp *fetch.Response) { w.runScript(script, resp) })
	default:
		w.loadInOrder(script)
	}
}

// fetchScript waits for a script that is not inline. It returns nil if there is none to run.
func (w *Window) fetchScript(script Script) *fetch.Response {
	if script.Inline || !w.keeps(script.Element) {
		return nil
	}
	return w.fetchLinked(script.Element, "src", web.Script)
}

// runDeferred fetches all the scripts before it runs one, so that they compile side by side.
func (w *Window) runDeferred() {
	for len(w.deferred) > 0 {
		scripts := w.deferred
		w.deferred = nil
		answers := make([]*fetch.Response, len(scripts))
		for i, script := range scripts {
			answers[i] = w.fetchScript(script)
			if host := w.Host(); i > 0 && answers[i] != nil && host != nil {
				host.Expect(w.withSource(script, answers[i]))
			}
		}
		for i, script := range scripts {
			w.runScript(script, answers[i])
			w.browser.checkpoint()
		}
	}
}

func (w *Window) withSource(script Script, resp *fetch.Response) Script {
	charset := fetch.UTF8
	if script.Kind == ClassicScript {
		charset = w.doc.Charset()
	}
	script.Source, script.URL, script.Line = resp.Text(charset), resp.URL.String(), 1
	return script
}

// A loadingScript is one that runs after those that were inserted before it.
type loadingScript struct {
	run func() // nil until it has arrived
}

func (w *Window) loadInOrder(script Script) {
	entry := &loadingScript{}
	w.inOrder = append(w.inOrder, entry)
	w.loadLinked(script.Element, "src", web.Script, func(resp *fetch.Response) {
		entry.run = func() { w.runScript(script, resp) }
		for len(w.inOrder) > 0 && w.inOrder[0].run != nil {
			next := w.inOrder[0]
			w.inOrder = w.inOrder[1:]
			next.run()
		}
	})
}

// keeps reports whether a script element is still the window's to run.
func (w *Window) keeps(n *dom.Node) bool { return w.doc.Active() && n.Document() == w.doc }

// runScript takes the answer for a script that is not inline, or nil if there is none.
func (w *Window) runScript(script Script, resp *fetch.Response) {
	n := script.Element
	if !w.keeps(n) {
		return
	}
	if !script.Inline {
		if resp == nil || !runnable(script.Kind, resp) {
			n.Fire(&dom.Event{Type: "error"})
			return
		}
		script = w.withSource(script, resp)
	}
	host := w.Host()
	if host == nil {
		return
	}
	outer := w.doc.CurrentScript()
	w.doc.SetCurrentScript(nil)
	if script.Kind == ClassicScript && n.Root() == &w.doc.Node {
		w.doc.SetCurrentScript(n)
	}
	host.RunScript(script)
	w.browser.runMicrotasks()
	w.doc.SetCurrentScript(outer)
	if !script.Inline {
		n.Fire(&dom.Event{Type: "load"})
	}
}

func runnable(kind ScriptKind, resp *fetch.Response) bool {
	mediaType := resp.MediaType()
	if kind != ClassicScript || resp.Header.Get("X-Content-Type-Options") == "nosniff" {
		return IsJavaScript(mediaType)
	}
	group, _, _ := strings.Cut(mediaType, "/")
	return group != "image" && group != "audio" && group != "video" && mediaType != "text/csv"
}

// runURL runs a javascript: URL. If its value is a string, that takes the document's place.
func (w *Window) runURL(url *fetch.URL) {
	host := w.Host()
	if host == nil || !w.policies.Allow(csp.Use{Kind: csp.Script}) {
		return
	}
	var page *arrival
	script := Script{Kind: ClassicScript, URL: w.doc.Href(), Line: 1, Inline: true}
	script.Source = fetch.Unescape(strings.TrimPrefix(url.String(), "javascript:"))
	script.Produced = func(text string) {
		page = &arrival{url: w.doc.URL(), source: text, charset: fetch.UTF8, policies: w.policies}
	}
	host.RunScript(script)
	if f := w.frame; page != nil && !w.closed && f.pending == nil {
		f.show(navigation{url: page.url, from: w, history: replaceEntry}, *page)
	}
}
