package webapi

import (
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/animations"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/audio"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/canvas"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/closewatcher"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/console"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/credentials"
	cryptoapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/crypto"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/cssom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/cssomview"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/device"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	encodingapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/encoding"
	fetchapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/fetch"
	fileapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/file"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/fonts"
	formdataapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/formdata"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/geometry"
	htmlapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/html"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/indexeddb"
	intlapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/intl"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/locks"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/media"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/messaging"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/performance"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/scripting"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/storage"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/streams"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/svg"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/timers"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/trustedtypes"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/uievents"
	urlapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/url"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/wasm"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/workers"
)

// standards lists every package that binds something.
func standards() []js.Standard {
	return []js.Standard{
		animations.Standard(),
		audio.Standard(),
		canvas.Standard(),
		closewatcher.Standard(),
		console.Standard(),
		credentials.Standard(),
		cryptoapi.Standard(),
		cssom.Standard(),
		cssomview.Standard(),
		device.Standard(),
		domapi.Standard(),
		encodingapi.Standard(),
		fetchapi.Standard(),
		fileapi.Standard(),
		fonts.Standard(),
		formdataapi.Standard(),
		geometry.Standard(),
		htmlapi.Standard(),
		indexeddb.Standard(),
		intlapi.Standard(),
		locks.Standard(),
		media.Standard(),
		messaging.Standard(),
		performance.Standard(),
		scripting.Standard(),
		storage.Standard(),
		streams.Standard(),
		svg.Standard(),
		timers.Standard(),
		trustedtypes.Standard(),
		uievents.Standard(),
		wasm.Standard(),
		urlapi.Standard(),
		workers.Standard(),
	}
}
