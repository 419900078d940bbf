package media

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/browser"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
	htmlapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/html"
)

// containers has the types that Chrome plays, with their codecs. A type without any has only one.
var containers = map[string]string{
	"audio/mpeg": "", "audio/mp3": "", "audio/x-mp3": "", "audio/aac": "", "audio/flac": "",
	"audio/wav": "1", "audio/x-wav": "1", "audio/x-m4a": "mp4a", "video/x-m4v": "avc1 mp4a", "video/3gpp": "avc1 mp4a",
	"audio/ogg": "vorbis opus flac", "video/ogg": "vp8 vorbis opus flac", "application/ogg": "vp8 vorbis opus flac",
	"audio/webm": "vorbis opus", "video/webm": "vp8 vp9 vp09 av01 vorbis opus",
	"audio/mp4": "mp4a mp3 flac opus", "video/mp4": "avc1 avc3 av01 vp09 mp4a mp3 flac opus",
	"application/vnd.apple.mpegurl": "avc1 mp4a", "application/x-mpegurl": "avc1 mp4a", "audio/mpegurl": "mp4a", "audio/x-mpegurl": "mp4a",
}

// canPlay is canPlayType.
func canPlay(mediaType string) string {
	essence, parameters, _ := strings.Cut(strings.ToLower(mediaType), ";")
	known, ok := containers[strings.TrimSpace(essence)]
	_, list, hasCodecs := strings.Cut(parameters, "codecs=")
	switch {
	case !ok:
		return ""
	case known == "":
		return "probably"
	case !hasCodecs:
		return "maybe"
	}
	for codec := range strings.SplitSeq(list, ",") {
		family, _, _ := strings.Cut(strings.Trim(codec, ` "`), ".")
		if !slices.Contains(strings.Fields(known), family) {
			return ""
		}
	}
	return "probably"
}

func state[V any](read func(*player) V) js.Member {
	return js.Get(func(r *js.Realm, n *dom.Node) js.Value { return read(playerOf(r, n)) })
}

func setting[V any](read func(*player) V, write func(*player, goja.Value)) js.Member {
	return js.Settable(state(read), func(r *js.Realm, n *dom.Node, v goja.Value) { write(playerOf(r, n), v) })
}

func finite(r *js.Realm, v goja.Value) float64 {
	n := v.ToFloat()
	if math.IsNaN(n) || math.IsInf(n, 0) {
		panic(r.NewTypeError("The provided double value is non-finite."))
	}
	return n
}

// change sets a variable, and fires an event if that changes it.
func change[T comparable](p *player, variable *T, v T, eventType string) {
	if *variable != v {
		*variable = v
		p.announce(eventType)
	}
}

// timeRanges is the Go side of a TimeRanges: the ends of ranges that start at 0.
type timeRanges []float64

func rangesMember(end func(*player) (float64, bool)) js.Member {
	return state(func(p *player) js.Value {
		var ranges timeRanges
		if at, ok := end(p); ok {
			ranges = append(ranges, at)
		}
		return p.r.Create("TimeRanges", ranges)
	})
}

func timeRangesMembers() js.Members {
	end := func(c js.Call, ranges timeRanges) float64 {
		if js.ToOffset(c.Arg(0)) >= len(ranges) {
			panic(c.Exception("IndexSizeError", "The index provided is out of range."))
		}
		return ranges[c.Int(0)]
	}
	return js.Members{
		"length": js.Prop(func(ranges timeRanges) int { return len(ranges) }),
		"end":    js.Method(func(c js.Call, ranges timeRanges) js.Value { return end(c, ranges) }),
		"start":  js.Method(func(c js.Call, ranges timeRanges) js.Value { return min(end(c, ranges), 0) }),
	}
}

