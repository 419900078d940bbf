package chrome_test

import (
	"testing"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome/chrometest"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

func openAtFixedTime(t *testing.T, pages site) visit {
	env := serving(pages)
	env.Clock = time.Date(2026, time.January, 15, 12, 0, 0, 0, time.UTC)
	return launch(t, chrometest.Launcher(t), env).open(home)
}

// Each page sets its title to whether all that it can see of the time agrees.
func TestSkippedTimeIsThePagesTime(t *testing.T) {
	works := map[string]string{
		"timers keep their order": `const seen = []; for (const ms of [400, 100, 700, 250]) setTimeout(() => seen.push(ms), ms)
			clearTimeout(await new Promise(go => { const id = setTimeout(() => seen.push("cleared"), 300); setTimeout(go, 150, id) }))
			await sleep(500); await sleep(200); return seen.join() == "100,250,400,700"`,
		"an interval": `let ticks = 0; const id = setInterval(() => ++ticks == 3 && clearInterval(id), 100)
			await sleep(500); await sleep(300); return ticks == 3`,
		"every clock": `const read = () => [Date.now(), performance.now(), new Event("a").timeStamp], old = new Event("a"), stamp = old.timeStamp
			const before = read(); await sleep(450); return read().every((time, i) => time - before[i] > 445) && old.timeStamp == stamp`,
		"frames": `const from = performance.now(); await new Promise(go => requestAnimationFrame(function step(time) {
			time - from < 400 ? requestAnimationFrame(step) : go() })); return performance.now() - from >= 400`,
		"an animation": `const fade = document.body.animate({opacity: 0}, 400); fade.startTime = performance.now()
			await sleep(450); await new Promise(requestAnimationFrame); return fade.playState == "finished"`,
		"an answer before its timeout": `return Promise.race([fetch("/").then(() => true), sleep(500)])`,
		"another frame before its timeout": `frames[0].postMessage(0, "*")
			return Promise.race([new Promise(go => onmessage = () => go(true)), sleep(500)])`,
	}
	for name, work := range works {
		t.Run(name, func(t *testing.T) {
			v := openAtFixedTime(t, site{"/": `<input oninput="run().then(ok => document.title = ok)"><script>
				const sleep = ms => new Promise(go => setTimeout(go, ms))
				async function run() { ` + work + ` }</script>
				<iframe srcdoc="<script>onmessage = () => setTimeout(() => parent.postMessage(0, '*'), 50)</script>"></iframe>`})
			v.send("input", driver.Input{Kind: driver.Insert, Text: "a"})
			v.hasTitle("true")
		})
	}
}

func TestTheNextDocumentStartsAtTheSkippedTime(t *testing.T) {
	v := openAtFixedTime(t, site{
		"/":     `<input oninput="setTimeout(() => setTimeout(() => location = '/next#' + Date.now(), 500), 500)">`,
		"/next": `<script>document.title = Date.now() >= location.hash.slice(1)</script>`,
	})
	v.send("input", driver.Input{Kind: driver.Insert, Text: "a"})
	v.hasTitle("true")
}
