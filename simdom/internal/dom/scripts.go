package dom

import (
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/csp"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
)

func (n *Node) scriptKind() ScriptKind {
	kind, typed := n.LookupAttr("type")
	if language := n.Attr("language"); !typed && language != "" {
		kind = "text/" + language
	}
	kind = strings.ToLower(trimSpace(kind))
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

func (n *Node) prepareInsertedScript() {
	switch d := n.doc; {
	case n.has(parsing):
	case !n.has(written) || !n.live():
		n.prepareScript(1, false)
	case len(d.written) == 0 && !n.blocksParser():
		n.prepareScript(1, d.ready == Loading)
	default:
		if d.written = append(d.written, n); d.ready != Loading {
			d.delayLoad(d.runWritten)
		}
	}
}

func (n *Node) blocksParser() bool {
	return n.scriptKind() == ClassicScript && n.HasAttr("src") && !n.HasAttr("async") && !n.HasAttr("defer")
}

// runWritten runs the scripts that wait, each followed by those that it writes.
func (d *Document) runWritten() {
	scripts := d.written
	d.written = nil
	for _, n := range scripts {
		n.prepareScript(1, d.ready == Loading || n.blocksParser())
		d.runWritten()
	}
}

// prepareScript runs a script element now, or sees to it that it runs at its time.
func (n *Node) prepareScript(line int, byParser bool) {
	if n.has(scriptStarted) || !n.live() || !n.doc.scripting() {
		return
	}
	d := n.doc
	script := Script{Kind: n.scriptKind(), Element: n, Source: n.childText(), URL: d.href, Line: line, Inline: !n.HasAttr("src")}
	if script.Kind == 0 || script.Inline && script.Source == "" {
		return
	}
	n.flags |= scriptStarted
	run := func() { d.runScript(script) }
	if !n.permitted(csp.Use{Kind: csp.Script, ByScript: !byParser}, "src") {
		if !script.Inline {
			d.delayLoad(func() { n.fire(&Event{Type: "error"}) })
		}
		return
	}
	blocks := script.Kind != ModuleScript && script.Inline || byParser && n.blocksParser()
	switch {
	case blocks:
		run()
	case byParser && !n.HasAttr("async"):
		d.deferred = append(d.deferred, run)
	default:
		d.delayLoad(run)
	}
}

func (d *Document) runScript(script Script) {
	n := script.Element
	if !d.active() || n.doc != d {
		return
	}
	if !script.Inline {
		resp := n.fetchLinked("src")
		if resp == nil || !runnable(script.Kind, resp) {
			n.fire(&Event{Type: "error"})
			return
		}
		charset := fetch.UTF8
		if script.Kind == ClassicScript {
			charset = d.charset
		}
		script.Source, script.URL, script.Line = resp.Text(charset), resp.URL.String(), 1
	}
	host := d.window.Host()
	if host == nil {
		return
	}
	outer := d.currentScript
	if d.currentScript = nil; script.Kind == ClassicScript && n.scope == d.scope {
		d.currentScript = n
	}
	host.RunScript(script)
	d.browser.runMicrotasks()
	d.currentScript = outer
	if !script.Inline {
		n.fire(&Event{Type: "load"})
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

// runURL runs a javascript: URL.
func (w *Window) runURL(url *fetch.URL) {
	if host := w.Host(); host != nil && w.doc.policies.Allow(csp.Use{Kind: csp.Script}) {
		source := fetch.Unescape(strings.TrimPrefix(url.String(), "javascript:"))
		host.RunScript(Script{Kind: ClassicScript, Source: source, URL: w.doc.href, Line: 1, Inline: true})
	}
}
