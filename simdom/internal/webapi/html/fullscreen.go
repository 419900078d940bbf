package html

import (
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// No element ever takes the screen or the pointer. A request that Chrome would grant fails by name.

func screenRequestMembers() js.Members {
	request := js.Function(func(c js.Call) js.Value {
		if env.Window(c.Realm).IsActive() {
			c.Unsupported("Element.requestFullscreen")
		}
		return c.Later(func() js.Value { panic(c.NewTypeError("Permissions check failed")) })
	})
	return js.Members{"requestFullscreen": request, "ariaNotify": js.Returning(nil)}
}

func screenStateMembers() js.Members {
	enabled := domapi.DocProp(allowsFullscreen)
	return js.Members{
		"fullscreenEnabled": enabled, "webkitFullscreenEnabled": enabled, "pictureInPictureEnabled": js.Fixed(true),
		"fullscreen": js.Fixed(false), "webkitIsFullScreen": js.Fixed(false),
		"webkitFullscreenElement": js.Fixed(goja.Null()), "webkitCurrentFullScreenElement": js.Fixed(goja.Null()),
		"exitFullscreen": js.Function(func(c js.Call) js.Value {
			return c.Later(func() js.Value { panic(c.NewTypeError("Document not active")) })
		}),
		"webkitExitFullscreen": js.Returning(nil), "webkitCancelFullScreen": js.Returning(nil), "exitPointerLock": js.Returning(nil),
		"ariaNotify": js.Returning(nil),
	}
}

func allowsFullscreen(d *dom.Document) bool {
	owner := d.Container()
	if owner == nil {
		return d.Active()
	}
	allowed := owner.HasAttr("allowfullscreen") || strings.Contains(owner.Keyword("allow"), "fullscreen")
	return (allowed || d.SameOrigin(owner.Document())) && allowsFullscreen(owner.Document())
}