func mediaMembers() js.Members {
	whole := rangesMember(func(p *player) (float64, bool) { return p.duration, p.ready != haveNothing })
	return js.Members{
		"networkState": state(func(p *player) int { return p.network }),
		"readyState":   state(func(p *player) int { return p.ready }),
		"currentSrc":   state(func(p *player) string { return p.url }),
		"duration":     state(func(p *player) float64 { return p.duration }),
		"paused":       state(func(p *player) bool { return p.paused }),
		"error":        state(func(p *player) js.Value { return cmp.Or(p.failure, js.Value(goja.Null())) }),
		"ended":        state((*player).ended),
		"seeking":      js.Fixed(false), // The whole file is there.
		"buffered":     whole,
		"seekable":     whole,
		"played":       rangesMember(func(p *player) (float64, bool) { return p.now(), p.played }),
		"textTracks":   js.Get(func(r *js.Realm, n *dom.Node) js.Value { return tracksOf(r, n).Object }),
		"addTextTrack": js.Method(addTextTrack),
		"preload":      htmlapi.Enumerated("preload", "metadata", "metadata", "none auto"),
		"crossOrigin":  htmlapi.FetchingMembers()["crossOrigin"],
		"controlsList": domapi.TokenListMember("controlslist"),

		"defaultPlaybackRate": js.Stored(1.0), "preservesPitch": js.Stored(true), "sinkId": js.Fixed(""),
		"srcObject": js.Settable(js.Fixed(goja.Null()), func(r *js.Realm, _ *dom.Node, v goja.Value) {
			if !js.IsNothing(v) {
				r.Unsupported("HTMLMediaElement.srcObject")
			}
		}),

		"currentTime": setting((*player).now, func(p *player, v goja.Value) { p.seek(finite(p.r, v)) }),
		"muted":       setting(func(p *player) bool { return p.muted }, func(p *player, v goja.Value) { change(p, &p.muted, v.ToBoolean(), "volumechange") }),
		"volume": setting(func(p *player) float64 { return p.volume }, func(p *player, v goja.Value) {
			volume := finite(p.r, v)
			if volume < 0 || volume > 1 {
				panic(p.r.Exception("IndexSizeError", "The volume provided (%v) is outside the range [0, 1].", volume))
			}
			change(p, &p.volume, volume, "volumechange")
		}),
		"playbackRate": setting(func(p *player) float64 { return p.rate }, func(p *player, v goja.Value) {
			rate := finite(p.r, v)
			if rate != 0 && (rate < 1.0/16 || rate > 16) {
				panic(p.r.Exception("NotSupportedError", "The provided playback rate (%v) is not in the supported playback range.", rate))
			}
			p.moveTo(p.now())
			change(p, &p.rate, rate, "ratechange")
			p.scheduleTick()
		}),

		"canPlayType": js.Function(func(c js.Call) js.Value { return canPlay(c.Text(0)) }),
		"load":        js.Action(func(c js.Call, n *dom.Node) { playerOf(c.Realm, n).load() }),
		"pause":       js.Action(func(c js.Call, n *dom.Node) { playerOf(c.Realm, n).pause() }),
		"play":        js.Method(func(c js.Call, n *dom.Node) js.Value { return c.Eventually(playerOf(c.Realm, n).play) }),
	}
}

// videoMembers know a video's size only while it has none.
func videoMembers() js.Members {
	side := func(name string) js.Member {
		return state(func(p *player) int {
			if p.ready != haveNothing {
				p.r.Unsupported("HTMLVideoElement." + name + " of a file")
			}
			return 0
		})
	}
	return js.Members{"videoWidth": side("videoWidth"), "videoHeight": side("videoHeight")}
}

func errorMembers() js.Members {
	const sourceNotSupported = 4
	return js.Members{"code": js.Fixed(sourceNotSupported), "message": js.Fixed("MEDIA_ELEMENT_ERROR: Format error")}
}

func capabilitiesMembers() js.Members {
	return js.Members{"decodingInfo": js.Async(func(c js.Call, _ any) js.Value {
		supported, video := true, c.Options(0).Field("video")
		for _, track := range []goja.Value{c.Options(0).Field("audio"), video} {
			supported = supported && (track == nil || canPlay(js.OptionsOf(track).Text("contentType", "")) == "probably")
		}
		return c.Record(js.Field("powerEfficient", supported && video == nil), js.Field("smooth", supported), js.Field("supported", supported))
	})}
}

func mediaSourceBinding() js.Binding {
	return js.Binding{Statics: js.Members{"isTypeSupported": js.Function(func(c js.Call) js.Value {
		return canPlay(c.Text(0)) == "probably" && !strings.Contains(c.Text(0), "ogg") && !strings.Contains(c.Text(0), "wav")
	})}}
}

func recorderBinding() js.Binding {
	return js.Binding{Statics: js.Members{"isTypeSupported": js.Function(func(c js.Call) js.Value { return canRecord(c.Text(0)) })}}
}

func canRecord(mediaType string) bool {
	const audio, video = "opus pcm", " vp8 vp9 vp09 av1 av01 h264 avc1 avc3"
	container, codecs, _ := strings.Cut(strings.ToLower(strings.NewReplacer(" ", "", `"`, "").Replace(mediaType)), ";codecs=")
	known, ok := map[string]string{
		"": "", "audio/webm": audio, "video/webm": audio + video, "video/x-matroska": audio + video,
		"audio/mp4": "opus", "video/mp4": "opus vp9 vp09 av01 avc1 avc3",
	}[container]
	for codec := range strings.FieldsFuncSeq(codecs, func(r rune) bool { return r == ',' }) {
		name, _, _ := strings.Cut(codec, ".")
		ok = ok && slices.Contains(strings.Fields(known), name)
	}
	return ok
}

// audioFactory is Audio.
func audioFactory(r *js.Realm) goja.Value {
	return r.Factory("Audio", "HTMLAudioElement", func(c js.Call) js.Value {
		audio := env.Document(r).CreateElement(css.HTML, "audio")
		audio.SetAttr("preload", "auto")
		if c.Has(0) {
			audio.SetAttr("src", c.Text(0))
		}
		playerOf(r, audio)
		return audio
	})
}

// ListenerAdded loads an image, a sound or a video that a script has begun to wait for.
func ListenerAdded(r *js.Realm, t dom.Target, eventType string) {
	switch n, _ := t.(*dom.Node); {
	case isMedia(n):
		playerOf(r, n).scheduleTick()
	case n != nil && (eventType == "load" || eventType == "error"):
		browser.ImageOf(n)
	}
}
