// Package performance binds the performance timeline.
package performance

import "github.com/agentbrowse-go/agentbrowse/simdom/internal/js"

// Standard is what the package binds.
func Standard() js.Standard {
	return js.Standard{
		Interfaces: js.Interfaces{
			js.AnyGlobal:                   js.Partial(performanceGlobals),
			"Performance":                  js.Partial(performanceMembers),
			"PerformanceEntry":             js.Partial(entryMembers),
			"PerformanceMark":              markBinding,
			"PerformanceMeasure":           js.Partial(detailMembers),
			"PerformanceResourceTiming":    js.Partial(resourceTimingMembers),
			"PerformanceNavigationTiming":  js.Partial(navigationTimingMembers),
			"PerformanceNavigation":        js.Partial(legacyNavigationMembers),
			"PerformanceTiming":            js.Partial(legacyTimingMembers),
			"PerformanceObserver":          observerBinding,
			"PerformanceObserverEntryList": js.Partial(entryListMembers),
			"ReportingObserver":            reportingObserverBinding,
		},
	}
}
