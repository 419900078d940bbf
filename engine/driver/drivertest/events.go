package drivertest

import (
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// eventCases check what a page's scripts hear of an input.
func eventCases() []Case {
	return []Case{
		{"events/a click on a target that moves", Scripts, checkMovedTarget},
		{"events/click", Scripts, checkClickEvents},
		{"events/write", Scripts, checkWriteEvents},
		{"events/keys", Scripts, checkKeyEvents},
		{"events/untrusted", Scripts, checkUntrustedEvents},
		{"events/own value setter", Scripts, checkOwnSetter},
		{"focus/stolen", Scripts, checkStolenFocus},
		{"focus/stolen by a frame", Scripts, checkFocusStolenByFrame},
		{"focus/moves on after the last character", Scripts, checkFocusMovesOn},
		{"listeners/clickable", Scripts, factCase("Clickable", driver.Clickable, clickablePage)},
		{"listeners/keys", Scripts, checkHearsKeys},
	}
}

// recorder logs events by type. An untrusted one gets a question mark.
const recorder = logger + `<script>
	for (const type of "mousemove mousedown mouseup click focus blur keydown keypress keyup beforeinput input change".split(" "))
		document.addEventListener(type, e => log(type + (e.isTrusted ? "" : "?")), true)
</script>`

func checkClickEvents(t *trial) {
	t.open(recorder + `<input id=box type=checkbox>`)
	t.click("box")
	t.heard("of a click", "mousemove mousedown focus mouseup click input change")
}

func checkWriteEvents(t *trial) {
	const key, deletion = "keydown keypress beforeinput input keyup", "keydown beforeinput input keyup"
	t.open(recorder + `<input id=field value=old>`)
	t.insert("field", "new")
	t.heard("of Insert", "focus beforeinput input")
	t.send("field", driver.Input{Kind: driver.Blur})
	t.heard("of Blur", "change blur")
	t.typeText("field", "a😀")
	t.heard("of Type", "focus "+deletion+" "+key+" beforeinput input")
	t.insert("field", "")
	t.heard("of an empty Insert", deletion)
	t.insert("field", "")
	t.heard("of an empty Insert into nothing", "")
}

func checkKeyEvents(t *trial) {
	t.open(logger + `<input id=field onkeydown="log([event.key, event.code, event.keyCode, event.shiftKey])">`)
	t.typeText("field", "a@é")
	t.heard("of Type", "a,KeyA,65,false @,Digit2,50,true é,,0,false")
	t.press("field", "Escape")
	t.heard("of Press", "Escape,Escape,27,false")
}

func checkUntrustedEvents(t *trial) {
	t.open(recorder + `<input id=date type=date><select id=select><option>a<option id=b>b</select><input id=text>`)
	t.insert("date", "2030-01-02")
	t.heard("of a date", "focus input? change?")
	t.send("select", driver.Input{Kind: driver.Choose, Option: t.node("b").ID})
	t.heard("of Choose", "blur focus input? change?")
	t.send("text", driver.Input{Kind: driver.Set, Text: "x"})
	t.heard("of Set", "input? change?")
}

func checkOwnSetter(t *trial) {
	t.open(logger + `<input id=field><script>Object.defineProperty(field, "value", {get: () => "faked", set: () => log("setter")})</script>`)
	t.send("field", driver.Input{Kind: driver.Set, Text: "real"})
	t.hasValue("field", "real")
	t.heard("through its own setter", "")
}

func checkStolenFocus(t *trial) {
	t.open(logger + `<input id=thief><input id=early onfocus="thief.focus()"><input id=late onbeforeinput="thief.focus()">
		<input id=down onkeydown="thief.focus()"><input id=midway oninput="if (value.length == 2) thief.focus()"><script>
		for (const type of ["keydown", "keypress", "keyup", "beforeinput", "textInput", "input"])
			addEventListener(type, e => e.target == thief && log(type), true)</script>`)
	enter, _ := driver.KeyNamed("Enter")
	for _, attempt := range []struct {
		id string
		in driver.Input
	}{
		{"early", driver.Input{Kind: driver.Insert, Text: "secret"}},
		{"early", driver.Input{Kind: driver.Type, Text: "secret"}},
		{"early", driver.Input{Kind: driver.Press, Key: enter}},
		{"late", driver.Input{Kind: driver.Insert, Text: "secret"}},
		{"down", driver.Input{Kind: driver.Type, Text: "s"}},
		{"midway", driver.Input{Kind: driver.Type, Text: "secret"}},
	} {
		t.fails("Send to #"+attempt.id, errorOf(t.try(attempt.id, attempt.in)), driver.ErrFocusLost)
		t.hasValue("thief", "")
		t.heard("on the thief, after #"+attempt.id, "")
	}
	t.hasValue("midway", "se")
	t.typeText("thief", "fine")
	t.hasValue("thief", "fine")
}

func checkFocusStolenByFrame(t *trial) {
	t.open(`<iframe id=frame srcdoc="<input id=thief>"></iframe>
		<input id=field onkeydown="frame.contentDocument.getElementById('thief').focus()">`)
	t.fails("Type", errorOf(t.try("field", driver.Input{Kind: driver.Type, Text: "secret"})), driver.ErrFocusLost)
	t.hasValue("thief", "")
}

func checkFocusMovesOn(t *trial) {
	t.open(`<input id=first oninput="if (value.length == 2) second.focus()"><input id=second>`)
	t.typeText("first", "12")
	t.insert("first", "34")
	t.hasValue("first", "34")
	equal(t, "Focused of the next box", t.node("second").Is(driver.Focused), true)
}

const clickablePage = `<div id=handler onclick="1" class=yes><b id=child class=no>x</b></div><div id=down class=yes></div><div id=up class=yes></div>
	<div id=other class=no></div><div id=removed class=no></div><script>
	const f = () => {}
	down.addEventListener("mousedown", f); up.onmouseup = f; other.addEventListener("mouseover", f)
	removed.addEventListener("click", f); removed.removeEventListener("click", f)</script>`

func checkHearsKeys(t *trial) {
	t.open(`<input id=deaf oninput="1"><input id=own onkeyup="1"><form id=form><input id=below></form>
		<div id=host><template shadowrootmode=closed><input id=shadowed></template></div><iframe srcdoc="<input id=framed>"></iframe>
		<div id=wrapper><input id=slotted></div><script>
		form.addEventListener("keypress", () => {}); host.addEventListener("keydown", () => {})
		wrapper.attachShadow({mode: "closed"}).innerHTML = "<p onkeydown=1><slot></slot></p>"</script>`)
	for id, want := range map[string]bool{"deaf": false, "own": true, "below": true, "shadowed": true, "slotted": true, "framed": false} {
		equal(t, "HearsKeys of #"+id, t.inspect(id).HearsKeys, want)
	}
	t.eval(`addEventListener("keydown", () => {}, true)`)
	equal(t, "HearsKeys under a window that listens", t.inspect("deaf").HearsKeys, true)
	equal(t, "HearsKeys in a frame of that window", t.inspect("framed").HearsKeys, false)
}

func checkMovedTarget(t *trial) {
	t.serve("pay.test/", `<button id=framed onclick="value = 'clicked'">Pay</button>`)
	t.open(logger + `<input id=field onblur="message.hidden = !message.hidden"><p id=message hidden style="height: 200px">Required</p>
		<p><button id=go onclick="log('clicked')">Go</button></p><iframe src="https://pay.test/"></iframe>`)
	t.insert("field", "a")
	t.click("go")
	t.heard("after a blur that moves the button", "clicked")
	t.insert("field", "b")
	t.click("framed")
	t.hasValue("framed", "clicked")
}
