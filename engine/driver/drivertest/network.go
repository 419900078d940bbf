package drivertest

import (
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/andybalholm/brotli"
	"github.com/coder/websocket"
	"github.com/klauspost/compress/zstd"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

func networkCases() []Case {
	return []Case{
		{"network/requests that stay open", Scripts, checkOpenRequests},
		{"network/a page's own timeouts", Scripts, checkOwnTimeouts},
		{"network/slow answers", Scripts, checkSlowAnswers},
		{"network/held answers", Scripts, checkHeldAnswers},
		{"network/streamed bodies", Scripts, checkStreamedBodies},
		{"network/event streams", Scripts, checkEventStreams},
		{"network/WebSockets", Scripts, checkWebSockets},
		{"network/content codings", Scripts, checkContentCodings},
		{"network/what a stopped call waited for", 0, checkStoppedCall},
		{"network/time between calls", Scripts, checkTimeBetweenCalls},
	}
}

// hang serves a path that never answers. The channel tells of each request that its page drops.
func (t *trial) hang(where string) <-chan struct{} {
	dropped := make(chan struct{}, 100)
	t.site.HandleFunc(where, func(_ http.ResponseWriter, r *http.Request) {
		<-r.Context().Done()
		dropped <- struct{}{}
	})
	return dropped
}

func (t *trial) awaitSignal(what string, signal <-chan struct{}) {
	select {
	case <-signal:
	case <-time.After(10 * time.Second):
		t.errorf("%s did not happen", what)
	}
}

func (t *trial) serveAfter(where string, delay time.Duration, html string) {
	t.site.HandleFunc(where, func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-time.After(delay):
			w.Header().Set("Content-Type", "text/html")
			fmt.Fprint(w, html)
		case <-r.Context().Done():
		}
	})
}

// eventuallyHeard is [trial.heard] for what a server pushes, which settling need not wait for.
func (t *trial) eventuallyHeard(when, want string) {
	for range 100 {
		if len(t.snapshot().Title) >= len(want) {
			break
		}
		t.must("Wait", t.browser.Wait(t.ctx, 100*time.Millisecond))
	}
	t.heard(when, want)
}

func checkOpenRequests(t *trial) {
	dropped := t.hang("/never")
	t.serveFile("/quick", "text/plain", "quick")
	t.serve("/next", "")
	t.open(logger + `<button id=go onclick="fetch('/quick').then(r => r.text()).then(log)">Go</button>
		<script async src="/never?script"></script><iframe src="/never?frame"></iframe>
		<script>fetch("/never?fetch"); setInterval(() => fetch("/quick"), 1000); setTimeout(log, 100, "alive")</script>`)
	t.heard("beside requests without an answer", "alive")
	t.click("go")
	t.heard("after a click", "quick")
	t.navigate(home + "next")
	t.awaitSignal("the end of a request whose page has gone", dropped)
}

func checkOwnTimeouts(t *trial) {
	dropped := t.hang("/never")
	t.open(logger + `<button id=fetching onclick="fetch('/never', {signal: AbortSignal.timeout(300)}).catch(e => log(e.name))">a</button>
		<button id=xhr onclick="const x = new XMLHttpRequest(); x.open('GET', '/never'); x.timeout = 300
			x.ontimeout = x.onloadend = e => log(e.type + x.readyState); x.send()">a</button>`)
	t.click("fetching")
	t.heard("from fetch", "TimeoutError")
	t.awaitSignal("the end of an aborted request", dropped)
	t.click("xhr")
	t.heard("from XMLHttpRequest", "timeout4 loadend4")
}

