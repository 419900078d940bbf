package page_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page/pagetest"
)

// check reads each markup, and compares what describe says of it with its entry.
func check(t *testing.T, describe func(*page.Page) string, wantByMarkup map[string]string) {
	t.Helper()
	for markup, want := range wantByMarkup {
		if got := describe(pagetest.Read(t, markup)); got != want {
			t.Errorf("%s\n got: %q\nwant: %q", markup, got, want)
		}
	}
}

func join[T any](items []T, describe func(T) string) string {
	parts := make([]string, len(items))
	for i, item := range items {
		parts[i] = describe(item)
	}
	return strings.Join(parts, "; ")
}

func labels(p *page.Page) string {
	return join(p.Targets, func(t *page.Target) string { return t.Label })
}

func TestAccessibleNames(t *testing.T) {
	check(t, labels, map[string]string{
		`<i id=a>Billing</i><i id=b hidden>city</i><input aria-labelledby="a none b" aria-label=No>`:                           "Billing city",
		`<label for=a>No</label><input id=a aria-label=Yes>`:                                                                   "Yes",
		`<input id=a title=No><label for=a>After</label>`:                                                                      "After",
		`<input title=Title placeholder=No>`:                                                                                   "Title",
		`<label>Nom&nbsp;: <input></label><label>名前：<input></label><label>City *<input></label>`:                               "Nom; 名前; City",
		`<label for=a>Name</label><label for=a hidden>Name is required</label><input id=a>`:                                    "Name",
		`<label>Size <select><option>Small</select></label>`:                                                                   "Size",
		`<label>Note <textarea>typed</textarea><button>Clear</button></label>`:                                                 "Note; Clear",
		`<button><img alt=Bin></button><button><svg><title>Close</title></svg></button>`:                                       "Bin; Close",
		`<button><i aria-hidden=true>×</i>Dismiss<i hidden>No</i></button>`:                                                    "Dismiss",
		`<input type=submit><input type=reset><input type=image alt=Go><button>*</button>`:                                     "Submit; Reset; Go; *",
		`<label for=a>Host</label><div id=a><template shadowrootmode=open><input></template></div>`:                            "Host",
		`<a href=/><button>Next</button></a>`:                                                                                  "Next",
		`<label for=a>Outer</label><div><template shadowrootmode=open><label for=a>Inner</label><input id=a></template></div>`: "Inner",
	})
}

func TestNearbyText(t *testing.T) {
	check(t, labels, map[string]string{
		`<div>Street *</div><div><input></div>`:                                                                 "Street",
		`<p><input><label>Town</label></p><p><input><b>Zip</b><br>Wrong</p>`:                                    "Town; Zip",
		`<p>Town</p><p><input> optional</p><p>Zip</p><p><input></p>`:                                            "Town; Zip",
		`<p><input> Town <input></p>`:                                                                           "; Town",
		`<form><input><label>Town</label><input><label>Zip</label></form>`:                                      "Town; Zip",
		`<form><p>Your home</p><input><span>Town</span><input><span>Zip</span></form>`:                          "Town; Zip",
		`<form>Your home<br><input> Town<br><input> Zip<br></form>`:                                             "Town; Zip",
		`<form><input><label>Card</label><small>16 digits</small><input> / <input><label>Expiry</label></form>`: "Card; Expiry; ",
		`<table><tr><td><input><td>Town<tr><td><input><td>Zip</table>`:                                          "Town; Zip",
		`<form><label>Town</label><input><label>Zip</label><input><label>Optional</label></form>`:               "Town; Zip",
		`<form>Town <input><br>Zip <input><br>All fields are needed</form>`:                                     "Town; Zip",
		`<p><b>Town <i>*</i></b><input><p><b>Zip</b><input><p><b>Thank you</b>`:                                 "Town; Zip",
		`<form><p>Weight</p><input> kg<p>Height</p><input> cm</form>`:                                           "Weight; Height",
		`<h1>Pay</h1><div><input><span>Town</span></div><div><div><input></div><span>Zip</span></div>`:          "Town; Zip",
		`<p>Where to</p><div><input><label>Town</label></div><div><input><label>Zip</label></div>`:              "Town; Zip",
		`<div><b>Town</b><b>Zip</b></div><div><p><input></p><p><input></p></div>`:                               "Town; Zip",
		`<table><thead><tr><th>Town<th>Zip<tbody><tr><td><input><td>Code <input></table>`:                       "Town; Code",
		`Town: <input><input>`:                                                "Town; ",
		`<p>Options</p><p><input type=checkbox> I agree</p>`:                  "I agree",
		`<table><tr><td>Town<td><input><tr><td>Zip<td><input></table>`:        "Town; Zip",
		`<table><tr><td>Town<td>Zip<tr><td><input><td><input></table>`:        "Town; Zip",
		`<form><p>Small print</p></form><input>`:                              "",
		`<p>` + strings.Repeat("prose ", 30) + `</p><input>`:                  "",
		`<label for=b>Second</label><input><input id=b>`:                      "; Second",
		`<p>Card number</p><iframe srcdoc="<input>"></iframe>`:                "Card number",
		`<p hidden>Hidden</p><input><div contenteditable>typed</div> <input>`: "; ; ",
	})
}

