package layout

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
)

// A shape is the geometry of an element in an svg. Its box's rect has the size
// of its bounding box, and no offset: the matrix holds that.
type shape struct {
	// bounds and outlines are in the element's user space.
	bounds   Rect
	outlines []polygon
	// user maps that space to the parent's, and matrix maps the box to its container.
	user, matrix css.Matrix
	// drawn is false for a shape with a size of zero, and for a group with nothing drawn.
	drawn bool
}

// drawsShapes reports whether the box's children are laid out by the rules of SVG.
func (b *Box) drawsShapes() bool {
	return b.kind == shapeBox || b.kind == replacedBox && b.node.SVGTag() == "svg" || b.kind == contentsBox && b.owner.drawsShapes()
}

var shapeTags = []string{
	"a", "circle", "ellipse", "foreignObject", "g", "image", "line", "path", "polygon", "polyline", "rect", "svg", "switch", "text", "use",
}

func (b *Box) classifySVG(tag string) {
	switch inside := b.owner.drawsShapes(); {
	case inside && (slices.Contains(shapeTags, tag) || tag == "tspan" || tag == "textPath"):
		b.kind = shapeBox
		b.extra().shape = &shape{user: css.Identity, matrix: css.Identity}
	case inside || tag != "svg":
		b.kind = noBox
	default:
		image := Image{Width: b.svgLength("width", 0), Height: b.svgLength("height", 0)}
		if view, ok := b.viewBox(); ok {
			image.Ratio = view.Width / view.Height
		}
		b.becomeReplaced(naturalOf(image))
	}
}

// svgLength reads an attribute that is a number, perhaps with a unit.
func (b *Box) svgLength(name string, base float64) float64 {
	s := numberScanner{text: attr(b.node, name)}
	number, _ := s.number()
	switch unit := strings.TrimSpace(s.text); unit {
	case "%":
		return number * base / 100
	case "em":
		return number * b.style.Font.Size
	case "pt":
		return number * 4 / 3
	}
	return number
}

func (b *Box) viewBox() (Rect, bool) {
	n := SVGNumbers(attr(b.node, "viewBox"))
	if len(n) != 4 || n[2] <= 0 || n[3] <= 0 {
		return Rect{}, false
	}
	return Rect{n[0], n[1], n[2], n[3]}, true
}

// viewMatrix maps an svg's user space onto its viewport, and returns the size that percentages refer to there.
func (b *Box) viewMatrix(port Rect) (css.Matrix, Size) {
	view, ok := b.viewBox()
	if !ok {
		return translation(port.Origin()), port.Size()
	}
	m := css.Matrix{A: port.Width / view.Width, D: port.Height / view.Height}
	fit := attr(b.node, "preserveAspectRatio")
	switch {
	case strings.Contains(fit, "slice"):
		m.A, m.D = max(m.A, m.D), max(m.A, m.D)
	case !strings.Contains(fit, "none"):
		m.A, m.D = min(m.A, m.D), min(m.A, m.D)
	}
	share := func(axis string) float64 {
		return 0.5 - 0.5*oneIf(strings.Contains(fit, axis+"Min")) + 0.5*oneIf(strings.Contains(fit, axis+"Max"))
	}
	m.E = port.X - view.X*m.A + (port.Width-view.Width*m.A)*share("x")
	m.F = port.Y - view.Y*m.D + (port.Height-view.Height*m.D)*share("Y")
	return m, view.Size()
}

// layoutSVG lays out the shapes in an outermost svg, whose content box is given.
func (b *Box) layoutSVG(content Rect) {
	view, base := b.viewMatrix(content)
	own := &shape{user: view}
	own.bounds, _ = b.layoutShapes(base)
	b.more.shape = own
	b.placeShapes(view)
}

