package cssomview

import (
	"math"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/layout"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/geometry"
)

// An intersectionObserver is the Go side of an IntersectionObserver.
type intersectionObserver struct {
	domapi.Emitter
	callback             goja.Value
	root                 *dom.Node // an element, a document, or nil for the top viewport
	margin, scrollMargin margins
	thresholds           []float64
	tracksVisibility     bool
	delay                int64 // in milliseconds; entries don't wait for it
	// targets has how many thresholds each had reached, or -1 before its first entry.
	targets targetList[int]
	queued  []js.Value
	listed  bool // in its realm's observers
}

// An intersection is the Go side of an IntersectionObserverEntry. Its rectangles are in the target's viewport.
type intersection struct {
	target        *dom.Node
	time          js.Value
	bounds, shown layout.Rect
	rootBounds    *layout.Rect // nil if the root is another origin's
	touches       bool
	tracked       bool // its observer tracks visibility
	reached       int  // how many thresholds
}

// margins are the four sides of a rootMargin.
type margins [4]css.Length

func parseMargins(c js.Call, name string) (m margins) {
	words := strings.Fields(strings.ToLower(c.Options(1).Text(name, "")))
	for side := range max(len(words), len(m)) {
		if side >= len(words) {
			m[side] = m[max(side-2, 0)]
			continue
		}
		digits, isPercent := strings.CutSuffix(words[side], "%")
		digits, isPixels := strings.CutSuffix(digits, "px")
		n, err := strconv.ParseFloat(digits, 64)
		switch {
		case err != nil || isPercent == isPixels || side >= len(m):
			panic(c.Exception("SyntaxError", "%s must be specified in pixels or percent.", name))
		case isPercent:
			m[side] = css.Percent(n)
		default:
			m[side] = css.Pixels(math.Floor(n))
		}
	}
	return m
}

func (m margins) String() string {
	var words []string
	for _, side := range m {
		unit := "px"
		if side.HasPercent() {
			unit = "%"
		}
		words = append(words, strconv.FormatFloat(side.Resolve(100), 'f', -1, 32)+unit)
	}
	return strings.Join(words, " ")
}

func parseThresholds(c js.Call) []float64 {
	given := c.Options(1).Field("threshold")
	var values []goja.Value
	if _, isList := given.(*goja.Object); isList {
		values = c.List(given)
	} else if given != nil {
		values = append(values, given)
	}
	var thresholds []float64
	for _, v := range values {
		n := v.ToFloat()
		switch {
		case math.IsNaN(n):
			panic(c.NewTypeError("The provided double value is non-finite."))
		case n < 0 || n > 1:
			panic(c.RangeError("Threshold values must be numbers between 0 and 1"))
		}
		thresholds = append(thresholds, float64(float32(n)))
	}
	if thresholds == nil {
		return []float64{0}
	}
	slices.Sort(thresholds)
	return thresholds
}

// intersect follows a target out to the root, through the frames between them.
func (o *intersectionObserver) intersect(n *dom.Node) intersection {
	found := intersection{target: n, tracked: o.tracksVisibility, rootBounds: new(layout.Rect)}
	rootNode, b := o.root, n.Box()
	if rootNode == nil {
		rootNode = &n.Document().Top().Node
	}
	root := rootNode.Box()
	if rootNode.Kind() == dom.DocumentNode {
		root = rootNode.Document().Layout().Viewport()
	}
	if b == nil || root == nil || !n.LaidOut() || o.root != nil && (b == root || !b.IsInside(root)) {
		return found
	}
	found.bounds, *found.rootBounds = b.Bounds(), root.ClipRect()
	if o.root != nil || env.Document(o.Realm).SameOrigin(rootNode.Document()) {
		*found.rootBounds = found.rootBounds.Outset((*[4]css.Length)(&o.margin))
	}
	shown, touches := layout.Rect{Width: b.Size().Width, Height: b.Size().Height}, true
	var frameAt layout.Point
	for d := n.Document(); touches && d != rootNode.Document(); d = d.Container().Document() {
		view, owner := d.Layout().Viewport(), d.Container().Box()
		shown, touches = b.Intersection(shown, view, (*[4]css.Length)(&o.scrollMargin))
		if touches {
			shown, touches = shown.Intersect(view.ClipRect())
		}
		if owner == nil {
			return found
		}
		b, shown = owner, shown.Moved(owner.ContentBox().Origin())
		frameAt = frameAt.Plus(owner.PointInViewport(owner.ContentBox().Origin()))
	}
	if touches {
		shown, touches = b.Intersection(shown, root, (*[4]css.Length)(&o.scrollMargin))
	}
	if touches {
		shown, touches = shown.Intersect(*found.rootBounds)
	}
	if touches {
		found.shown, found.touches = shown.Moved(layout.Point{}.Minus(frameAt)), true
	}
	if !env.Document(o.Realm).SameOrigin(rootNode.Document()) {
		found.rootBounds = nil
	}
	return found
}

func (i *intersection) ratio() float64 {
	switch {
	case !i.touches:
		return 0
	case i.bounds.IsEmpty():
		return 1
	}
	return min(float64(float32(i.shown.Width*i.shown.Height/(i.bounds.Width*i.bounds.Height))), 1)
}