func TestKinds(t *testing.T) {
	kinds := func(p *page.Page) string {
		return join(p.Targets, func(t *page.Target) string { return string(t.Kind) })
	}
	check(t, kinds, map[string]string{
		`<input type=HIDDEN><input type=odd><input type=Radio><a>x</a><a href>x</a>`:            "input; radio; link",
		`<a href=/ role=button>x</a><button role="TAB x">x</button><input role=combobox>`:       "button; tab; input",
		`<details><summary>More</summary><input></details><summary>Stray</summary>`:             "button",
		`<div contenteditable>x</div><div contenteditable=false>x</div>`:                        "textbox",
		`<div onclick="f()">Buy</div><div onclick="f()"><input></div><div onclick="f()"></div>`: "button; input",
		`<label><input type=checkbox hidden> Styled</label><input type=checkbox hidden>`:        "checkbox",
		`<iframe hidden srcdoc="<input>"></iframe>`:                                             "",
	})
}

func TestScopes(t *testing.T) {
	scopes := func(p *page.Page) string {
		return join(p.Scopes, func(s *page.Scope) string { return fmt.Sprintf("%s %s", s.Kind, s.Label) })
	}
	check(t, scopes, map[string]string{
		`<form><h2>Pay</h2><fieldset><legend>Card:</legend></fieldset></form>`:         "form Pay; group Card",
		`<section><h2>Plain</h2></section><section aria-label=Cart></section>`:         "region Cart",
		`<dialog>Closed</dialog><div role=alertdialog title=Sure>Open</div>`:           "dialog Sure",
		`<form style="visibility:hidden"><input style="visibility:visible"></form>`:    "form ",
		`<form hidden><h2>Hidden</h2><input></form><div role=menu aria-label=M></div>`: "menu M",
	})
}

func TestWhatClosedScopeHidesATarget(t *testing.T) {
	closed := func(p *page.Page) (kind string) {
		for target := range p.AllTargets() {
			if scope := target.ClosedScope(); scope != nil {
				kind = string(scope.Kind)
			}
		}
		return kind
	}
	check(t, closed, map[string]string{
		`<dialog><form><input></form></dialog>`:                "dialog",
		`<div hidden><div role=dialog><input></div></div>`:     "dialog",
		`<details><summary>x</summary><input></details>`:       "details",
		`<dialog open><input hidden></dialog>`:                 "",
		`<form hidden><div role=tabpanel><input></div></form>`: "",
	})
}

func TestAHandMadeModalMakesTheRestInert(t *testing.T) {
	inert := func(p *page.Page) string {
		return join(p.Targets, func(t *page.Target) string { return fmt.Sprint(t.Inert) })
	}
	const modal = `<input><div role=dialog aria-modal=true %s><input></div><div role=listbox><div role=option>x</div></div>`
	check(t, inert, map[string]string{
		fmt.Sprintf(modal, ""):                "true; false; false; false",
		fmt.Sprintf(modal, "style=opacity:0"): "false; false; false; false",
		`<input><iframe srcdoc="<div role=dialog aria-modal=true><input></div>"></iframe>`: "false; false",
	})
}

func TestSignals(t *testing.T) {
	signals := func(p *page.Page) string {
		return join(p.Signals, func(s page.Signal) string { return fmt.Sprintf("%s %s", s.Kind, s.Text) })
	}
	check(t, signals, map[string]string{
		`<p role=alert>Failed <button>Retry</button></p><p aria-live=polite>Saved</p>`: "alert Failed; status Saved",
		`<p role=alert></p><p role=alert hidden>Old</p><p class=terror>No</p>`:         "",
		`<p class=fieldError>Short</p><div class=has-error>Name <input></div>`:         "notice Short",
		`<div class=toast><p role=status>Inner</p></div>`:                              "status Inner",
		`<dialog open><h2>Sign in</h2>Email <input><p role=alert>Wrong</p></dialog>`:   "dialog Sign in; alert Wrong",
	})
}

func TestAnErrorBelongsToTheFieldJustBeforeIt(t *testing.T) {
	messages := func(p *page.Page) string { return join(p.Targets, p.ErrorAfter) }
	check(t, messages, map[string]string{
		`<p><input></p><p><input><b class=error>Short</b></p>`:       "; Short",
		`<form><input><button>Go</button><p class=error>Down</form>`: "; ",
		`<input><div><div><p class=error>Far away</div></div>`:       "",
	})
}

func TestOutline(t *testing.T) {
	outline := func(p *page.Page) string {
		return p.Outline(p.Top().Root, func(t *page.Target) string { return "[" + t.Label + "]" })
	}
	check(t, outline, map[string]string{
		`<h1>Cart</h1><table><tr><td>Tea<td>$4</table><p hidden>No</p>`:          "Cart\nTea | $4",
		`<p><img alt=Visa><input aria-label=Number value=4111></p>`:              "Visa [Number]",
		`<div contenteditable title=Note>typed</div><iframe srcdoc=In></iframe>`: "[Note]\nIn",
	})
}

func TestCompare(t *testing.T) {
	for script, want := range map[string]page.Difference{
		`box.innerHTML = box.innerHTML`:     {},
		`field.focus()`:                     {},
		`field.value = "x"`:                 {Value: true},
		`tick.checked = true`:               {Value: true},
		`box.className = "on"`:              {Content: true},
		`document.title = "New"`:            {Content: true},
		`document.documentElement.remove()`: {Content: true},
	} {
		pages := pagetest.ReadEach(t, `<div id=box><input id=field><input id=tick type=checkbox></div>`, script)
		if got := page.Compare(pages[0].Top().Frame, pages[1].Top().Frame); got != want {
			t.Errorf("after %s: got %+v, want %+v", script, got, want)
		}
	}
}

func TestADocumentWithNoElementIsAnEmptyPage(t *testing.T) {
	p := page.Read(&driver.Frame{}, nil)
	if n, _ := p.Find(1); len(p.Targets) > 0 || n != nil || p.Focused() != 0 || p.Outline(p.Top().Root, nil) != "" {
		t.Errorf("got %+v", p)
	}
}
