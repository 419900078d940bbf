package css

import (
	"math"
	"slices"
)

// forLayout returns the style with its lengths multiplied by the zoom. What scripts
// read, and what children inherit, is without that.
func (c *computed) forLayout() *Style {
	s := c.typed()
	if s.Zoom == 1 {
		return s
	}
	if c.zoomed == nil {
		c.zoomed = s.zoomed()
	}
	return c.zoomed
}

func (s *Style) zoomed() *Style {
	z, zoom := *s, s.Zoom
	scale := func(lengths ...*Length) {
		for _, l := range lengths {
			l.pixels *= float32(zoom)
		}
	}
	scaleAll := func(lengths []Length) {
		for i := range lengths {
			scale(&lengths[i])
		}
	}
	scale(&z.Width, &z.Height, &z.MinWidth, &z.MinHeight, &z.MaxWidth, &z.MaxHeight, &z.IntrinsicWidth, &z.IntrinsicHeight)
	scale(&z.FlexBasis, &z.RowGap, &z.ColumnGap, &z.ColumnWidth, &z.BaselineShift, &z.TextIndent)
	for side, width := range z.Border {
		scale(&z.Inset[side], &z.Margin[side], &z.Padding[side])
		if width > 0 {
			z.Border[side] = max(math.Floor(width*zoom), 1)
		}
	}
	for _, n := range []*float64{&z.Font.Size, &z.LineHeight.Pixels, &z.LetterSpacing, &z.WordSpacing} {
		*n *= zoom
	}
	z.BorderSpacingX, z.BorderSpacingY = math.Floor(z.BorderSpacingX*zoom), math.Floor(z.BorderSpacingY*zoom)
	if z.Radii != nil {
		z.Radii = new(*z.Radii)
		for i := range z.Radii {
			scaleAll(z.Radii[i][:])
		}
	}
	if z.Scroll != nil {
		z.Scroll = new(*z.Scroll)
		scaleAll(z.Scroll.Margin[:])
		scaleAll(z.Scroll.Padding[:])
	}
	if z.Clip != nil {
		z.Clip = new(*z.Clip)
		scaleAll(z.Clip[:])
	}
	if z.ClipPath != nil {
		zoomed := *z.ClipPath
		zoomed.Values = slices.Clone(z.ClipPath.Values)
		z.ClipPath = &zoomed
		scaleAll(z.ClipPath.Values)
	}
	if z.Grid != nil {
		z.Grid = new(*z.Grid)
		for _, tracks := range []*[]Track{&z.Grid.Columns.Tracks, &z.Grid.Rows.Tracks, &z.Grid.AutoColumns, &z.Grid.AutoRows} {
			*tracks = slices.Clone(*tracks)
			for i := range *tracks {
				scale(&(*tracks)[i].Min, &(*tracks)[i].Max)
			}
		}
	}
	if z.Transform != nil {
		t := new(*z.Transform)
		z.Transform, t.steps = t, slices.Clone(t.steps)
		scale(&t.originX, &t.originY)
		for i := range t.steps {
			step := &t.steps[i]
			scale(&step.x, &step.y)
			step.matrix.E, step.matrix.F = step.matrix.E*zoom, step.matrix.F*zoom
		}
	}
	return &z
}
