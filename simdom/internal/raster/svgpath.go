package raster

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

var (
	pathCommand = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)([mlhvcsqtaz])([^mlhvcsqtaz]*)`) })
	pathNumber  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?`) })
)

// ParsePath reads the path data of SVG, as far as it is valid.
func ParsePath(data string) Path {
	var p Path
	reader := pathReader{pen: Pen{&p, Identity()}}
	for _, match := range pathCommand().FindAllStringSubmatch(data, -1) {
		command, relative := match[1][0]|0x20, match[1][0] >= 'a'
		if command == 'z' {
			reader.pen.Close()
			continue
		}
		for rest := strings.TrimSpace(match[2]); rest != ""; {
			var numbers []float64
			numbers, rest = pathArguments(command, rest)
			if numbers == nil {
				return p
			}
			reader.draw(command, relative, numbers)
			if command == 'm' {
				command = 'l'
			}
		}
	}
	return p
}

// pathArguments reads the numbers for one use of a command, or returns nil.
func pathArguments(command byte, text string) (numbers []float64, rest string) {
	for i := range map[byte]int{'m': 2, 'l': 2, 'h': 1, 'v': 1, 'c': 6, 's': 4, 'q': 4, 't': 2, 'a': 7}[command] {
		number := pathNumber().FindString(text)
		if number == "" {
			return nil, ""
		}
		if command == 'a' && (i == 3 || i == 4) { // flags need no space after them
			number = number[:1]
		}
		n, _ := strconv.ParseFloat(number, 64)
		numbers, text = append(numbers, n), strings.TrimLeft(text[len(number):], ", \t\r\n")
	}
	return numbers, text
}

type pathReader struct {
	pen Pen
	// mirrored is where a smooth curve's first control point is, from the pen.
	mirrored Point
}

func (r *pathReader) draw(command byte, relative bool, n []float64) {
	from, origin := r.pen.at(Point{}), Point{}
	if relative {
		origin = from
	}
	point := func(i int) Point { return origin.plus(Point{n[i], n[i+1]}) }
	var curve []Point
	switch command {
	case 'm':
		r.pen.MoveTo(point(0))
	case 'l':
		r.pen.LineTo(point(0))
	case 'h':
		r.pen.LineTo(Point{origin.X + n[0], from.Y})
	case 'v':
		r.pen.LineTo(Point{from.X, origin.Y + n[0]})
	case 'a':
		r.arc(from, point(5), Point{math.Abs(n[0]), math.Abs(n[1])}, n[2]*math.Pi/180, n[3] != 0, n[4] != 0)
	case 's', 't':
		curve = append(curve, from.plus(r.mirrored))
		fallthrough
	default:
		for i := 0; i < len(n); i += 2 {
			curve = append(curve, point(i))
		}
	}
	r.mirrored = Point{}
	if last := len(curve) - 1; last > 0 {
		r.pen.CurveTo(curve...)
		r.mirrored = curve[last].minus(curve[last-1])
	}
}

// arc finds the centre in a space where the ellipse is a unit circle.
func (r *pathReader) arc(from, to, radii Point, rotation float64, large, clockwise bool) {
	if radii.X == 0 || radii.Y == 0 || from == to {
		r.pen.LineTo(to)
		return
	}
	space := Rotation(rotation).Times(Matrix{radii.X, 0, 0, radii.Y, 0, 0})
	a, b := space.Inverse().Apply(from), space.Inverse().Apply(to)
	half := b.minus(a).times(0.5)
	radius := max(half.length(), 1)
	aside := math.Sqrt(radius*radius-half.length()*half.length()) / half.length()
	if large == clockwise {
		aside = -aside
	}
	centre := a.plus(half).plus(Point{-half.Y, half.X}.times(aside))
	Pen{r.pen.Path, space}.Ellipse(centre, Point{radius, radius}, 0, a.minus(centre).angle(), b.minus(centre).angle(), !clockwise)
}
