package cssomview

import (
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/browser"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/layout"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// pair makes two properties of a window's, from the two halves of a point.
func pair(across, down string, read func(*browser.Window) layout.Point) js.Members {
	return js.Members{
		across: js.Get(func(r *js.Realm, _ any) js.Value { return read(env.Window(r)).X }),
		down:   js.Get(func(r *js.Realm, _ any) js.Value { return read(env.Window(r)).Y }),
	}
}

func viewportSize(w *browser.Window) layout.Point {
	size := w.Document().Style().Viewport
	return layout.Point{X: size.Width, Y: size.Height}
}

// screenSize is that of the top frame's viewport, as in headless Chrome.
func screenSize(w *browser.Window) layout.Point {
	size := w.Document().Style().Screen
	return layout.Point{X: size.Width, Y: size.Height}
}

func pageScroll(w *browser.Window) layout.Point { return w.Document().Layout().PageScroll() }

func origin(*browser.Window) layout.Point { return layout.Point{} }

func windowMembers() js.Members {
	ms := js.Members{
		"devicePixelRatio": js.Fixed(1),
		"screen":           domapi.Singleton("Screen"),
		"visualViewport":   domapi.Singleton("VisualViewport"),
		"matchMedia":       js.Function(matchMedia),
	}
	return js.AllReplaceable(ms.With(
		pair("innerWidth", "innerHeight", viewportSize), pair("outerWidth", "outerHeight", screenSize),
		pair("screenX", "screenY", origin), pair("screenLeft", "screenTop", origin),
		pair("scrollX", "scrollY", pageScroll), pair("pageXOffset", "pageYOffset", pageScroll),
		scrollMethods(windowScroller),
	))
}

func visualViewportMembers() js.Members {
	return js.Members{"scale": js.Fixed(1)}.With(
		pair("width", "height", viewportSize), pair("offsetLeft", "offsetTop", origin), pair("pageLeft", "pageTop", pageScroll))
}

func screenMembers() js.Members {
	return js.Members{"colorDepth": js.Fixed(24), "pixelDepth": js.Fixed(24)}.With(
		pair("width", "height", screenSize), pair("availWidth", "availHeight", screenSize), pair("availLeft", "availTop", origin))
}
