// Package cssomview binds geometry, scrolling, media queries and the observers of boxes.
package cssomview

import (
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
)

// Standard is what the package binds.
func Standard() js.Standard {
	return js.Standard{
		Interfaces: js.Interfaces{
			"Window":                    js.Partial(windowViewMembers),
			"Document":                  js.Partial(documentScrollMembers),
			"Element":                   js.Partial(geometryMembers),
			"HTMLElement":               js.Partial(offsetMembers),
			"Range":                     js.Partial(rangeGeometryMembers),
			"Screen":                    screenBinding,
			"VisualViewport":            visualViewportBinding,
			"MediaQueryList":            mediaQueryBinding,
			"DOMRectReadOnly DOMRect":   rectBinding,
			"DOMRectList":               domapi.ValueListBinding,
			"ResizeObserver":            resizeObserverBinding,
			"IntersectionObserver":      intersectionObserverBinding,
			"IntersectionObserverEntry": intersectionEntryBinding,
		},
	}
}
