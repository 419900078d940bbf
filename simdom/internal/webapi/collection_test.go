package webapi_test

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

func TestLiveListsFollowTheChangesThatConcernThem(t *testing.T) {
	onBoth(t, func(t *testing.T, l driver.Launcher) {
		p := open(t, l, serve(`<form id=f><input class=a><select multiple><option>x</select></form><a></a><template><input name=late></template>
			<script>const around = (read, change) => [read(), (change(), read())], [input, select] = f.elements</script>`))
		for expression, want := range map[string]string{
			"(list => around(() => list.length, () => input.className = 'b'))(document.getElementsByClassName('a'))": "1,0",
			"around(() => select.selectedOptions.length, () => select.options[0].selected = true)":                   "0,1",
			"around(() => document.links.length, () => document.querySelector('a').href = '/')":                      "0,1",
			"around(() => !!f.renamed, () => input.name = 'renamed')":                                                "false,true",
			"around(() => !!f.late, () => f.append(document.querySelector('template').content))":                     "false,true",
			"around(() => localStorage.key(0), () => localStorage.added = 1)":                                        ",added",
		} {
			p.want(expression, want)
		}
	})
}

// Allocation doesn't depend on the machine, so a test can hold its growth.
func TestALoopOverAListAllocatesInProportion(t *testing.T) {
	for _, loop := range []string{
		"for (let i = 0; i < n; i++) form.append(Object.assign(document.createElement('input'), {name: 'f' + i}))",
		"form.innerHTML = '<p>'.repeat(n); for (let i = 0; i < form.children.length; i++) form.children[i].className = 'a'",
		"form.innerHTML = '<p class=a>'.repeat(n); for (const p of form.getElementsByClassName('a')) p.hidden = true",
		"for (let i = 0; i < n; i++) localStorage[i] = 1; for (let i = 0; i < n; i++) localStorage.key(i)",
	} {
		allocated := func(n int) float64 {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			p, err := simulate(t, fmt.Sprintf("<form id=form></form><script>const n = %d; %s</script>", n, loop), driver.Limits{})
			if thrown := p.PageErrors(); err != nil || thrown != nil {
				t.Fatal(err, thrown)
			}
			runtime.ReadMemStats(&after)
			return float64(after.TotalAlloc - before.TotalAlloc)
		}
		if ratio := allocated(2000) / allocated(200); ratio > 15 {
			t.Errorf("ten times the items allocate %.1f times as much in %s", ratio, loop)
		}
	}
}
