package css

import (
	"maps"
	"math"
	"slices"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/property"
)

// A timeline holds the animations of a document.
//
// Styles are worked out only when they are asked for, so a transition or a CSS animation is
// found late or not at all. That can't be told until the page listens for one, or
// lists them. From then on the document is tracked: it is styled whole in every frame that follows a change.
type timeline struct {
	// Clock gives the time since the document began. If it is nil, time stands still.
	Clock func() time.Duration
	// OnChange, if it is set, is called when [Document.Tick] has work to do. It must not ask for a style.
	OnChange func()

	// ScriptRuns, if it is set, reports whether it is a script that asks for styles.
	ScriptRuns func() bool

	tracked bool
	// notified is set from a call of OnChange to the next Tick.
	notified bool
	// unseen are the elements at which styles may have changed since they were
	// last all worked out, or else allUnseen is set.
	unseen    []Element
	allUnseen bool

	// watched are the animations that run, or have events to report.
	watched        map[*Animation]bool
	animationCount int
	// checkedAt is the time for which styles show the animations, and checkedByScript says to whom.
	checkedAt       float64
	checkedByScript bool
	// advances counts the times that the clock has changed what an animation shows.
	advances int64
	// atEnds is set while styles show every animation as it will end.
	atEnds bool
	// changedAt is the time of the last change to the page, by which any animation that is found late had begun.
	changedAt float64
	// updating is the element whose style is starting or ending its animations.
	updating Element
	// starting is the element whose starting style is being worked out.
	starting Element
}

func (d *Document) now() float64 {
	if d.Clock == nil {
		return 0
	}
	return float64(d.Clock()) / float64(time.Millisecond)
}

func (d *Document) scriptRuns() bool { return d.ScriptRuns != nil && d.ScriptRuns() }

// Horizon is the longest animation, in milliseconds, whose end a command waits for.
func (d *Document) Horizon() float64 { return float64(driver.SettleTimer.Milliseconds()) }

// Track starts to find each transition and CSS animation in time.
func (d *Document) Track() {
	if !d.tracked {
		d.tracked, d.allUnseen = true, true
		d.noteChange()
	}
}

// SheetsMayChange reports that SetSheets will be called before the next query.
func (d *Document) SheetsMayChange() { d.noteChange() }

func (d *Document) noteChange() {
	d.changedAt = d.now()
	if d.tracked {
		d.notify()
	}
}

func (d *Document) notify() {
	if !d.notified && d.OnChange != nil {
		d.notified = true
		d.OnChange()
	}
}

func (d *Document) noteUnseen(e Element) {
	if !d.tracked || len(d.unseen) > maxPending {
		d.allUnseen, d.unseen = true, nil
	} else if !d.allUnseen {
		d.unseen = append(d.unseen, e)
	}
}

// seeChanges styles all that has changed, if the document is tracked.
func (d *Document) seeChanges() {
	if !d.tracked || d.root == nil {
		return
	}
	if d.allUnseen {
		d.allUnseen = false
		d.see(d.root, true)
	}
	for i := 0; i < len(d.unseen); i++ {
		if e := d.unseen[i]; d.HasStyle(e) {
			d.see(e, false)
		}
	}
	d.unseen = nil
}

// see styles e and what is new below it, or all that is below it.
func (d *Document) see(e Element, all bool) {
	if _, placed := FlatParent(e); !placed {
		d.endAnimations(e)
		return
	}
	if d.flow(e)&present == 0 {
		if !isLeaving(e, "") {
			d.endAnimations(e)
		}
		return
	}
	d.pseudoElement(e, Before)
	eachBelow(e, func(child Element) {
		if parent, _ := FlatParent(child); parent == e && (all || d.memo(child).known&knowsPseudos == 0) {
			d.see(child, all)
		}
	})
}

// endAnimations cancels the transitions and CSS animations at and below an element that has lost its box.
func (d *Document) endAnimations(e Element) {
	n := e.Memo().notes
	if n == nil || n.seen == nil {
		return
	}
	n.seen = nil
	for _, a := range n.animations {
		if a.Kind != ScriptAnimation {
			a.drop()
		}
	}
	eachBelow(e, d.endAnimations)
}

func (d *Document) restyleAnimated(e Element) {
	if e != d.updating {
		d.mark(e, dirtyValues)
	}
}

func (d *Document) watch(a *Animation) {
	if d.watched == nil {
		d.watched = map[*Animation]bool{}
	}
	d.watched[a], d.checkedAt = true, unresolved
	if d.tracked || a.Kind == ScriptAnimation {
		d.notify()
	}
}

// checkClock restyles the elements whose animations show something else by now.
func (d *Document) checkClock() {
	if len(d.watched) == 0 || d.now() == d.checkedAt && d.scriptRuns() == d.checkedByScript {
		return
	}
	d.checkedAt, d.checkedByScript = d.now(), d.scriptRuns()
	for a := range d.watched {
		shown := a.shownProgress()
		if a.target != nil && shown != a.shown && !(math.IsNaN(shown) && math.IsNaN(a.shown)) {
			d.mark(a.target, dirtyValues)
			d.advances++
		}
		if !d.tracked && a.Kind != ScriptAnimation && a.PlayState() != PlayRunning {
			a.phase = a.Timing().phase(a.CurrentTime(), false) // nobody hears of it
			a.cancelledAt = unresolved
			delete(d.watched, a)
		}
	}
}

