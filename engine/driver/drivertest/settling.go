package drivertest

import (
	"net/http"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

func settleCases() []Case {
	return []Case{
		{"settle/chain", Scripts, checkChain},
		{"settle/long timers", Scripts, checkLongTimers},
		{"settle/messages across frames", Scripts, checkMessages},
		{"settle/navigation by script", Scripts, checkScriptedNavigation},
		{"settle/a page that never rests", Scripts, checkRestless},
		{"settle/between keys", Scripts, checkNoSettlingBetweenKeys},
		{"settle/new tabs", Scripts, checkScriptedTabs},
		{"activity/requests", Scripts, checkRequested},
		{"activity/dialogs", Scripts, checkDialogs},
	}
}

func checkChain(t *trial) {
	t.serveFile("/data", "application/json", `{"word": "fetched"}`)
	t.serveFile("/late.js", "text/javascript", `setTimeout(log, 20, "script")`)
	t.open(logger + `<input id=field oninput="run()"><script>
		async function run() {
			await new Promise(go => setTimeout(go, 500))
			await new Promise(go => requestAnimationFrame(go))
			log((await (await fetch("/data")).json()).word)
			await new Promise(go => { const x = new XMLHttpRequest(); x.onload = go; x.open("GET", "/data"); x.send() })
			for (let i = 0; i < 20; i++)
				await new Promise(go => { const c = new MessageChannel(); c.port1.onmessage = go; c.port2.postMessage(0) })
			await new Promise(go => { let n = 0; const id = setInterval(() => { if (++n == 3) { clearInterval(id); go() } }, 10) })
			document.head.append(Object.assign(document.createElement("script"), {src: "/late.js"}))
		}
		setTimeout(log, 100, "loaded")</script>`)
	t.heard("after the load", "loaded")
	t.insert("field", "x")
	t.heard("after the input", "fetched script")
}

func checkLongTimers(t *trial) {
	t.open(logger + `<button id=go onclick="setTimeout(() => { log('long'); setTimeout(log, 450, 'short') }, 2000)">Go</button>`)
	t.click("go")
	t.heard("before a long timer", "")
	t.must("Wait", t.browser.Wait(t.ctx, 2100*time.Millisecond))
	t.heard("after Wait", "long short")
}

func checkMessages(t *trial) {
	t.serve("pay.test/", `<script>onmessage = e => {
		const answer = () => parent.postMessage(e.data + 1, "*")
		if (e.data == 4) setTimeout(answer, 100); else if (e.data == 6) requestAnimationFrame(answer); else answer()
	}</script>`)
	t.open(logger + `<input id=field oninput="frames[0].postMessage(0, '*')"><iframe hidden src="https://pay.test/"></iframe>
		<script>onmessage = e => e.data < 15 ? e.source.postMessage(e.data + 1, "*") : log(e.data)</script>`)
	t.insert("field", "x")
	t.heard("after messages to and fro", "15")
}

func checkScriptedNavigation(t *trial) {
	t.serve("/one", `<script>setTimeout(() => location.replace("https://other.test/two"), 50)</script>`)
	t.serve("/two", `<form action=/three></form><script>onload = () => document.forms[0].submit()</script>`)
	t.serve("/three", logger+`<script>setTimeout(log, 50, "arrived")</script>`)
	t.open(`<input id=field oninput="setTimeout(() => location.href = '/one', 50)">`)
	t.insert("field", "x")
	equal(t, "the URL", t.current().URL, "https://other.test/three?")
	t.heard("at the end", "arrived")
}

// A later call does not wait for the ticks: if it did, the long timer would fire.
func checkRestless(t *trial) {
	t.open(logger + `<button id=go onclick="setTimeout(log, 100, 'short'); setTimeout(log, 2400, 'long')">Go</button><script>
		setInterval(() => {}, 100)
		;(async () => { for (;;) await new Promise(go => setTimeout(go, 50)) })()
		;(function draw() { requestAnimationFrame(draw) })()</script>`)
	t.click("go")
	t.heard("after a click", "short")
}

func checkNoSettlingBetweenKeys(t *trial) {
	t.open(logger + `<input id=field oninput="clearTimeout(window.timer); window.timer = setTimeout(log, 500, value)">`)
	t.typeText("field", "abc")
	t.heard("through its debounce", "abc")
}

func checkScriptedTabs(t *trial) {
	t.serve("/popup", `<button id=close onclick="opener.postMessage('bye', '*'); window.close()">Close</button>
		<script>setTimeout(() => document.title = "Ready", 100)</script>`)
	t.open(logger + `<button id=open onclick="window.open('https://pay.test/popup')">Open</button><script>onmessage = e => log(e.data)</script>`)
	opener := t.page
	t.click("open")
	popup := t.pages(2)[1]
	equal(t, "the new tab's title", popup.Title, "Ready")
	t.page = popup.ID
	t.click("close")
	t.page = opener
	equal(t, "the page that is left", t.current().ID, opener)
	t.heard("from the tab that closed", "bye")
}

func checkRequested(t *trial) {
	t.serveFile("/api", "text/plain", "ok")
	t.serveFile("/more.js", "text/javascript", "")
	t.open(`<button id=fetching onclick="fetch('/api?fetch', {method: 'PUT', body: 'é'})">a</button>
		<button id=xhr onclick="const x = new XMLHttpRequest(); x.open('POST', '/api?xhr'); x.send(new URLSearchParams({a: 1}))">a</button>
		<button id=beacon onclick="navigator.sendBeacon('/api?beacon', 'b')">a</button>
		<button id=blob onclick="fetch('/api?blob', {method: 'POST', body: new Blob(['in a blob'])})">a</button>
		<button id=script onclick="document.head.append(Object.assign(document.createElement('script'), {src: '/more.js'}))">a</button>
		<button id=data onclick="fetch('data:,icon')">a</button>
		<button id=push onclick="history.pushState(null, '', '/pushed')">a</button>`)
	document := t.current().Document
	for id, want := range map[string]bool{"fetching": true, "xhr": true, "beacon": true, "blob": true, "data": false, "script": false, "push": false} {
		equal(t, "Requested of #"+id, t.click(id).Requested, want)
	}
	for query, want := range map[string][2]string{
		"fetch": {http.MethodPut, "é"}, "xhr": {http.MethodPost, "a=1"}, "beacon": {http.MethodPost, "b"}, "blob": {http.MethodPost, "in a blob"},
	} {
		r := t.only(home + "api?" + query)
		equal(t, "the request by "+query, [2]string{r.method, r.body}, want)
	}
	equal(t, "the document after pushState", t.current().Document, document)
	equal(t, "the URL after pushState", t.current().URL, home+"pushed")
}

func checkDialogs(t *trial) {
	t.serve("/next", "")
	t.serve("pay.test/", `<button id=framed onclick="alert('framed')">Go</button>`)
	t.open(logger + `<button id=go onclick="alert('a'); log(confirm('b')); setTimeout(() => log(String(prompt('c', 'default'))), 50)">Go</button>
		<a id=leave href=/next>Leave</a><iframe src="https://pay.test/"></iframe><script>onbeforeunload = e => e.preventDefault()</script>`)
	all := []driver.Dialog{{Message: "a"}, {Message: "b"}, {Message: "c"}}
	equal(t, "the list of dialogs", t.click("go").Dialogs, all)
	t.heard("when dismissed", "false null")
	equal(t, "the list of accepted dialogs", t.send("go", driver.Input{Kind: driver.Click, Answer: driver.Answer{Accept: true, Text: "yes"}}).Dialogs, all)
	t.heard("when accepted", "true yes")
	equal(t, "the list of a frame's dialogs", t.click("framed").Dialogs, []driver.Dialog{{Message: "framed"}})
	t.eval(`alert("taken")`)
	equal(t, "the list of dialogs taken", t.browser.TakeDialogs(), []driver.Dialog{{Message: "taken"}})
	t.eval(`log(confirm("between"))`)
	t.heard("outside an input", "false")
	equal(t, "the list of dialogs on leaving", t.click("leave").Dialogs, []driver.Dialog{{Message: "between"}})
	equal(t, "the URL after beforeunload", t.current().URL, home+"next")
}
