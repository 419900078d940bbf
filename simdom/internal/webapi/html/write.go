package html

import (
	"maps"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/browser"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// The parser can't take text from a running script, so document.write inserts it
// in pieces, each as soon as all of its tags are closed. What is left when the
// script ends goes to the parser.

// A writing is markup that has been written to a document and is not in it yet.
type writing struct {
	text string
	// opened is set between document.open and document.close, and begun once the
	// start of the new document has been parsed.
	opened, begun bool
}

var writings = js.PerAgent[map[*dom.Document]*writing]()

func writingTo(c js.Call, d *dom.Document) *writing {
	if d.XML() || d.Constructing() {
		panic(c.Exception("InvalidStateError", "The document is XML, or the parser is in a custom element's constructor."))
	}
	all := writings.Of(c.Realm)
	if *all == nil {
		*all = map[*dom.Document]*writing{}
	}
	if (*all)[d] == nil {
		maps.DeleteFunc(*all, func(other *dom.Document, w *writing) bool {
			return !w.opened && w.text == "" || other.View() != nil && !other.Active()
		})
		(*all)[d] = &writing{}
	}
	return (*all)[d]
}

func writingMembers() js.Members {
	write := func(end string) js.Member {
		return domapi.DocMethod(func(c js.Call, d *dom.Document) js.Value {
			w := writingTo(c, d)
			if script := d.CurrentScript(); !w.opened && !isParsing(d) && script != nil && script.HasAttr("src") {
				return nil // a script that is loaded late may not wipe its page
			}
			if !w.opened && !isParsing(d) {
				w.open(c.Realm, d)
			}
			for i := range c.Args {
				w.text += c.Text(i)
			}
			w.text += end
			w.flush(c.Realm, d)
			return nil
		})
	}
	return js.Members{
		"write":   write(""),
		"writeln": write("\n"),
		"open": domapi.DocMethod(func(c js.Call, d *dom.Document) js.Value {
			if len(c.Args) > 2 {
				return openWindow(c)
			}
			if w := writingTo(c, d); !isParsing(d) {
				w.open(c.Realm, d)
			}
			return &d.Node
		}),
		"close": domapi.DocMethod(func(c js.Call, d *dom.Document) js.Value {
			if w := writingTo(c, d); w.opened {
				w.commit(c.Realm, d)
				w.opened = false
				if d.Active() {
					browser.WindowOf(d).FinishWriting()
				}
			}
			return nil
		}),
	}
}

func isParsing(d *dom.Document) bool {
	return d.ReadyState() == dom.Loading && d.CurrentScript() != nil
}

func (w *writing) open(r *js.Realm, d *dom.Document) {
	*w = writing{opened: true}
	r.Check(d.ReplaceChildren(nil))
	d.Events().RemoveAll()
	if d.Active() {
		d.View().Events().RemoveAll()
		browser.WindowOf(d).Reopen()
	}
}

func (w *writing) flush(r *js.Realm, d *dom.Document) {
	switch lower := strings.ToLower(w.text); {
	case isParsing(d):
		script := d.CurrentScript()
		if isBalanced(w.text, voidTags) && (!script.Parent().Is("head") || !showsContent(w.text)) {
			w.insertAfter(script)
		}
	case isBalanced(w.text, voidTags+" html head body") &&
		(w.begun || strings.Contains(lower, "<body") || !strings.Contains(lower, "<html") && !strings.Contains(lower, "<head") && !strings.HasPrefix(lower, "<!doctype")):
		w.commit(r, d)
	case !w.begun:
		// Until the rest comes, the page sees a draft, whose scripts do not run.
		r.Check(d.ReplaceChildren(d.ParseDocument(w.text, dom.ParseOptions{}).FirstElementChild()))
	}
}

// commit parses what has been written since document.open.
func (w *writing) commit(r *js.Realm, d *dom.Document) {
	text, begun := w.text, w.begun
	w.text, w.begun = "", true
	switch body := d.Body(); {
	case !begun:
		r.Check(d.ReplaceChildren(nil))
		d.Parse(text, dom.ParseOptions{ShadowRoots: true})
	case body != nil:
		body.Write(text)
	}
}

func (w *writing) insertAfter(script *dom.Node) {
	text := w.text
	w.text = ""
	if parent := script.Parent(); parent != nil {
		parent.Write(text)
	}
}

// showsContent reports whether markup has more than what belongs in a head.
func showsContent(markup string) bool {
	root, err := html.Parse(strings.NewReader(markup))
	return err != nil || root.LastChild.LastChild.FirstChild != nil
}

// FinishWriting hands over the rest of what a script wrote.
func FinishWriting(r *js.Realm, script *dom.Node) {
	all := writings.Peek(r)
	if all == nil || script == nil {
		return
	}
	switch w := (*all)[env.Document(r)]; {
	case w == nil || w.text == "":
	case env.Document(r).WriteToParser(w.text):
		w.text = ""
	case !w.opened:
		r.Enter(func() { w.insertAfter(script) })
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
		case kind == html.EndTagToken && open == 0:
			return false
		case kind == html.CommentToken && !strings.HasSuffix(string(tokens.Raw()), ">"):
			return false
		case kind == html.EndTagToken:
			open--
		}
	}
}
