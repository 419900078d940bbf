package css

import (
	"math"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/selector"
)

// Without layout, a box's size and place are estimates. Where flow or content
// would decide, they lean towards the box being in sight.

// An estimate is the border box of an element, in page coordinates.
type estimate struct {
	x, y, width, height float64
	// The height of the content box is NaN if the content decides.
	innerX, innerY, innerWidth, innerHeight float64
	scaleX, scaleY, indent                  float64
	// adrift is set if content of unknown height may lie above the box.
	adrift, masked, cut, cutsContent bool
	absolute, fixed                  *estimate
}

// OutOfSight estimates whether the rendered element e is off the page, at most
// a pixel wide or high, or clipped to that.
func (d *Document) OutOfSight(e Element) bool {
	d.refresh()
	b := d.estimate(e)
	across, down := b.width*b.scaleX, b.height*b.scaleY
	return b.masked || b.cut || across <= 1 || down <= 1 || b.x+across <= 0 || b.y+down <= 0 || b.x >= d.Viewport.Width+5000
}

// FrameViewport estimates the viewport of the document in an iframe.
func (d *Document) FrameViewport(iframe Element) Viewport {
	if !d.LaidOut(iframe) {
		return Viewport{Closed: true}
	}
	b := d.estimate(iframe)
	return Viewport{Width: known(b.innerWidth, 0), Height: known(b.innerHeight, 0)}
}

func known(n, fallback float64) float64 {
	if math.IsNaN(n) {
		return fallback
	}
	return n
}

func guess(l Length, base float64) float64 {
	if !l.IsValue() || l.HasPercent() && math.IsNaN(base) && l.share != 0 {
		return math.NaN()
	}
	return l.Resolve(known(base, 0))
}

type estimator struct {
	*estimate
	*Style
	element           Element
	isItem            bool
	parent, container *estimate
	spanX, spanY      float64
}

func (d *Document) estimate(e Element) *estimate {
	if e == nil {
		w, h := d.Viewport.Width, d.Viewport.Height
		b := &estimate{width: w, height: h, innerWidth: w, innerHeight: h, scaleX: 1, scaleY: 1}
		b.absolute, b.fixed = b, b
		return b
	}
	c := d.computed(e)
	above, _ := FlatParent(e)
	if c.kind&inTopLayer != 0 {
		above = nil
	}
	p := d.estimate(above)
	if c.typed().Display == DisplayContents {
		return p
	}
	l := estimator{Style: c.style, element: e, isItem: c.isItem, parent: p, container: p, spanX: p.innerWidth, spanY: p.innerHeight}
	if l.Position.IsOutOfFlow() {
		l.container = p.absolute
		if l.Position == PositionFixed {
			l.container = p.fixed
		}
		l.spanX, l.spanY = l.container.width, l.container.height
	}
	l.estimate = &estimate{scaleX: p.scaleX, scaleY: p.scaleY, cut: l.container.cutsContent, absolute: p.absolute, fixed: p.fixed}
	inline := l.Display == DisplayInline && !isReplaced(e)
	l.measure(inline)
	l.place()
	if l.Transform != nil && !inline {
		m := l.Transform.Matrix(l.width, l.height)
		l.move(m.E+min(m.A*l.width, 0)+min(m.C*l.height, 0), m.F+min(m.B*l.width, 0)+min(m.D*l.height, 0))
		l.scaleX, l.scaleY = l.scaleX*math.Hypot(m.A, m.B), l.scaleY*math.Hypot(m.C, m.D)
		l.absolute, l.fixed = l.estimate, l.estimate
	} else if l.Position != PositionStatic {
		l.absolute = l.estimate
	}
	l.masked = p.masked || l.clippedAway()
	l.cutsContent = l.cut || !inline && !syntax.HasWord("html body", e.LocalName()) &&
		(l.OverflowX != OverflowVisible && (l.width-l.Border[Left]-l.Border[Right])*l.scaleX <= 1 ||
			l.OverflowY != OverflowVisible && (l.height-l.Border[Top]-l.Border[Bottom])*l.scaleY <= 1)
	return l.estimate
}

func (l *estimator) naturalSize() (w, h float64) {
	line, kind := l.Font.Size*1.15, inputType(l.element)
	alt, hasAlt := selector.Attr(l.element, "alt")
	switch name := l.element.LocalName(); {
	case name == "iframe":
		return 300, 150
	case name == "input" && (kind == "checkbox" || kind == "radio"):
		return 13, 13
	case name == "input" && kind == "image" && hasAlt && alt == "" && !selector.HasAttr(l.element, "src"):
		return 0, 0
	case name == "input" || name == "select":
		return l.Font.Size * 11, line
	case name == "textarea":
		return l.Font.Size * 12, 2 * line
	}
	return math.NaN(), math.NaN()
}

func (l *estimator) margin(side int) float64 { return known(guess(l.Margin[side], l.spanX), 0) }

