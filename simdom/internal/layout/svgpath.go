package layout

import (
	"math"
	"strconv"
	"strings"

	"github.com/tdewolff/parse/v2"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
)

// A numberScanner reads the numbers of an SVG attribute.
type numberScanner struct{ text string }

func (s *numberScanner) skip() { s.text = strings.TrimLeft(s.text, " \t\r\n,") }

func (s *numberScanner) number() (float64, bool) {
	s.skip()
	const longest = 40
	length := parse.Number([]byte(s.text[:min(len(s.text), longest)]))
	value, err := strconv.ParseFloat(s.text[:length], 64)
	s.text = s.text[length:]
	return clamp(value, -unlimited, unlimited), err == nil
}

// SVGNumbers reads the numbers of an SVG attribute, up to its first error.
func SVGNumbers(text string) (numbers []float64) {
	s := numberScanner{text}
	for n, ok := s.number(); ok; n, ok = s.number() {
		numbers = append(numbers, n)
	}
	return numbers
}

func rotation(degrees float64) css.Matrix {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return css.Matrix{A: cos, B: sin, C: -sin, D: cos}
}

// SVGTransform reads a transform attribute.
func SVGTransform(text string) css.Matrix {
	m := css.Identity
	for step := range strings.SplitSeq(text, ")") {
		name, arguments, _ := strings.Cut(step, "(")
		given := SVGNumbers(arguments)
		var n [6]float64
		copy(n[:], given)
		switch strings.Trim(name, " \t\r\n,") {
		case "translate":
			m = m.Times(translation(Point{n[0], n[1]}))
		case "scale":
			m = m.Times(css.Matrix{A: n[0], D: n[min(max(len(given)-1, 0), 1)]})
		case "rotate":
			m = m.Times(translation(Point{n[1], n[2]})).Times(rotation(n[0])).Times(translation(Point{-n[1], -n[2]}))
		case "skewX":
			m = m.Times(css.Matrix{A: 1, C: math.Tan(n[0] * math.Pi / 180), D: 1})
		case "skewY":
			m = m.Times(css.Matrix{A: 1, B: math.Tan(n[0] * math.Pi / 180), D: 1})
		case "matrix":
			m = m.Times(css.Matrix{A: n[0], B: n[1], C: n[2], D: n[3], E: n[4], F: n[5]})
		}
	}
	return m
}

// curveSteps is how many straight lines stand for a curve, or for a quarter of an ellipse.
const curveSteps = 16

func ellipse(center Point, rx, ry float64) polygon {
	points := make(polygon, 4*curveSteps+1)
	for i := range points {
		sin, cos := math.Sincos(float64(i) * math.Pi / (2 * curveSteps))
		points[i] = Point{center.X + rx*cos, center.Y + ry*sin}
	}
	return points
}

// A pathPen turns path data into polygons.
type pathPen struct {
	outlines []polygon
	// control is the last control point of a curve, or else at.
	at, control Point
}

var pathArguments = map[byte]int{'m': 2, 'l': 2, 'h': 1, 'v': 1, 'c': 6, 's': 4, 'q': 4, 't': 2, 'a': 7, 'z': 0}

// parsePath reads path data up to its first error.
func parsePath(data string) []polygon {
	s, pen, command := numberScanner{data}, pathPen{}, byte(0)
	for s.skip(); s.text != ""; s.skip() {
		if _, named := pathArguments[s.text[0]|0x20]; named && s.text[0] >= 'A' {
			command, s.text = s.text[0], s.text[1:]
		} else if command|0x20 == 'z' {
			break
		}
		arguments, ok := s.arguments(command | 0x20)
		if !ok || pen.outlines == nil && command|0x20 != 'm' {
			break
		}
		pen.draw(command|0x20, command >= 'a', arguments)
		if command|0x20 == 'm' {
			command -= 'm' - 'l' // further pairs are lines
		}
	}
	return pen.outlines
}

func (s *numberScanner) arguments(command byte) (n [7]float64, ok bool) {
	for i := range pathArguments[command] {
		s.skip()
		if isFlag := command == 'a' && (i == 3 || i == 4); isFlag && s.text != "" {
			n[i], s.text = oneIf(s.text[0] == '1'), s.text[1:]
			continue
		}
		n[i], ok = s.number()
		if !ok {
			return n, false
		}
	}
	return n, true
}

func (p *pathPen) draw(command byte, relative bool, n [7]float64) {
	var origin Point
	if relative {
		origin = p.at
	}
	point := func(i int) Point { return origin.Plus(Point{n[i], n[i+1]}) }
	mirrored := p.at.Plus(p.at.Minus(p.control))
	switch command {
	case 'm':
		p.outlines = append(p.outlines, nil)
		p.lineTo(point(0))
	case 'l':
		p.lineTo(point(0))
	case 'h':
		p.lineTo(Point{origin.X + n[0], p.at.Y})
	case 'v':
		p.lineTo(Point{p.at.X, origin.Y + n[0]})
	case 'c':
		p.curve(point(0), point(2), point(4))
	case 's':
		p.curve(mirrored, point(0), point(2))
	case 'q':
		p.curve(point(0), point(2))
	case 't':
		p.curve(mirrored, point(0))
	case 'a':
		p.arc(Size{math.Abs(n[0]), math.Abs(n[1])}, n[2], n[3] != 0, n[4] != 0, point(5))
	case 'z':
		p.lineTo(p.outlines[len(p.outlines)-1][0])
	}
}

func (p *pathPen) lineTo(to Point) {
	last := &p.outlines[len(p.outlines)-1]
	*last, p.at, p.control = append(*last, to), to, to
}

// curve draws a Bézier curve of any degree.
func (p *pathPen) curve(points ...Point) {
	from := p.at
	for step := 1; step <= curveSteps; step++ {
		t, between := float64(step)/curveSteps, append(polygon{from}, points...)
		for ; len(between) > 1; between = between[:len(between)-1] {
			for i, next := range between[1:] {
				between[i] = Point{between[i].X*(1-t) + next.X*t, between[i].Y*(1-t) + next.Y*t}
			}
		}
		p.lineTo(between[0])
	}
	p.control = points[len(points)-2]
}

// arc draws part of an ellipse. It works in the space where that is the unit circle.
func (p *pathPen) arc(radii Size, degrees float64, large, clockwise bool, to Point) {
	fromCircle := rotation(degrees).Times(css.Matrix{A: radii.Width, D: radii.Height})
	toCircle, ok := Invert(fromCircle)
	start, end := mapPoint(toCircle, p.at), mapPoint(toCircle, to)
	half := Point{(end.X - start.X) / 2, (end.Y - start.Y) / 2}
	chord := math.Hypot(half.X, half.Y)
	if ok && chord > 0 {
		radius := max(chord, 1)
		apart := math.Sqrt(radius*radius-chord*chord) / chord * (2*oneIf(large != clockwise) - 1)
		center := start.Plus(half).Plus(Point{-half.Y * apart, half.X * apart})
		from := math.Atan2(start.Y-center.Y, start.X-center.X)
		sweep := math.Mod(math.Atan2(end.Y-center.Y, end.X-center.X)-from+2*math.Pi, 2*math.Pi) - 2*math.Pi*oneIf(!clockwise)
		for step := 1; step < 4*curveSteps; step++ {
			sin, cos := math.Sincos(from + sweep*float64(step)/(4*curveSteps))
			p.lineTo(mapPoint(fromCircle, Point{center.X + radius*cos, center.Y + radius*sin}))
		}
	}
	p.lineTo(to)
}
