package cssomview

import (
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/browser"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// A mediaQuery is the Go side of a MediaQueryList.
type mediaQuery struct {
	domapi.Emitter
	text    string
	matched bool // as its listeners last knew it
}

// followedQueries are those of a frame that have had a listener.
var followedQueries = js.PerRealm[[]*mediaQuery]()

func matchMedia(c js.Call) js.Value { return c.Spawn("MediaQueryList", &mediaQuery{text: c.Text(0)}) }

func (q *mediaQuery) media() string { return strings.Join(css.FormatMedia(q.text), ", ") }

func (q *mediaQuery) matches() bool { return env.Document(q.Realm).Style().MatchMedia(q.text) }

// follow has the query's listeners told when its frame changes size.
func (q *mediaQuery) follow() {
	w, all := env.Window(q.Realm), followedQueries.Of(q.Realm)
	if w.Container() == nil || slices.Contains(*all, q) {
		return
	}
	q.matched, *all = q.matches(), append(*all, q)
	w.FollowSize()
	w.OnResize = func() {
		for _, q := range *all {
			if now := q.matches(); now != q.matched {
				q.matched = now
				q.Emit("MediaQueryListEvent", "change", js.Field("media", q.media()), js.Field("matches", now))
			}
		}
	}
}

// ListenerAdded starts to follow the size of a frame whose scripts want to hear of it.
func ListenerAdded(t dom.Target, eventType string) {
	if q, ok := t.(*mediaQuery); ok {
		q.follow()
	}
	if w, ok := t.(*browser.Window); ok && eventType == "resize" {
		w.FollowSize()
	}
}

func mediaQueryMembers() js.Members {
	// The old methods are the new ones, for the one type of event.
	forChange := func(method string) js.Member {
		return js.Action(func(c js.Call, q *mediaQuery) {
			c.Call(c.PrototypeOf("EventTarget").Get(method), q.Object, c.ToJS("change"), c.Arg(0))
		})
	}
	return js.Members{
		"media":          js.Prop((*mediaQuery).media),
		"matches":        js.Prop((*mediaQuery).matches),
		"addListener":    forChange("addEventListener"),
		"removeListener": forChange("removeEventListener"),
	}
}
