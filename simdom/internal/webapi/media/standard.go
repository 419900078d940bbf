// Package media binds images, audio and video.
package media

import (
	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

// Standard is what the package binds.
func Standard() js.Standard {
	return js.Standard{
		Interfaces: js.Interfaces{
			"HTMLImageElement": js.Partial(imageMembers),
		},
		Globals: map[string]func(*js.Realm) goja.Value{"Image": imageFactory, "Audio": audioFactory},
	}
}
