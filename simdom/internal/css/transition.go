package css

import (
	"math"
	"slices"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/property"
)

// The animations here are those that styles start.

// drop cancels an animation that its style no longer asks for.
func (a *Animation) drop() {
	a.declared = false
	a.Cancel()
	a.EffectChanged()
}

// own returns those of one kind that e, or its pseudo-element, has.
func own(e Element, pseudo Pseudo, kind AnimationKind) []*Animation {
	return slices.DeleteFunc(slices.Clone(e.Memo().notes.animations), func(a *Animation) bool {
		return a.Kind != kind || a.Effect.Pseudo != pseudo
	})
}

// item returns one of the items of a list property, which repeats if it is too short.
func (c *computed) item(name string, i int) property.Value {
	items := c.named(name).Items()
	return items[i%len(items)]
}

func (c *computed) milliseconds(name string, i int) float64 {
	return math.Round(c.item(name, i)[0].N*1e6) / 1e3
}

// updateCSSAnimations takes a nil style for an element without a box.
func (d *Document) updateCSSAnimations(e Element, pseudo Pseudo, c *computed) {
	old := own(e, pseudo, CSSAnimation)
	var names []property.Value
	if c != nil && c.traits&hasAnimation != 0 {
		names = c.named("animation-name").Items()
	}
	for i, name := range names {
		rule := keyframesFor(e, name[0].Text)
		if name.Keyword() == "none" || rule == nil {
			continue
		}
		effect := &Effect{Target: e, Pseudo: pseudo, Timing: c.animationTiming(i), Keyframes: slices.Clone(rule.keyframes())}
		for j, frame := range effect.Keyframes {
			if frame.Easing == nil {
				effect.Keyframes[j].Easing = c.item("animation-timing-function", i)
			}
		}
		paused := c.item("animation-play-state", i).Has("paused")
		var a *Animation
		if j := slices.IndexFunc(old, func(a *Animation) bool { return a.Name == rule.name }); j >= 0 {
			a = old[j]
			old = slices.Delete(old, j, j+1)
			*a.Effect = *effect
		} else {
			a = d.NewAnimation(effect)
			a.Kind, a.Name, a.declared = CSSAnimation, rule.name, true
			a.Play()
			if !d.tracked && !paused {
				a.SetStartTime(d.changedAt)
			}
		}
		a.setStyledPaused(paused)
	}
	for _, a := range old {
		a.drop()
	}
}

func (a *Animation) setStyledPaused(paused bool) {
	if paused && !a.styledPaused {
		a.Pause()
	} else if !paused && a.styledPaused {
		a.runFrom(a.CurrentTime())
	}
	a.styledPaused = paused
}

// keyframesFor looks in the trees whose rules can style e, the innermost first.
func keyframesFor(e Element, name string) *keyframesRule {
	trees := []*Tree{e.ShadowTree()}
	if slot := e.AssignedSlot(); slot != nil {
		trees = append(trees, slot.Tree())
	}
	for at := e; at != nil; at = asElement(at.ShadowHost()) {
		trees = append(trees, at.Tree())
	}
	for _, tree := range trees {
		if tree != nil && tree.keyframesNamed(name) != nil {
			return tree.keyframesNamed(name)
		}
	}
	return nil
}

func (c *computed) animationTiming(i int) Timing {
	t := Timing{
		Delay: c.milliseconds("animation-delay", i), Duration: max(c.milliseconds("animation-duration", i), 0),
		Direction: c.item("animation-direction", i).Keyword(), Fill: c.item("animation-fill-mode", i).Keyword(),
		Iterations: math.Inf(1),
	}
	if count := c.item("animation-iteration-count", i); !count.Has("infinite") {
		t.Iterations = max(count[0].N, 0)
	}
	return t
}

// isDisplayed is false for nil, and at and below display: none.
func (c *computed) isDisplayed() bool { return c != nil && c.typed() != nil && !c.undisplayed }

// startingStyle returns the style from which an element makes its first transitions, or nil.
func (d *Document) startingStyle(e Element, pseudo Pseudo, base *computed) *computed {
	if d.traits&inStartingStyle == 0 || base.traits&hasTransition == 0 {
		return nil
	}
	d.starting = e
	defer func() { d.starting = nil }()
	return d.cascade(e, pseudo, base.parent)
}

// leavesSlowly reports whether a transition of display keeps the box of an element to which c gives none.
func (c *computed) leavesSlowly(e Element, pseudo Pseudo, before *computed) bool {
	if c.traits&hasTransition == 0 || !c.parent.isDisplayed() || !before.isDisplayed() && !isLeaving(e, pseudo) {
		return false
	}
	i, ok := c.transitioned(before, nil)[property.Lookup("display")]
	return ok && c.item("transition-behavior", i).Has("allow-discrete") && c.milliseconds("transition-duration", i) > 0
}

