package dom

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/bidi"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/field"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/formdata"
)

// RequestSubmit is requestSubmit. The submitter may be nil.
func (n *Node) RequestSubmit(submitter *Node) error {
	if err := n.checkSubmitter(submitter); err != nil {
		return err
	}
	n.requestSubmit(submitter)
	return nil
}

func (n *Node) checkSubmitter(submitter *Node) error {
	switch {
	case submitter == nil:
	case !submitter.isSubmitButton():
		return &Exception{Name: "TypeError", Message: "The specified element is not a submit button."}
	case submitter.Form() != n:
		return &Exception{Name: "NotFoundError", Message: "The specified element is not owned by this form element."}
	}
	return nil
}

func (n *Node) maySubmit() bool {
	return n.InActiveDocument() && n.doc.view.AllowsForms() && !n.formState().listing
}

func (n *Node) requestSubmit(submitter *Node) {
	state := n.formState()
	if !n.maySubmit() || state.submitting {
		return
	}
	for _, el := range n.controls() {
		el.control.interacted = true
	}
	n.doc.stateChanged()
	state.submitting = true
	unchecked := n.HasAttr("novalidate") || submitter != nil && submitter.HasAttr("formnovalidate")
	proceed := (unchecked || n.ReportValidity()) &&
		n.Fire(&Event{Type: "submit", Interface: SubmitEvent, Bubbles: true, Cancelable: true, Source: submitter})
	state.submitting = false
	if proceed {
		n.submit(submitter)
	}
}

// Submit is the submit method: no validation, and no submit event.
func (n *Node) Submit() { n.submit(nil) }

func (n *Node) submit(submitter *Node) {
	if !n.maySubmit() {
		return
	}
	setting := func(name string) string {
		if submitter != nil && submitter.HasAttr("form"+name) {
			return submitter.Attr("form" + name)
		}
		return n.Attr(name)
	}
	d, charset := n.doc, n.submissionCharset()
	method := strings.ToLower(setting("method"))
	if method == "dialog" {
		d.agent.HoldEvents(func() { n.submitToDialog(submitter) })
		return
	}
	entries := n.entries(submitter, charset)
	action, err := d.ResolveURL(cmp.Or(TrimSpace(setting("action")), d.href))
	if err != nil || !n.InActiveDocument() {
		return
	}
	to := Destination{URL: action, Target: setting("target"), Supersedes: submitter != nil}
	enctype, encode := strings.ToLower(setting("enctype")), entries.URLEncoded
	// For plain text, Chrome goes by the form's own method, whatever the button's is.
	if own := n.Keyword("method"); enctype == "text/plain" && (own == "post" || own == "dialog") {
		encode = entries.Plain
	}
	switch {
	case action.Scheme() == "javascript":
	case method != "post":
		action.SetSearch("?" + string(encode(charset)))
		to.Query = true
	case enctype == "multipart/form-data":
		to.Body, to.ContentType = entries.Multipart(charset)
	case enctype == "text/plain":
		to.Body, to.ContentType = encode(charset), enctype
	default:
		to.Body, to.ContentType = encode(charset), "application/x-www-form-urlencoded"
	}
	d.view.Follow(n, to)
}

func (n *Node) submitToDialog(submitter *Node) {
	dialog := n.Ancestor("dialog")
	switch {
	case dialog == nil:
	case submitter != nil && submitter.Type() == field.Image:
		dialog.CloseDialog(new("0,0"))
	case submitter != nil && submitter.HasAttr("value"):
		dialog.CloseDialog(new(submitter.Value()))
	case submitter != nil:
		dialog.CloseDialog(nil)
	default:
		dialog.CloseDialog(new(""))
	}
}

func (n *Node) submissionCharset() fetch.Charset {
	for _, label := range Tokens(strings.ReplaceAll(n.Attr("accept-charset"), ",", " ")) {
		if charset := fetch.CharsetNamed(label); charset != "" {
			return charset.ASCIICompatible()
		}
	}
	return n.doc.charset.ASCIICompatible()
}

