package css

import (
	"math"
	"slices"
)

// An Animation plays an effect, as in Web Animations. Times are in
// milliseconds, and NaN stands for one that is unresolved.
type Animation struct {
	Kind AnimationKind
	// Name is that of the keyframes of a CSS animation, or the property of a transition.
	Name string
	// Effect may be nil.
	Effect *Effect
	// Handle is for the bindings.
	Handle any
	// Persists keeps the animation when later ones have replaced it, and Replaced is set if they have.
	Persists, Replaced bool

	doc         *Document
	start, hold float64
	rate        float64
	serial      int
	// target is the element that lists the animation among its own.
	target Element
	// shown is the progress that the target's style has, or NaN for none.
	shown float64

	// These are as the last events left them.
	phase     Phase
	iteration float64
	finished  bool
	// cancelledAt is the current time at a cancellation that has not been reported, or NaN.
	cancelledAt float64

	// styledPaused is the animation-play-state, and declared is set until the style drops the animation.
	styledPaused, declared bool
	// from is the value that a transition starts at, as text.
	from string
}

// An AnimationKind says what made an animation. Their effects rank in this order.
type AnimationKind uint8

// The kinds of animations.
const (
	Transition AnimationKind = iota
	CSSAnimation
	ScriptAnimation
)

// A PlayState is an animation's playState.
type PlayState string

// The play states.
const (
	PlayIdle     PlayState = "idle"
	PlayRunning  PlayState = "running"
	PlayPaused   PlayState = "paused"
	PlayFinished PlayState = "finished"
)

var unresolved = math.NaN()

// NewAnimation returns an idle animation of an effect, which may be nil.
func (d *Document) NewAnimation(effect *Effect) *Animation {
	d.animationCount++
	return &Animation{
		Kind: ScriptAnimation, Effect: effect, doc: d, serial: d.animationCount,
		start: unresolved, hold: unresolved, rate: 1, shown: unresolved, cancelledAt: unresolved,
	}
}

// Timing is that of the effect, or zero if there is none.
func (a *Animation) Timing() Timing {
	if a.Effect == nil {
		return Timing{}
	}
	return a.Effect.Timing
}

// StartTime is when the animation was at its time 0.
func (a *Animation) StartTime() float64 { return a.start }

// PlaybackRate is negative for an animation that runs backwards.
func (a *Animation) PlaybackRate() float64 { return a.rate }

// CurrentTime stops at the end towards which the animation runs.
func (a *Animation) CurrentTime() float64 {
	time := (a.doc.now() - a.start) * a.rate
	switch {
	case !math.IsNaN(a.hold):
		return a.hold
	case a.rate < 0:
		return max(time, 0)
	}
	return min(time, a.Timing().EndTime())
}

func (a *Animation) isAtEnd(time float64) bool {
	return a.rate > 0 && time >= a.Timing().EndTime() || a.rate < 0 && time <= 0
}

// PlayState says whether the animation plays.
func (a *Animation) PlayState() PlayState {
	switch time := a.CurrentTime(); {
	case math.IsNaN(time):
		return PlayIdle
	case math.IsNaN(a.start):
		return PlayPaused
	case a.isAtEnd(time):
		return PlayFinished
	}
	return PlayRunning
}

// runFrom plays the animation from a time on.
func (a *Animation) runFrom(time float64) {
	a.start, a.hold = a.doc.now(), time
	if a.rate != 0 {
		a.start -= time / a.rate
	}
	if a.rate != 0 && !a.isAtEnd(time) {
		a.hold = unresolved
	}
	a.EffectChanged()
}

// rewound returns the time to play from, which is NaN for an endless animation that is to run backwards from its end.
func (a *Animation) rewound(time float64) float64 {
	end := a.Timing().EndTime()
	switch {
	case a.rate >= 0 && (time >= 0 && time < end || a.rate == 0 && !math.IsNaN(time)), a.rate < 0 && time > 0 && time <= end:
		return time
	case a.rate >= 0:
		return 0
	case math.IsInf(end, 1):
		return unresolved
	}
	return end
}

// Play starts or resumes the animation. It reports false if it can't.
func (a *Animation) Play() bool {
	time := a.rewound(a.CurrentTime())
	if !math.IsNaN(time) {
		a.runFrom(time)
	}
	return !math.IsNaN(time)
}

// Pause holds the animation where it is. It reports false if it can't.
func (a *Animation) Pause() bool {
	time := a.CurrentTime()
	if math.IsNaN(time) {
		time = a.rewound(time)
	}
	a.start, a.hold = unresolved, time
	a.EffectChanged()
	return !math.IsNaN(time)
}

