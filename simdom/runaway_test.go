package simdom_test

import (
	"context"
	"errors"
	"math"
	"net/http"
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/dlclark/regexp2/v2"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

func runScript(t *testing.T, script string, limits driver.Limits) error {
	t.Helper()
	browser, tab, err := open(t, page("<script>"+script+"</script>"), limits)
	if _, err := browser.Snapshot(t.Context(), tab); err != nil {
		t.Errorf("the next call failed: %v", err)
	}
	return err
}

func TestRunawayScriptsFailByTheLimitsName(t *testing.T) {
	byLimit := map[driver.Limit]map[string]string{
		driver.LimitScriptTime: {
			"loop":               "for (;;);",
			"loop that catches":  "for (;;) try { for (;;); } catch {} finally { continue }",
			"promise chain":      "(function again() { Promise.resolve().then(again) })()",
			"await loop":         "(async () => { for (;;) await 0 })()",
			"microtasks":         "(function again() { queueMicrotask(again) })()",
			"mutation observer":  "new MutationObserver(() => { document.head.id++ }).observe(document.head, {attributes: true}); document.head.id = 0",
			"loop in a listener": "addEventListener('load', () => { for (;;); })",
			"loop in a frame":    "document.head.append(document.createElement('iframe')); frames[0].eval('for (;;);')",
			"clock that waits":   "const end = Date.now() + 1e9; while (Date.now() < end);",
			"busy interval":      "setInterval(() => { for (let i = 0; i < 1e5; i++); })",
			"endless iterable":   "new Blob({ [Symbol.iterator]: () => ({ next: Object }) })",
		},
		driver.LimitCallDepth: {
			"recursion":          "(function f() { f() })()",
			"caught recursion":   "(function f() { try { f() } catch { f() } })()",
			"through a built-in": "(function f() { [0].map(f) })()",
			"through a getter":   "({ get x() { return this.x } }).x",
			"through events":     "addEventListener('x', () => dispatchEvent(new Event('x'))); dispatchEvent(new Event('x'))",
			"in a promise":       "Promise.resolve().then(function f() { f() })",
			"in an error's text": "throw { toString() { return String(this) } }",
		},
		driver.LimitScriptMemory: {
			"repeat":           "'x'.repeat(2 ** 32)",
			"padEnd":           "''.padEnd(2 ** 32)",
			"ArrayBuffer":      "new ArrayBuffer(2 ** 40)",
			"typed array":      "new Float64Array(2 ** 31)",
			"fill":             "Array(1e9).fill(0)",
			"Array.from":       "Array.from({ length: 2 ** 40 })",
			"doubling array":   "let a = [1]; for (;;) a = a.concat(a)",
			"doubling spread":  "let a = [1]; for (;;) a = [...a, ...a]",
			"doubling text":    "let s = 'é'; while (!s.endsWith('x')) s += s",
			"growing text":     "let s = ''; for (;;) s += 'more'",
			"growing strings":  "const a = []; for (;;) a.push('x'.repeat(1e5))",
			"growing objects":  "const a = []; for (;;) a.push({})",
			"growing buffers":  "const a = []; for (;;) a.push(new ArrayBuffer(20 << 20))",
			"growing by timer": "const a = []; setInterval(() => a.push(new ArrayBuffer(4e6)))",
			"on a deep stack":  "const a = []; (function f(n) { if (n) [n - 1].forEach(f); else for (;;) a.push({}) })(40)",
		},
	}
	for limit, scripts := range byLimit {
		limits := driver.Limits{ScriptTime: time.Minute, ScriptMemory: 32 << 20}
		if limit == driver.LimitScriptTime {
			limits = driver.Limits{ScriptTime: 50 * time.Millisecond}
		}
		for name, script := range scripts {
			t.Run(string(limit)+"/"+name, func(t *testing.T) { wantLimit(t, runScript(t, script, limits), limit) })
		}
	}
}

func TestScriptsWithinTheLimitsRun(t *testing.T) {
	for name, script := range map[string]string{
		"deep recursion": "(function f(n) { return n && f(n - 1) + 1 })(3000)",
		"a large buffer": "var kept = new ArrayBuffer(48 << 20)",
		"much garbage":   "for (let i = 0; i < 300; i++) new ArrayBuffer(1e6)",
		"a long match":   "/^(a|b)*$/.test('ab'.repeat(1e5)); new RegExp('^(a|b)*$').test('ab'.repeat(1e5))",
		"work that never ends": `(function timer() { setTimeout(timer) })(); (function frame() { requestAnimationFrame(frame) })();
			(onmessage = () => postMessage(0))()`,
	} {
		t.Run(name, func(t *testing.T) {
			browser, _, err := open(t, page("<script>"+script+"</script>"), driver.Limits{ScriptMemory: 64 << 20})
			if thrown := browser.PageErrors(); err != nil || len(thrown) > 0 {
				t.Errorf("got %v, and the page threw %v", err, thrown)
			}
		})
	}
}

// meanwhile runs a script that goes on, making garbage, until other has returned.
func meanwhile(t *testing.T, limits driver.Limits, other func()) error {
	t.Helper()
	started, done := make(chan struct{}), make(chan struct{})
	start := sync.OnceFunc(func() { close(started) })
	go func() {
		defer close(done)
		<-started
		other()
	}()
	app := http.NewServeMux()
	app.Handle("/", page(`<script>for (let asked; asked?.status != 200; asked.send()) {
		for (let i = 0; i < 2e4; i++) ({ i });
		asked = new XMLHttpRequest(); asked.open("GET", "/done", false) }</script>`))
	app.HandleFunc("/done", func(w http.ResponseWriter, _ *http.Request) {
		start()
		select {
		case <-done:
		default:
			w.WriteHeader(http.StatusNotFound)
		}
	})
	_, _, err := open(t, app, limits)
	start()
	<-done
	return err
}

func TestAScriptIsNotBlamedForOthersMemory(t *testing.T) {
	limits := driver.Limits{ScriptTime: time.Minute, ScriptMemory: 32 << 20}
	var held [][]byte
	err := meanwhile(t, limits, func() {
		for range 10 {
			held = append(held, make([]byte, 20<<20))
			time.Sleep(15 * time.Millisecond)
		}
		wantLimit(t, runScript(t, "const a = []; for (;;) a.push({})", limits), driver.LimitScriptMemory)
	})
	runtime.KeepAlive(held)
	if err != nil {
		t.Errorf("the page that holds nothing gave %v", err)
	}
}

func TestManySessionsAtOnceBlameOnlyTheRunaway(t *testing.T) {
	const sessions = 50
	// Together they pass both limits many times over, as the test's own memory does.
	limits := driver.Limits{ScriptTime: 500 * time.Millisecond, ScriptMemory: 16 << 20}
	const modest = "var kept = new ArrayBuffer(2 << 20); for (let i = 0; i < 5e4; i++) ({ i })"
	var all sync.WaitGroup
	for i := range sessions {
		all.Go(func() {
			if err := runScript(t, modest, limits); err != nil {
				t.Errorf("session %d: %v", i, err)
			}
		})
	}
	var held [][]byte
	all.Go(func() {
		for range 10 {
			held = append(held, make([]byte, 20<<20))
			time.Sleep(10 * time.Millisecond)
		}
	})
	runaway := runScript(t, "const a = []; for (;;) a.push(new ArrayBuffer(1e5))", driver.Limits{ScriptTime: time.Minute, ScriptMemory: limits.ScriptMemory})
	all.Wait()
	runtime.KeepAlive(held)
	wantLimit(t, runaway, driver.LimitScriptMemory)
}

func TestAScriptIsNotChargedForWaiting(t *testing.T) {
	app := http.NewServeMux()
	app.Handle("/", page(`<script>const slow = new XMLHttpRequest(); slow.open("GET", "/slow", false); slow.send()</script>`))
	app.HandleFunc("/slow", func(http.ResponseWriter, *http.Request) {
		for start := time.Now(); time.Since(start) < 300*time.Millisecond; {
			runtime.Gosched() // The process is busy, and the script is not.
		}
	})
	if _, _, err := open(t, app, driver.Limits{ScriptTime: 100 * time.Millisecond}); err != nil {
		t.Error(err)
	}
}

func TestImportingChangesNothingProcessWide(t *testing.T) {
	if regexp2.DefaultMatchTimeout != math.MaxInt64 {
		t.Errorf("regexp2.DefaultMatchTimeout is %v", regexp2.DefaultMatchTimeout)
	}
}

func TestScriptsRunAgainAfterALimit(t *testing.T) {
	browser, tab, err := open(t, page("<script>var n = 1; Promise.resolve().then(() => { for (;;); }); (function f() { f() })()</script>"), driver.Limits{})
	wantLimit(t, err, driver.LimitCallDepth)
	if err := browser.Eval(t.Context(), tab, "n.toFixed()"); err != nil {
		t.Error(err)
	}
}

func TestAnEndedContextStopsAScript(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	app := http.NewServeMux()
	app.Handle("/", page(""))
	app.HandleFunc("/cancel", func(http.ResponseWriter, *http.Request) { time.AfterFunc(20*time.Millisecond, cancel) })
	browser, tab, err := open(t, app, driver.Limits{ScriptTime: time.Minute})
	if err == nil {
		err = browser.Eval(ctx, tab, "navigator.sendBeacon('/cancel'); for (;;);")
	}
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
}