func checkSlowAnswers(t *trial) {
	t.serveAfter("/slow", 900*time.Millisecond, "slow")
	t.serveAfter("/page", driver.SettleLimit+300*time.Millisecond, logger+`<script>setTimeout(log, 100, "arrived")</script>`)
	answer := make(chan struct{})
	t.site.HandleFunc("/late", func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-answer:
			fmt.Fprint(w, "late")
		case <-r.Context().Done():
		}
	})
	t.open(logger + `<script>const ask = path => fetch(path).then(r => r.text()).then(log)</script><a id=leave href=/page>Leave</a>
		<button id=slow onclick="ask('/slow'); setTimeout(log, 300, 'spinner')">a</button><button id=late onclick="ask('/late')">a</button>`)
	t.click("slow")
	t.heard("around a slow answer", "spinner slow")
	t.click("late")
	t.heard("when settling has given up", "")
	close(answer)
	t.eventuallyHeard("after that", "late")
	t.click("leave")
	t.heard("on a page that was slow to come", "arrived")
}

type heldTransport struct{ http.RoundTripper }

func (h heldTransport) RoundTrip(req *http.Request) (*http.Response, error) {
	delay, _ := time.ParseDuration(req.URL.RawQuery) // most have none
	if err := driver.Hold(req.Context(), delay); err != nil {
		return nil, err
	}
	return h.RoundTripper.RoundTrip(req)
}

func checkHeldAnswers(t *trial) {
	t.env.Transport = heldTransport{t}
	t.serveFile("/word", "text/plain", "held")
	t.open(logger + `<button id=go onclick="fetch('/word?900ms').then(r => r.text()).then(log); setTimeout(log, 300, 'timer')">a</button>`)
	t.click("go")
	t.heard("around a held answer", "timer held")
}

func checkStreamedBodies(t *trial) {
	next := make(chan struct{})
	t.site.HandleFunc("/next", func(http.ResponseWriter, *http.Request) { next <- struct{}{} })
	t.site.HandleFunc("/words", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/x-ndjson")
		w.Header().Set("Access-Control-Allow-Origin", "*")
		w.Header().Set("Access-Control-Allow-Headers", "content-type")
		if r.Method == http.MethodOptions {
			return
		}
		fmt.Fprint(w, "one")
		w.(http.Flusher).Flush()
		select {
		case <-next:
			fmt.Fprint(w, "two")
		case <-r.Context().Done():
		}
	})
	t.open(logger + `<button id=fetching onclick="read()">a</button><button id=xhr onclick="watch()">a</button><script>
		async function read() {
			const answer = await fetch("https://pay.test/words", {method: "POST", headers: {"Content-Type": "application/json"}, body: "{}"})
			for await (const word of answer.body.pipeThrough(new TextDecoderStream())) { log(word); if (word == "one") fetch("/next") }
			log("end")
		}
		function watch() {
			const x = new XMLHttpRequest()
			x.onprogress = () => { if (x.responseText == "one") { log("one"); fetch("/next") } }
			x.onload = () => log(x.responseText)
			x.open("GET", "/words"); x.send()
		}</script>`)
	t.click("fetching")
	t.heard("from a stream", "one two end")
	t.click("xhr")
	t.heard("from progress events", "one onetwo")
}

func checkEventStreams(t *trial) {
	news := make(chan string, 1)
	t.site.HandleFunc("/say", func(http.ResponseWriter, *http.Request) { news <- "data: pushed\n\n" })
	t.site.HandleFunc("/events", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		if r.Header.Get("Last-Event-ID") != "7" {
			fmt.Fprint(w, ": a comment\r\nretry: 20\nid: 7\nevent: greeting\ndata: a\ndata:b\n\n")
			return
		}
		for line := "data: again\n\n"; ; {
			fmt.Fprint(w, line)
			w.(http.Flusher).Flush()
			select {
			case line = <-news:
			case <-r.Context().Done():
				return
			}
		}
	})
	t.open(logger + `<button id=go onclick="fetch('/say')">a</button><script>
		const source = new EventSource("/events")
		source.addEventListener("greeting", e => log(e.data.replace("\n", "+") + e.lastEventId))
		source.onopen = source.onerror = e => log(e.type + source.readyState)
		source.onmessage = e => log(e.data)</script>`)
	t.eventuallyHeard("from an event stream", "open1 a+b7 error0 open1 again")
	t.click("go")
	t.eventuallyHeard("after a request", "pushed")
}

