package webapi_test

import (
	"testing"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// send gives an input to the first element that a selector finds.
func (p page) send(selector string, in driver.Input) {
	p.t.Helper()
	found, err := p.Query(p.t.Context(), p.id, selector)
	if err == nil {
		in.Target = found[0].Node.ID
		_, err = p.Send(p.t.Context(), p.id, in)
	}
	if err != nil {
		p.t.Fatal(err)
	}
}

func TestAClickLetsAPageCopyAndPlay(t *testing.T) {
	onBoth(t, func(t *testing.T, l driver.Launcher) {
		p := open(t, l, serve(`<input value=code><button onclick="act()">Go</button><script>
			const log = [], bytes = new Uint8Array(844), view = new DataView(bytes.buffer);
			bytes.set(new TextEncoder().encode("RIFF\0\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\0\0\0\0\0\0\0\0\x01\0\x08\0data"));
			for (const [at, value] of [[4, 836], [24, 8000], [28, 8000], [40, 800]]) view.setUint32(at, value, true);
			const audio = new Audio(URL.createObjectURL(new Blob([bytes])));
			for (const type of ["play", "playing"]) audio.addEventListener(type, () => log.push(type));
			document.oncopy = (e) => log.push(e.type + " " + e.target.tagName);
			async function act() {
				document.querySelector("input").select();
				log.push(document.execCommand("copy"));
				await navigator.clipboard.writeText("code");
				await audio.play();
				await new Promise((resolve) => { audio.onended = resolve; setTimeout(resolve, 450) });
				log.push("played");
			}</script>`))
		p.send("button", driver.Input{Kind: driver.Click})
		p.want("log", "copy INPUT,true,play,playing,played")
	})
}

func TestEscapeClosesTheLatestWatcherOrDialog(t *testing.T) {
	onBoth(t, func(t *testing.T, l driver.Launcher) {
		p := open(t, l, serve(`<button id=open onclick="watch('below')">a</button><button id=show onclick="box.showModal()">b</button>
			<dialog id=box onclose="log.push('dialog')"><button id=inner onclick="watch('above')">c</button></dialog>
			<script>const log = [], watch = (name) => { new CloseWatcher().onclose = () => log.push(name) }</script>`))
		for _, button := range []string{"#open", "#show", "#inner"} {
			p.send(button, driver.Input{Kind: driver.Click})
		}
		escape, _ := driver.KeyNamed("Escape")
		for _, focused := range []string{"#inner", "#inner", "#show"} {
			p.send(focused, driver.Input{Kind: driver.Press, Key: escape})
		}
		p.want("log", "above,dialog,below")
	})
}

func TestADatabaseOutlivesItsPage(t *testing.T) {
	onBoth(t, func(t *testing.T, l driver.Launcher) {
		p := open(t, l, serve(`<script>var visits = new Promise((resolve) => {
			const opening = indexedDB.open("log", Number(sessionStorage.version = Number(sessionStorage.version ?? 0) + 1));
			opening.onupgradeneeded = (e) => e.oldVersion || opening.result.createObjectStore("visits", { autoIncrement: true });
			opening.onsuccess = () => {
				const adding = opening.result.transaction("visits", "readwrite").objectStore("visits").add("visit");
				adding.transaction.oncomplete = () => resolve(adding.result);
			};
		})</script>`))
		p.want("visits", "1")
		if _, err := p.Navigate(t.Context(), p.id, pageURL+"next"); err != nil {
			t.Fatal(err)
		}
		p.want("visits", "2")
	})
}
