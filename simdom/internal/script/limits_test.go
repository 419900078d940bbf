package script_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"runtime"
	"testing"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom"
)

const nest = "let deep = []; for (let i = 0; i < 1e4; i++) deep = [deep]; "

const packed = "const bytes = new Uint8Array(3e7); "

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
			"loop in a timer":    "setTimeout(() => { for (;;); })",
			"loop in a frame":    "document.head.append(document.createElement('iframe')); frames[0].eval('for (;;);')",
			"clock that waits":   "const end = Date.now() + 1e9; while (Date.now() < end);",
			"backtracking":       `/^(?=a)(a+)+$/.test("a".repeat(64) + "!")`,
			"shared JSON":        "let o = []; for (let i = 0; i < 60; i++) o = [o, o]; JSON.stringify(o)",
			"endless iterable":   "new Blob({ [Symbol.iterator]: () => ({ next: Object }) })",
		},
		driver.LimitCallDepth: {
			"recursion":          "(function f() { f() })()",
			"caught recursion":   "(function f() { try { f() } catch { f() } })()",
			"through a built-in": "(function f() { [0].map(f) })()",
			"through a getter":   "({ get x() { return this.x } }).x",
			"through events":     "addEventListener('x', () => dispatchEvent(new Event('x'))); dispatchEvent(new Event('x'))",
			"JSON.parse":         "JSON.parse('['.repeat(1e7))",
			"JSON.stringify":     nest + "JSON.stringify(deep)",
			"join":               nest + "String(deep)",
			"flat":               "const a = []; a.push(a); a.flat(Infinity)",
			"structuredClone":    nest + "structuredClone(deep)",
			"in a promise":       "Promise.resolve().then(function f() { f() })",
			"in an error's text": "throw { toString() { return String(this) } }",
		},
		driver.LimitBigInt: {
			"power":            "2n ** 2n ** 40n",
			"shift":            "BigInt(1) << BigInt(2 ** 40)",
			"squaring":         "let n = 3n; for (;;) n *= n",
			"in eval":          `eval("7n ** (7n) ** (6n + (6n))")`,
			"in Function":      `new Function("n", "return n ** n")(BigInt(1e9))`,
			"squaring in eval": `eval("let n = 3n; for (;;) n *= n")`,
			"asUintN":          "BigInt.asUintN(2 ** 36, -1n)",
			"powers":           "let n = 3n; for (;;) n = n ** 9n",
		},
		driver.LimitMatchTime: {"backtracking": `"a".repeat(64).concat("!").replace(/^(?=a)(a+)+$/, "")`},
		driver.LimitScriptMemory: {
			"concat of many":    "let a = [1]; for (;;) a = a.concat([], a, a, a, a, a, a, a)",
			"sums by recursion": "(function f(a, b, n) { n ? f(b, a + b, n - 1) : b.indexOf('z') })('a', 'b', 55)",
			"JSON of holes":     "const a = []; a.length = 4e9; JSON.stringify(a)",
			"Set of holes":      "const a = []; a.length = 4e9; new Set(a)",
			"split":             "'x,'.repeat(1e7).split(',')",
			"match":             "'x'.repeat(2e7).match(/x/g)",
			"apply":             "Array.apply(null, { length: 1e9 })",
			"Reflect.apply":     "Reflect.apply(Array, null, { length: 1e9 })",
			"indexOf":           "const a = []; a[4e9] = 0; a.indexOf(1)",
			"forEach":           "[].forEach.call({ length: 2 ** 50 }, Object)",
			"spread of holes":   "const a = []; a.length = 4e9; Math.max(...a)",
			"replace":           "const s = 'x'.repeat(1e5); s.replace(/x/g, s)",
			"replaceAll":        "const s = 'x'.repeat(1e5); s.replaceAll('x', s)",
			"doubling in eval":  `eval("let s = 'x'; for (let i = 0; i < 40; i++) s += s; s.indexOf('y')")`,
			"sums in Function":  `new Function("s", "let all = ''; for (let i = 0; i < 1e6; i++) all += s; all.indexOf('y')")('x'.repeat(1e5))`,
			"computed name":     "const a = []; a.length = 4e9; a['index' + 'Of'](1)",
			"quoted name":       "const s = 'x'.repeat(1e5); s['replaceAll']('x', s)",
			"destructured name": "const { indexOf } = []; indexOf.call({ length: 2 ** 50 })",
			"typed keys":        packed + "Object.keys(bytes)",
			"typed entries":     packed + "Object.entries(bytes)",
			"typed ownKeys":     packed + "Reflect.ownKeys(bytes)",
			"typed for-in":      packed + "for (const key in bytes) break",
			"typed spread":      packed + "[...bytes]",
			"typed copy":        packed + "({ ...bytes })",
			"typed JSON":        packed + "JSON.stringify({ bytes })",
			"typed join":        packed + "bytes.join('-'.repeat(1e5))",
			"keys of a string":  "Object.keys('x'.repeat(3e7))",
			"repeat":            "'x'.repeat(2 ** 32)",
			"padEnd":            "''.padEnd(2 ** 32)",
			"doubling":          "let s = 'x'; for (;;) s += s",
			"doubling by sum":   "let s = 'x'; for (let i = 0; i < 40; i++) s = s + '-' + s; s.indexOf('y')",
			"doubling concat":   "let s = 'x'; for (;;) s = s.concat(s)",
			"doubling by join":  "let s = 'x'; for (;;) s = [s, s].join('')",
			"doubling template": "let s = 'x'; for (;;) s = `${s}${s}`",
			"doubling property": "const o = { s: 'x' }; for (;;) o['s'] += o['s']",
			"sum of sums":       "let a = 'x', b = 'y'; for (let i = 0; i < 60; i++) { const c = a + b; a = b; b = c }; document.title = b",
			"one string often":  "const s = 'x'.repeat(1e5); let all = ''; for (let i = 0; i < 1e6; i++) all += s; all.indexOf('y')",
			"ArrayBuffer":       "new ArrayBuffer(2 ** 40)",
			"typed array":       "new Float64Array(2 ** 31)",
			"spread":            "[...Array(1e9)]",
			"fill":              "const a = []; a.length = 1e9; a.fill(0)",
			"join":              "const a = []; a[4e9] = 0; a.join('x')",
			"Array.from":        "Array.from({ length: 2 ** 40 })",
			"growing strings":   "const a = []; for (;;) a.push('x'.repeat(1e5))",
			"growing objects":   "const a = []; for (;;) a.push({})",
			"growing by timer":  "const a = []; setInterval(() => a.push(new ArrayBuffer(4e6)))",
		},
	}
	for limit, scripts := range byLimit {
		limits := driver.Limits{ScriptTime: time.Minute, ScriptMemory: 32 << 20}
		if limit == driver.LimitScriptTime {
			limits = driver.Limits{ScriptTime: 50 * time.Millisecond}
		}
		for name, script := range scripts {
			t.Run(string(limit)+"/"+name, func(t *testing.T) {
				p, err := simulate(t, "<script>"+script+"</script>", limits)
				if got, ok := errors.AsType[*driver.LimitError](err); !ok || got.Limit != limit {
					t.Fatalf("got %v, want the %s limit", err, limit)
				}
				if _, err := p.Snapshot(t.Context(), p.id); err != nil {
					t.Errorf("the next call failed too: %v", err)
				}
			})
		}
	}
}

