package media

import (
	"math"
	"slices"
	"time"

	"github.com/agentbrowse-go/agentbrowse/internal/web"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/loop"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/mediafile"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// The values of networkState, and those of readyState that a file has before and after it has come.
const (
	networkEmpty = iota
	networkIdle
	networkLoading
	networkNoSource

	haveNothing    = 0
	haveEnoughData = 4
)

// timeUpdates is the time between timeupdate events.
const timeUpdates = 250 * time.Millisecond

// A player is the state of an audio or a video element. It plays on the virtual clock.
// An element gets one, and so loads its file, when a script first takes an interest.
type player struct {
	r       *js.Realm
	element *dom.Node

	loads          int // A task of an earlier load does nothing.
	network, ready int
	url            string
	duration       float64
	failure        js.Value

	paused, muted, played bool
	volume, rate          float64
	position              float64       // as of since
	since                 time.Duration // on the window's clock
	tick                  *loop.Task
	tracks                *trackList   // nil until a script asks
	plays                 []js.Promise // that wait for the file
}

var players = js.PerRealm[map[*dom.Node]*player]()

func isMedia(n *dom.Node) bool { return n != nil && (n.Is("audio") || n.Is("video")) }

func playerOf(r *js.Realm, n *dom.Node) *player {
	all := players.Of(r)
	if (*all)[n] == nil {
		if *all == nil {
			*all = map[*dom.Node]*player{}
		}
		p := &player{r: r, element: n, paused: true, muted: n.HasAttr("muted"), volume: 1, rate: 1, duration: math.NaN()}
		(*all)[n] = p
		p.load()
	}
	return (*all)[n]
}

// post queues work for as long as the element keeps its file.
func (p *player) post(work func()) {
	own := p.loads
	p.r.Host.Post(func() {
		if p.loads == own {
			work()
		}
	})
}

func (p *player) announce(types ...string) {
	for _, eventType := range types {
		p.post(func() { p.element.Fire(&dom.Event{Type: eventType}) })
	}
}

// settlePlays rejects the promises of play with an exception or, given "", resolves them.
func (p *player) settlePlays(exception, message string) {
	plays := p.plays
	p.plays = nil
	p.r.Post(func() {
		for _, promise := range plays {
			if exception == "" {
				promise.Resolve(nil)
			} else {
				promise.Reject(p.r.Exception(exception, "%s", message))
			}
		}
	})
}

// sources returns the element itself if it has a src, and else its source elements.
func (p *player) sources() []*dom.Node {
	if p.element.HasAttr("src") {
		return []*dom.Node{p.element}
	}
	return slices.DeleteFunc(slices.Collect(p.element.Children()), func(n *dom.Node) bool { return !n.Is("source") })
}

func (p *player) load() {
	if p.url != "" {
		p.loads++
		p.announce("abort", "emptied")
		p.settlePlays("AbortError", "The play() request was interrupted by a new load request.")
		p.paused, p.position = true, 0
	}
	p.tick.Cancel()
	p.network, p.ready, p.url, p.duration, p.failure = networkEmpty, haveNothing, "", math.NaN(), nil
	if len(p.sources()) == 0 {
		return
	}
	p.network = networkNoSource
	p.post(func() {
		if p.network == networkNoSource && p.url == "" {
			p.network = networkLoading
			p.announce("loadstart")
			p.try(p.sources())
		}
	})
}

func (p *player) try(sources []*dom.Node) {
	if len(sources) == 0 {
		p.network = networkNoSource
		return
	}
	source, w, own := sources[0], env.Window(p.r), p.loads
	fail := func() {
		if source == p.element {
			p.failure = p.r.Create("MediaError", p)
			p.settlePlays("NotSupportedError", "Failed to load because no supported source was found.")
		}
		p.try(sources[1:])
		source.Fire(&dom.Event{Type: "error"})
	}
	if source.Is("source") && source.Attr("type") != "" && canPlay(source.Attr("type")) == "" {
		p.post(fail)
		return
	}
	req := w.RequestFor(p.element, source.Attr("src"), web.Destination(p.element.HTMLTag()))
	p.url = req.URL.String()
	w.Load(req, func(resp *fetch.Response, err error) {
		duration, playable := 0.0, false
		if err == nil && resp.OK() {
			duration, playable = mediafile.Duration(resp.Body)
		}
		switch {
		case p.loads != own:
		case playable:
			p.arrive(duration)
		default:
			fail()
		}
	})
}

func (p *player) arrive(duration float64) {
	p.network, p.ready, p.duration, p.since = networkIdle, haveEnoughData, duration, p.r.Host.Elapsed()
	p.announce("durationchange", "loadedmetadata", "loadeddata", "canplay")
	if p.paused && p.element.HasAttr("autoplay") && p.mayPlay() {
		p.paused = false
		p.announce("play")
	}
	if !p.paused {
		p.begin()
	}
	p.announce("canplaythrough")
}

// mayPlay is Chrome's policy: sound needs the user to have done something.
func (p *player) mayPlay() bool {
	return p.muted && p.element.Is("video") || env.Window(p.r).HasBeenActive()
}

func (p *player) now() float64 {
	if p.paused || p.ready == haveNothing {
		return p.position
	}
	at := p.position + (p.r.Host.Elapsed()-p.since).Seconds()*p.rate
	if p.element.HasAttr("loop") {
		return math.Mod(at, p.duration)
	}
	return min(at, p.duration)
}

func (p *player) ended() bool { return p.now() >= p.duration }

func (p *player) moveTo(position float64) { p.position, p.since = position, p.r.Host.Elapsed() }

func (p *player) begin() {
	p.played = true
	p.announce("playing")
	p.settlePlays("", "")
	p.scheduleTick()
}

// scheduleTick waits for the end or, if the page listens, for the next timeupdate.
func (p *player) scheduleTick() {
	p.tick.Cancel()
	wait := math.Inf(1)
	if !p.element.HasAttr("loop") {
		wait = (p.duration - p.now()) / p.rate
	}
	if p.element.Hears("timeupdate") {
		wait = min(wait, timeUpdates.Seconds())
	}
	if p.paused || p.ready == haveNothing || !(wait < math.MaxInt32) {
		return
	}
	p.tick = env.Window(p.r).After(time.Duration(wait*float64(time.Second))+time.Microsecond, func() {
		if p.ended() {
			p.pause()
			p.announce("ended")
			return
		}
		p.announce("timeupdate")
		p.scheduleTick()
	})
}

func (p *player) play(promise js.Promise) {
	switch {
	case !p.mayPlay():
		panic(p.r.Exception("NotAllowedError", "play() failed because the user didn't interact with the document first."))
	case p.failure != nil:
		panic(p.r.Exception("NotSupportedError", "The element has no supported sources."))
	case p.network == networkEmpty:
		p.load()
	case p.ended():
		p.moveTo(0)
	}
	p.plays = append(p.plays, promise)
	wasPaused := p.paused
	p.moveTo(p.now())
	p.paused = false
	switch {
	case wasPaused && p.ready == haveNothing:
		p.announce("play", "waiting")
	case wasPaused:
		p.announce("play")
		p.begin()
	case p.ready != haveNothing:
		p.settlePlays("", "")
	}
}

func (p *player) pause() {
	if p.paused {
		return
	}
	p.moveTo(p.now())
	p.paused = true
	p.tick.Cancel()
	p.announce("timeupdate", "pause")
	p.settlePlays("AbortError", "The play() request was interrupted by a call to pause().")
}

func (p *player) seek(to float64) {
	if p.ready == haveNothing {
		p.position = to
		return
	}
	p.moveTo(max(0, min(to, p.duration)))
	p.announce("seeking", "timeupdate", "seeked")
	p.scheduleTick()
}

// Mutated loads the file that a script has given an element.
func Mutated(r *js.Realm, change dom.Mutation) {
	if change.Name != "src" && len(change.Added) == 0 || !isMedia(change.Target) {
		return
	}
	p := playerOf(r, change.Target)
	if change.Name == "src" && change.Target.HasAttr("src") || p.network == networkEmpty {
		p.load()
	}
}
