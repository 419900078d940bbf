package fonts

import (
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
)

// documentFonts is what a document has of fonts.
func documentFonts() js.Members {
	return js.Members{
		"fonts": domapi.Singleton("FontFaceSet"),
	}
}

// fontsBinding has every font at once, as none is ever needed.
func fontsBinding() js.Binding {
	return js.Binding{Members: js.Members{
		"status": js.Fixed("loaded"),
		"check":  js.Returning(true),
		"ready": js.Cached(func(r *js.Realm, fonts *domapi.Emitter) js.Value {
			return r.Later(func() js.Value { return fonts.Object })
		}),
	}}
}
