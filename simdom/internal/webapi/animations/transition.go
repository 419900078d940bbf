package animations

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/cssomview"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// Transitions and animations take no time here, but pages wait for their end
// before they go on. So an element whose end would be heard gets the event, once
// its style has changed and its duration has passed.

const transitionEnd, animationStart, animationEnd = "transitionend", "animationstart", "animationend"

var awaitedEvents = []string{transitionEnd, animationStart, animationEnd}

// transitions tracks the elements that may be in a transition or an animation.
type transitions struct {
	// restyled has the changes of class or style at restyledAt. A listener is
	// often added just after the change.
	restyled   []dom.Mutation
	restyledAt time.Duration
	// ending has the elements with a listener, and those restyled below one.
	ending   map[*dom.Node]*awaitedEnd
	endsDue  bool
	awaiting int // counts the elements ever awaited, to keep their events in order
}

type awaitedEnd struct {
	element   *dom.Node
	serial    int
	look      appearance // when it was last seen, or nil
	restyled  bool
	inline    []string // the inline properties that have changed since
	animation string   // the last that was seen to run
	running   map[string]bool
}

// A appearance holds the values of the properties whose change shows in the cascade.
type appearance map[string]string

var lookProperties = []string{"opacity", "transform", "visibility"}

func appearanceOf(n *dom.Node) appearance {
	l := appearance{}
	for _, property := range lookProperties {
		if value, known := n.Document().Style().Computed(n.Styled(), property); known {
			l[property] = value
		}
	}
	return l
}

// keptRestyled bounds the list in a task that restyles many elements.
const keptRestyled = 64

// Mutated notes a change of class or style, which may start a transition.
func Mutated(r *js.Realm, change dom.Mutation) {
	if change.Name != "class" && change.Name != "style" {
		return
	}
	if now := env.Window(r).Elapsed(); now != tracking.Of(r).restyledAt || len(tracking.Of(r).restyled) == keptRestyled {
		tracking.Of(r).restyled, tracking.Of(r).restyledAt = tracking.Of(r).restyled[:0], now
	}
	tracking.Of(r).restyled = append(tracking.Of(r).restyled, change)
	if tracking.Of(r).ending == nil {
		return
	}
	if change.Target.Heard(awaitedEvents...) {
		await(r, change.Target).note(change)
	}
	checkEnds(r)
}

func (a *awaitedEnd) note(change dom.Mutation) {
	now := a.element.Attr(change.Name)
	if change.Name == "class" {
		a.restyled = a.restyled || now != change.OldValue
		return
	}
	before, after := css.ParseBlock(change.OldValue), css.ParseBlock(now)
	for _, d := range slices.Concat(before, after) {
		if before.Get(d.Property).Value != after.Get(d.Property).Value && !slices.Contains(a.inline, d.Property) && animates(d.Property) {
			a.inline = append(a.inline, d.Property)
		}
	}
}

// animates reports whether a property is one that pages slide or fade.
func animates(property string) bool {
	return slices.Contains([]string{"opacity", "transform", "height", "max-height", "width", "max-width", "top", "right", "bottom", "left"}, property)
}

func await(r *js.Realm, n *dom.Node) *awaitedEnd {
	if tracking.Of(r).ending[n] == nil {
		tracking.Of(r).awaiting++
		tracking.Of(r).ending[n] = &awaitedEnd{element: n, serial: tracking.Of(r).awaiting, running: map[string]bool{}}
	}
	return tracking.Of(r).ending[n]
}

// ListenerAdded is told of each listener that is added.
func ListenerAdded(r *js.Realm, t dom.Target, eventType string) {
	n, _ := t.(*dom.Node)
	if !slices.Contains(awaitedEvents, eventType) {
		return
	}
	if tracking.Of(r).ending == nil {
		tracking.Of(r).ending = map[*dom.Node]*awaitedEnd{}
	}
	if n == nil || !n.IsElement() {
		return
	}
	a := await(r, n)
	for _, change := range tracking.Of(r).restyled {
		if change.Target == n && tracking.Of(r).restyledAt == env.Window(r).Elapsed() && env.Document(r).ReadyState() == dom.Complete {
			a.note(change)
		}
	}
	checkEnds(r)
}

// checkEnds looks at the awaited elements in the next frame.
func checkEnds(r *js.Realm) {
	if tracking.Of(r).endsDue || len(tracking.Of(r).ending) == 0 {
		return
	}
	tracking.Of(r).endsDue = true
	env.Window(r).RequestFrame(func() {
		tracking.Of(r).endsDue = false
		for _, a := range slices.SortedFunc(maps.Values(tracking.Of(r).ending), func(a, b *awaitedEnd) int { return a.serial - b.serial }) {
			switch n := a.element; {
			case !n.Heard(awaitedEvents...) || !n.IsConnected() && a.look != nil:
				delete(tracking.Of(r).ending, n)
			case cssomview.LaidOut(n):
				scheduleEnds(r, a)
			default:
				a.look, a.restyled, a.inline, a.animation = nil, false, nil, ""
			}
		}
	})
}

// changed returns the properties that may be in transition. Where a class has
// changed nothing that can be seen here, opacity stands for what it did change.
func (a *awaitedEnd) changed() []string {
	now, properties := appearanceOf(a.element), a.inline
	for _, property := range lookProperties {
		if a.look != nil && a.look[property] != now[property] && !slices.Contains(properties, property) {
			properties = append(properties, property)
		}
	}
	if properties == nil && a.restyled {
		properties = []string{"opacity"}
	}
	a.look, a.restyled, a.inline = now, false, nil
	return properties
}

func scheduleEnds(r *js.Realm, a *awaitedEnd) {
	n := a.element
	// Of a list of values, the first stands for all.
	computed := func(property string) string {
		list, _ := n.Document().Style().Computed(n.Styled(), property)
		item, _, _ := strings.Cut(list, ",")
		return item
	}
	end := func(kind string, e *dom.Event, done func()) {
		duration, _ := time.ParseDuration(computed(kind + "-duration"))
		delay, _ := time.ParseDuration(computed(kind + "-delay"))
		domapi.SetField(e, "elapsedTime", duration.Seconds())
		env.Window(r).After(duration+max(delay, 0), func() {
			if e.Bubbles = true; cssomview.LaidOut(n) {
				env.Window(r).Fire(n, e)
			}
			done()
		})
	}
	for _, property := range a.changed() {
		if !a.running[property] && computed("transition-duration") != "0s" {
			a.running[property] = true
			end("transition", domapi.NewEvent(r, "TransitionEvent", transitionEnd, js.Field("propertyName", property)), func() { delete(a.running, property) })
		}
	}
	if name := computed("animation-name"); name != a.animation {
		if a.animation = name; name != "none" {
			start := domapi.NewEvent(r, "AnimationEvent", animationStart, js.Field("animationName", name))
			start.Bubbles = true
			env.Window(r).Fire(n, start)
			end("animation", domapi.NewEvent(r, "AnimationEvent", animationEnd, js.Field("animationName", name)), func() {})
		}
	}
}

var tracking = js.PerRealm[transitions]()
