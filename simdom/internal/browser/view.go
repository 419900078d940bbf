package browser

import (
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/csp"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
)

// This file is the rest of what a window does as a [dom.View].

// Container returns the element that holds the window's frame, or nil.
func (w *Window) Container() *dom.Node { return w.frame.owner }

// FocusedDocument returns the document of the tab that gets keys.
func (w *Window) FocusedDocument() *dom.Document { return w.frame.tab.focus.window.doc }

// UsedMouse reports whether the tab's last input was a click.
func (w *Window) UsedMouse() bool { return w.frame.tab.usedMouse }

// CountElements adds to the count of the tab's elements, and returns it.
func (w *Window) CountElements(change int) int {
	w.frame.tab.elements += change
	return w.frame.tab.elements
}

// FoundInvalid notes that the running input has met a control that is invalid.
func (w *Window) FoundInvalid(control *dom.Node) {
	if b := w.browser; b.acting != nil && control.Root() == b.acting {
		b.activity.Invalid = true
	}
}

// AllowsScripts reports whether the sandbox, if any, allows scripts.
func (w *Window) AllowsScripts() bool { return w.sandbox&noScripts == 0 }

// AllowsForms reports whether the sandbox, if any, allows forms to be submitted.
func (w *Window) AllowsForms() bool { return w.sandbox&noForms == 0 }

// Scripts returns the window's host, or nil if no script has run.
func (w *Window) Scripts() dom.ScriptHost { return w.host }

// RunHandler runs the source of an attribute such as onclick for an event.
func (w *Window) RunHandler(element *dom.Node, source string, e *dom.Event) {
	if host := w.Host(); host != nil {
		host.RunHandler(element, source, e)
	}
}

// HandlerAdded starts what sends the event that an element's attribute waits for.
func (w *Window) HandlerAdded(element *dom.Node, eventType string) {
	var target dom.Target = element
	if element.HandlerTarget(eventType) == w.Events() {
		target = w
	}
	if host := w.Host(); host != nil {
		host.ListenerAdded(target, eventType)
	}
}

// Follow sends a link's or a form's navigation to the frame that it names.
func (w *Window) Follow(n *dom.Node, to dom.Destination) {
	if n.Is("form") && !w.policies.Allow(csp.Use{Kind: csp.FormAction, URL: to.URL}) {
		return
	}
	if name, saves := n.LookupAttr("download"); saves && n.IsLink() && w.mayDownload(to.URL) {
		w.download(to.URL, name)
		return
	}
	nav := navigation{url: to.URL, from: w, body: to.Body, contentType: to.ContentType, submission: to.Query, source: n}
	target, rel := to.Target, n.Attr("rel")
	if target == "" {
		if base := w.doc.BaseWith("target"); base != nil {
			target = base.Attr("target")
		}
	}
	noReferrer := dom.HasToken(rel, "noreferrer")
	if noReferrer && (n.IsLink() || w.frame.findFrame(target) == nil) { // A form heeds it only for a new tab.
		nav.referrerPolicy = fetch.NoReferrer
	} else if n.IsLink() {
		nav.referrerPolicy = referrerPolicyOf(n)
	}
	wantsOpener := dom.HasToken(rel, "opener") || n.Is("form") || !strings.EqualFold(target, "_blank")
	keepOpener := wantsOpener && !noReferrer && !dom.HasToken(rel, "noopener")
	if f := w.chooseFrame(target, keepOpener); f != nil {
		if last := w.submitted; to.Supersedes && last.form == n && last.frame != f && last.frame.pending == last.transit {
			last.frame.cancelNavigation()
		}
		f.navigate(nav)
		w.submitted = submission{n, f, f.pending}
	}
}

// Focus is window.focus.
func (w *Window) Focus() {
	if !w.closed {
		w.frame.takeFocus()
	}
}

// takeFocus makes the frame the one that gets keys.
func (f *Frame) takeFocus() {
	old := f.tab.focus
	if old == f {
		return
	}
	if d := old.window.doc; d.Focused() != f.owner {
		d.BlurFocused(nil)
	}
	if f.window.closed {
		return
	}
	f.tab.focus = f
	f.tab.browser.Invalidate()
	old.window.Fire(old.window, &dom.Event{Type: "blur", Interface: dom.FocusEvent})
	f.window.Fire(f.window, &dom.Event{Type: "focus", Interface: dom.FocusEvent})
}

// A submission is a form's navigation, which the form may yet withdraw.
type submission struct {
	form    *dom.Node
	frame   *Frame
	transit *transit
}
