package drivertest

import (
	"errors"
	"mime"
	"mime/multipart"
	"net/http"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// inputCases check what inputs do to a page without scripts.
func inputCases() []Case {
	return []Case{
		{"click/activates", 0, checkClick},
		{"click/in frames", 0, checkClickInFrames},
		{"click/covered", Pixels, checkCovered},
		{"click/hard to hit", Pixels, checkHardToHit},
		{"write/replaces", 0, checkWrite},
		{"write/by value", 0, checkWriteByValue},
		{"choose and set", 0, checkChooseAndSet},
		{"press and blur", 0, checkPressAndBlur},
		{"submit/urlencoded", 0, checkSubmit},
		{"submit/multipart", 0, checkMultipart},
		{"submit/invalid", 0, checkInvalid},
	}
}

func checkClick(t *trial) {
	t.serve("/next", "<title>Next</title>")
	t.open(`<input id=box type=checkbox><label id=label for=box>Box</label><details><summary id=summary>More</summary><input id=more></details>
		<div style="height: 3000px"></div><a href=/next><b id=link>Next</b></a>`)
	equal(t, "the activity of a checkbox", t.click("box"), driver.Activity{})
	equal(t, "Checked after a click", t.node("box").Is(driver.Checked), true)
	equal(t, "Focused after a click", t.node("box").Is(driver.Focused), true)
	t.click("label")
	equal(t, "Checked after a click on the label", t.node("box").Is(driver.Checked), false)
	t.click("summary")
	equal(t, "Rendered in opened details", t.node("more").Is(driver.Rendered), true)
	equal(t, "the activity of a link", t.click("link").Requested, true)
	equal(t, "the title", t.current().Title, "Next")
}

func checkClickInFrames(t *trial) {
	const gap = `<div style="height: 2000px"></div>`
	t.serve("/outer", gap+`<input id=cross type=checkbox><iframe style="border: 9px solid; padding: 20px" src=/inner></iframe>`)
	t.serve("/inner", gap+`<input id=nested type=checkbox><a id=link href="https://shop.test/done">Go</a>`)
	t.serve("/done", `<input id=done type=checkbox>`)
	t.open(gap + `<iframe width=600 height=400 src="https://pay.test/outer"></iframe>` + gap + `<iframe srcdoc="<input id=same type=checkbox>"></iframe>`)
	document := t.current().Document
	for _, id := range []string{"cross", "same", "nested", "link", "done"} {
		t.click(id)
		if id != "link" {
			equal(t, "Checked of #"+id, t.node(id).Is(driver.Checked), true)
		}
	}
	equal(t, "the top document after a frame's navigation", t.current().Document, document)
}

func checkCovered(t *trial) {
	t.serve("pay.test/", `<input id=framed type=checkbox>`)
	t.open(`<input id=box type=checkbox><iframe src="https://pay.test/"></iframe><div id=cover style="position: fixed; inset: 0"></div>`)
	for _, id := range []string{"box", "framed"} {
		_, err := t.try(id, driver.Input{Kind: driver.Click})
		covered, _ := errors.AsType[*driver.CoveredError](err)
		equal(t, "the error for #"+id, covered, &driver.CoveredError{By: t.node("cover").ID})
		equal(t, "Checked of #"+id, t.node(id).Is(driver.Checked), false)
	}
}

func checkHardToHit(t *trial) {
	t.open(`<style>html { scroll-behavior: smooth }</style><input id=box type=checkbox>
		<p style="width: 12em; font-family: monospace">aaaaaaaaaaaaaaa <label id=wrapped for=box>bb cc</label> ddddddddddd</p>
		<label id=contents for=box style="display: contents">Text</label><label id=tall for=box style="display: block; height: 3000px"></label>
		<div style="height: 50px; overflow: auto"><div style="height: 900px"></div><label id=scrolled for=box>Text</label></div>
		<div><template shadowrootmode=closed><label id=slotted><input id=own type=checkbox hidden><slot></slot></label></template>Text</div>`)
	for i, id := range []string{"wrapped", "contents", "tall", "scrolled"} {
		t.click(id)
		equal(t, "Checked after a click on #"+id, t.node("box").Is(driver.Checked), i%2 == 0)
	}
	t.click("slotted")
	equal(t, "Checked after a click on slotted text", t.node("own").Is(driver.Checked), true)
}

func checkWrite(t *trial) {
	t.open(`<input id=text value=old><input id=email type=email value=a@b.test><input id=number type=number value=1>
		<input id=short maxlength=3><textarea id=area>old</textarea><div id=editable contenteditable>old</div>`)
	for _, write := range []func(id, text string){t.insert, t.typeText} {
		for id, text := range map[string]string{"text": "Zoë 山田 😀 <&>", "email": "c@d.test", "number": "42", "area": "a\nb\tc"} {
			write(id, text)
			t.hasValue(id, text)
			equal(t, "Focused of #"+id, t.node(id).Is(driver.Focused), true)
			write(id, "")
			t.hasValue(id, "")
			write(id, "7")
		}
		write("short", "12345")
		t.hasValue("short", "123")
		write("editable", "new")
		equal(t, "the editable content", outline(t.node("editable")), `"new"`)
	}
	equal(t, "the value attribute", t.node("text").Attr("value"), "old")
}

func checkWriteByValue(t *trial) {
	values := map[string]string{
		"date": "1990-03-04", "time": "13:05", "datetime-local": "1990-03-04T13:05", "month": "2030-12",
		"week": "2030-W07", "color": "#ff8800", "range": "70",
	}
	var html strings.Builder
	for kind := range values {
		html.WriteString("<input id=" + kind + " type=" + kind + ">")
	}
	t.open(html.String())
	for kind, value := range values {
		t.insert(kind, value)
		t.hasValue(kind, value)
	}
	t.insert("date", "04/03/1990")
	t.hasValue("date", "")
}

func checkChooseAndSet(t *trial) {
	t.open(`<select id=select multiple><option id=a selected>a<option id=b>b<option id=twin value=b>c</select>
		<input id=hidden hidden value=old><input id=disabled disabled value=old><textarea id=readonly readonly>old</textarea>
		<div id=editable contenteditable>old</div>`)
	selected := func() (is [3]bool) {
		for i, id := range []string{"a", "b", "twin"} {
			is[i] = t.node(id).Is(driver.Checked)
		}
		return is
	}
	t.send("select", driver.Input{Kind: driver.Choose, Option: t.node("twin").ID})
	equal(t, "what is selected", selected(), [3]bool{false, false, true})
	for _, id := range []string{"hidden", "disabled", "readonly"} {
		t.send(id, driver.Input{Kind: driver.Set, Text: "new"})
		t.hasValue(id, "new")
	}
	t.send("editable", driver.Input{Kind: driver.Set, Text: "<new>"})
	equal(t, "the editable content", outline(t.node("editable")), `"<new>"`)
	equal(t, "Focused of the select", t.node("select").Is(driver.Focused), true)
	t.send("select", driver.Input{Kind: driver.Set})
	equal(t, "what is selected after Set", selected(), [3]bool{})
}

func checkPressAndBlur(t *trial) {
	t.open(`<input id=first><input id=box type=checkbox><p id=text>Text</p>`)
	t.typeText("first", "ab")
	t.press("first", "Backspace")
	t.hasValue("first", "a")
	t.press("first", "Tab")
	equal(t, "Focused after Tab", t.node("box").Is(driver.Focused), true)
	t.press("box", "Space")
	equal(t, "Checked after Space", t.node("box").Is(driver.Checked), true)
	t.press("box", "Shift+Tab")
	equal(t, "Focused after Shift+Tab", t.node("first").Is(driver.Focused), true)
	t.press("text", "Escape")
	t.send("box", driver.Input{Kind: driver.Blur})
	equal(t, "Focused after another's Blur", t.node("first").Is(driver.Focused), true)
	t.send("first", driver.Input{Kind: driver.Blur})
	equal(t, "Focused after Blur", t.node("first").Is(driver.Focused), false)
}

func checkSubmit(t *trial) {
	t.site.Handle("/post", http.RedirectHandler("/again", http.StatusTemporaryRedirect))
	t.site.Handle("/again", http.RedirectHandler("/done", http.StatusSeeOther))
	t.serve("/done", "")
	long := strings.Repeat("x", 200_000)
	t.open(`<form method=post action=/post><input id=name name=name><input type=hidden name=long value=` + long + `><button name=go value=1></button></form>`)
	t.insert("name", "Zoë & co")
	equal(t, "the activity", t.press("name", "Enter"), driver.Activity{Requested: true})
	for _, path := range []string{"post", "again"} {
		r := t.only(home + path)
		equal(t, "the request for /"+path, []string{r.method, r.header.Get("Content-Type"), strings.Replace(r.body, long, "LONG", 1)},
			[]string{http.MethodPost, "application/x-www-form-urlencoded", "name=Zo%C3%AB+%26+co&long=LONG&go=1"})
	}
	equal(t, "the method after a 303", t.only(home+"done").method, http.MethodGet)
	equal(t, "the URL", t.current().URL, home+"done")
}

func checkMultipart(t *trial) {
	t.open(`<form method=post enctype=multipart/form-data action=/post><input name=a value=é><input type=file name=f><button id=go></button></form>`)
	t.click("go")
	r := t.only(home + "post")
	_, params, err := mime.ParseMediaType(r.header.Get("Content-Type"))
	t.must("reading the content type", err)
	form, err := multipart.NewReader(strings.NewReader(r.body), params["boundary"]).ReadForm(1 << 20)
	t.must("reading the body", err)
	equal(t, "the form", form.Value, map[string][]string{"a": {"é"}, "f": {""}})
}

func checkInvalid(t *trial) {
	t.open(`<form action=/sent><input id=name name=n required><button id=go></button></form>
		<div><template shadowrootmode=closed><form><input required><button id=shadowed></button></form></template></div>`)
	equal(t, "the activity of a blocked submit", t.click("go"), driver.Activity{Invalid: true})
	equal(t, "the activity in a shadow root", t.click("shadowed"), driver.Activity{Invalid: true})
	equal(t, "the activity of a blocked Enter", t.press("name", "Enter"), driver.Activity{Invalid: true})
	t.insert("name", "x")
	equal(t, "the activity of a submit", t.click("go"), driver.Activity{Requested: true})
	t.only(home + "sent?n=x")
}