// queueIntersections makes an entry for each target that has crossed a threshold, and calls back in a task.
func (all *observers) queueIntersections(r *js.Realm) {
	all.intersection = slices.DeleteFunc(all.intersection, func(o *intersectionObserver) bool {
		o.listed = len(o.targets.states) > 0
		return !o.listed
	})
	for _, o := range all.intersection {
		for _, t := range o.targets.current() {
			found := o.intersect(t.element)
			if found.touches {
				found.reached = sort.Search(len(o.thresholds), func(i int) bool { return o.thresholds[i] > found.ratio() })
			}
			if found.reached != *t.state {
				*t.state, found.time = found.reached, r.Elapsed()
				o.queued = append(o.queued, r.Create("IntersectionObserverEntry", new(found)))
			}
		}
		if o.queued != nil {
			r.Post(o.deliver)
		}
	}
}

func (o *intersectionObserver) takeRecords() []js.Value {
	entries := o.queued
	o.queued = nil
	return entries
}

func (o *intersectionObserver) deliver() {
	if entries := o.takeRecords(); entries != nil {
		o.Realm.Call(o.callback, o.Object, o.Realm.ToJS(entries), o.Object)
	}
}

func (o *intersectionObserver) observe(n *dom.Node) {
	if o.targets.states[n] != nil {
		return
	}
	o.targets.add(n, -1)
	if all := observersOf.Of(o.Realm); !o.listed {
		o.listed, all.intersection = true, append(all.intersection, o)
	}
	observe(o.Realm)
}

func newIntersectionObserver(c js.Call) any {
	o := &intersectionObserver{callback: c.Callback(0)}
	if root := c.Options(1).Field("root"); !js.IsNothing(root) {
		o.root, _ = js.As[*dom.Node](c.Realm, root)
		if o.root == nil || !o.root.IsElement() && o.root.Kind() != dom.DocumentNode {
			panic(c.NewTypeError("The provided value is not of type '(Document or Element)'."))
		}
	}
	o.tracksVisibility = c.Options(1).Bool("trackVisibility")
	if delay := c.Options(1).Field("delay"); !js.IsNothing(delay) {
		o.delay = delay.ToInteger()
	}
	const leastDelay = 100
	if o.tracksVisibility && o.delay < leastDelay {
		panic(c.Exception("NotSupportedError", "To enable the 'trackVisibility' option, you must also use a 'delay' option with a value of at least %d.", leastDelay))
	}
	o.margin, o.scrollMargin, o.thresholds = parseMargins(c, "rootMargin"), parseMargins(c, "scrollMargin"), parseThresholds(c)
	return o
}

func intersectionObserverBinding() js.Binding {
	return js.Binding{Construct: newIntersectionObserver, Members: js.Members{
		"root":            js.Prop(func(o *intersectionObserver) *dom.Node { return o.root }),
		"rootMargin":      js.Prop(func(o *intersectionObserver) string { return o.margin.String() }),
		"scrollMargin":    js.Prop(func(o *intersectionObserver) string { return o.scrollMargin.String() }),
		"thresholds":      js.Cached(func(r *js.Realm, o *intersectionObserver) js.Value { return js.ArrayOf(r, o.thresholds) }),
		"delay":           js.Prop(func(o *intersectionObserver) float64 { return float64(o.delay) }),
		"trackVisibility": js.Prop(func(o *intersectionObserver) bool { return o.tracksVisibility }),
		"takeRecords":     js.Method(func(_ js.Call, o *intersectionObserver) js.Value { return o.takeRecords() }),
		"observe":         js.Action(func(c js.Call, o *intersectionObserver) { o.observe(elementArg(c)) }),
		"unobserve":       js.Action(func(c js.Call, o *intersectionObserver) { delete(o.targets.states, elementArg(c)) }),
		"disconnect": js.Action(func(_ js.Call, o *intersectionObserver) {
			clear(o.targets.states)
			o.queued = nil
		}),
	}}
}

// isVisible fails by name where the answer depends on what is painted over the target.
func isVisible(r *js.Realm, i *intersection) js.Value {
	if i.tracked && i.touches {
		r.Unsupported("IntersectionObserverEntry.isVisible")
	}
	return false
}

func intersectionEntryMembers() js.Members {
	rect := func(of func(*intersection) *layout.Rect) js.Member {
		return js.Cached(func(r *js.Realm, i *intersection) js.Value {
			if of(i) == nil {
				return goja.Null()
			}
			return geometry.NewReadOnlyRect(r, *of(i))
		})
	}
	return js.Members{
		"target":             js.Prop(func(i *intersection) *dom.Node { return i.target }),
		"time":               js.Prop(func(i *intersection) js.Value { return i.time }),
		"isIntersecting":     js.Prop(func(i *intersection) bool { return i.reached > 0 }),
		"isVisible":          js.Cached(isVisible),
		"intersectionRatio":  js.Prop((*intersection).ratio),
		"boundingClientRect": rect(func(i *intersection) *layout.Rect { return &i.bounds }),
		"intersectionRect":   rect(func(i *intersection) *layout.Rect { return &i.shown }),
		"rootBounds":         rect(func(i *intersection) *layout.Rect { return i.rootBounds }),
	}
}
