package performance

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/browser"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/messaging"
)

// An entry is the Go side of a PerformanceEntry.
type entry struct {
	name, kind      string
	start, duration float64
	detail          goja.Value
	request         *browser.Timing // of a resource or the navigation
	object          *goja.Object
}

// A timeline holds a realm's entries, and who waits for more.
type timeline struct {
	started   bool
	entries   []*entry
	observers []*observer
}

var timelines = js.PerRealm[timeline]()

// timelineOf returns the realm's timeline, which from then on follows its window's requests.
func timelineOf(r *js.Realm) *timeline {
	t, w := timelines.Of(r), env.Window(r)
	if t.started || env.IsWorker(r) {
		return t
	}
	t.started = true
	navigation := &browser.Timing{URL: w.Document().Href(), Initiator: "navigation", Status: w.Status()}
	t.add(r, "PerformanceNavigationTiming", &entry{name: navigation.URL, kind: "navigation", request: navigation})
	w.FollowTimings(func(request browser.Timing) {
		start := js.Milliseconds(request.Start)
		t.add(r, "PerformanceResourceTiming", &entry{
			name: request.URL, kind: "resource", start: start, duration: js.Milliseconds(request.End) - start, request: &request,
		})
	})
	return t
}

func (t *timeline) add(r *js.Realm, className string, e *entry) goja.Value {
	e.object = r.Create(className, e)
	t.entries = append(t.entries, e)
	for _, o := range t.observers {
		o.offer(e)
	}
	return e.object
}

// listed returns the objects of the entries that pass a test, by their start.
func listed(entries []*entry, wanted func(*entry) bool) []js.Value {
	found := []js.Value{}
	for _, e := range slices.SortedStableFunc(slices.Values(entries), func(a, b *entry) int { return cmp.Compare(a.start, b.start) }) {
		if wanted(e) {
			found = append(found, e.object)
		}
	}
	return found
}

// queryMembers are the methods that look for entries.
func queryMembers[T any](entries func(r *js.Realm, this T) []*entry) js.Members {
	query := func(wanted func(c js.Call, e *entry) bool) js.Member {
		return js.Method(func(c js.Call, this T) js.Value {
			return listed(entries(c.Realm, this), func(e *entry) bool { return wanted(c, e) })
		})
	}
	return js.Members{
		"getEntries":       query(func(js.Call, *entry) bool { return true }),
		"getEntriesByType": query(func(c js.Call, e *entry) bool { return e.kind == c.Text(0) }),
		"getEntriesByName": query(func(c js.Call, e *entry) bool { return e.name == c.Text(0) && e.kind == c.TextOr(1, e.kind) }),
	}
}

func detailOf(r *js.Realm, options js.Options) goja.Value {
	return messaging.Restore(r, messaging.TakeSnapshot(r, cmp.Or(options.Field("detail"), goja.Null())))
}

// timeOf takes a time, or the name of a mark or of a moment of the load.
func timeOf(r *js.Realm, v goja.Value) float64 {
	if goja.IsNumber(v) && v.ToFloat() < 0 {
		panic(r.NewTypeError("A time cannot be negative."))
	}
	if goja.IsNumber(v) {
		return v.ToFloat()
	}
	name := js.ToString(v)
	for _, e := range slices.Backward(timelineOf(r).entries) {
		if e.kind == "mark" && e.name == name {
			return e.start
		}
	}
	if !slices.Contains(strings.Fields(legacyMoments), name) {
		panic(r.Exception("SyntaxError", "The mark '%s' does not exist.", name))
	}
	at, _ := momentOf(r, name)
	return at
}

func newMark(c js.Call) *entry {
	mark := &entry{name: c.Text(0), kind: "mark", start: c.Elapsed(), detail: detailOf(c.Realm, c.Options(1))}
	if start := c.Options(1).Field("startTime"); start != nil {
		mark.start = timeOf(c.Realm, start.ToNumber())
	}
	return mark
}

