package script

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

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
			for i := range c.args {
				w.text += c.text(i)
			}
			w.text += end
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
	case isBalanced(w.text):
		text, parent := w.text, d.CurrentScript().Parent()
		w.text = ""
		if parent != nil {
			r.check(parent.AppendChild(parent.ParseFragment(text, dom.ParseOptions{RunScripts: true})))
		}
	}
}

func (r *realm) replaceDocument(d *dom.Document, text string, runScripts bool) {
	r.check(d.ReplaceChildren(nil))
	r.check(d.AppendChild(d.ParseDocument(text, dom.ParseOptions{RunScripts: runScripts}).FirstElementChild()))
}

// finishWriting fails the call if a script has left a tag open.
func (r *realm) finishWriting() {
	if w := r.written[r.doc]; w != nil && !w.opened && w.text != "" {
		w.text = ""
		r.unsupported("document.write of a tag that the same script does not close")
	}
}

func isBalanced(markup string) bool {
	// These elements have no end tag, or need none.
	unclosed := strings.Fields("area base br col embed hr img input link meta source track wbr p li dt dd option tr td th")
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
