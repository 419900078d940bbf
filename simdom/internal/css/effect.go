package css

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/property"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
)

// An Effect is what an animation does to an element. After changing one, call [Animation.EffectChanged].
type Effect struct {
	Target Element // may be nil
	Pseudo Pseudo
	Timing
	Keyframes []Keyframe // by offset
}

// Timing is in milliseconds, and has the keywords of Web Animations.
type Timing struct {
	Delay, EndDelay, Duration  float64
	Iterations, IterationStart float64
	Direction, Fill            string
	Easing                     property.Value
}

// A Keyframe gives values to properties at an offset from 0 to 1.
type Keyframe struct {
	Offset float64
	// Easing leads to the next keyframe. Nil is linear.
	Easing       property.Value
	Declarations property.Block
}

// A Phase is where an animation is in its course.
type Phase uint8

// The phases.
const (
	Idle Phase = iota
	NotStarted
	Running
	Ended
)

// ActiveDuration is that of all the iterations.
func (t Timing) ActiveDuration() float64 {
	if t.Duration == 0 || t.Iterations == 0 {
		return 0
	}
	return t.Duration * t.Iterations
}

// EndTime includes the delays.
func (t Timing) EndTime() float64 { return max(t.Delay+t.ActiveDuration()+t.EndDelay, 0) }

// phase takes a time that is NaN for an animation that is not playing.
func (t Timing) phase(time float64, backwards bool) Phase {
	start, end := min(max(t.Delay, 0), t.EndTime()), min(max(t.Delay+t.ActiveDuration(), 0), t.EndTime())
	switch {
	case math.IsNaN(time):
		return Idle
	case time < start, time == start && backwards:
		return NotStarted
	case time > end, time == end && !backwards:
		return Ended
	}
	return Running
}

// Progress returns how far into which iteration the effect is at a time, or false if it has no effect then.
func (t Timing) Progress(time float64, backwards bool) (progress, iteration float64, ok bool) {
	phase := t.phase(time, backwards)
	switch {
	case phase == Idle, phase == NotStarted && t.Fill != "backwards" && t.Fill != "both", phase == Ended && t.Fill != "forwards" && t.Fill != "both":
		return 0, 0, false
	}
	active := min(max(time-t.Delay, 0), t.ActiveDuration())
	overall := t.IterationStart
	if t.Duration > 0 {
		overall += active / t.Duration
	} else if phase != NotStarted {
		overall += t.Iterations
	}
	iteration, progress = math.Modf(overall)
	if math.IsInf(overall, 1) || progress == 0 && phase != NotStarted && active == t.ActiveDuration() && t.Iterations != 0 {
		iteration, progress = iteration-1, 1
	}
	odd := math.Mod(iteration, 2) == 1
	if t.Direction == "reverse" || t.Direction == "alternate" && odd || t.Direction == "alternate-reverse" && !odd {
		progress = 1 - progress
	}
	return property.Ease(t.Easing, progress), iteration, true
}

// valuesAt returns the declarations that the keyframes amount to, over a style.
func (f *Effect) valuesAt(progress float64, base *computed) property.Block {
	var values property.Block
	for _, frame := range f.Keyframes {
		for _, d := range frame.Declarations {
			if slices.ContainsFunc(values, func(done property.Declaration) bool { return done.Name == d.Name }) {
				continue
			}
			if v, ok := f.valueAt(d, progress, base); ok {
				values = append(values, v)
			}
		}
	}
	return values
}

// valueAt reports false where the style's own value holds.
func (f *Effect) valueAt(of property.Declaration, progress float64, base *computed) (property.Declaration, bool) {
	// The ends that no keyframe gives are nil.
	var from, to *property.Declaration
	start, end := Keyframe{}, Keyframe{Offset: 1}
	for _, frame := range f.Keyframes {
		i := slices.IndexFunc(frame.Declarations, func(d property.Declaration) bool { return d.Name == of.Name })
		if i >= 0 && frame.Offset <= max(progress, 0) {
			start, from = frame, &frame.Declarations[i]
		} else if i >= 0 && to == nil {
			end, to = frame, &frame.Declarations[i]
		}
	}
	share := 0.0
	if end.Offset > start.Offset {
		share = property.Ease(start.Easing, (progress-start.Offset)/(end.Offset-start.Offset))
	}
	if share != 0 && share != 1 && of.Property != nil {
		if v, ok := property.Interpolate(of.Name, base.animated(of.Property, from), base.animated(of.Property, to), share); ok {
			return property.Declaration{Name: of.Name, Property: of.Property, Value: v}, true
		}
	}
	if share >= 0.5 {
		from = to
	}
	if from == nil {
		return of, false
	}
	return *from, true
}

// animated returns the computed value that a keyframe's declaration gives, or c's own for nil.
func (c *computed) animated(p *property.Property, d *property.Declaration) property.Value {
	c.decide()
	p = p.Physical(c.rtl)
	if d != nil {
		if v := c.valueOf(&winner{property: p, declaration: d}); v != nil {
			return v.Compute(valueContext{c, c})
		}
	}
	return c.value(p)
}

// A keyframesRule is an @keyframes rule.
type keyframesRule struct {
	name  string
	group int
	text  string

	once   sync.Once
	frames []Keyframe
}

func (r *keyframesRule) keyframes() []Keyframe {
	r.once.Do(func() {
		for item := range syntax.Rules(r.text) {
			offsets, _ := KeyframeOffsets(item.Prelude)
			var frame Keyframe
			for _, d := range property.ParseBlock(item.Body, false) {
				if d.Name == "animation-timing-function" {
					frame.Easing = d.Value
				} else if !d.Important && property.Animates(d.Name) {
					frame.Declarations = append(frame.Declarations, d)
				}
			}
			for _, frame.Offset = range offsets {
				r.frames = append(r.frames, frame)
			}
		}
		slices.SortStableFunc(r.frames, func(a, b Keyframe) int { return cmp.Compare(a.Offset, b.Offset) })
	})
	return r.frames
}

// KeyframeOffsets reads the selector of a keyframe, such as "from, 50%".
func KeyframeOffsets(text string) ([]float64, bool) {
	return syntax.ParseEach(syntax.Tokenize(text), func(tokens []syntax.Token) (float64, bool) {
		if len(tokens) != 1 {
			return 0, false
		}
		if i := slices.Index([]string{"from", "to"}, tokens[0].Word()); i >= 0 {
			return float64(i), true
		}
		n, unit, _ := tokens[0].Number()
		return n / 100, unit == "%" && n >= 0 && n <= 100
	})
}
