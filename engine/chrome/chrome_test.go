package chrome_test

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome"
	"github.com/agentbrowse-go/agentbrowse/engine/chrome/chrometest"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

func TestFindTakesTheVariableOrSaysWhy(t *testing.T) {
	self, err := os.Executable()
	must(t, err)
	t.Setenv("ABTEST_CHROME", self)
	if path, err := chrome.Find(); path != self {
		t.Errorf("Find returned %q, %v", path, err)
	}
	t.Setenv("ABTEST_CHROME", self+".missing")
	_, err = chrome.Backend{}.Launch(t.Context(), driver.Environment{})
	if !errors.Is(err, chrome.ErrNotFound) || !strings.Contains(err.Error(), "ABTEST_CHROME="+self) {
		t.Errorf("Launch returned %v", err)
	}
	t.Setenv("ABTEST_CHROME", "")
	t.Setenv("PATH", t.TempDir())
	if _, err := chrome.Find(); err != nil && (!errors.Is(err, chrome.ErrNotFound) || !strings.Contains(err.Error(), "install it")) {
		t.Errorf("Find returned %v", err)
	}
}

func TestParallelBrowsersAllHaveFocus(t *testing.T) {
	pages := site{"/": `<input onblur="document.title = 'blurred'" onfocus="document.title = document.visibilityState">`}
	for i := range 4 {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			t.Parallel()
			v := launch(t, chrometest.Launcher(t), serving(pages)).open(home)
			text := strings.Repeat(fmt.Sprint(i), 30)
			v.send("input", driver.Input{Kind: driver.Type, Text: text})
			if field := v.find("input"); field.Control.Value != text || !field.Is(driver.Focused) {
				t.Errorf("the field has %q and the facts %b", field.Control.Value, field.Facts)
			}
			v.hasTitle("visible")
		})
	}
}

func TestPooledBrowsersShareNoStorage(t *testing.T) {
	pages := site{"/": `<script>const waiting = setInterval(() => {}, 10);
		(async () => {
			const seen = [(await indexedDB.databases()).length, (await caches.keys()).length, (await navigator.locks.query()).held.length]
			await caches.open("a")
			await new Promise(go => indexedDB.open("a").onsuccess = go)
			await new Promise(go => navigator.locks.request("a", {ifAvailable: true}, () => new Promise(() => go())))
			document.title = seen; clearInterval(waiting)
		})()</script>`}
	first := launch(t, chrometest.Launcher(t), serving(pages)).open(home)
	launch(t, chrometest.Launcher(t), serving(pages)).open(home).hasTitle("0,0,0")
	if title := first.open(home).current().Title; !strings.HasPrefix(title, "1,1,") {
		t.Errorf("the first browser's own storage shows as %q", title)
	}
}

var sessionCalls = flag.Int("session-calls", 2000, "how many calls the long session makes")

func TestALongSessionDoesNotGrow(t *testing.T) {
	v := launch(t, chrometest.Launcher(t), serving(site{"/": `<input oninput="clearTimeout(setTimeout(() => {}, 9))">`})).open(home)
	field := v.find("input").ID
	heaps := func(calls int) (ours, pages int) {
		for i := range calls / 4 {
			must(t, errorOf(v.Send(t.Context(), v.page, driver.Input{Kind: driver.Set, Target: field, Text: fmt.Sprint(i)})))
			must(t, errorOf(v.Inspect(t.Context(), v.page, field)))
			must(t, errorOf(v.Snapshot(t.Context(), v.page)))
			v.current()
		}
		pages, err := chrome.PageHeap(t.Context(), v.Browser)
		must(t, err)
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc), pages
	}
	calls := *sessionCalls
	ours, pages := heaps(400)
	oursLater, pagesLater := heaps(calls)
	t.Logf("%d calls added %d bytes here and %d in the page", calls, oursLater-ours, pagesLater-pages)
	if oursLater-ours > 200<<10 || pagesLater-pages > 1<<20 {
		t.Error("that is growth")
	}
}

func TestChromesOwnPopupsDoNotTakeTheKeys(t *testing.T) {
	v := launch(t, chrometest.Launcher(t), serving(site{
		"/": `<input id=text><select><option>a<option>s</select><input type=date><input type=color><input type=file>`,
	})).open(home)
	for _, opener := range []string{"select", "[type=date]", "[type=color]", "[type=file]"} {
		v.send(opener, driver.Input{Kind: driver.Click})
		v.send("#text", driver.Input{Kind: driver.Type, Text: opener})
		if got := v.find("#text").Control.Value; got != opener {
			t.Errorf("after a click on %s the field holds %q", opener, got)
		}
	}
}

func TestALoopOfDialogsEnds(t *testing.T) {
	v := launch(t, chrometest.Launcher(t), serving(site{"/": `<script>for (;;) alert(1)</script>`}))
	_, err := v.Navigate(t.Context(), v.page, home)
	if breach, ok := errors.AsType[*driver.LimitError](err); !ok || breach.Limit != driver.LimitScriptTime {
		t.Errorf("Navigate returned %v", err)
	}
}
