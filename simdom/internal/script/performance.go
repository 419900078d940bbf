package script

import (
	"slices"
	"strings"

	"github.com/dop251/goja"
)

// A performanceEntry is a mark, a measure or the navigation.
type performanceEntry struct {
	name, kind      string
	start, duration float64
}

func (r *realm) addEntry(className string, e *performanceEntry) value {
	r.entries = append(r.entries, e)
	return r.create(className, e)
}

// markTime returns the time of the latest mark with a name.
func (r *realm) markTime(name string) float64 {
	for _, e := range slices.Backward(r.entries) {
		if e.kind == "mark" && e.name == name {
			return e.start
		}
	}
	panic(r.exception("SyntaxError", "The mark '%s' does not exist.", name))
}

func measure(c call) value {
	start, end := 0.0, c.elapsed()
	bound := func(into *float64, i int, field string) {
		v := c.options(1).get(field)
		if c.options(1).Object == nil && c.has(i) {
			v = c.arg(i)
		}
		if goja.IsNumber(v) {
			*into = v.ToFloat()
		} else if v != nil {
			*into = c.markTime(toString(v))
		}
	}
	bound(&start, 1, "start")
	bound(&end, 2, "end")
	return c.addEntry("PerformanceMeasure", &performanceEntry{c.text(0), "measure", start, end - start})
}

func performanceBinding() binding {
	forget := func(kind string) member {
		return function(func(c call) value {
			c.entries = slices.DeleteFunc(c.entries, func(e *performanceEntry) bool {
				return e.kind == kind && e.name == c.textOr(0, e.name)
			})
			return nil
		})
	}
	return binding{members: members{
		"now":        function(func(c call) value { return c.elapsed() }),
		"timeOrigin": get(func(r *realm, _ any) value { return r.timeOrigin() }),
		"timing":     singleton("PerformanceTiming"), "navigation": singleton("PerformanceNavigation"),
		"mark": function(func(c call) value {
			return c.addEntry("PerformanceMark", &performanceEntry{name: c.text(0), kind: "mark", start: c.elapsed()})
		}),
		"measure":       function(measure),
		"clearMarks":    forget("mark"),
		"clearMeasures": forget("measure"),
		"getEntriesByName": function(func(c call) value {
			return findEntries(c, func(e *performanceEntry) bool { return e.name == c.text(0) })
		}),
		"getEntriesByType": function(func(c call) value {
			if c.text(0) == "navigation" {
				return []value{c.create("PerformanceNavigationTiming", &performanceEntry{name: c.doc.URL().String(), kind: "navigation"})}
			}
			return findEntries(c, func(e *performanceEntry) bool { return e.kind == c.text(0) })
		}),
	}}
}

func performanceEntryBinding() binding {
	return binding{members: members{
		"name":      prop(func(e *performanceEntry) string { return e.name }),
		"entryType": prop(func(e *performanceEntry) string { return e.kind }),
		"startTime": prop(func(e *performanceEntry) float64 { return e.start }),
		"duration":  prop(func(e *performanceEntry) float64 { return e.duration }),
	}}
}

func findEntries(c call, keep func(*performanceEntry) bool) []value {
	var found []value
	for _, e := range c.entries {
		if keep(e) {
			found = append(found, c.create("PerformanceEntry", e))
		}
	}
	return found
}

func (r *realm) timeOrigin() float64 {
	return float64(r.browser.Now().Add(-r.window.Elapsed()).UnixMicro()) / 1000
}

// loadTimes makes the moments of a page's load that analytics read. All fall at
// its start, which is given as since(r).
func loadTimes(names string, since func(*realm) float64) members {
	ms := members{}
	for name := range strings.FieldsSeq(names) {
		ms[name] = get(func(r *realm, _ any) value { return since(r) })
	}
	return ms
}

const documentTimes = "domInteractive domContentLoadedEventStart domContentLoadedEventEnd domComplete loadEventStart loadEventEnd"

func legacyTimingBinding() binding {
	const requestTimes = " navigationStart fetchStart domainLookupStart domainLookupEnd connectStart connectEnd requestStart responseStart responseEnd domLoading"
	return binding{members: loadTimes(documentTimes+requestTimes, (*realm).timeOrigin)}
}

func navigationTimingBinding() binding {
	return binding{members: loadTimes(documentTimes+" activationStart", func(*realm) float64 { return 0 }).with(members{
		"type": get(func(r *realm, _ any) value { return r.doc.NavigationType() }),
	})}
}

func legacyNavigationBinding() binding {
	return binding{members: members{"type": get(func(r *realm, _ any) value {
		return slices.Index([]string{"navigate", "reload", "back_forward"}, r.doc.NavigationType())
	})}}
}

// performanceObserverBinding never calls back: nothing is painted, laid out or slow.
func performanceObserverBinding() binding {
	const types = "element event first-input interaction-contentful-paint largest-contentful-paint layout-shift long-animation-frame " +
		"longtask mark measure navigation paint resource soft-navigation visibility-state"
	return binding{
		construct: func(c call) any { return c.realm },
		statics:   members{"supportedEntryTypes": cached(func(*realm, any) value { return strings.Fields(types) })},
		members: members{
			"disconnect": returning(nil), "takeRecords": returning([]value{}),
			"observe": function(func(c call) value {
				asked := strings.Split(c.options(0).text("type", c.options(0).text("entryTypes", "")), ",")
				if slices.Contains(asked, "mark") || slices.Contains(asked, "measure") {
					c.unsupported("PerformanceObserver for marks and measures")
				}
				return nil
			}),
		},
	}
}
