package script

import (
	"slices"
	"strings"
	"time"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
)

// Transitions and animations take no time here, but pages wait for their end
// before they go on. So an element that has a listener of its own for the end
// gets the event, when its class or style has changed and its duration has passed.

const transitionEnd, animationEnd = "transitionend", "animationend"

// transitions tracks the elements that may be in a transition or an animation.
type transitions struct {
	// restyled are those whose class or style changed at restyledAt. A listener
	// is often added just after the change.
	restyled   []*dom.Node
	restyledAt time.Duration
	awaiting   map[*dom.Node]*awaitedEnd
}

type awaitedEnd struct {
	animation     string // the last that was seen to run
	transitioning bool
}

// keptRestyled bounds the list in a task that restyles many elements.
const keptRestyled = 64

func (r *realm) noteRestyle(n *dom.Node) {
	if now := r.window.Elapsed(); now != r.restyledAt || len(r.restyled) == keptRestyled {
		r.restyled, r.restyledAt = r.restyled[:0], now
	}
	r.restyled = append(r.restyled, n)
	if r.awaiting[n] != nil {
		r.window.RequestFrame(func() { r.scheduleEnds(n, true) })
	}
}

// noteListener is told of each listener that is added.
func (r *realm) noteListener(t dom.Target, eventType string) {
	n, ok := t.(*dom.Node)
	if ok && (eventType == "load" || eventType == "error") {
		n.LoadImage(false)
	}
	if !ok || !n.IsElement() || eventType != transitionEnd && eventType != animationEnd {
		return
	}
	if r.awaiting == nil {
		r.awaiting = map[*dom.Node]*awaitedEnd{}
	}
	if r.awaiting[n] == nil {
		r.awaiting[n] = &awaitedEnd{}
	}
	restyled := r.restyledAt == r.window.Elapsed() && slices.Contains(r.restyled, n) && r.doc.ReadyState() == dom.Complete
	r.window.RequestFrame(func() { r.scheduleEnds(n, restyled) })
}

func (r *realm) scheduleEnds(n *dom.Node, restyled bool) {
	state := r.awaiting[n]
	if !n.Events().Hears(transitionEnd, animationEnd) || !laidOut(n) {
		return
	}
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
	if restyled && !state.transitioning && computed("transition-duration") != "0s" {
		state.transitioning = true
		end("transition", r.newEvent("TransitionEvent", transitionEnd, pair{"propertyName", "opacity"}), func() { state.transitioning = false })
	}
	if name := computed("animation-name"); name != state.animation {
		if state.animation = name; name != "none" {
			end("animation", r.newEvent("AnimationEvent", animationEnd, pair{"animationName", name}), func() {})
		}
	}
}