// echo greets with the request's cookie and origin, and sends messages back until one says bye.
func echo(w http.ResponseWriter, r *http.Request) {
	conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{Subprotocols: []string{"chat"}})
	if err != nil {
		return
	}
	defer conn.Close(4000, "done")
	kind, message := websocket.MessageText, []byte(r.Header.Get("Cookie")+"@"+r.Header.Get("Origin"))
	for err == nil && string(message) != "bye" {
		if err = conn.Write(r.Context(), kind, message); err == nil {
			kind, message, err = conn.Read(r.Context())
		}
	}
}

func checkWebSockets(t *trial) {
	t.site.HandleFunc("/socket", echo)
	t.open(logger + `<script>document.cookie = "a=1"
		function dial(url) {
			const socket = new WebSocket(url, ["other", "chat"])
			socket.binaryType = "arraybuffer"
			socket.onopen = socket.onerror = e => log(e.type + socket.protocol)
			socket.onmessage = e => log(typeof e.data == "string" ? e.data : new Uint8Array(e.data).join())
			socket.onclose = e => log([e.code, e.reason, e.wasClean].join())
			return socket
		}
		var socket = dial("wss://shop.test/socket")</script>`)
	t.eventuallyHeard("on opening", "openchat a=1@https://shop.test")
	t.eval(`socket.send("text"); socket.send(new Uint8Array([1, 2])); socket.send("bye")`)
	t.eventuallyHeard("in reply", "text 1,2 4000,done,true")
	t.eval(`dial("wss://shop.test/missing")`)
	t.eventuallyHeard("from a server that refuses", "error 1006,,false")
}

func compressing(coding string, w io.Writer) io.WriteCloser {
	switch coding {
	case "gzip":
		return gzip.NewWriter(w)
	case "deflate":
		return zlib.NewWriter(w)
	case "br":
		return brotli.NewWriter(w)
	case "zstd":
		encoder, _ := zstd.NewWriter(w) // it has no options to refuse
		return encoder
	}
	encoder, _ := flate.NewWriter(w, flate.BestSpeed)
	return encoder
}

func checkContentCodings(t *trial) {
	t.site.HandleFunc("/coded/{coding}", func(w http.ResponseWriter, r *http.Request) {
		coding := r.PathValue("coding")
		w.Header().Set("Content-Type", "text/html")
		w.Header().Set("Content-Encoding", strings.TrimSuffix(coding, "-raw"))
		encoder := compressing(coding, w)
		defer encoder.Close()
		fmt.Fprintf(encoder, "<title>%s</title>", coding)
	})
	t.launch()
	for _, coding := range []string{"gzip", "deflate", "deflate-raw", "br", "zstd"} {
		t.navigate(home + "coded/" + coding)
		equal(t, "the title", t.current().Title, coding)
		t.eval(`fetch("").then(r => r.text()).then(text => document.title = text)`)
		equal(t, "what a script fetched", t.current().Title, "<title>"+coding+"</title>")
	}
}

func checkStoppedCall(t *trial) {
	ctx, cancel := context.WithCancel(t.ctx)
	defer cancel()
	t.site.HandleFunc("/never.css", func(http.ResponseWriter, *http.Request) {
		cancel()
		<-t.ctx.Done()
	})
	t.serve("/{$}", `<link rel=stylesheet href="/never.css?secret">`)
	t.launch()
	_, err := t.browser.Navigate(ctx, t.page, home)
	t.fails("Navigate", err, context.Canceled)
	waiting, ok := errors.AsType[*driver.WaitingError](err)
	if !ok || !strings.Contains(waiting.Waits(), "GET "+home+"never.css") || strings.Contains(err.Error(), "secret") {
		t.errorf("Navigate returned %v, want it to name the stylesheet without its query", err)
	}
}

func checkTimeBetweenCalls(t *trial) {
	t.open(logger + `<script>setTimeout(log, 700, "later")</script>`)
	for start := time.Now(); t.snapshot().Title == "" && time.Since(start) < 10*time.Second; {
		time.Sleep(20 * time.Millisecond)
	}
	t.heard("while the caller slept", "later")
}
