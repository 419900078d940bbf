package driver

import "context"

// A Sketcher is a [Browser] that can say where it would paint what. A trace draws the
// page from that. The engine never asks.
type Sketcher interface {
	// Sketch describes the page's viewport as it is scrolled now, frames included.
	// The page can't tell that it was asked.
	Sketch(ctx context.Context, page PageID) (Sketch, error)
}

// A Sketch is a viewport's shapes, the hindmost first.
type Sketch struct {
	Width, Height float64
	Shapes        []Shape
}

// A Shape is an element's border box, or one line's piece of text. Every element that
// is rendered and in view has one, even if it paints nothing.
type Shape struct {
	// Node is the element, or for text the element that holds it.
	Node NodeID
	// X, Y, Width and Height are in CSS pixels from the viewport's top left corner,
	// less what an ancestor clips.
	X, Y, Width, Height float64

	// Background, Border and Color are CSS colours such as "rgba(0, 0, 0, 0.5)", or
	// empty for none.
	Background, Border, Color string

	// Text is empty for a box. A control has a shape for the text that it shows, in
	// which a password is bullets.
	Text     string
	FontSize float64
	Bold     bool
}
