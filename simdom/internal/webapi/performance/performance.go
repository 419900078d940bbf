package performance

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// A performanceEntry is a mark, a measure or the navigation.
type performanceEntry struct {
	name, kind      string
	start, duration float64
}

func addEntry(r *js.Realm, className string, e *performanceEntry) js.Value {
	timelines.Of(r).entries = append(timelines.Of(r).entries, e)
	return r.Create(className, e)
}

// markTime returns the time of the latest mark with a name.
func markTime(r *js.Realm, name string) float64 {
	for _, e := range slices.Backward(timelines.Of(r).entries) {
		if e.kind == "mark" && e.name == name {
			return e.start
		}
	}
	panic(r.Exception("SyntaxError", "The mark '%s' does not exist.", name))
}

func measure(c js.Call) js.Value {
	start, end := 0.0, c.Elapsed()
	bound := func(into *float64, i int, field string) {
		v := c.Options(1).Field(field)
		if c.Options(1).Object == nil && c.Has(i) {
			v = c.Arg(i)
		}
		if goja.IsNumber(v) {
			*into = v.ToFloat()
		} else if v != nil {
			*into = markTime(c.Realm, js.ToString(v))
		}
	}
	bound(&start, 1, "start")
	bound(&end, 2, "end")
	return addEntry(c.Realm, "PerformanceMeasure", &performanceEntry{c.Text(0), "measure", start, end - start})
}

func performanceBinding() js.Binding {
	forget := func(kind string) js.Member {
		return js.Function(func(c js.Call) js.Value {
			timelines.Of(c.Realm).entries = slices.DeleteFunc(timelines.Of(c.Realm).entries, func(e *performanceEntry) bool {
				return e.kind == kind && e.name == c.TextOr(0, e.name)
			})
			return nil
		})
	}
	return js.Binding{Members: js.Members{
		"now":        js.Function(func(c js.Call) js.Value { return c.Elapsed() }),
		"timeOrigin": js.Get(func(r *js.Realm, _ any) js.Value { return timeOrigin(r) }),
		"timing":     domapi.Singleton("PerformanceTiming"), "navigation": domapi.Singleton("PerformanceNavigation"),
		"mark": js.Function(func(c js.Call) js.Value {
			return addEntry(c.Realm, "PerformanceMark", &performanceEntry{name: c.Text(0), kind: "mark", start: c.Elapsed()})
		}),
		"measure":       js.Function(measure),
		"clearMarks":    forget("mark"),
		"clearMeasures": forget("measure"),
		"getEntriesByName": js.Function(func(c js.Call) js.Value {
			return findEntries(c, func(e *performanceEntry) bool { return e.name == c.Text(0) })
		}),
		"getEntriesByType": js.Function(func(c js.Call) js.Value {
			if c.Text(0) == "navigation" {
				return []js.Value{c.Create("PerformanceNavigationTiming", &performanceEntry{name: env.Document(c.Realm).URL().String(), kind: "navigation"})}
			}
			return findEntries(c, func(e *performanceEntry) bool { return e.kind == c.Text(0) })
		}),
	}}
}

func performanceEntryBinding() js.Binding {
	return js.Binding{Members: js.Members{
		"name":      js.Prop(func(e *performanceEntry) string { return e.name }),
		"entryType": js.Prop(func(e *performanceEntry) string { return e.kind }),
		"startTime": js.Prop(func(e *performanceEntry) float64 { return e.start }),
		"duration":  js.Prop(func(e *performanceEntry) float64 { return e.duration }),
	}}
}

func findEntries(c js.Call, keep func(*performanceEntry) bool) []js.Value {
	var found []js.Value
	for _, e := range timelines.Of(c.Realm).entries {
		if keep(e) {
			found = append(found, c.Create("PerformanceEntry", e))
		}
	}
	return found
}

func timeOrigin(r *js.Realm) float64 {
	return float64(env.Browser(r).Now().Add(-env.Window(r).Elapsed()).UnixMicro()) / 1000
}

// loadTimes makes the moments of a page's load that analytics read. All fall at
// its start, which is given as since(r).
func loadTimes(names string, since func(*js.Realm) float64) js.Members {
	ms := js.Members{}
	for name := range strings.FieldsSeq(names) {
		ms[name] = js.Get(func(r *js.Realm, _ any) js.Value { return since(r) })
	}
	return ms
}

const documentTimes = "domInteractive domContentLoadedEventStart domContentLoadedEventEnd domComplete loadEventStart loadEventEnd"

func legacyTimingBinding() js.Binding {
	const requestTimes = " navigationStart fetchStart domainLookupStart domainLookupEnd connectStart connectEnd requestStart responseStart responseEnd domLoading"
	return js.Binding{Members: loadTimes(documentTimes+requestTimes, timeOrigin)}
}

func navigationTimingBinding() js.Binding {
	return js.Binding{Members: loadTimes(documentTimes+" activationStart", func(*js.Realm) float64 { return 0 }).With(js.Members{
		"type": js.Get(func(r *js.Realm, _ any) js.Value { return env.Window(r).NavigationType() }),
	})}
}

func legacyNavigationBinding() js.Binding {
	return js.Binding{Members: js.Members{"type": js.Get(func(r *js.Realm, _ any) js.Value {
		return slices.Index([]string{"navigate", "reload", "back_forward"}, env.Window(r).NavigationType())
	})}}
}

// performanceObserverBinding never calls back: nothing is painted, laid out or slow.
func performanceObserverBinding() js.Binding {
	const types = "element event first-input interaction-contentful-paint largest-contentful-paint layout-shift long-animation-frame " +
		"longtask mark measure navigation paint resource soft-navigation visibility-state"
	return js.Binding{
		Construct: func(c js.Call) any { return c.Realm },
		Statics:   js.Members{"supportedEntryTypes": js.Cached(func(*js.Realm, any) js.Value { return strings.Fields(types) })},
		Members: js.Members{
			"disconnect": js.Returning(nil), "takeRecords": js.Returning([]js.Value{}),
			"observe": js.Function(func(c js.Call) js.Value {
				asked := strings.Split(c.Options(0).Text("type", c.Options(0).Text("entryTypes", "")), ",")
				if slices.Contains(asked, "mark") || slices.Contains(asked, "measure") {
					c.Unsupported("PerformanceObserver for marks and measures")
				}
				return nil
			}),
		},
	}
}

func performanceGlobals() js.Members {
	return js.AllReplaceable(js.Members{
		"performance": domapi.Singleton("Performance"),
	})
}

// A timeline holds a realm's marks and measures.
type timeline struct{ entries []*performanceEntry }

var timelines = js.PerRealm[timeline]()
