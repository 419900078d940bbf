package layout

import (
	"iter"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
)

// A Patch is a box's border box, or one line's piece of a text or inline box, as far as it is in view.
type Patch struct {
	Box *Box
	// Rect is in the viewport.
	Rect Rect
	// Text is that of a piece of text.
	Text string
	// Backdrop is set for what lies over the page behind an element in the top layer.
	Backdrop bool
}

// Patches yields what is visible in the viewport, the hindmost first.
func (d *Document) Patches() iter.Seq[Patch] {
	return func(yield func(Patch) bool) {
		p := painter{view: d.Viewport(), yield: yield}
		if d.root == nil {
			return
		}
		p.layer(d.root)
		for _, n := range d.host.TopLayer() {
			if b := boxOf(n); b != nil {
				p.emit(Patch{Box: b, Rect: p.view.borderBox(), Backdrop: true})
				p.layer(b)
			}
		}
	}
}

type painter struct {
	view    *Box
	yield   func(Patch) bool
	stopped bool
}

func (p *painter) emit(patch Patch) { p.stopped = p.stopped || !p.yield(patch) }

func (p *painter) layer(b *Box) {
	if b.style.Opacity == 0 {
		return
	}
	p.own(b)
	if b.skipsContents() {
		return
	}
	layers := b.layers()
	for ; len(layers) > 0 && layers[0].zIndex() < 0; layers = layers[1:] {
		p.layer(layers[0])
	}
	p.contents(b)
	for _, above := range layers {
		p.layer(above)
	}
}

// contents paints floats after the blocks beside them, whose backgrounds would hide them.
func (p *painter) contents(b *Box) {
	for _, floats := range []bool{false, true} {
		for _, child := range b.children {
			if !child.IsLayer() && child.isFloat() == floats && !p.stopped {
				p.own(child)
				p.contents(child)
			}
		}
	}
}

func (p *painter) own(b *Box) {
	if b.style.Visibility != css.Visible || b.kind == breakBox || b.node == nil && b.owner == nil && b.kind != textBox {
		return
	}
	parts := []fragment{{Rect: b.rect}}
	if b.isFragmented() {
		parts = b.fragments
	}
	for _, part := range parts {
		shown, _ := b.Intersection(part.Moved(Point{}.Minus(b.rect.Origin())), p.view, new([4]css.Length))
		shown, _ = shown.Intersect(p.view.borderBox())
		if !shown.IsEmpty() {
			p.emit(Patch{Box: b, Rect: shown, Text: b.text[part.start:part.end]})
		}
	}
}

// PseudoName returns which pseudo-element the box is, or is the text of, or "".
func (b *Box) PseudoName() css.Pseudo {
	if b.kind == textBox && b.node == nil {
		b = b.parent
	}
	switch {
	case b.owner == nil:
	case b.owner.peek().before == b:
		return css.Before
	case b.owner.peek().after == b:
		return css.After
	}
	return ""
}
