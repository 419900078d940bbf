package chrome_test

import (
	"testing"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome/chrometest"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// A timer follows the work, so a wait that ends early shows.
func TestSettlingFollowsWorkThatTheBrowserAnswers(t *testing.T) {
	const fade = `e.style.transition = "opacity 30ms"; e.offsetWidth; e.style.opacity = 0; await next(e, "transitionend")`
	works := map[string]string{
		"a file":                        `const r = new FileReader(); r.readAsText(new Blob(["a"])); await next(r, "load")`,
		"a request's body":              `await new Request("/", {method: "POST", body: new Blob(["a"])}).text()`,
		"going back":                    `history.pushState(0, "", "?a"); history.back(); await next(window, "popstate")`,
		"a delayed task":                `await scheduler.postTask(() => {}, {delay: 30})`,
		"a cache":                       `await caches.open(i)`,
		"a lock":                        `await new Promise(go => navigator.locks.request(i, () => new Promise(() => go())))`,
		"a transition":                  `const e = add(document.body); ` + fade,
		"a transition in a shadow root": `const e = add(add(document.body).attachShadow({mode: "closed"})); ` + fade,
		"a transition in a frame":       `const e = add(frames[0].document.body); ` + fade,
		"an observer":                   `await new Promise(go => new IntersectionObserver(go).observe(add(document.body)))`,
		"a database": `const o = indexedDB.open(i); o.onupgradeneeded = () => o.result.createObjectStore("s"); await next(o, "success")
			await next(o.result.transaction("s").objectStore("s").get(1), "success")`,
		"a dialog": `const d = document.querySelector("dialog"); d.show(); d.close(); await next(d, "close")`,
	}
	for name, work := range works {
		t.Run(name, func(t *testing.T) {
			v := launch(t, chrometest.Launcher(t), serving(site{"/": `<input oninput="run()"><iframe></iframe><dialog></dialog><script>
				const next = (target, type) => new Promise(go => target.addEventListener(type, go))
				const add = parent => parent.appendChild(Object.assign(document.createElement("div"), {textContent: "a"}))
				async function run() { for (const i of "12345") { ` + work + ` }; setTimeout(() => document.title = "done", 50) }
			</script>`})).open(home)
			v.send("input", driver.Input{Kind: driver.Insert, Text: "a"})
			v.hasTitle("done")
		})
	}
}