// Advances grows whenever time alone has changed a style.
func (d *Document) Advances() int64 {
	d.checkClock()
	return d.advances
}

// AtAnimationEnds runs f with the styles that the running animations will leave. It does
// nothing if styles show that already.
func (d *Document) AtAnimationEnds(f func()) {
	for a := range d.watched {
		if left := a.remaining(); d.Horizon() < left && !math.IsInf(left, 1) {
			d.atEnds, d.checkedAt = true, unresolved
			f()
			d.atEnds, d.checkedAt = false, unresolved
			return
		}
	}
}

// Animations returns those that getAnimations lists, for the targets that pass a test.
func (d *Document) Animations(root Element, wanted func(*Effect) bool) []*Animation {
	d.Track()
	d.Flush(root)
	var list []*Animation
	var visit func(Element)
	visit = func(e Element) {
		if n := e.Memo().notes; n != nil {
			for _, a := range n.animations {
				if a.isRelevant() && wanted(a.Effect) {
					list = append(list, a)
				}
			}
		}
		eachBelow(e, visit)
	}
	visit(root)
	slices.SortFunc(list, compositeOrder)
	return slices.Compact(list)
}

// Flush works out the styles that have changed, in the tree that e is in.
func (d *Document) Flush(e Element) {
	d.refresh()
	if e != nil && d.HasStyle(e) {
		d.flow(e) // which finds the root
	}
	d.seeChanges()
}

// An AnimationEvent is something that has happened to an animation.
type AnimationEvent struct {
	Animation *Animation
	// Type is that of a transition or animation event, or "finish", "cancel" or "remove".
	Type string
	// Elapsed is the event's elapsedTime, in milliseconds.
	Elapsed float64
}

// Tick finds the animations that changes have started, and returns what has happened since
// the last tick. next is the time until more will, in milliseconds, or infinite. root may be nil.
func (d *Document) Tick(root Element) (events []AnimationEvent, next float64) {
	d.notified = true
	d.Flush(root)
	next = math.Inf(1)
	for _, a := range slices.SortedFunc(maps.Keys(d.watched), compositeOrder) {
		events = a.appendEvents(events)
		if a.PlayState() == PlayRunning {
			next = min(next, a.untilNextEvent())
			continue
		}
		if a.PlayState() == PlayFinished && a.Kind == ScriptAnimation {
			events = a.replaceEarlier(events)
		}
		if a.target != nil && !a.declared && !a.isRelevant() {
			a.EffectChanged()
		}
		delete(d.watched, a)
	}
	d.notified = false
	return events, next
}

// Awaited returns how long the animations that a command waits for still take, in milliseconds, or 0.
func (d *Document) Awaited() (longest float64) {
	for a := range d.watched {
		if a.PlayState() == PlayRunning && a.Timing().EndTime() <= d.Horizon() && a.rate != 0 {
			longest = max(longest, a.remaining())
		}
	}
	return longest
}

// TimesLeft returns how many milliseconds each animation of e and of its ancestors still runs.
func (d *Document) TimesLeft(e Element) (left []float64) {
	d.refresh()
	for ; e != nil; e, _ = FlatParent(e) {
		if c := d.computed(e); !d.tracked && c.traits&hasTransition != 0 && c.typed().Opacity == 0 {
			left = append(left, d.fadeLeft(c))
		}
		for _, a := range e.Memo().notes.animations {
			if d.tracked || a.Kind != Transition {
				left = append(left, a.remaining())
			}
		}
	}
	return left
}

// fadeLeft stands in for the transition to a transparent style, which only a tracked document
// finds. It takes that to have begun with the last change. A short one has been waited for.
func (d *Document) fadeLeft(c *computed) float64 {
	i, fades := c.transitioned(nil, nil)[property.Lookup("opacity")]
	if !fades {
		return 0
	}
	total := c.milliseconds("transition-delay", i) + c.milliseconds("transition-duration", i)
	if total <= d.Horizon() {
		return 0
	}
	return d.changedAt + total - d.now()
}

func (a *Animation) untilNextEvent() float64 {
	t, now := a.Timing(), a.CurrentTime()
	wait := a.remaining()
	if a.Kind == ScriptAnimation || a.rate <= 0 {
		return wait
	}
	boundary := t.Delay
	if now >= t.Delay && t.Duration > 0 {
		boundary += (math.Floor((now-t.Delay)/t.Duration) + 1) * t.Duration
	}
	if boundary > now {
		wait = min(wait, (boundary-now)/a.rate)
	}
	return wait
}

