package script

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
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
	look      look // when it was last seen, or nil
	restyled  bool
	inline    []string // the inline properties that have changed since
	animation string   // the last that was seen to run
	running   map[string]bool
}

// A look holds the values of the properties whose change shows in the cascade.
type look map[string]string

var lookProperties = []string{"opacity", "transform", "visibility"}

func lookOf(n *dom.Node) look {
	l := look{}
	for _, property := range lookProperties {
		if value, known := n.Document().Style().Computed(n.Styled(), property); known {
			l[property] = value
		}
	}
	return l
}

// keptRestyled bounds the list in a task that restyles many elements.
const keptRestyled = 64

func (r *realm) noteRestyle(change dom.Mutation) {
	if now := r.window.Elapsed(); now != r.restyledAt || len(r.restyled) == keptRestyled {
		r.restyled, r.restyledAt = r.restyled[:0], now
	}
	r.restyled = append(r.restyled, change)
	if r.ending == nil {
		return
	}
	if change.Target.Heard(awaitedEvents...) {
		r.await(change.Target).note(change)
	}
	r.checkEnds()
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

func (r *realm) await(n *dom.Node) *awaitedEnd {
	if r.ending[n] == nil {
		r.awaiting++
		r.ending[n] = &awaitedEnd{element: n, serial: r.awaiting, running: map[string]bool{}}
	}
	return r.ending[n]
}

// noteListener is told of each listener that is added.
func (r *realm) noteListener(t dom.Target, eventType string) {
	n, _ := t.(*dom.Node)
	if n != nil && (eventType == "load" || eventType == "error") {
		n.LoadImage(false)
	}
	if !slices.Contains(awaitedEvents, eventType) {
		return
	}
	if r.ending == nil {
		r.ending = map[*dom.Node]*awaitedEnd{}
	}
	if n == nil || !n.IsElement() {
		return
	}
	a := r.await(n)
	for _, change := range r.restyled {
		if change.Target == n && r.restyledAt == r.window.Elapsed() && r.doc.ReadyState() == dom.Complete {
			a.note(change)
		}
	}
	r.checkEnds()
}

// checkEnds looks at the awaited elements in the next frame.
func (r *realm) checkEnds() {
	if r.endsDue || len(r.ending) == 0 {
		return
	}
	r.endsDue = true
	r.window.RequestFrame(func() {
		r.endsDue = false
		for _, a := range slices.SortedFunc(maps.Values(r.ending), func(a, b *awaitedEnd) int { return a.serial - b.serial }) {
			switch n := a.element; {
			case !n.Heard(awaitedEvents...) || !n.IsConnected() && a.look != nil:
				delete(r.ending, n)
			case laidOut(n):
				r.scheduleEnds(a)
			default:
				a.look, a.restyled, a.inline, a.animation = nil, false, nil, ""
			}
		}
	})
}

// changed returns the properties that may be in transition. Where a class has
// changed nothing that can be seen here, opacity stands for what it did change.
func (a *awaitedEnd) changed() []string {
	now, properties := lookOf(a.element), a.inline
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

func (r *realm) scheduleEnds(a *awaitedEnd) {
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
		setField(e, "elapsedTime", duration.Seconds())
		r.window.After(duration+max(delay, 0), func() {
			if e.Bubbles = true; laidOut(n) {
				r.window.Fire(n, e)
			}
			done()
		})
	}
	for _, property := range a.changed() {
		if !a.running[property] && computed("transition-duration") != "0s" {
			a.running[property] = true
			end("transition", r.newEvent("TransitionEvent", transitionEnd, pair{"propertyName", property}), func() { delete(a.running, property) })
		}
	}
	if name := computed("animation-name"); name != a.animation {
		if a.animation = name; name != "none" {
			start := r.newEvent("AnimationEvent", animationStart, pair{"animationName", name})
			start.Bubbles = true
			r.window.Fire(n, start)
			end("animation", r.newEvent("AnimationEvent", animationEnd, pair{"animationName", name}), func() {})
		}
	}
}
