package cssomview

import (
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/browser"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// The screen is the viewport, as in headless Chrome.
const screenWidth, screenHeight = 1280, 720

func windowViewMembers() js.Members {
	return js.AllReplaceable(js.Members{
		"innerWidth":       js.Get(func(r *js.Realm, _ *browser.Window) js.Value { return env.Document(r).Style().Viewport.Width }),
		"innerHeight":      js.Get(func(r *js.Realm, _ *browser.Window) js.Value { return env.Document(r).Style().Viewport.Height }),
		"outerWidth":       js.Fixed(screenWidth),
		"outerHeight":      js.Fixed(screenHeight),
		"devicePixelRatio": js.Fixed(1),
		"screenX":          js.Fixed(0),
		"screenY":          js.Fixed(0),
		"screenLeft":       js.Fixed(0),
		"screenTop":        js.Fixed(0),
		"screen":           domapi.Singleton("Screen"),
		"matchMedia":       js.Function(matchMedia),
	}.With(windowScrollMembers()))
}

func windowScrollMembers() js.Members {
	return js.Members{
		"scrollX": js.Fixed(0), "scrollY": js.Fixed(0), "pageXOffset": js.Fixed(0), "pageYOffset": js.Fixed(0),
		"scroll": js.Returning(nil), "scrollTo": js.Returning(nil), "scrollBy": js.Returning(nil),
		"visualViewport": domapi.Singleton("VisualViewport"),
	}
}

func visualViewportBinding() js.Binding {
	return js.Binding{Members: js.Members{
		"width":      js.Get(func(r *js.Realm, _ any) js.Value { return env.Document(r).Style().Viewport.Width }),
		"height":     js.Get(func(r *js.Realm, _ any) js.Value { return env.Document(r).Style().Viewport.Height }),
		"offsetLeft": js.Fixed(0), "offsetTop": js.Fixed(0), "pageLeft": js.Fixed(0), "pageTop": js.Fixed(0), "scale": js.Fixed(1),
	}}
}

func screenBinding() js.Binding {
	return js.Binding{Members: js.Members{
		"width": js.Fixed(screenWidth), "availWidth": js.Fixed(screenWidth), "availLeft": js.Fixed(0),
		"height": js.Fixed(screenHeight), "availHeight": js.Fixed(screenHeight), "availTop": js.Fixed(0),
		"colorDepth": js.Fixed(24), "pixelDepth": js.Fixed(24),
	}}
}