// submitImplicitly is what Enter in a control does.
func (n *Node) submitImplicitly() {
	if n.Type() == field.Search {
		n.doc.view.Post(n.fireSearch)
	}
	form := n.Form()
	if form == nil {
		return
	}
	fields := 0
	for _, el := range form.controls() {
		// From a text field, a disabled first button stops it. From other controls, the next one serves.
		if el.isSubmitButton() && (n.Type().IsTyped() || !el.Disabled()) {
			el.SimulateClick(true)
			return
		}
		if el.Type().IsTyped() {
			fields++
		}
	}
	if fields == 1 && n.Type().IsTyped() {
		form.requestSubmit(nil)
	}
}

// Entries returns what new FormData(form, submitter) holds. The submitter may be nil.
func (n *Node) Entries(submitter *Node) (formdata.List, error) {
	if err := n.checkSubmitter(submitter); err != nil {
		return nil, err
	}
	if n.formState().listing {
		return nil, invalidState("The form is constructing its entry list.")
	}
	return n.entries(submitter, fetch.UTF8), nil
}

func (n *Node) entries(submitter *Node, charset fetch.Charset) formdata.List {
	var list formdata.List
	for _, el := range n.controls() {
		if !el.Disabled() && (!el.buttonKind().IsButton() || el == submitter) {
			list = el.appendEntries(list, charset)
		}
	}
	state := n.formState()
	state.listing = true
	n.Fire(&Event{Type: "formdata", Interface: FormDataEvent, Bubbles: true, Entries: &list})
	state.listing = false
	return slices.Clone(list)
}

func (n *Node) appendEntries(list formdata.List, charset fetch.Charset) formdata.List {
	name, internals := n.Attr("name"), n.Internals()
	add := func(name, value string) { list = append(list, formdata.Entry{Name: name, Value: value}) }
	switch kind := n.Type(); {
	case internals != nil:
		list = append(list, internals.Entries...)
		if internals.HasValue && name != "" {
			add(name, internals.Value)
		}
	case kind == field.Image:
		if name != "" {
			name += "."
		}
		add(name+"x", strconv.Itoa(int(n.control.clickedAt[0])))
		add(name+"y", strconv.Itoa(int(n.control.clickedAt[1])))
	case name == "", kind.IsCheckable() && !n.Checked(), n.Is("fieldset"), n.Is("output"), n.Is("object"):
	case n.Is("select"):
		for _, option := range n.Options() {
			if option.has(selected) && !option.optionDisabled() {
				add(name, option.Value())
			}
		}
	case kind == field.File:
		list = append(list, n.fileEntries(name)...)
	case kind == field.Hidden && LowerASCII(name) == "_charset_":
		add(name, charset.Name())
	case kind == field.Submit && !n.HasAttr("value"):
		add(name, "Submit")
	default:
		add(name, n.Value())
		if dirname, ok := n.LookupAttr("dirname"); ok && (n.hasLength() || kind == field.Hidden || kind == field.Submit) {
			add(dirname, n.direction())
		}
	}
	return list
}

// direction is the direction in which a control's text runs.
func (n *Node) direction() string {
	for at := n; at != nil; at = at.parentOrHost() {
		switch dir := at.Keyword("dir"); {
		case dir == "ltr" || dir == "rtl":
			return dir
		case dir == "auto" && at == n:
			return directionOf(n.Value())
		case dir == "auto":
			return directionOf(at.TextContent())
		}
	}
	return "ltr"
}

func directionOf(text string) string {
	for _, r := range text {
		switch properties, _ := bidi.LookupRune(r); properties.Class() {
		case bidi.L:
			return "ltr"
		case bidi.R, bidi.AL:
			return "rtl"
		}
	}
	return "ltr"
}
