package animations

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/property"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/cssom"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
)

// A keyframe keeps what a script gave for one, beside what that comes to.
type keyframe struct {
	css.Keyframe
	// given is the offset, or NaN for one that is spaced among its neighbours.
	given     float64
	composite string
	// values are by attribute, such as marginTop.
	values []js.Pair
}

// animatedProperty returns the property that an attribute of a keyframe stands for, or "".
func animatedProperty(attribute string) string {
	name := cssom.PropertyNamed(attribute)
	switch {
	case property.IsCustom(attribute):
		return attribute
	case attribute == "cssOffset":
		return "offset"
	case attribute == "offset" || attribute == "float" || strings.Contains(attribute, "-") || !property.Animates(name):
		return ""
	}
	return name
}

func (k *keyframe) set(attribute string, v goja.Value) {
	name, text := animatedProperty(attribute), js.ToString(v)
	own, valid := property.Block(nil).With(name, text, false, false)
	if !valid {
		return
	}
	k.Declarations, _ = k.Declarations.With(name, text, false, false)
	text, _ = own.Get(name)
	k.values = append(k.values, js.Field(attribute, text))
}

// attributesOf returns those that name properties, in an order that has shorthands before their longhands.
func attributesOf(o *goja.Object) []string {
	names := slices.DeleteFunc(o.Keys(), func(name string) bool { return animatedProperty(name) == "" })
	slices.Sort(names)
	return names
}

func isIterable(v goja.Value) bool {
	o, ok := v.(*goja.Object)
	return ok && js.IsFunction(o.GetSymbol(goja.SymIterator))
}

func offsetOf(r *js.Realm, v goja.Value) float64 {
	if js.IsNothing(v) {
		return math.NaN()
	}
	return finite(r, v)
}

// listedKeyframes reads [{opacity: 0}, {opacity: 1}].
func listedKeyframes(r *js.Realm, list goja.Value) (frames []keyframe) {
	for _, item := range r.List(list) {
		o := js.OptionsOf(item)
		if o.Object == nil && !js.IsNothing(item) {
			panic(r.NewTypeError("Keyframes must be objects, or null or undefined"))
		}
		k := keyframe{given: offsetOf(r, o.Field("offset")), composite: o.Text("composite", "auto")}
		k.Easing = parseEasing(r, o.Text("easing", "linear"))
		if o.Object != nil {
			for _, attribute := range attributesOf(o.Object) {
				k.set(attribute, o.Get(attribute))
			}
		}
		frames = append(frames, k)
	}
	return frames
}

// indexedKeyframes reads {opacity: [0, 1]}.
func indexedKeyframes(r *js.Realm, o js.Options) (frames []keyframe) {
	items := func(name string) []goja.Value {
		switch v := o.Field(name); {
		case v == nil:
			return nil
		case isIterable(v):
			return r.List(v)
		default:
			return []goja.Value{v}
		}
	}
	for _, attribute := range attributesOf(o.Object) {
		values := items(attribute)
		for i, v := range values {
			offset := 1.0
			if len(values) > 1 {
				offset = float64(i) / float64(len(values)-1)
			}
			at, found := slices.BinarySearchFunc(frames, offset, func(k keyframe, offset float64) int { return cmp.Compare(k.Offset, offset) })
			if !found {
				frames = slices.Insert(frames, at, keyframe{Keyframe: css.Keyframe{Offset: offset}, given: math.NaN()})
			}
			frames[at].set(attribute, v)
		}
	}
	for i, v := range items("offset") {
		if i < len(frames) {
			frames[i].given = offsetOf(r, v)
		}
	}
	if operations := items("composite"); operations != nil {
		for i := range frames {
			frames[i].composite = js.ToString(operations[i%len(operations)])
		}
	}
	var easings []property.Value
	for _, v := range items("easing") {
		easings = append(easings, parseEasing(r, js.ToString(v)))
	}
	for i := 0; i < len(frames) && easings != nil; i++ {
		frames[i].Easing = easings[i%len(easings)]
	}
	return frames
}

// spaceOut gives each keyframe its offset.
func spaceOut(r *js.Realm, frames []keyframe) {
	known, least := 0, 0.0
	for i := range frames {
		k := &frames[i]
		switch {
		case k.given < least || k.given > 1:
			panic(r.NewTypeError("Offsets must be from 0 to 1, and in order."))
		case !math.IsNaN(k.given):
			k.Offset, least = k.given, k.given
		case i == len(frames)-1:
			k.Offset = 1
		case i == 0:
			k.Offset = 0
		default:
			continue
		}
		for j := known + 1; j < i; j++ {
			frames[j].Offset = frames[known].Offset + (k.Offset-frames[known].Offset)*float64(j-known)/float64(i-known)
		}
		known = i
	}
}

func (f *effect) setKeyframes(r *js.Realm, v goja.Value) {
	var frames []keyframe
	switch o := js.OptionsOf(v); {
	case isIterable(v):
		frames = listedKeyframes(r, v)
		spaceOut(r, frames)
	case o.Object != nil:
		frames = indexedKeyframes(r, o)
		if o.Field("offset") != nil {
			spaceOut(r, frames)
		}
	case !js.IsNothing(v):
		panic(r.NewTypeError("Keyframes must be an object, or null or undefined"))
	}
	f.frames, f.Keyframes = frames, nil
	f.checkComposite(r)
	for _, k := range frames {
		f.Keyframes = append(f.Keyframes, k.Keyframe)
	}
	f.changed()
}

// styledKeyframes are those of a transition or a CSS animation.
func styledKeyframes(frames []css.Keyframe) (list []keyframe) {
	for _, frame := range frames {
		k := keyframe{Keyframe: frame, given: frame.Offset}
		for _, d := range frame.Declarations {
			if d.Property != nil {
				k.values = append(k.values, js.Field(domapi.CamelCased(d.Name), d.String()))
			}
		}
		list = append(list, k)
	}
	return list
}

func getKeyframes(c js.Call, f *effect) js.Value {
	frames := f.frames
	if frames == nil {
		frames = styledKeyframes(f.Keyframes)
	}
	objects := []js.Value{}
	for _, k := range frames {
		fields := []js.Pair{js.Field("offset", timeValue(k.given)), js.Field("easing", easingText(k.Easing)), js.Field("composite", cmp.Or(k.composite, "auto"))}
		objects = append(objects, c.Record(slices.Concat(fields, k.values, []js.Pair{js.Field("computedOffset", k.Offset)})...))
	}
	return objects
}