// isLeaving reports whether a transition of display runs, or has yet to report its end.
func isLeaving(e Element, pseudo Pseudo) bool {
	return e.Memo().notes != nil && slices.ContainsFunc(own(e, pseudo, Transition), func(a *Animation) bool { return a.Name == "display" })
}

// updateTransitions takes a nil style for an element without a box.
func (d *Document) updateTransitions(e Element, pseudo Pseudo, before, after *computed) {
	running := own(e, pseudo, Transition)
	var wanted map[*property.Property]int
	if after != nil && (after.traits&hasTransition != 0 && before != nil && before != after || len(running) > 0) {
		wanted = after.transitioned(before, running)
	}
	for _, a := range running {
		if _, ok := wanted[property.Lookup(a.Name)]; !ok && a.PlayState() != PlayFinished {
			a.drop()
		}
	}
	if before == nil || before == after || len(wanted) == 0 || !before.isDisplayed() {
		return
	}
	for _, p := range property.All() {
		if i, ok := wanted[p]; ok {
			d.transition(&Effect{Target: e, Pseudo: pseudo}, p, i, before, after)
		}
	}
}

// transitioned returns the longhands that transition-property names, each with its place in
// the list. For all, they are those that can differ from before or are in transition.
func (c *computed) transitioned(before *computed, running []*Animation) map[*property.Property]int {
	wanted := map[*property.Property]int{}
	for i, name := range c.named("transition-property").Items() {
		p := property.Lookup(property.Normal(name[0].Text))
		switch {
		case p == nil:
		case p.Name == "all":
			for _, candidate := range c.candidates(before, running) {
				wanted[candidate] = i
			}
		case p.Longhands == nil:
			wanted[p.Physical(c.rtl)] = i
		default:
			for _, longhand := range p.Longhands {
				wanted[longhand.Physical(c.rtl)] = i
			}
		}
	}
	return wanted
}

func (c *computed) candidates(before *computed, running []*Animation) []*property.Property {
	list := []*property.Property{common().color, property.Lookup("visibility")}
	for _, style := range []*computed{before, c} {
		if style != nil {
			style.decide()
			for _, w := range style.winners {
				list = append(list, w.property)
			}
		}
	}
	for _, a := range running {
		list = append(list, property.Lookup(a.Name))
	}
	return list
}

// transitionValue is the computed value, in the form in which two can be compared.
func (c *computed) transitionValue(p *property.Property) property.Value {
	return p.Finish(c.value(p), valueContext{c, c})
}

// transition starts one, if the property has changed. i is its place in transition-property.
func (d *Document) transition(effect *Effect, p *property.Property, i int, before, after *computed) {
	from, to := before.transitionValue(p), after.transitionValue(p)
	if from.Equal(to) || !property.Animates(p.Name) {
		return
	}
	effect.Timing = Timing{
		Delay: after.milliseconds("transition-delay", i), Duration: max(after.milliseconds("transition-duration", i), 0),
		Iterations: 1, Direction: "normal", Fill: "backwards", Easing: after.item("transition-timing-function", i),
	}
	reversal := from.String()
	for _, old := range own(effect.Target, effect.Pseudo, Transition) {
		if old.Name != p.Name || old.PlayState() == PlayFinished {
			continue
		}
		progress, _, ok := old.Progress()
		if reached := old.Effect.valuesAt(progress, before); ok && len(reached) == 1 {
			from = reached[0].Value
		}
		// One that turns back has only as far to go as it has come.
		if ok && old.from == to.String() {
			effect.Duration *= min(math.Abs(progress), 1)
			effect.Delay *= math.Ceil(min(math.Abs(progress), 1))
		}
		old.drop()
	}
	discrete := after.item("transition-behavior", i).Has("allow-discrete")
	if effect.Duration+effect.Delay <= 0 || from.Equal(to) || !discrete && (p.Name == "display" || !property.Interpolates(p.Name, from, to)) {
		return
	}
	for offset, v := range []property.Value{from, to} {
		frame := Keyframe{Offset: float64(offset), Declarations: property.Block{{Name: p.Name, Property: p, Value: v}}}
		effect.Keyframes = append(effect.Keyframes, frame)
	}
	a := d.NewAnimation(effect)
	a.Kind, a.Name, a.from = Transition, p.Name, reversal
	a.Play()
}
