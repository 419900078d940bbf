package media

import (
	"slices"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// Text tracks keep what a script gives them. No track element's file is read, and no cue becomes active.

type trackList struct {
	domapi.Emitter
	tracks []js.Value
}

type track struct {
	domapi.Emitter
	kind, label, language string
	cues                  []js.Value
}

func tracksOf(r *js.Realm, n *dom.Node) *trackList {
	p := playerOf(r, n)
	if p.tracks == nil {
		p.tracks = &trackList{}
		r.Spawn("TextTrackList", p.tracks)
	}
	if slices.ContainsFunc(slices.Collect(n.Children()), domapi.Tagged("track")) {
		env.Approximated(r, "HTMLMediaElement.textTracks")
	}
	return p.tracks
}

func addTextTrack(c js.Call, n *dom.Node) js.Value {
	kind := c.Enum(c.Arg(0), "subtitles", "captions", "descriptions", "chapters", "metadata")
	list, added := tracksOf(c.Realm, n), c.Spawn("TextTrack", &track{kind: kind, label: c.TextOr(1, ""), language: c.TextOr(2, "")})
	list.tracks = append(list.tracks, added)
	c.Host.Post(func() { list.Emit("TrackEvent", "addtrack", js.Field("track", added)) })
	return added
}

func listBinding(list *js.Properties) js.Binding {
	return js.Binding{Properties: list, Members: js.Members{"length": js.Prop(list.Length)}}
}

func trackListBinding() js.Binding {
	return listBinding(js.Indexed(func(l *trackList) []js.Value { return l.tracks }))
}

func cueListBinding() js.Binding {
	return listBinding(js.Indexed(func(t *track) []js.Value { return t.cues }))
}

func trackMembers() js.Members {
	return js.Members{
		"kind":     js.Prop(func(t *track) string { return t.kind }),
		"label":    js.Prop(func(t *track) string { return t.label }),
		"language": js.Prop(func(t *track) string { return t.language }),
		"id":       js.Fixed(""),
		"mode":     js.Stored("hidden"),
		"cues":     js.Cached(func(r *js.Realm, t *track) js.Value { return r.Create("TextTrackCueList", t) }),
		"addCue":   js.Action(func(c js.Call, t *track) { t.cues = append(t.cues, c.Arg(0)) }),
		"removeCue": js.Action(func(c js.Call, t *track) {
			t.cues = slices.DeleteFunc(t.cues, func(cue js.Value) bool { return cue == c.Arg(0) })
		}),
	}
}

func cueMembers() js.Members {
	return js.Members{"id": js.Stored(""), "startTime": js.Stored(0.0), "endTime": js.Stored(0.0), "pauseOnExit": js.Stored(false)}
}

func cueBinding() js.Binding {
	return js.Binding{Members: js.Members{"text": js.Stored("")}, Construct: func(c js.Call) any {
		given := c.Record(js.Field("startTime", c.Arg(0)), js.Field("endTime", c.Arg(1)), js.Field("text", c.Text(2)))
		return c.Initialised("VTTCue", &domapi.Emitter{}, js.OptionsOf(given))
	}}
}
