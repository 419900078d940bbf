package mutate

import (
	"iter"
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// labelled yields each label that is plain text, with the field that it is for. One
// that holds a link or another control is more than a name.
func (p *Page) labelled() iter.Seq2[*goquery.Selection, *goquery.Selection] {
	byID, byLabel := map[string]*goquery.Selection{}, map[*html.Node]*goquery.Selection{}
	for _, field := range p.fields().EachIter() {
		if id := field.AttrOr("id", ""); id != "" && byID[id] == nil {
			byID[id] = field
		}
		for _, label := range field.Closest("label").Nodes {
			byLabel[label] = field
		}
	}
	return func(yield func(label, field *goquery.Selection) bool) {
		for _, label := range p.Find("label").EachIter() {
			field := byLabel[label.Get(0)]
			if id, explicit := label.Attr("for"); explicit {
				field = byID[id]
			}
			if field == nil || labelText(label) == "" || label.Find("a, button, input, select, textarea").NotSelection(field).Length() > 0 {
				continue
			}
			if !yield(label, field) {
				return
			}
		}
	}
}

func labelText(label *goquery.Selection) string {
	text := label.Clone()
	text.Find("select, textarea, script, style, [hidden], [aria-hidden=true]").Remove()
	return strings.Join(strings.Fields(text.Text()), " ")
}

// labelsToPlaceholders leaves a field that has a placeholder, or shows none.
func labelsToPlaceholders(p *Page) {
	showsOne := []string{"", "text", "email", "password", "tel", "url", "search", "number"}
	for label, field := range p.labelled() {
		takesOne := slices.Contains(showsOne, typeOf(field)) && !field.Is("select, [placeholder], [value], [aria-labelledby]")
		if !takesOne || p.isNamedInCode(label) {
			continue
		}
		field.SetAttr("placeholder", labelText(label))
		if !label.Contains(field.Get(0)) {
			label.Remove()
			continue
		}
		field.Remove()
		label.Empty()
		label.AppendSelection(field)
		becomeText(label)
	}
}

// isNamedInCode reports whether a script looks for the element, or for one inside it.
func (p *Page) isNamedInCode(element *goquery.Selection) bool {
	return slices.ContainsFunc(element.Find("[id]").AddSelection(element).Not("input, select, textarea").Nodes, func(n *html.Node) bool {
		id := goquery.NewDocumentFromNode(n).AttrOr("id", "")
		return id != "" && p.site.isScripted(id)
	})
}

func labelsToARIA(p *Page) {
	for label, field := range p.labelled() {
		if !field.Is("[aria-label]") {
			field.SetAttr("aria-label", labelText(label))
		}
		becomeText(label)
	}
}

func labelsToText(p *Page) {
	for label := range p.labelled() {
		becomeText(label)
	}
}

func becomeText(label *goquery.Selection) {
	label.RemoveAttr("for")
	retag(label.Get(0), atom.Span)
}

func retag(n *html.Node, tag atom.Atom) { n.Data, n.DataAtom = tag.String(), tag }

// labelsAfterFields has the order of floating labels.
func labelsAfterFields(p *Page) {
	for label, field := range p.labelled() {
		if field.Parent().IsSelection(label) {
			label.PrependSelection(field)
		} else if label.NextAll().IsSelection(field) {
			field.AfterSelection(label)
		}
	}
}
