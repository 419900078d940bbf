// Package performance binds the performance timeline.
package performance

import "github.com/agentbrowse-go/agentbrowse/simdom/internal/js"

// Standard is what the package binds.
func Standard() js.Standard {
	return js.Standard{
		Interfaces: js.Interfaces{
			js.AnyGlobal:                  js.Partial(performanceGlobals),
			"Performance":                 performanceBinding,
			"PerformanceEntry":            performanceEntryBinding,
			"PerformanceObserver":         performanceObserverBinding,
			"PerformanceNavigation":       legacyNavigationBinding,
			"PerformanceTiming":           legacyTimingBinding,
			"PerformanceNavigationTiming": navigationTimingBinding,
		},
	}
}
