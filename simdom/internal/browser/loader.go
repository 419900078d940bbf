package browser

import "github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"

// This file is what a window does as a [dom.Loader].

// ElementConnected starts what an element loads, and heeds what it declares.
func (w *Window) ElementConnected(n *dom.Node) {
	switch tag := n.HTMLTag(); {
	case tag == "img" || tag == "input" || tag == "video":
		w.imageConnected(n)
	case tag == "iframe" || tag == "frame" || embedsDocument(n):
		w.browser.Later(func() { createFrame(n) })
	case n.IsScript():
		w.ScriptChanged(n)
	case tag == "meta" && n.Keyword("http-equiv") == "refresh":
		w.declareRefresh(n.Attr("content"))
	case tag == "meta" && n.Keyword("http-equiv") == "content-security-policy":
		w.declarePolicy(n)
	case tag == "meta" && n.Keyword("name") == "referrer":
		w.declareReferrerPolicy(n.Keyword("content"))
	}
}

// ElementDisconnected ends the frame of an element that has one.
func (w *Window) ElementDisconnected(n *dom.Node) {
	if frame := FrameOf(n); frame != nil {
		n.SetResource(nil)
		frame.leaveHistory()
		frame.discard()
	}
}

// AttrChanged starts the load that a changed attribute asks for.
func (w *Window) AttrChanged(n *dom.Node, change dom.Mutation) {
	switch name := change.Name; n.HTMLTag() {
	case "iframe", "frame":
		if name == "srcdoc" || name == "src" && !n.HasAttr("srcdoc") {
			w.browser.Later(func() { loadFrame(n) })
		}
	case "img", "input", "video", "source":
		w.imageAttrChanged(n, name)
	case "object", "embed":
		if name == sourceAttr(n) && embedsDocument(n) {
			w.browser.Later(func() { reloadEmbedded(n) })
		}
	case "script":
		if name == "src" && !change.HadValue {
			w.ScriptChanged(n)
		}
	}
}

// ScriptChanged has a script element run, if it now can.
func (w *Window) ScriptChanged(n *dom.Node) {
	w.browser.Later(func() { w.prepareInsertedScript(n) })
}

// ScriptParsed runs a script that the parser has reached, and those that it writes.
func (w *Window) ScriptParsed(n *dom.Node, line int) {
	w.browser.checkpoint()
	w.prepareScript(n, line, true)
	w.runWritten()
}
