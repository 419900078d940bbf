package media

import (
	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/browser"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
	htmlapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/html"
)

func imageMembers() js.Members {
	none := func(*dom.Node) int { return 0 }
	return htmlapi.FetchingMembers().With(js.Members{
		"loading":  htmlapi.LoadingMember(),
		"decoding": htmlapi.Enumerated("decoding", "auto", "auto", "sync async"),
		"complete": js.Prop(browser.ImageComplete),
		"width":    htmlapi.IntegerAttr("width", none),
		"height":   htmlapi.IntegerAttr("height", none),
	})
}

// imageFactory is Image.
func imageFactory(r *js.Realm) goja.Value {
	return r.Factory("Image", "HTMLImageElement", func(c js.Call) js.Value {
		image := env.Document(r).CreateElement(css.HTML, "img")
		for i, attr := range []string{"width", "height"}[:min(len(c.Args), 2)] {
			image.SetAttr(attr, c.Text(i))
		}
		return image
	})
}

// audioFactory is Audio.
func audioFactory(r *js.Realm) goja.Value {
	return r.Factory("Audio", "HTMLAudioElement", func(js.Call) js.Value {
		r.Unsupported("Audio")
		return nil
	})
}

// ImageMutated loads an image whose source a script has changed.
func ImageMutated(change dom.Mutation) {
	if change.Name == "src" {
		browser.LoadImage(change.Target, true)
	}
}

// ImageListenerAdded loads an image that a script has begun to wait for.
func ImageListenerAdded(t dom.Target, eventType string) {
	if n, ok := t.(*dom.Node); ok && (eventType == "load" || eventType == "error") {
		browser.LoadImage(n, false)
	}
}
