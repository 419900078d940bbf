package script

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
)

// The parser can't take text from a script, so document.write inserts what was
// written as soon as all of its tags are closed.

// A writing is markup that has been written to a document and is not in it yet.
type writing struct {
	text string
	// opened is set between document.open and document.close, when the text is
	// to be the whole document.
	opened bool
	// The latest call was here.
	url  string
	line int
}

func (r *realm) writingTo(d *dom.Document) *writing {
	if r.written == nil {
		r.written = map[*dom.Document]*writing{}
	}
	if r.written[d] == nil {
		r.written[d] = &writing{}
	}
	return r.written[d]
}

func writingMembers() members {
	write := func(end string) member {
		return docMethod(func(c call, d *dom.Document) value {
			w := c.writingTo(d)
			if script := d.CurrentScript(); !w.opened && !isParsing(d) && script != nil && script.HasAttr("src") {
				return nil // a script that is loaded late may not wipe its page
			}
			for i := range c.args {
				w.text += c.text(i)
			}
			w.text += end
			w.url, w.line = c.locate(c.CaptureCallStack(0, nil))
			c.flushWriting(d, w)
			return nil
		})
	}
	return members{
		"write":   write(""),
		"writeln": write("\n"),
		"open": docMethod(func(c call, d *dom.Document) value {
			if !isParsing(d) {
				*c.writingTo(d) = writing{opened: true}
				c.check(d.ReplaceChildren(nil))
			}
			return &d.Node
		}),
		"close": docMethod(func(c call, d *dom.Document) value {
			if w := c.writingTo(d); w.opened {
				text := w.text
				*w = writing{}
				c.replaceDocument(d, text, true)
			}
			return nil
		}),
	}
}

func isParsing(d *dom.Document) bool {
	return d.ReadyState() == dom.Loading && d.CurrentScript() != nil
}

func (r *realm) flushWriting(d *dom.Document, w *writing) {
	switch {
	case !isParsing(d):
		w.opened = true
		r.replaceDocument(d, w.text, false)
	case isBalanced(w.text, voidTags):
		r.insertWritten(d.CurrentScript(), w)
	}
}

func (r *realm) insertWritten(script *dom.Node, w *writing) {
	text, parent := w.text, script.Parent()
	if w.text = ""; parent == nil {
		return
	}
	fragment := parent.ParseFragment(text, dom.ParseOptions{Written: true})
	for n := range fragment.Children() {
		shows := n.IsElement() && !tagged("script", "style", "link", "meta", "base", "title")(n) || n.Kind() == dom.TextNode && strings.TrimSpace(n.Data()) != ""
		if shows && parent.HTMLTag() == "head" {
			r.unsupported("document.write of content before the body")
		}
	}
	r.check(parent.AppendChild(fragment))
}

func (r *realm) replaceDocument(d *dom.Document, text string, runScripts bool) {
	r.check(d.ReplaceChildren(nil))
	r.check(d.AppendChild(d.ParseDocument(text, dom.ParseOptions{Written: runScripts}).FirstElementChild()))
}

// finishWriting inserts the rest of what a script wrote, or fails the call if
// that leaves a tag open for the markup after the script.
func (r *realm) finishWriting(script *dom.Node) {
	w := r.written[r.doc]
	switch {
	case w == nil || w.opened || w.text == "" || script == nil:
	case isBalanced(w.text, voidTags+" p li dt dd option tr td th"):
		r.insertWritten(script, w)
	default:
		w.text = ""
		r.Abort(&driver.UnsupportedError{API: "document.write of a tag that the same script does not close", URL: w.url, Line: w.line})
	}
}

const voidTags = "area base br col embed hr img input link meta source track wbr"

// isBalanced reports whether markup closes each tag that it opens, but for some.
func isBalanced(markup, except string) bool {
	unclosed := strings.Fields(except)
	open := 0
	for tokens := html.NewTokenizer(strings.NewReader(markup)); ; {
		kind := tokens.Next()
		name, _ := tokens.TagName()
		switch {
		case kind == html.ErrorToken:
			return open == 0 && len(tokens.Raw()) == 0
		case slices.Contains(unclosed, string(name)):
		case kind == html.StartTagToken:
			open++
		case kind == html.EndTagToken:
			open--
		}
	}
}