func measure(c js.Call) js.Value {
	options := c.Options(1)
	from, to, length := options.Field("start"), options.Field("end"), options.Field("duration")
	if options.Object == nil && !js.IsNothing(c.Arg(1)) {
		from = c.Arg(1).ToString()
	}
	if c.Has(2) {
		to = c.Arg(2).ToString()
	}
	start, end := 0.0, c.Elapsed()
	if from != nil {
		start = timeOf(c.Realm, from)
	}
	if to != nil {
		end = timeOf(c.Realm, to)
	}
	if length != nil && from != nil {
		end = start + length.ToFloat()
	} else if length != nil {
		start = end - length.ToFloat()
	}
	e := &entry{name: c.Text(0), kind: "measure", start: start, duration: end - start, detail: detailOf(c.Realm, options)}
	return timelineOf(c.Realm).add(c.Realm, "PerformanceMeasure", e)
}

func performanceMembers() js.Members {
	forget := func(kind string) js.Member {
		return js.Action(func(c js.Call, _ any) {
			t := timelineOf(c.Realm)
			t.entries = slices.DeleteFunc(t.entries, func(e *entry) bool { return e.kind == kind && e.name == c.TextOr(0, e.name) })
		})
	}
	return queryMembers(func(r *js.Realm, _ any) []*entry { return timelineOf(r).entries }).With(js.Members{
		"now":        js.Function(func(c js.Call) js.Value { return c.Elapsed() }),
		"timeOrigin": js.Get(func(r *js.Realm, _ any) js.Value { return timeOrigin(r) }),
		"timing":     domapi.Singleton("PerformanceTiming"),
		"navigation": domapi.Singleton("PerformanceNavigation"),
		"memory":     js.Get(memory),
		"mark":       js.Function(func(c js.Call) js.Value { return timelineOf(c.Realm).add(c.Realm, "PerformanceMark", newMark(c)) }),
		"measure":    js.Function(measure),
		"toJSON":     toJSON("timeOrigin timing navigation"),

		"clearMarks": forget("mark"), "clearMeasures": forget("measure"), "clearResourceTimings": forget("resource"),
		"setResourceTimingBufferSize": js.Action(func(c js.Call, _ any) { env.Window(c.Realm).KeepTimings(js.ToOffset(c.Arg(0))) }),
		"interactionCount":            js.Get(func(r *js.Realm, _ any) js.Value { return env.Window(r).Interactions() }),
	})
}

// toJSON makes a method that copies the named properties.
func toJSON(names string) js.Member {
	return js.Function(func(c js.Call) js.Value {
		var fields []js.Pair
		for name := range strings.FieldsSeq(names) {
			fields = append(fields, js.Field(name, c.This.ToObject(c.Runtime).Get(name)))
		}
		return c.Record(fields...)
	})
}

const entryFields = "name entryType startTime duration "

func entryMembers() js.Members {
	return js.Members{
		"name":         js.Prop(func(e *entry) string { return e.name }),
		"entryType":    js.Prop(func(e *entry) string { return e.kind }),
		"startTime":    js.Prop(func(e *entry) float64 { return e.start }),
		"toJSON":       toJSON(entryFields),
		"navigationId": js.Fixed(1), // No navigation is a soft one.
		"duration": js.Get(func(r *js.Realm, e *entry) js.Value {
			if e.kind == "navigation" {
				end, _ := momentOf(r, "loadEventEnd")
				return end
			}
			return e.duration
		}),
	}
}

func detailMembers() js.Members {
	return js.Members{"detail": js.Prop(func(e *entry) goja.Value { return e.detail })}
}

func markBinding() js.Binding {
	return js.Binding{Construct: func(c js.Call) any { return newMark(c) }, Members: detailMembers()}
}

// memory has the coarse figures that Chrome gives a small page.
func memory(r *js.Realm, _ any) js.Value {
	env.Approximated(r, "Performance.memory")
	return r.Record(js.Field("totalJSHeapSize", 1e7), js.Field("usedJSHeapSize", 1e7), js.Field("jsHeapSizeLimit", 3.76e9))
}

func performanceGlobals() js.Members {
	return js.AllReplaceable(js.Members{"performance": domapi.Singleton("Performance")})
}