// layoutShapes finds the geometry of the children, and returns their bounds in b's user space.
func (b *Box) layoutShapes(base Size) (bounds Rect, drawn bool) {
	for _, child := range b.children {
		if child.kind != shapeBox {
			continue
		}
		s := child.layoutShape(base)
		switch own := mapRect(s.user, s.bounds); {
		case !s.drawn:
		case drawn:
			bounds = bounds.union(own)
		default:
			bounds, drawn = own, true
		}
	}
	return bounds, drawn
}

// placeShapes sets the children's matrices. The given one maps b's user space to its box.
func (b *Box) placeShapes(toBox css.Matrix) {
	for _, child := range b.children {
		if child.kind == shapeBox {
			s := child.more.shape
			s.matrix = toBox.Times(s.user).Times(translation(s.bounds.Origin()))
			child.rect = Rect{Width: s.bounds.Width, Height: s.bounds.Height}
			child.placeShapes(translation(Point{-s.bounds.X, -s.bounds.Y}))
		}
	}
}

func (b *Box) layoutShape(base Size) *shape {
	s := b.more.shape
	*s = shape{user: SVGTransform(attr(b.node, "transform"))}
	if b.style.Transform != nil {
		s.user = b.style.Transform.Matrix(0, 0)
	}
	across := func(name string) float64 { return b.svgLength(name, base.Width) }
	down := func(name string) float64 { return b.svgLength(name, base.Height) }
	box := Rect{across("x"), down("y"), across("width"), down("height")}
	switch tag := b.node.SVGTag(); tag {
	case "rect", "image", "foreignObject", "use":
		s.outlines = []polygon{{box.Origin(), {box.Right(), box.Y}, {box.Right(), box.Bottom()}, {box.X, box.Bottom()}, box.Origin()}}
	case "circle":
		r := b.svgLength("r", math.Hypot(base.Width, base.Height)/math.Sqrt2)
		s.outlines = []polygon{ellipse(Point{across("cx"), down("cy")}, r, r)}
	case "ellipse":
		s.outlines = []polygon{ellipse(Point{across("cx"), down("cy")}, across("rx"), down("ry"))}
	case "line":
		s.outlines = []polygon{{{across("x1"), down("y1")}, {across("x2"), down("y2")}}}
	case "polyline":
		s.outlines = parsePath("M" + attr(b.node, "points"))
	case "polygon":
		s.outlines = parsePath("M" + attr(b.node, "points") + "Z")
	case "path":
		s.outlines = parsePath(attr(b.node, "d"))
	case "text":
		s.bounds = b.layoutSVGText(new(Point), base)
		s.drawn = !s.bounds.IsEmpty()
		return s
	case "svg":
		box.Width += base.Width * oneIf(!hasAttr(b.node, "width"))
		box.Height += base.Height * oneIf(!hasAttr(b.node, "height"))
		s.user, base = b.viewMatrix(box)
		fallthrough
	default:
		s.bounds, s.drawn = b.layoutShapes(base)
		return s
	}
	s.bounds = slices.Concat(s.outlines...).bounds()
	s.drawn = s.bounds.Width > 0 || s.bounds.Height > 0
	return s
}

// layoutSVGText sets a text or a tspan on one line from a pen, which it moves, and returns its bounds.
func (b *Box) layoutSVGText(pen *Point, base Size) Rect {
	if hasAttr(b.node, "x") {
		pen.X = b.svgLength("x", base.Width)
	}
	if hasAttr(b.node, "y") {
		pen.Y = b.svgLength("y", base.Height)
	}
	*pen = pen.Plus(Point{b.svgLength("dx", base.Width), b.svgLength("dy", base.Height)})
	if b.node.SVGTag() == "text" || hasAttr(b.node, "x") {
		anchor := b.presentation("text-anchor")
		pen.X -= b.svgTextWidth() * (0.5*oneIf(anchor == "middle") + oneIf(anchor == "end"))
	}
	face := b.typeface()
	top := face.Ascent
	switch b.presentation("dominant-baseline") + b.presentation("alignment-baseline") {
	case "autocentral", "centralauto":
		top = (face.Ascent + face.Descent) / 2
	case "automiddle", "middleauto":
		top -= face.XHeight() / 2
	case "autohanging", "hangingauto":
		top *= 0.2
	}
	var parts []Rect
	for _, child := range b.children {
		if child.kind == shapeBox {
			s := child.more.shape
			s.bounds = child.layoutSVGText(pen, base)
			s.drawn, parts = !s.bounds.IsEmpty(), append(parts, s.bounds)
		} else if width := child.svgTextWidth(); width > 0 {
			parts = append(parts, Rect{pen.X, pen.Y - top, width, face.Ascent + face.Descent})
			pen.X += width
		}
	}
	return Bounds(parts)
}

