package simdom

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/markup"
)

// EditHTML reads a page as a browser would, lets edit change it and the srcdoc of its
// frames, and returns it in its own encoding, which it names in the header. A page
// that edit leaves alone comes back byte for byte.
func EditHTML(body []byte, header http.Header, edit func(*goquery.Document)) ([]byte, error) {
	source, charset := (&fetch.Response{Header: header, Body: body}).HTML("")
	edited, err := editSource(source, edit)
	if err != nil || edited == source {
		return body, err
	}
	charset = charset.ASCIICompatible()
	header.Set("Content-Type", "text/html; charset="+string(charset))
	return []byte(charset.Encode(edited)), nil
}

func editSource(source string, edit func(*goquery.Document)) (string, error) {
	tree, err := markup.ParseDocument(source, true, driver.Limits{}.WithDefaults().Elements)
	if err != nil {
		return "", err
	}
	doc := tree.Document
	keepFormOwners(doc, tree.Owners)
	before, err := doc.Html()
	if err != nil {
		return "", err
	}
	edit(doc)
	for _, frame := range doc.Find("iframe[srcdoc]").EachIter() {
		inner, err := editSource(frame.AttrOr("srcdoc", ""), edit)
		if err != nil {
			return "", err
		}
		frame.SetAttr("srcdoc", inner)
	}
	after, err := doc.Html()
	if after == before {
		return source, err
	}
	return after, err
}

// keepFormOwners writes down what the parser decided and a tree can't show: that a
// control belongs to a form which is not around it, as in a table.
func keepFormOwners(doc *goquery.Document, owners map[*html.Node]*html.Node) {
	if len(owners) == 0 {
		return
	}
	forms := map[*html.Node]*goquery.Selection{}
	for _, form := range doc.Find("form").EachIter() {
		forms[form.Get(0)] = form
	}
	named := 0
	for _, control := range doc.Find("input, select, textarea, button, fieldset, output, object").Not("[form]").EachIter() {
		form := forms[owners[control.Get(0)]]
		if form == nil || control.Closest("form").IsSelection(form) {
			continue
		}
		if strings.TrimSpace(form.AttrOr("id", "")) == "" {
			named++
			form.SetAttr("id", fmt.Sprint("abtest-form-", named))
		}
		control.SetAttr("form", form.AttrOr("id", ""))
	}
}
