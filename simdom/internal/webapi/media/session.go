package media

import (
	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
)

// What is here only the browser's own controls would show, or a person would hear.

func sessionMembers() js.Members {
	return js.Members{
		"metadata": js.Stored(goja.Null()), "playbackState": js.Stored("none"),
		"setActionHandler": js.Returning(nil), "setPositionState": js.Returning(nil),
	}
}

func metadataBinding() js.Binding {
	ms := js.Members{"title": js.Stored(""), "artist": js.Stored(""), "album": js.Stored(""), "artwork": js.Stored([]js.Value{})}
	return js.Binding{Members: ms, Construct: func(c js.Call) any { return c.Initialised("MediaMetadata", c.Realm, c.Options(0)) }}
}

// synthesisMembers have no voice, and so never begin to speak.
func synthesisMembers() js.Members {
	return js.Members{
		"pending": js.Fixed(false), "speaking": js.Fixed(false), "paused": js.Fixed(false), "getVoices": js.Returning([]js.Value{}),
		"speak": js.Returning(nil), "cancel": js.Returning(nil), "pause": js.Returning(nil), "resume": js.Returning(nil),
	}
}

func utteranceBinding() js.Binding {
	return js.Binding{
		Construct: func(c js.Call) any {
			return c.Initialised("SpeechSynthesisUtterance", &domapi.Emitter{}, js.OptionsOf(c.Record(js.Field("text", c.TextOr(0, "")))))
		},
		Members: js.Members{
			"text": js.Stored(""), "lang": js.Stored(""), "voice": js.Stored(goja.Null()),
			"volume": js.Stored(1.0), "rate": js.Stored(1.0), "pitch": js.Stored(1.0),
		},
	}
}
