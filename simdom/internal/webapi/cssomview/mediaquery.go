package cssomview

import (
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// A mediaQuery is the Go side of a MediaQueryList. The viewport never changes, so
// its listeners are never called.
type mediaQuery struct {
	domapi.Emitter
	text string
}

func matchMedia(c js.Call) js.Value { return c.Spawn("MediaQueryList", &mediaQuery{text: c.Text(0)}) }

func mediaQueryBinding() js.Binding {
	return js.Binding{Members: js.Members{
		"media":          js.Prop(func(q *mediaQuery) string { return strings.Join(css.FormatMedia(q.text), ", ") }),
		"matches":        js.Prop(func(q *mediaQuery) bool { return env.Document(q.Realm).Style().MatchMedia(q.text) }),
		"addListener":    js.Returning(nil),
		"removeListener": js.Returning(nil),
	}}
}
