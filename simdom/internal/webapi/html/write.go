package html

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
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

func writingTo(r *js.Realm, d *dom.Document) *writing {
	if *writings.Of(r) == nil {
		*writings.Of(r) = map[*dom.Document]*writing{}
	}
	written := *writings.Of(r)
	if written[d] == nil {
		written[d] = &writing{}
	}
	return written[d]
}

func writingMembers() js.Members {
	write := func(end string) js.Member {
		return domapi.DocMethod(func(c js.Call, d *dom.Document) js.Value {
			w := writingTo(c.Realm, d)
			if script := d.CurrentScript(); !w.opened && !isParsing(d) && script != nil && script.HasAttr("src") {
				return nil // a script that is loaded late may not wipe its page
			}
			for i := range c.Args {
				w.text += c.Text(i)
			}
			w.text += end
			w.url, w.line = c.Locate(c.CaptureCallStack(0, nil))
			flushWriting(c.Realm, d, w)
			return nil
		})
	}
	return js.Members{
		"write":   write(""),
		"writeln": write("\n"),
		"open": domapi.DocMethod(func(c js.Call, d *dom.Document) js.Value {
			if !isParsing(d) {
				*writingTo(c.Realm, d) = writing{opened: true}
				c.Check(d.ReplaceChildren(nil))
			}
			return &d.Node
		}),
		"close": domapi.DocMethod(func(c js.Call, d *dom.Document) js.Value {
			if w := writingTo(c.Realm, d); w.opened {
				text := w.text
				*w = writing{}
				replaceDocument(c.Realm, d, text, true)
			}
			return nil
		}),
	}
}

func isParsing(d *dom.Document) bool {
	return d.ReadyState() == dom.Loading && d.CurrentScript() != nil
}

func flushWriting(r *js.Realm, d *dom.Document, w *writing) {
	switch {
	case !isParsing(d):
		w.opened = true
		replaceDocument(r, d, w.text, false)
	case isBalanced(w.text, voidTags):
		insertWritten(r, d.CurrentScript(), w)
	}
}

func insertWritten(r *js.Realm, script *dom.Node, w *writing) {
	text, parent := w.text, script.Parent()
	if w.text = ""; parent == nil {
		return
	}
	fragment := parent.ParseFragment(text, dom.ParseOptions{Written: true})
	for n := range fragment.Children() {
		shows := n.IsElement() && !domapi.Tagged("script", "style", "link", "meta", "base", "title")(n) || n.Kind() == dom.TextNode && strings.TrimSpace(n.Data()) != ""
		if shows && parent.HTMLTag() == "head" {
			r.Unsupported("document.write of content before the body")
		}
	}
	r.Check(parent.AppendChild(fragment))
}

func replaceDocument(r *js.Realm, d *dom.Document, text string, runScripts bool) {
	r.Check(d.ReplaceChildren(nil))
	r.Check(d.AppendChild(d.ParseDocument(text, dom.ParseOptions{Written: runScripts}).FirstElementChild()))
}

// FinishWriting inserts the rest of what a script wrote, or fails the call if
// that leaves a tag open for the markup after the script.
func FinishWriting(r *js.Realm, script *dom.Node) {
	w := (*writings.Of(r))[env.Document(r)]
	switch {
	case w == nil || w.opened || w.text == "" || script == nil:
	case isBalanced(w.text, voidTags+" p li dt dd option tr td th"):
		r.Enter(func() { insertWritten(r, script, w) })
	default:
		w.text = ""
		env.Browser(r).Fail(&driver.UnsupportedError{API: "document.write of a tag that the same script does not close", URL: w.url, Line: w.line})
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

var writings = js.PerRealm[map[*dom.Document]*writing]()
