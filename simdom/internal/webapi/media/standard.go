// Package media binds images, audio and video.
package media

import (
	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
)

// Standard is what the package binds.
func Standard() js.Standard {
	return js.Standard{
		Interfaces: js.Interfaces{
			"TextTrack":                 js.Partial(trackMembers),
			"TextTrackCueList":          cueListBinding,
			"TextTrackCue":              js.Partial(cueMembers),
			"VTTCue":                    cueBinding,
			"MediaCapabilities":         js.Partial(capabilitiesMembers),
			"Navigator WorkerNavigator": js.Partial(func() js.Members { return js.Members{"mediaCapabilities": domapi.Singleton("MediaCapabilities")} }),
			"HTMLMediaElement":          js.Partial(mediaMembers),
			"HTMLVideoElement":          js.Partial(videoMembers),
			"MediaError":                js.Partial(errorMembers),
			"TimeRanges":                js.Partial(timeRangesMembers),
			"TextTrackList":             trackListBinding,
			"MediaRecorder":             recorderBinding,
			"MediaSource":               mediaSourceBinding,
			"MediaSession":              js.Partial(sessionMembers),
			"MediaMetadata":             metadataBinding,
			"SpeechSynthesis":           js.Partial(synthesisMembers),
			"SpeechSynthesisUtterance":  utteranceBinding,
			"Navigator":                 js.Partial(func() js.Members { return js.Members{"mediaSession": domapi.Singleton("MediaSession")} }),
			"Window":                    js.Partial(func() js.Members { return js.Members{"speechSynthesis": domapi.Singleton("SpeechSynthesis")} }),
			"HTMLImageElement":          js.Partial(imageMembers),
		},
		Globals: map[string]func(*js.Realm) goja.Value{"Image": imageFactory, "Audio": audioFactory},
	}
}
