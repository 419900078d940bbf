// Package canvas binds canvases and their contexts. What is drawn is kept, and becomes
// pixels only when a script reads them, which the run lists as approximated.
package canvas

import "github.com/agentbrowse-go/agentbrowse/simdom/internal/js"

// Standard is what the package binds.
func Standard() js.Standard {
	return js.Standard{
		Interfaces: js.Interfaces{
			js.AnyGlobal:        js.Partial(bitmapGlobals),
			"HTMLCanvasElement": js.Partial(elementMembers),
			"OffscreenCanvas":   offscreenBinding,
			"CanvasGradient":    js.Partial(gradientMembers),
			"CanvasPattern":     js.Partial(patternMembers),
			"Path2D":            pathBinding,
			"TextMetrics":       js.Partial(metricsMembers),
			"ImageData":         imageDataBinding,
			"ImageBitmap":       js.Partial(bitmapMembers),

			"CanvasRenderingContext2D OffscreenCanvasRenderingContext2D": js.Partial(contextMembers),
			"CanvasRenderingContext2D":                                   js.Partial(focusMembers),
			"ImageBitmapRenderingContext":                                js.Partial(bitmapRendererMembers),
			"WebGLRenderingContext":                                      js.Partial(func() js.Members { return webGLMembers(1) }),
			"WebGL2RenderingContext":                                     js.Partial(func() js.Members { return webGLMembers(2) }),
		},
	}
}