// holdsFewBuffers runs a page that asks for far more than its limit, faster than the watchdog ticks.
func holdsFewBuffers(t *testing.T) {
	t.Helper()
	runtime.GC()
	var before runtime.MemStats
	runtime.ReadMemStats(&before)
	p, err := simulate(t, "<script>var held = []; while (held.length < 50) held.push(new ArrayBuffer(60 << 20))</script>",
		driver.Limits{ScriptTime: time.Minute, ScriptMemory: 64 << 20})
	if got, ok := errors.AsType[*driver.LimitError](err); !ok || got.Limit != driver.LimitScriptMemory {
		t.Fatalf("got %v, want the script memory limit", err)
	}
	// What earlier tests still hold counts as room once it is freed.
	p.want(fmt.Sprint("held.length <= ", 3+before.HeapAlloc/(60<<20)), "true")
}

// loopElsewhere keeps another browser in an endless script, until the returned function ends it.
func loopElsewhere(t *testing.T, script string, limits driver.Limits) (end func() error) {
	started := make(chan struct{})
	mux := http.NewServeMux()
	mux.Handle("/", serve("<script>"+script+"</script>"))
	mux.HandleFunc("/started", func(http.ResponseWriter, *http.Request) { close(started) })
	env := environment(mux)
	env.Limits = limits
	looping := launch(t, simdom.Backend{}, env)
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan error, 1)
	go func() {
		_, err := looping.Navigate(ctx, looping.id, pageURL)
		ended <- err
	}()
	<-started
	return func() error {
		cancel()
		return <-ended
	}
}

func TestLargeAllocationsDoNotOutrunTheLimit(t *testing.T) {
	holdsFewBuffers(t)
}

