package performance

import (
	"math"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/browser"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// Times are on the virtual clock. A request has no steps of its own, so they all fall at its start or its end.
const (
	requestStarts = "fetchStart domainLookupStart domainLookupEnd connectStart connectEnd secureConnectionStart requestStart "
	requestEnds   = "responseStart responseEnd "
	// skippedMoments are of steps that no load here takes.
	skippedMoments  = "unloadEventStart unloadEventEnd redirectStart redirectEnd "
	documentMoments = "domInteractive domContentLoadedEventStart domContentLoadedEventEnd domComplete loadEventStart loadEventEnd "
	legacyMoments   = "navigationStart domLoading " + requestStarts + requestEnds + skippedMoments + documentMoments
)

// momentOf returns when the document's load got to a step, or false if it has not.
func momentOf(r *js.Realm, name string) (float64, bool) {
	milestone, ok := map[string]browser.Milestone{
		"domInteractive": browser.Parsed, "domContentLoadedEventStart": browser.ContentLoaded, "domContentLoadedEventEnd": browser.ContentLoaded,
		"domComplete": browser.LoadBegun, "loadEventStart": browser.LoadBegun, "loadEventEnd": browser.LoadEnded,
	}[name]
	if !ok {
		return 0, !strings.Contains(skippedMoments, name)
	}
	at, reached := env.Window(r).Reached(milestone)
	if !reached {
		return 0, false
	}
	// Scripts take 0 for "not yet", and parsing takes no virtual time.
	return max(js.Milliseconds(at), 0.1), true
}

func timeOrigin(r *js.Realm) float64 {
	return float64(env.Browser(r).Now().Add(-env.Window(r).Elapsed()).UnixMicro()) / 1000
}

func legacyTimingMembers() js.Members {
	ms := js.Members{"toJSON": toJSON(legacyMoments)}
	for name := range strings.FieldsSeq(legacyMoments) {
		ms[name] = js.Get(func(r *js.Realm, _ any) js.Value {
			if at, reached := momentOf(r, name); reached {
				return math.Floor(timeOrigin(r) + at)
			}
			return 0
		})
	}
	return ms
}

const resourceFields = entryFields + requestStarts + requestEnds +
	"initiatorType redirectStart redirectEnd workerStart transferSize encodedBodySize decodedBodySize responseStatus serverTiming "

func resourceTimingMembers() js.Members {
	size := js.Prop(func(e *entry) int { return e.request.Bytes })
	ms := js.Members{
		"initiatorType":  js.Prop(func(e *entry) string { return e.request.Initiator }),
		"responseStatus": js.Prop(func(e *entry) int { return e.request.Status }),
		"transferSize":   size, "encodedBodySize": size, "decodedBodySize": size,
		"workerMatchedSourceType": js.Fixed(""), "workerFinalSourceType": js.Fixed(""),
		"workerRouterEvaluationStart": js.Fixed(0), "workerCacheLookupStart": js.Fixed(0),
		"nextHopProtocol": js.Fixed("http/1.1"), "deliveryType": js.Fixed(""), "renderBlockingStatus": js.Fixed("non-blocking"),
		"serverTiming": js.Fixed([]js.Value{}), "toJSON": toJSON(resourceFields),
	}
	for name := range strings.FieldsSeq("redirectStart redirectEnd workerStart firstInterimResponseStart") {
		ms[name] = js.Fixed(0)
	}
	for name := range strings.FieldsSeq(requestStarts) {
		ms[name] = js.Prop(func(e *entry) float64 { return e.start })
	}
	for name := range strings.FieldsSeq(requestEnds + "finalResponseHeadersStart") {
		ms[name] = js.Prop(func(e *entry) float64 { return e.start + e.duration })
	}
	return ms
}

func navigationTimingMembers() js.Members {
	const moments = documentMoments + "unloadEventStart unloadEventEnd activationStart criticalCHRestart "
	ms := js.Members{
		"type":          js.Get(func(r *js.Realm, _ any) js.Value { return env.Window(r).NavigationType() }),
		"redirectCount": js.Fixed(0), "notRestoredReasons": js.Fixed(goja.Null()),
		"toJSON": toJSON(resourceFields + moments + "type redirectCount"),
	}
	for name := range strings.FieldsSeq(moments) {
		ms[name] = js.Get(func(r *js.Realm, _ any) js.Value {
			at, _ := momentOf(r, name)
			return at
		})
	}
	return ms
}

func legacyNavigationMembers() js.Members {
	return js.Members{
		"redirectCount": js.Fixed(0), "toJSON": toJSON("type redirectCount"),
		"type": js.Get(func(r *js.Realm, _ any) js.Value {
			return slices.Index([]string{"navigate", "reload", "back_forward"}, env.Window(r).NavigationType())
		}),
	}
}
