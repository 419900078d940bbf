package chrome_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome/chrometest"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// ticking counts in its title. An input keeps the machine busy for longer than a tick, or waits as told.
const ticking = `<title>0</title><input id=slow oninput="for (const end = Date.now() + 700; Date.now() < end;);">
	<input id=waits oninput="setTimeout(() => setTimeout(() => {}, 350), 350)">
	<script>const tick = () => document.title++; `

func TestAPagesClockTicksByWhatIsWaitedFor(t *testing.T) {
	clocks := map[string]string{
		"an interval":       `setInterval(tick, 600)`,
		"a timer, re-armed": `setTimeout(function again() { tick(); setTimeout(again, 600) }, 600)`,
	}
	for name, clock := range clocks {
		t.Run(name, func(t *testing.T) {
			env := serving(site{"/": ticking + clock + `</script>`})
			env.Clock, env.Scripted = time.Now(), true
			v := launch(t, chrometest.Launcher(t), env).open(home)
			v.send("#slow", driver.Input{Kind: driver.Insert, Text: "a"})
			v.hasTitle("0")
			v.send("#waits", driver.Input{Kind: driver.Insert, Text: "a"})
			v.hasTitle("1")
		})
	}
}

func TestLongTimersRunWhileTheCallerPauses(t *testing.T) {
	heard := make(chan struct{})
	env := driver.Environment{Clock: time.Now(), Transport: driver.HandlerTransport(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/late" {
			close(heard)
		}
		_, _ = w.Write([]byte(`<script>setTimeout(fetch, 600, "/late")</script>`))
	}))}
	launch(t, chrometest.Launcher(t), env).open(home)
	select {
	case <-heard:
	case <-time.After(30 * time.Second):
		t.Error("the timer did not run without a call")
	}
}

func TestAPagesTimeoutEndsItsWaitForASlowServer(t *testing.T) {
	env := driver.Environment{Clock: time.Now(), Scripted: true, Transport: driver.HandlerTransport(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/never" {
			<-r.Context().Done()
		}
		_, _ = w.Write([]byte(`<script>const limit = new AbortController(); setTimeout(() => limit.abort(), 600)
			fetch("/never", limit).catch(error => document.title = error.name)</script>`))
	}))}
	launch(t, chrometest.Launcher(t), env).open(home).hasTitle("AbortError")
}
