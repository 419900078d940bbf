package console

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// tallies holds a realm's counters and the starts of its timers, by their labels.
type tallies struct {
	counts map[string]int
	timers map[string]float64
}

var tallied = js.PerRealm[tallies]()

func talliesOf(r *js.Realm) *tallies {
	t := tallied.Of(r)
	if t.counts == nil {
		t.counts, t.timers = map[string]int{}, map[string]float64{}
	}
	return t
}

// logging makes a method that does nothing unless someone reads the console.
func logging(f func(c js.Call)) js.Member {
	return js.Function(func(c js.Call) js.Value {
		if env.Listens(c.Realm) {
			f(c)
		}
		return nil
	})
}

func printing(level driver.Level) js.Member {
	return logging(func(c js.Call) { env.Log(c.Realm, level, format(c.Realm, c.Args)) })
}

func labelled(f func(r *js.Realm, t *tallies, label string)) js.Member {
	return logging(func(c js.Call) { f(c.Realm, talliesOf(c.Realm), c.TextOr(0, "default")) })
}

func logTime(r *js.Realm, t *tallies, label string) {
	if start, ok := t.timers[label]; ok {
		env.Log(r, driver.LevelLog, fmt.Sprintf("%s: %v ms", label, r.Elapsed()-start))
	}
}

func consoleBinding() js.Binding {
	statics := js.Members{
		"warn":  printing(driver.LevelWarning),
		"error": printing(driver.LevelError),
		"assert": logging(func(c js.Call) {
			if !c.Bool(0) {
				env.Log(c.Realm, driver.LevelError, cmp.Or(format(c.Realm, c.Args[min(len(c.Args), 1):]), "console.assert"))
			}
		}),
		"count": labelled(func(r *js.Realm, t *tallies, label string) {
			t.counts[label]++
			env.Log(r, driver.LevelLog, fmt.Sprintf("%s: %d", label, t.counts[label]))
		}),
		"countReset": labelled(func(_ *js.Realm, t *tallies, label string) { delete(t.counts, label) }),
		"time":       labelled(func(r *js.Realm, t *tallies, label string) { t.timers[label] = r.Elapsed() }),
		"timeLog":    labelled(logTime),
		"timeEnd": labelled(func(r *js.Realm, t *tallies, label string) {
			logTime(r, t, label)
			delete(t.timers, label)
		}),
		"createTask": js.Function(func(c js.Call) js.Value {
			return c.Record(js.Field("run", func(task goja.FunctionCall) goja.Value { return c.Call(task.Argument(0), goja.Undefined()) }))
		}),
	}
	for name := range strings.FieldsSeq("debug dir dirxml group groupCollapsed info log table trace") {
		statics[name] = printing(driver.LevelLog)
	}
	// These show only in the developer tools.
	for name := range strings.FieldsSeq("clear groupEnd profile profileEnd timeStamp") {
		statics[name] = js.Returning(nil)
	}
	return js.Binding{Statics: statics}
}