// Finish moves the animation to its end. It reports false if it has none.
func (a *Animation) Finish() bool {
	end := a.Timing().EndTime()
	if a.rate < 0 {
		end = 0
	}
	if a.rate == 0 || math.IsInf(end, 1) {
		return false
	}
	a.runFrom(end)
	return true
}

// Cancel makes the animation idle.
func (a *Animation) Cancel() {
	if a.PlayState() != PlayIdle {
		a.cancelledAt, a.start, a.hold = a.CurrentTime(), unresolved, unresolved
		a.EffectChanged()
	}
}

// SetCurrentTime seeks.
func (a *Animation) SetCurrentTime(time float64) {
	if !math.IsNaN(a.start) {
		a.runFrom(time)
		return
	}
	a.hold = time
	a.EffectChanged()
}

// SetStartTime plays the animation as if it had started then, or pauses it for NaN.
func (a *Animation) SetStartTime(start float64) {
	if math.IsNaN(start) || a.rate == 0 {
		a.hold = a.CurrentTime()
	} else {
		a.hold = unresolved
	}
	a.start = start
	a.EffectChanged()
}

// SetPlaybackRate keeps the current time.
func (a *Animation) SetPlaybackRate(rate float64) {
	time := a.CurrentTime()
	a.rate = rate
	if !math.IsNaN(time) {
		a.SetCurrentTime(time)
	}
}

// Progress is that of the effect at the current time.
func (a *Animation) Progress() (progress, iteration float64, ok bool) {
	return a.Timing().Progress(a.CurrentTime(), a.rate < 0)
}

// Value returns what the animation makes of a property at its current time, which styles may not show.
func (a *Animation) Value(name string) string {
	target := a.Effect.Target
	a.doc.refresh()
	a.doc.computed(target)
	if progress, _, ok := a.Progress(); ok {
		if text, _ := a.Effect.valuesAt(progress, target.Memo().notes.base).Get(name); text != "" {
			return text
		}
	}
	return a.doc.Computed(target, name)
}

// isRelevant reports whether getAnimations lists the animation.
func (a *Animation) isRelevant() bool {
	phase := a.Timing().phase(a.CurrentTime(), a.rate < 0)
	_, _, inEffect := a.Progress()
	return !a.Replaced && (inEffect || phase == NotStarted && a.rate > 0 || phase == Ended && a.rate < 0)
}

// remaining is how long a running animation still takes.
func (a *Animation) remaining() float64 {
	switch {
	case a.PlayState() != PlayRunning || a.rate == 0:
		return math.Inf(1)
	case a.rate < 0:
		return a.CurrentTime() / -a.rate
	}
	return (a.Timing().EndTime() - a.CurrentTime()) / a.rate
}

// shownProgress is the progress that styles show, or NaN for none.
//
// A script sees an animation as it is at the time. For all else the frames between
// the ends are not drawn: a short animation is shown as it will end, and a long one not until then.
func (a *Animation) shownProgress() float64 {
	d, t, time := a.doc, a.Timing(), a.CurrentTime()
	// One that a style has started may have been found late, unless styles are tracked.
	inTime := d.tracked || a.Kind == ScriptAnimation
	switch {
	case a.Effect == nil || a.Replaced || a.Kind == Transition && !inTime:
		return unresolved
	case inTime && d.scriptRuns() && !math.IsInf(t.EndTime(), 1):
	case a.remaining() <= d.Horizon(), d.atEnds && !math.IsInf(a.remaining(), 1):
		time = math.Copysign(math.MaxFloat64, a.rate)
	case a.PlayState() == PlayRunning && a.rate != 0 && t.phase(time, a.rate < 0) == Running:
		return unresolved
	}
	if progress, _, ok := t.Progress(time, a.rate < 0); ok {
		return progress
	}
	return unresolved
}

// EffectChanged brings the target's style and the timeline up to date with the animation.
func (a *Animation) EffectChanged() {
	d := a.doc
	var target Element
	if a.Effect != nil && !a.Replaced && (a.declared || a.isRelevant()) {
		target = a.Effect.Target
	}
	if a.target != nil && a.target != target {
		d.restyleAnimated(a.target)
		n := a.target.Memo().annotate()
		n.animations = slices.DeleteFunc(slices.Clone(n.animations), func(other *Animation) bool { return other == a })
		if len(n.animations) == 0 {
			n.animations = nil
		}
	}
	if target != nil && a.target != target {
		n := target.Memo().annotate()
		n.animations = append(slices.Clip(n.animations), a)
		slices.SortFunc(n.animations, compositeOrder)
	}
	a.target = target
	if target != nil {
		d.restyleAnimated(target)
	}
	d.watch(a)
}

func compositeOrder(a, b *Animation) int {
	if a.Kind != b.Kind {
		return int(a.Kind) - int(b.Kind)
	}
	return a.serial - b.serial
}
