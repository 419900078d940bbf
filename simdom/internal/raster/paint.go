package raster

import (
	"cmp"
	"image/color"
	"math"
	"slices"
	"strings"
)

// A Paint has a colour for each point of the space that was current when it was used.
type Paint interface{ At(Point) color.NRGBA }

// Solid is one colour.
type Solid color.NRGBA

// At implements [Paint].
func (s Solid) At(Point) color.NRGBA { return color.NRGBA(s) }

// A Gradient blends between colours.
type Gradient struct {
	// position says how far along a point is, from 0 to 1.
	position func(Point) float64
	stops    []stop
}

type stop struct {
	offset float64
	color  color.NRGBA
}

// Linear returns a gradient along a line.
func Linear(from, to Point) *Gradient {
	along := to.minus(from)
	return &Gradient{position: func(p Point) float64 { return p.minus(from).dot(along) / along.dot(along) }}
}

// Radial returns a gradient between two circles, as if both were around the second's centre.
func Radial(centre Point, from, to float64) *Gradient {
	return &Gradient{position: func(p Point) float64 { return (p.minus(centre).length() - from) / (to - from) }}
}

// Conic returns a gradient around a point.
func Conic(start float64, centre Point) *Gradient {
	return &Gradient{position: func(p Point) float64 {
		turns := (p.minus(centre).angle() - start) / (2 * math.Pi)
		return turns - math.Floor(turns)
	}}
}

// AddStop adds a colour. Copies of the gradient stay as they are.
func (g *Gradient) AddStop(offset float64, c color.NRGBA) {
	g.stops = append(slices.Clone(g.stops), stop{offset, c})
	slices.SortStableFunc(g.stops, func(a, b stop) int { return cmp.Compare(a.offset, b.offset) })
}

// At implements [Paint].
func (g Gradient) At(p Point) color.NRGBA {
	position := g.position(p)
	if len(g.stops) == 0 || math.IsNaN(position) {
		return color.NRGBA{}
	}
	i := slices.IndexFunc(g.stops, func(s stop) bool { return s.offset > position })
	switch i {
	case 0:
		return g.stops[0].color
	case -1:
		return g.stops[len(g.stops)-1].color
	}
	a, b := g.stops[i-1], g.stops[i]
	mix := func(from, to uint8) uint8 {
		return uint8(float64(from) + (float64(to)-float64(from))*(position-a.offset)/(b.offset-a.offset) + 0.5)
	}
	return color.NRGBA{mix(a.color.R, b.color.R), mix(a.color.G, b.color.G), mix(a.color.B, b.color.B), mix(a.color.A, b.color.A)}
}

// A Pattern paints with a picture.
type Pattern struct {
	Picture          *Surface
	RepeatX, RepeatY bool
	// ToPicture finds a point in the picture.
	ToPicture Matrix
}

// At implements [Paint].
func (p Pattern) At(at Point) color.NRGBA {
	at = p.ToPicture.Apply(at)
	pixel := func(n float64, size int, repeats bool) int {
		if repeats {
			n -= math.Floor(n/float64(size)) * float64(size)
		}
		return int(math.Floor(n))
	}
	return p.Picture.Pixels().NRGBAAt(pixel(at.X, p.Picture.Width, p.RepeatX), pixel(at.Y, p.Picture.Height, p.RepeatY))
}

// A share is how much of a colour is kept: fixed, plus byAlpha times the other's alpha.
type share struct{ fixed, byAlpha float64 }

// shares returns the Porter-Duff factors of the source and the destination for an operator.
func shares(operator string) (source, destination share) {
	none, all, within, outside := share{0, 0}, share{1, 0}, share{0, 1}, share{1, -1}
	switch operator {
	case "clear":
		return none, none
	case "copy":
		return all, none
	case "lighter":
		return all, all
	case "xor":
		return outside, outside
	}
	side, kind, _ := strings.Cut(operator, "-")
	source, destination = all, outside
	switch kind {
	case "in":
		source, destination = within, none
	case "out":
		source, destination = outside, none
	case "atop":
		source = within
	}
	if side == "destination" {
		return destination, source
	}
	return source, destination
}

func composite(s, d color.NRGBA, alpha float64, source, destination share) color.NRGBA {
	sourceAlpha, destinationAlpha := float64(s.A)/255*alpha, float64(d.A)/255
	fromSource := sourceAlpha * (source.fixed + source.byAlpha*destinationAlpha)
	fromDestination := destinationAlpha * (destination.fixed + destination.byAlpha*sourceAlpha)
	total := min(fromSource+fromDestination, 1)
	if total == 0 {
		return color.NRGBA{}
	}
	mix := func(s, d uint8) uint8 {
		return uint8(min((float64(s)*fromSource+float64(d)*fromDestination)/total+0.5, 255))
	}
	return color.NRGBA{mix(s.R, d.R), mix(s.G, d.G), mix(s.B, d.B), uint8(total*255 + 0.5)}
}
