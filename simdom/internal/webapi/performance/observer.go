package performance

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// The types of entry that are recorded, and those that never are, as nothing is painted or slow.
const (
	recordedTypes = "mark measure navigation resource"
	silentTypes   = "element event first-input interaction-contentful-paint largest-contentful-paint layout-shift " +
		"long-animation-frame longtask paint soft-navigation visibility-state"
)

// An observer is the Go side of a PerformanceObserver.
type observer struct {
	js.Wrapper
	callback goja.Value
	types    []string
	queued   entryList
}

type entryList []*entry

// Bind implements [js.SelfAware].
func (o *observer) Bind(r *js.Realm, object *goja.Object) {
	o.Wrapper = js.Wrapper{Realm: r, Object: object}
}

func (o *observer) offer(e *entry) {
	if !slices.Contains(o.types, e.kind) {
		return
	}
	o.queued = append(o.queued, e)
	if len(o.queued) == 1 {
		o.Realm.Post(o.deliver)
	}
}

func (o *observer) take() entryList {
	taken := o.queued
	o.queued = nil
	return taken
}

func (o *observer) deliver() {
	if r := o.Realm; len(o.queued) > 0 {
		r.Call(o.callback, o.Object, r.Create("PerformanceObserverEntryList", o.take()), o.Object, r.NewObject())
	}
}

func observe(c js.Call, o *observer) {
	t, options := timelineOf(c.Realm), c.Options(0)
	switch {
	case options.Field("entryTypes") != nil:
		o.types = c.Strings(options.Field("entryTypes"))
	case options.Field("type") != nil:
		o.types = append(o.types, options.Text("type", ""))
	default:
		panic(c.NewTypeError("An observe() call must include either entryTypes or type arguments."))
	}
	for _, kind := range o.types {
		if slices.Contains(strings.Fields(silentTypes), kind) {
			env.Approximated(c.Realm, "PerformanceObserver of painting and responsiveness")
		}
	}
	if !slices.Contains(t.observers, o) {
		t.observers = append(t.observers, o)
	}
	for _, e := range t.entries {
		if options.Bool("buffered") && e.kind == options.Text("type", "") {
			o.offer(e)
		}
	}
}

func observerBinding() js.Binding {
	return js.Binding{
		Construct: func(c js.Call) any { return &observer{callback: c.Callback(0)} },
		Statics: js.Members{"supportedEntryTypes": js.Cached(func(*js.Realm, any) js.Value {
			return slices.Sorted(strings.FieldsSeq(recordedTypes + " " + silentTypes))
		})},
		Members: js.Members{
			"observe":     js.Action(observe),
			"takeRecords": js.Method(func(_ js.Call, o *observer) js.Value { return listed(o.take(), func(*entry) bool { return true }) }),
			"disconnect": js.Action(func(c js.Call, o *observer) {
				t := timelineOf(c.Realm)
				t.observers = slices.DeleteFunc(t.observers, func(other *observer) bool { return other == o })
				o.types, o.queued = nil, nil
			}),
		},
	}
}

func entryListMembers() js.Members {
	return queryMembers(func(_ *js.Realm, list entryList) []*entry { return list })
}

// reportingObserverBinding never calls back, as the browser makes no reports.
func reportingObserverBinding() js.Binding {
	return js.Binding{
		Construct: func(c js.Call) any { return c.Realm },
		Members: js.Members{
			"observe":    js.Action(func(c js.Call, _ any) { env.Approximated(c.Realm, "ReportingObserver") }),
			"disconnect": js.Returning(nil), "takeRecords": js.Returning([]js.Value{}),
		},
	}
}
