package cssom

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

// A mediaList is the Go side of a MediaList: the text of a sheet's or a rule's queries.
type mediaList struct {
	get func() string
	set func(string)
}

func (l *mediaList) queries() []string { return css.FormatMedia(l.get()) }

func (l *mediaList) text() string { return strings.Join(l.queries(), ", ") }

func (l *mediaList) setQueries(queries []string) { l.set(strings.Join(queries, ", ")) }

func (l *mediaList) setText(v goja.Value) { l.setQueries(css.FormatMedia(js.NullAsEmpty(v))) }

// mediaMember makes a media attribute, whose setter sets mediaText.
func mediaMember[T any](listOf func(T) *mediaList) js.Member {
	m := js.Cached(func(r *js.Realm, this T) js.Value { return r.Create("MediaList", listOf(this)) })
	return js.Settable(m, func(_ *js.Realm, this T, v goja.Value) { listOf(this).setText(v) })
}

func mediaListBinding() js.Binding {
	list := js.Indexed((*mediaList).queries)
	return js.Binding{Properties: list, Members: list.ListMembers().With(js.Members{
		"mediaText": js.Settable(js.Prop((*mediaList).text), func(_ *js.Realm, l *mediaList, v goja.Value) { l.setText(v) }),
		"toString":  js.Method(func(_ js.Call, l *mediaList) js.Value { return l.text() }),
		"appendMedium": js.Action(func(c js.Call, l *mediaList) {
			added := css.FormatMedia(c.Text(0))
			if len(added) == 1 && !slices.Contains(l.queries(), added[0]) {
				l.setQueries(append(l.queries(), added[0]))
			}
		}),
		"deleteMedium": js.Action(func(c js.Call, l *mediaList) {
			deleted := css.FormatMedia(c.Text(0))
			if len(deleted) != 1 {
				return
			}
			if !slices.Contains(l.queries(), deleted[0]) {
				panic(c.Exception("NotFoundError", "Failed to delete '%s'.", c.Text(0)))
			}
			l.setQueries(slices.DeleteFunc(l.queries(), func(query string) bool { return query == deleted[0] }))
		}),
	})}
}