func (b *Box) svgTextWidth() (width float64) {
	if b.kind == textBox {
		return b.textWidth(strings.Join(strings.Fields(b.text), " "))
	}
	for _, child := range b.children {
		width += child.svgTextWidth()
	}
	return width
}

func (b *Box) presentation(property string) string {
	return b.doc.styles.Computed(b.node.Styled(), property)
}

// shapes tests the children of an svg or a group. The point is in b's box.
func (h hitTest) shapes(b *Box, p Point) bool {
	for _, child := range slices.Backward(b.children) {
		if child.kind != shapeBox {
			continue
		}
		inverse, ok := Invert(child.more.shape.matrix)
		local := mapPoint(inverse, p)
		if ok && (!h.shapes(child, local) || child.isPaintedAt(local) && !h.report(child)) {
			return false
		}
	}
	return true
}

// isPaintedAt reports whether a shape's own fill or stroke takes the pointer at a point of its box.
func (b *Box) isPaintedAt(p Point) bool {
	s, events := b.more.shape, b.style.PointerEvents
	switch tag := b.node.SVGTag(); {
	case !s.drawn:
		return false
	case tag == "text", tag == "tspan", tag == "image", tag == "foreignObject", events == css.PointerBoundingBox:
		return b.borderBox().holds(p)
	case s.outlines == nil:
		return false
	}
	p = p.Plus(s.bounds.Origin())
	turns, distance := 0, math.Inf(1)
	for _, outline := range s.outlines {
		turns, distance = turns+outline.winding(p), min(distance, outline.distance(p))
	}
	needsPaint := events == css.PointerAuto || events == css.PointerVisiblePainted || events == css.PointerPainted
	paints := func(property string) bool { return !needsPaint || b.presentation(property) != "none" }
	if isInside(turns, b.presentation("fill-rule") == "evenodd") && events != css.PointerStroke && events != css.PointerVisibleStroke && paints("fill") {
		return true
	}
	width, err := strconv.ParseFloat(strings.TrimSuffix(b.presentation("stroke-width"), "px"), 64)
	return err == nil && distance <= width/2 && events != css.PointerFill && events != css.PointerVisibleFill && paints("stroke")
}

// BBox returns the bounding box of an SVG element in its user space, and the matrix from there to the viewport.
func (b *Box) BBox() (Rect, css.Matrix) {
	s := b.peek().shape
	switch {
	case s == nil:
		return Rect{}, b.ToViewport()
	case b.kind == shapeBox:
		return s.bounds, b.ToViewport().Times(translation(Point{-s.bounds.X, -s.bounds.Y}))
	}
	return s.bounds, b.ToViewport().Times(s.user)
}

// OutlineLength is the length of a shape's path, or of the line of its text.
func (b *Box) OutlineLength() (length float64) {
	if b.kind != shapeBox {
		return 0
	}
	for _, outline := range b.more.shape.outlines {
		for i := 1; i < len(outline); i++ {
			length += math.Hypot(outline[i].X-outline[i-1].X, outline[i].Y-outline[i-1].Y)
		}
	}
	return length + b.svgTextWidth()*oneIf(b.more.shape.outlines == nil)
}
