package animations

import (
	"math"
	"slices"
	"time"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/browser"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/compile"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/loop"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// A timeline runs the animations of a realm's document, and is the Go side of its DocumentTimeline.
type timeline struct {
	realm *js.Realm
	// next is the tick at which an animation will have something to report.
	next *loop.Task
}

var timelines = js.PerRealm[timeline]()

// timelineOf returns that of a document, which it starts if need be. r stands in for one that has no window.
func timelineOf(r *js.Realm, d *dom.Document) *timeline {
	if w := browser.WindowOf(d); w != nil && w != env.Window(r) {
		r = env.RealmOf(r, w)
	}
	t := timelines.Of(r)
	if t.realm == nil {
		t.realm = r
		t.cascade().ScriptRuns = r.Agent.Budget.Running
		t.cascade().OnChange = func() { env.Window(r).AfterFrame(t.tick) }
	}
	return t
}

func (t *timeline) cascade() *css.Document { return env.Document(t.realm).Timeline() }

// admit tracks styles from the first script on that may wait for an animation. It
// is too late once a listener is added: that often follows the change that it waits on.
func admit(r *js.Realm, unit *compile.Unit) {
	// Without their first letters, these are also found in names such as onTransitionEnd.
	hints := []string{"ransitionend", "ransitionEnd", "nimationend", "nimationEnd", "getAnimations"}
	if !env.IsWorker(r) && slices.ContainsFunc(hints, unit.Mentions) {
		timelineOf(r, env.Document(r)).cascade().Track()
	}
}

// ListenerAdded is told of each listener that is added.
func ListenerAdded(r *js.Realm, target dom.Target, eventType string) {
	if !dom.IsAnimationEvent(eventType) || env.IsWorker(r) {
		return
	}
	d := env.Document(r)
	if n, ok := target.(*dom.Node); ok {
		d = n.Document()
	}
	timelineOf(r, d).cascade().Track()
}

// tick starts what changes have set off, and reports what has happened since the last one.
func (t *timeline) tick() {
	w, d := env.Window(t.realm), env.Document(t.realm)
	style := d.Style()
	events, next := style.Tick(d.FirstElementChild().Styled())
	t.next.Cancel()
	if wait := min(next, longestWait); !math.IsInf(next, 1) {
		t.next = w.After(time.Duration(math.Ceil(wait))*time.Millisecond, t.tick)
		if style.Awaited() == 0 {
			t.next.Unawait()
		}
	}
	// Promises are settled before any event is sent.
	for _, e := range events {
		if a, ok := e.Animation.Handle.(*animation); ok {
			a.Realm.Enter(a.settle)
		}
	}
	for _, e := range events {
		t.realm.Enter(func() { t.report(e) })
	}
}

// longestWait, in milliseconds, keeps a wait within what a duration holds.
const longestWait = 1 << 31

func (t *timeline) report(e css.AnimationEvent) {
	r, effect := t.realm, e.Animation.Effect
	className, nameField := "AnimationEvent", "animationName"
	switch {
	case e.Type == "finish" || e.Type == "cancel" || e.Type == "remove":
		if a, ok := e.Animation.Handle.(*animation); ok {
			a.Emit("AnimationPlaybackEvent", e.Type, js.Field("currentTime", timeValue(a.CurrentTime())), js.Field("timelineTime", t.now()))
		}
		return
	case effect == nil || effect.Target == nil || !dom.NodeOf(effect.Target).Heard(e.Type):
		return
	case e.Animation.Kind == css.Transition:
		className, nameField = "TransitionEvent", "propertyName"
	}
	event := domapi.NewEvent(r, className, e.Type, js.Field(nameField, e.Animation.Name), js.Field("elapsedTime", e.Elapsed/1000),
		js.Field("pseudoElement", pseudoText(effect.Pseudo)), js.Field("animation", t.wrap(r, e.Animation)))
	event.Bubbles, event.Cancelable = true, true
	env.Window(r).Fire(dom.NodeOf(effect.Target), event)
}

func pseudoText(pseudo css.Pseudo) string {
	if pseudo == "" {
		return ""
	}
	return "::" + string(pseudo)
}

func (t *timeline) now() float64 {
	return float64(env.Window(t.realm).Elapsed()) / float64(time.Millisecond)
}

// timeValue gives null for a time that is unresolved.
func timeValue(milliseconds float64) js.Value {
	if math.IsNaN(milliseconds) {
		return goja.Null()
	}
	return milliseconds
}

func timelineMembers() js.Members {
	return js.Members{"currentTime": js.Prop((*timeline).now), "duration": js.Fixed(goja.Null())}
}

func documentMembers() js.Members {
	return js.Members{
		"timeline": js.Cached(func(r *js.Realm, n *dom.Node) js.Value {
			return r.Create("DocumentTimeline", timelineOf(r, n.Document()))
		}),
		"startViewTransition":  js.Function(startViewTransition),
		"activeViewTransition": {Getter: activeViewTransition},
	}
}

// list is getAnimations, for the effects at and below an element that pass a test.
func list(r *js.Realm, root *dom.Node, wanted func(*css.Effect) bool) js.Value {
	objects := []js.Value{}
	if root == nil || !root.InActiveDocument() {
		return objects
	}
	t := timelineOf(r, root.Document())
	for _, a := range root.Document().Style().Animations(root.Styled(), wanted) {
		objects = append(objects, t.wrap(r, a))
	}
	return objects
}

// animatableMembers are those of elements.
func animatableMembers() js.Members {
	return js.Members{
		"animate":              js.Method(animate),
		"activeViewTransition": js.Fixed(goja.Null()), // only a document starts one
		"getAnimations": js.Method(func(c js.Call, n *dom.Node) js.Value {
			subtree := c.Options(0).Bool("subtree")
			return list(c.Realm, n, func(f *css.Effect) bool {
				return f.Target == n.Styled() && f.Pseudo == "" || subtree && n.Contains(dom.NodeOf(f.Target))
			})
		}),
	}
}

// rootMembers are those of documents and shadow roots.
func rootMembers() js.Members {
	return js.Members{"getAnimations": js.Method(func(c js.Call, root *dom.Node) js.Value {
		top := root.Host()
		if top == nil {
			top = root.FirstElementChild()
		}
		return list(c.Realm, top, func(f *css.Effect) bool { return dom.NodeOf(f.Target).Root() == root })
	})}
}
