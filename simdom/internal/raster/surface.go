package raster

import (
	"image"
	"image/color"
	"image/draw"
	"slices"
)

// A Surface is a bitmap that keeps what is drawn on it as a list, until its pixels are needed.
type Surface struct {
	Width, Height int

	work    func(bytes float64)
	pixels  *image.NRGBA // nil while they are all transparent
	shared  bool         // with a snapshot
	pending []func(*image.NRGBA)
}

// mostPending bounds the memory of a surface that is drawn on without end.
const mostPending = 100_000

// NewSurface returns a transparent surface. work is called during long work and before memory
// is taken, and may panic to end it.
func NewSurface(width, height int, work func(bytes float64)) *Surface {
	return &Surface{Width: width, Height: height, work: work}
}

// Snapshot returns a surface that later drawing does not change.
func (s *Surface) Snapshot() *Surface {
	s.shared = true
	frozen := *s
	frozen.pending = slices.Clip(s.pending)
	return &frozen
}

// Clear makes every pixel transparent.
func (s *Surface) Clear() { s.pixels, s.pending = nil, nil }

// Pixels returns the bitmap, for reading only.
func (s *Surface) Pixels() *image.NRGBA {
	if s.pixels == nil || s.shared && len(s.pending) > 0 {
		s.work(4 * float64(s.Width) * float64(s.Height))
		own := image.NewNRGBA(image.Rect(0, 0, s.Width, s.Height))
		if s.pixels != nil {
			copy(own.Pix, s.pixels.Pix)
		}
		s.pixels, s.shared = own, false
	}
	for len(s.pending) > 0 {
		s.pending[0](s.pixels)
		s.pending = s.pending[1:]
	}
	return s.pixels
}

func (s *Surface) later(change func(*image.NRGBA)) {
	s.pending = append(s.pending, change)
	if len(s.pending) > mostPending {
		s.Pixels()
	}
}

// Put replaces an area with the pixels that a picture has from a point on.
func (s *Surface) Put(area image.Rectangle, picture func() image.Image, from image.Point) {
	s.later(func(pixels *image.NRGBA) { Copy(pixels, area, picture(), from) })
}

// Copy is [draw.Draw] without the detour through premultiplied colours, which would change translucent ones.
func Copy(to *image.NRGBA, area image.Rectangle, picture image.Image, from image.Point) {
	offset := from.Sub(area.Min)
	area = area.Intersect(to.Rect).Intersect(picture.Bounds().Sub(offset))
	same, ok := picture.(*image.NRGBA)
	if !ok {
		draw.Draw(to, area, picture, area.Min.Add(offset), draw.Src)
		return
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		copy(to.Pix[to.PixOffset(area.Min.X, y):][:4*area.Dx()], same.Pix[same.PixOffset(area.Min.X+offset.X, y+offset.Y):])
	}
}

// A Brush says how a shape is drawn.
type Brush struct {
	Paint Paint
	// Matrix is the space of the paint.
	Matrix   Matrix
	Alpha    float64
	Operator string // a value of globalCompositeOperation
	Clips    []Shape
}

// Draw paints a shape, which it works out only if the pixels are needed.
func (s *Surface) Draw(b Brush, shape func() Shape) {
	work := s.work
	s.later(func(pixels *image.NRGBA) { b.fill(pixels, shape(), work) })
}

func (b Brush) fill(pixels *image.NRGBA, shape Shape, work func(bytes float64)) {
	source, destination := shares(b.Operator)
	area, toPaint := shape.bounds(pixels.Rect), b.Matrix.Inverse()
	clearsOutside := destination.fixed == 0 && b.Operator != "clear"
	if clearsOutside {
		area = pixels.Rect
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		work(0)
		first := Point{float64(area.Min.X) + 0.5, float64(y) + 0.5}
		clipped := make([]bool, area.Dx())
		for _, clip := range b.Clips {
			for i, inside := range clip.row(first, area.Dx()) {
				clipped[i] = clipped[i] || !inside
			}
		}
		for i, inside := range shape.row(first, area.Dx()) {
			switch x := area.Min.X + i; {
			case clipped[i]:
			case inside:
				paint := b.Paint.At(toPaint.Apply(first.plus(Point{float64(i), 0})))
				pixels.SetNRGBA(x, y, composite(paint, pixels.NRGBAAt(x, y), b.Alpha, source, destination))
			case clearsOutside:
				pixels.SetNRGBA(x, y, color.NRGBA{})
			}
		}
	}
}