func TestLargeAllocationsDoNotHideBehindAnotherBrowser(t *testing.T) {
	end := loopElsewhere(t, `const a = [];
		for (let i = 0; ; i++) { a.push(i); a.pop(); if (i == 1e6) navigator.sendBeacon("/started") }`,
		driver.Limits{ScriptTime: time.Minute, ScriptMemory: 1 << 40})
	defer func() { _ = end() }()
	holdsFewBuffers(t)
}

func TestALoopIsNotBlamedForAnotherBrowsersMemory(t *testing.T) {
	limits := driver.Limits{ScriptTime: time.Minute, ScriptMemory: 32 << 20}
	end := loopElsewhere(t, "navigator.sendBeacon('/started'); for (;;);", limits)
	_, err := simulate(t, "<script>const a = []; for (;;) a.push({})</script>", limits)
	if got, ok := errors.AsType[*driver.LimitError](err); !ok || got.Limit != driver.LimitScriptMemory {
		t.Errorf("the page that fills memory gave %v", err)
	}
	if err := end(); !errors.Is(err, context.Canceled) {
		t.Errorf("the page that only loops gave %v", err)
	}
}

func TestThreeQuartersOfALimitWorks(t *testing.T) {
	p, err := simulate(t, "", driver.Limits{ScriptTime: time.Minute, ScriptMemory: 64 << 20})
	if err != nil {
		t.Fatal(err)
	}
	p.want("(function f(n) { return n && f(n - 1) + 1 })(1500)", "1500")
	p.want("JSON.stringify(JSON.parse('['.repeat(1500) + ']'.repeat(1500))).length", "3000")
	p.want("{ let s = 'x', n = 0; for (const k of [1, 2]) { n += k + n; s += `${k}` + s }; return [s, n] }", "x1x2x1x,4")
	p.want("[(2n ** 786432n).toString(2).length, 1n ** 2n ** 40n, 3n * 4n << 1n, 2 ** 3 * 2]", "786433,1,24,16")
	p.want("(function (é, o) { return eval(\"let s = 'é'; for (const k of [1, 2]) { s += é; s = s + (o).x + `${k}${é}` }; s\") })('a', { x: 'b' })", "éab1aab2a")
	p.want("eval('let n = 2n; n **= (1n + 1n); [n * (2n) ** (1n, 2n) * -(n), (n << 1n) * n, 2 ** (1 + 1) ** 2] // end')", "-64,32,16")
	p.want("{ const sparse = []; sparse[4e9] = 1; for (const key in sparse) return [key, Object.keys(sparse)] }", "4000000000,4000000000")
	p.want("new ArrayBuffer(48 << 20).byteLength >> 20", "48")
	p.want("{ let n = 0; for (let i = 0; i < 500; i++) n += new ArrayBuffer(1e6).byteLength; return n }", "500000000")
}

// On a busy machine, goja gives up on the match before the script's time is used up.
func TestARunawayMatchCannotBeCaught(t *testing.T) {
	_, err := simulate(t, `<script>try { /^(?=a)(a+)+$/.test("a".repeat(64) + "!") } catch {}</script>`, driver.Limits{})
	if got, ok := errors.AsType[*driver.LimitError](err); !ok || got.Limit != driver.LimitScriptTime {
		t.Errorf("got %v, want the script time limit", err)
	}
}

func TestScriptsRunAgainAfterALimit(t *testing.T) {
	p, err := simulate(t, "<script>var n = 1; Promise.resolve().then(() => { for (;;); }); (function f() { f() })()</script>", driver.Limits{})
	if err == nil {
		t.Fatal("endless recursion passed")
	}
	p.want("n + 1", "2")
}

func TestWorkThatNeverEndsSettles(t *testing.T) {
	p, err := simulate(t, `<script>
		var n = 0;
		(function timer() { n++; setTimeout(timer) })();
		(function frame() { requestAnimationFrame(frame) })();
		const { port1, port2 } = new MessageChannel();
		(port1.onmessage = () => port2.postMessage(0))();
		(onmessage = () => postMessage(0))();
	</script>`, driver.Limits{ScriptTime: time.Minute})
	if err != nil {
		t.Fatal(err)
	}
	p.want("n > 100", "true")
}

func TestAnEndedContextStopsAScript(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	mux := http.NewServeMux()
	mux.Handle("/", serve("<script>navigator.sendBeacon('/cancel'); for (;;);</script>"))
	mux.HandleFunc("/cancel", func(http.ResponseWriter, *http.Request) { go cancel() })
	env := environment(mux)
	env.Limits.ScriptTime = time.Minute
	p := launch(t, simdom.Backend{}, env)
	if _, err := p.Navigate(ctx, p.id, pageURL); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
}
