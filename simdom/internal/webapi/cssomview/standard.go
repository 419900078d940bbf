// Package cssomview binds what layout knows: boxes, scrolling, hit tests, media queries and the observers of boxes.
package cssomview

import "github.com/agentbrowse-go/agentbrowse/simdom/internal/js"

// Standard is what the package binds.
func Standard() js.Standard {
	return js.Standard{
		Interfaces: js.Interfaces{
			"Window":                    js.Partial(windowMembers),
			"Document":                  js.Partial(documentMembers),
			"ShadowRoot":                js.Partial(hitMembers),
			"Element":                   js.Partial(elementMembers),
			"HTMLElement":               js.Partial(offsetMembers),
			"HTMLImageElement":          js.Partial(imageMembers),
			"SVGGraphicsElement":        js.Partial(graphicsMembers),
			"SVGGeometryElement":        js.Partial(shapeMembers),
			"SVGTextContentElement":     js.Partial(svgTextMembers),
			"Range":                     js.Partial(rangeMembers),
			"CaretPosition":             js.Partial(caretPositionMembers),
			"Screen":                    js.Partial(screenMembers),
			"VisualViewport":            js.Partial(visualViewportMembers),
			"MediaQueryList":            js.Partial(mediaQueryMembers),
			"ResizeObserver":            resizeObserverBinding,
			"ResizeObserverEntry":       js.Partial(resizeEntryMembers),
			"ResizeObserverSize":        js.Partial(resizeSizeMembers),
			"IntersectionObserver":      intersectionObserverBinding,
			"IntersectionObserverEntry": js.Partial(intersectionEntryMembers),
		},
	}
}