func (l *estimator) measure(inline bool) {
	edge := func(side int) float64 { return l.Border[side] + l.Padding[side].Resolve(l.spanX) }
	l.innerX, l.innerY = edge(Left), edge(Top)
	edgesX, edgesY := l.innerX+edge(Right), l.innerY+edge(Bottom)
	if inline {
		l.innerWidth, l.innerHeight, l.width, l.height = l.spanX, l.spanY, l.spanX, 200
		return
	}
	autoWidth, autoHeight := l.naturalSize()
	if math.IsNaN(autoWidth) {
		room := l.spanX - l.margin(Left) - l.margin(Right)
		if l.Position.IsOutOfFlow() {
			room = known(room-guess(l.Inset[Left], l.spanX)-guess(l.Inset[Right], l.spanX), 400)
			autoHeight = l.spanY - guess(l.Inset[Top], l.spanY) - guess(l.Inset[Bottom], l.spanY) - edgesY
		} else if room <= 1 && (l.Display.IsInlineLevel() || l.Display >= DisplayTable || l.Float != FloatNone || l.isItem) {
			room = 400
		}
		autoWidth = room - edgesX
	}
	l.innerWidth = l.constrain([3]Length{l.Width, l.MinWidth, l.MaxWidth}, l.spanX, edgesX, autoWidth)
	l.innerHeight = l.constrain([3]Length{l.Height, l.MinHeight, l.MaxHeight}, l.spanY, edgesY, autoHeight)
	l.width, l.height = l.innerWidth+edgesX, known(l.innerHeight, 200)+edgesY
}

func (l *estimator) constrain(sizes [3]Length, span, edges, auto float64) float64 {
	if l.BoxSizing != BorderBox {
		edges = 0
	}
	size := known(guess(sizes[0], span)-edges, auto)
	if size <= 1 && l.Display >= DisplayTable {
		return auto
	}
	if most := guess(sizes[2], span) - edges; most < known(size, 200) {
		size = most
	}
	if least := guess(sizes[1], span) - edges; least > size {
		size = least
	}
	return max(size, 0)
}

func (l *estimator) place() {
	marginX, marginY := l.margin(Left), l.margin(Top)
	l.placeInFlow(marginX)
	offsetX, offsetY := guess(l.Inset[Left], l.spanX), guess(l.Inset[Top], l.spanY)
	fromRight, fromBottom := guess(l.Inset[Right], l.spanX), guess(l.Inset[Bottom], l.spanY)
	if l.Position == PositionRelative {
		marginX += known(offsetX, known(-fromRight, 0))
		marginY += known(offsetY, known(-fromBottom, 0))
	} else if l.Position.IsOutOfFlow() {
		offsetX = known(offsetX, l.spanX-fromRight-l.width-marginX-l.margin(Right))
		l.x = known(l.container.x+offsetX*l.scaleX, l.x)
		offsetY = known(offsetY, l.spanY-fromBottom-l.height-marginY)
		if !math.IsNaN(offsetY) {
			l.y, l.adrift = l.container.y, l.container.adrift
			marginY += offsetY
		}
	}
	l.move(marginX, marginY)
}

func (l *estimator) placeInFlow(marginX float64) {
	p, inLine := l.parent, l.Display.IsInlineLevel()
	follows := l.element.PreviousElementSibling() != nil && l.element.LocalName() != "body"
	free := max(p.innerWidth-l.width-marginX, 0)
	var x, y float64
	switch {
	case l.Position.IsOutOfFlow() && !follows:
	case l.Float == FloatRight, l.RTL, follows && (l.Float != FloatNone || l.Display == DisplayCell || l.isItem):
		x = free
	case l.Margin[Left].IsAuto():
		x = free / 2
	case follows && inLine:
		x = min(free, 100)
	}
	if inLine {
		x += p.indent
	}
	if follows && p.y+p.height*p.scaleY > 0 {
		y = 20
	}
	l.x, l.y, l.adrift = p.x+(p.innerX+x)*p.scaleX, p.y+(p.innerY+y)*p.scaleY, p.adrift || follows
	if l.Display != DisplayInline {
		l.indent = l.TextIndent.Resolve(l.innerWidth)
	}
}

func (l *estimator) move(dx, dy float64) {
	if l.adrift && dy < 0 {
		dy = min(dy+720, 0)
	}
	l.x += dx * l.scaleX
	l.y += dy * l.scaleY
}

func (l *estimator) clippedAway() bool {
	if c := l.Clip; c != nil {
		at := func(side int, auto float64) float64 { return known(guess(c[side], 0), auto) }
		return at(Right, l.width)-at(Left, 0) <= 1 || at(Bottom, l.height)-at(Top, 0) <= 1
	}
	if l.ClipPath == nil {
		return false
	}
	v := l.ClipPath.Values
	extent := func(first int, whole float64) float64 {
		least, most := math.Inf(1), math.Inf(-1)
		for i := first; i < len(v); i += 2 {
			least, most = min(least, v[i].Resolve(whole)), max(most, v[i].Resolve(whole))
		}
		return most - least
	}
	switch l.ClipPath.Kind {
	case ShapeInset:
		return l.width-v[Left].Resolve(l.width)-v[Right].Resolve(l.width) <= 1 || l.height-v[Top].Resolve(l.height)-v[Bottom].Resolve(l.height) <= 1
	case ShapeCircle, ShapeEllipse:
		return 2*guess(v[0], l.width) <= 1 || 2*guess(v[1], l.height) <= 1
	case ShapePolygon:
		return extent(0, l.width) <= 1 || extent(1, l.height) <= 1
	}
	return false
}
