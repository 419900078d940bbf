package css

import "math"

// Without layout, a box's size and place are estimates. Where flow or content
// would decide, they lean towards the box being in sight: a field that is
// wrongly taken for a trap would not be filled.

// A box is the estimated border box of an element, in page coordinates.
type box struct {
	x, y, width, height float64
	// The content box starts innerX and innerY further on. Its height is NaN if the content decides.
	innerX, innerY, innerWidth, innerHeight float64
	// scaleX and scaleY are the product of the transforms so far.
	scaleX, scaleY float64
	font, rootFont float64

	indent float64 // of its first line

	// adrift is set if content of unknown height may lie above the box.
	adrift      bool
	transparent bool
	// masked is set if clip or clip-path leaves nothing of this box or an ancestor.
	masked bool
	// cut is set if an ancestor's overflow leaves nothing of the box, and
	// cutsContent if nothing is left of what it contains.
	cut, cutsContent bool
	// absolute and fixed are the containing blocks for descendants so positioned.
	absolute, fixed *box
}

const (
	// speck is the size up to which nobody can see a box.
	speck = 1
	// farRight is the distance from the viewport at which nobody scrolls to a box.
	farRight = 5000
)

// Transparent reports whether e or an ancestor has opacity 0. A modal dialog or
// a popover is drawn apart from its ancestors.
func (d *Document) Transparent(e Element) bool {
	d.refresh()
	return d.box(e).transparent
}

// OutOfSight estimates whether the rendered element e is off the page, at most
// a pixel wide or high, or clipped to that.
func (d *Document) OutOfSight(e Element) bool {
	d.refresh()
	b := d.box(e)
	across, down := b.width*b.scaleX, b.height*b.scaleY
	return b.masked || b.cut || across <= speck || down <= speck ||
		b.x+across <= 0 || b.y+down <= 0 || b.x >= d.Viewport.Width+farRight
}

// FrameViewport estimates the viewport of the document in an iframe.
func (d *Document) FrameViewport(iframe Element) Viewport {
	if !d.LaidOut(iframe) {
		return Viewport{closed: true}
	}
	return d.box(iframe).content()
}

func (b *box) content() Viewport {
	return Viewport{Width: known(b.innerWidth, 0), Height: known(b.innerHeight, 0)}
}

// page is the initial containing block.
func (d *Document) page() *box {
	w, h := d.Viewport.Width, d.Viewport.Height
	b := &box{
		width: w, height: h, innerWidth: w, innerHeight: h,
		scaleX: 1, scaleY: 1, font: defaultFontSize, rootFont: defaultFontSize,
	}
	b.absolute, b.fixed = b, b
	return b
}

func (d *Document) box(e Element) *box {
	m := d.memo(e)
	b := &m.annotate().box
	if !m.learn(knowsBox) {
		return b
	}
	l := layout{box: b, element: e, style: d.style(e, boxTier), display: d.display(e), parentDisplay: d.parentDisplay(e)}
	parent, _ := flatParent(e)
	if parent == nil {
		l.parent = d.page()
	} else {
		l.parent = d.box(parent)
	}
	l.metrics = metrics{l.parent.font, l.parent.rootFont, d.Viewport}
	l.metrics.font = known(l.length(fontSize, l.parent.font), l.parent.font)
	if parent == nil {
		l.metrics.rootFont = l.metrics.font
	}
	if l.display == "contents" {
		*b = *l.parent
		b.transparent = b.transparent || opacityOf(l.style) == 0
	} else {
		if inTopLayer(e) {
			l.parent = d.page()
		}
		l.run()
	}
	b.font, b.rootFont = l.metrics.font, l.metrics.rootFont
	return b
}

// A layout estimates one box.
type layout struct {
	*box
	element                Element
	style                  style
	display, parentDisplay string
	metrics                metrics
	// container is the containing block, and spanX and spanY are the sizes that
	// percentages refer to.
	parent, container *box
	spanX, spanY      float64
}

func (l *layout) run() {
	scheme := l.style.get(positioning).or("static")
	l.container, l.spanX, l.spanY = l.parent, l.parent.innerWidth, l.parent.innerHeight
	if isOutOfFlow(l.style) {
		if l.container = l.parent.absolute; scheme == "fixed" {
			l.container = l.parent.fixed
		}
		l.spanX, l.spanY = l.container.width, l.container.height
	}
	*l.box = box{
		scaleX: l.parent.scaleX, scaleY: l.parent.scaleY,
		transparent: l.parent.transparent || opacityOf(l.style) == 0,
		cut:         l.container.cutsContent,
		absolute:    l.parent.absolute, fixed: l.parent.fixed,
	}
	l.measure()
	l.place(scheme)
	if l.transform() {
		l.absolute, l.fixed = l.box, l.box
	} else if scheme != "static" {
		l.absolute = l.box
	}
	l.masked = l.parent.masked || l.clippedAway() || l.pathIsEmpty()
	l.cutsContent = l.cut || l.overflowsAway()
}

// length returns a property in pixels, or NaN if it is a keyword or unknown.
func (l *layout) length(p property, whole float64) float64 {
	if v := l.style.get(p); v != nil && v.args != nil {
		return v.args[0].resolve(l.metrics, whole)
	}
	return math.NaN()
}

// inline reports whether the box is a piece of a line, to which sizes don't apply.
func (l *layout) inline() bool { return l.display == "inline" && !isReplaced(l.element) }