func (a *Animation) appendEvents(events []AnimationEvent) []AnimationEvent {
	t := a.Timing()
	add := func(kind string, elapsed float64) {
		if prefix := [...]string{"transition", "animation", ""}[a.Kind]; prefix != "" {
			events = append(events, AnimationEvent{a, prefix + kind, min(max(elapsed, 0), t.ActiveDuration())})
		}
	}
	if !math.IsNaN(a.cancelledAt) {
		events = append(events, AnimationEvent{Animation: a, Type: "cancel"})
		if a.phase == NotStarted || a.phase == Running {
			add("cancel", a.cancelledAt-t.Delay)
		}
		a.cancelledAt, a.phase = unresolved, Idle
	}
	was, phase := a.phase, t.phase(a.CurrentTime(), a.rate < 0)
	_, iteration, _ := a.Progress()
	start, end := -t.Delay, t.ActiveDuration()
	if was == Ended { // it runs backwards
		start, end = end, start
	}
	if was == Idle && phase != Idle && a.Kind == Transition {
		add("run", start)
	}
	switch {
	case phase == Running && was == Running && iteration != a.iteration:
		add("iteration", iteration*t.Duration)
	case phase == was || phase == Idle || phase == NotStarted && was == Idle:
	default:
		if was != Running {
			add("start", start)
		}
		if phase != Running {
			add("end", end)
		}
	}
	finished := a.PlayState() == PlayFinished
	if finished && !a.finished {
		events = append(events, AnimationEvent{Animation: a, Type: "finish"})
	}
	a.phase, a.iteration, a.finished = phase, iteration, finished
	return events
}

// replaceEarlier removes the finished animations of which a, which has finished, overrides all.
func (a *Animation) replaceEarlier(events []AnimationEvent) []AnimationEvent {
	if a.target == nil || !a.isRelevant() {
		return events
	}
	for _, old := range a.target.Memo().annotate().animations {
		replaceable := old.Kind == ScriptAnimation && old.serial < a.serial && !old.Persists && old.PlayState() == PlayFinished
		if replaceable && old.Effect.Pseudo == a.Effect.Pseudo && a.Effect.covers(old.Effect) {
			old.Replaced = true
			old.EffectChanged()
			delete(a.doc.watched, old)
			events = append(events, AnimationEvent{Animation: old, Type: "remove"})
		}
	}
	return events
}

// Properties returns the names of those that the effect animates.
func (f *Effect) Properties() []string {
	var names []string
	for _, frame := range f.Keyframes {
		for _, d := range frame.Declarations {
			if !slices.Contains(names, d.Name) {
				names = append(names, d.Name)
			}
		}
	}
	return names
}

func (f *Effect) covers(other *Effect) bool {
	own := f.Properties()
	return !slices.ContainsFunc(other.Properties(), func(name string) bool { return !slices.Contains(own, name) })
}

// animate updates the animations of an element, or of its pseudo-element, whose style has
// changed from before to base. It returns base with their effects. Either style may be nil.
func (d *Document) animate(e Element, pseudo Pseudo, before, base *computed) *computed {
	outer := d.updating
	d.updating = e
	defer func() { d.updating = outer }()
	shown := base
	if !base.isDisplayed() && (base == nil || !base.leavesSlowly(e, pseudo, before)) {
		shown = nil
	}
	if shown != nil && !before.isDisplayed() && before != base {
		before = d.startingStyle(e, pseudo, base)
	}
	d.updateCSSAnimations(e, pseudo, shown)
	d.updateTransitions(e, pseudo, before.withoutEffects(), shown.withoutEffects())
	if base == nil {
		return nil
	}
	var transitions, values property.Block
	for _, a := range e.Memo().notes.animations {
		if a.Effect.Pseudo != pseudo {
			continue
		}
		a.shown = a.shownProgress()
		switch {
		case math.IsNaN(a.shown):
		case a.Kind == Transition:
			transitions = append(transitions, a.Effect.valuesAt(a.shown, base)...)
		default:
			values = append(values, a.Effect.valuesAt(a.shown, base)...)
		}
	}
	return base.withEffects(e, transitions, values)
}

// withEffects returns c with the values of transitions, which outrank all others, and of animations.
func (c *computed) withEffects(e Element, transitions, animations property.Block) *computed {
	blocks := slices.Clip(c.blocks)
	add := func(values property.Block, from origin) {
		if len(values) > 0 {
			b := newBlock(values)
			b.isEffect = true
			blocks = append(blocks, applied{block: b, origin: from})
		}
	}
	// An animation of a property goes before its transition.
	transitions = slices.DeleteFunc(transitions, func(t property.Declaration) bool {
		return slices.ContainsFunc(animations, func(a property.Declaration) bool { return a.Name == t.Name })
	})
	for i := range transitions {
		transitions[i].Important = true
	}
	add(transitions, fromBrowser)
	add(animations, fromAnimation)
	if len(blocks) == len(c.blocks) {
		return c
	}
	return c.doc.share(c.parent, blocks, c.kind, e)
}

// withoutEffects returns c, which may be nil, as it is when neither it nor an ancestor is animated.
func (c *computed) withoutEffects() *computed {
	if c == nil || !c.hasEffects {
		return c
	}
	blocks := slices.DeleteFunc(slices.Clone(c.blocks), func(b applied) bool { return b.isEffect })
	return c.doc.share(c.parent.withoutEffects(), blocks, c.kind, c.element)
}
