package mutate

import (
	_ "embed" // for the script
	"fmt"
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// addWrappers puts each field in up to three elements that have no box.
func addWrappers(p *Page) {
	for _, field := range p.fields().EachIter() {
		for range 1 + p.Rand.IntN(3) {
			field.WrapNode(newElement(atom.Span, "style", "display: contents"))
		}
	}
}

func newElement(tag atom.Atom, attribute, value string) *html.Node {
	return &html.Node{Type: html.ElementNode, Data: tag.String(), DataAtom: tag, Attr: []html.Attribute{{Key: attribute, Val: value}}}
}

//go:embed formless.js
var formlessJS string

// removeForms turns each form into a div. An empty form stays behind to be submitted,
// as the script of a page without forms would send the fields.
func removeForms(p *Page) {
	forms := p.formsWithFields().FilterFunction(func(_ int, form *goquery.Selection) bool {
		return !p.isUsedByScript(form, "form", "forms")
	})
	for i, form := range forms.EachIter() {
		sender := form.Clone().SetAttr("hidden", "").RemoveAttr("class").RemoveAttr("style")
		sender.Empty()
		id := form.AttrOr("id", fmt.Sprint("abtest-sender-", i))
		form.AfterSelection(sender.SetAttr("id", id))

		box := form.Get(0)
		retag(box, atom.Div)
		box.Attr = slices.DeleteFunc(box.Attr, func(attr html.Attribute) bool {
			return !slices.Contains([]string{"class", "style", "hidden", "inert", "lang", "dir"}, attr.Key)
		})
		form.SetAttr("data-abtest-sender", id)
	}
	if forms.Length() > 0 {
		p.Find("head").AppendHtml("<script>" + formlessJS + "</script>")
	}
}

// isUsedByScript reports whether the site's scripts use one of the words, or the id,
// name or class of one of the elements.
func (p *Page) isUsedByScript(elements *goquery.Selection, words ...string) bool {
	for _, element := range elements.EachIter() {
		words = append(words, strings.Fields(element.AttrOr("id", "")+" "+element.AttrOr("name", "")+" "+element.AttrOr("class", ""))...)
	}
	return slices.ContainsFunc(words, p.site.isScripted)
}

// moveIntoShadowRoots leaves a form that scripts look into, or that has a control or a
// label outside it: neither would reach across the boundary.
func moveIntoShadowRoots(p *Page) {
	sheets := p.Find("style, link[rel~=stylesheet]")
	for _, form := range p.formsWithFields().EachIter() {
		inside := form.Find("*").AddSelection(form)
		if p.isUsedByScript(inside, "form", "forms", "input") || inside.Is("script, slot") || p.isReferredTo(form, inside) {
			continue
		}
		root := newElement(atom.Template, "shadowrootmode", "open")
		form.WrapHtml(`<div style="display: contents"></div>`).WrapNode(root)
		form.BeforeSelection(sheets.Clone())
	}
}

// isReferredTo reports whether an id ties the inside of a form to its outside.
func (p *Page) isReferredTo(form, inside *goquery.Selection) bool {
	idsIn := func(elements *goquery.Selection) map[string]bool {
		ids := map[string]bool{}
		for _, element := range elements.Nodes {
			for _, attr := range element.Attr {
				if slices.Contains(idReferences, attr.Key) {
					for id := range strings.FieldsSeq(attr.Val) {
						ids[id] = true
					}
				}
			}
		}
		return ids
	}
	outside := idsIn(p.Find("*").FilterFunction(func(_ int, element *goquery.Selection) bool {
		return element.Get(0) != form.Get(0) && !form.Contains(element.Get(0))
	}))
	for id := range idsIn(inside) {
		if outside[id] {
			return true
		}
	}
	return false
}
