package layout

import (
	"math"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
)

// natural is the size that an element has by itself, of its content box.
type natural struct {
	width, height, ratio float64
	hasWidth, hasHeight  bool
	// compressible is set if a width in percent may make it narrower than that.
	compressible bool
	baseline     baselineKind
	// line is the text in a control.
	line span
	// alt and icon are what an image shows when it can't be had.
	alt  string
	icon bool
	// closed is set for a details element that shows only its summary.
	closed bool
}

// A baselineKind says where a box with no children has its baseline.
type baselineKind uint8

const (
	atMarginEdge baselineKind = iota
	atBorderEdge
	atContentEdge
	inCenteredLine
	inFirstLine
)

func sized(width, height float64) natural {
	return natural{width: width, height: height, hasWidth: true, hasHeight: true}
}

// The size of a replaced element that has none of its own.
const (
	defaultWidth  = 300
	defaultHeight = 150
)

// naturalOf fills in what an image lacks. One that has only a ratio keeps its size open.
func naturalOf(image Image) natural {
	n := sized(image.Width, image.Height)
	n.ratio = image.Ratio
	switch {
	case n.width > 0 && n.height > 0:
		n.ratio = n.width / n.height
	case n.ratio == 0:
		n.width += defaultWidth * oneIf(n.width == 0)
		n.height += defaultHeight * oneIf(n.height == 0)
	case n.width > 0:
		n.height = snap(n.width / n.ratio)
	case n.height > 0:
		n.width = snap(n.height * n.ratio)
	default:
		n.hasWidth, n.hasHeight = false, false
	}
	return n
}

func (b *Box) becomeReplaced(n natural) { b.kind, b.extra().natural = replacedBox, n.zoomed(b.style) }

func (n natural) zoomed(s *css.Style) natural {
	n.width, n.height = n.width*s.Zoom, n.height*s.Zoom
	return n
}

func (b *Box) classifyImage() {
	switch image := b.node.Image(); image.State {
	case ImageLoaded:
		b.becomeReplaced(naturalOf(image))
	case ImagePending:
		b.becomeReplaced(sized(0, 0))
	default:
		b.classifyBrokenImage()
	}
}

// iconSize is that of the picture of a broken image.
const iconSize = 16

func (b *Box) classifyBrokenImage() {
	alt, hasAlt := b.node.LookupAttr("alt")
	if !hasAlt {
		alt, hasAlt = b.node.LookupAttr("title")
	}
	hasSource := attr(b.node, "src") != "" || attr(b.node, "srcset") != "" || b.owner.tag == "picture"
	if !hasAlt && b.tag == "input" {
		alt, hasAlt = b.node.LookupAttr("value")
	}
	if !hasAlt && b.tag == "input" {
		alt = "Submit"
	}
	if b.doc.quirks && b.style.Width.IsValue() != b.style.Height.IsValue() && (alt != "" || hasSource) {
		b.makeSquare()
	}
	hasSize := b.style.Width.IsValue() && b.style.Height.IsValue()
	switch {
	case alt == "" && !hasSource:
		b.becomeReplaced(sized(0, 0))
	case hasSize && (b.doc.quirks || attr(b.node, "alt") == ""):
		b.becomeReplaced(sized(0, 0))
	default:
		b.kind, b.hugs = blockBox, b.style.Display.IsInlineLevel()
		b.extra().natural = natural{alt: alt, icon: alt != "" || !hasAlt}
	}
}

// makeSquare gives a box whose style has a width or a height the same for both.
func (b *Box) makeSquare() {
	square := *b.style
	if square.Width.IsValue() {
		square.Height = square.Width
	} else {
		square.Width = square.Height
	}
	b.extra().given, b.style = b.style, &square
}

// ignoresSize reports whether the box is the text of an inline image, to which width and height don't apply.
func (b *Box) ignoresSize() bool {
	return b.tag == "img" && b.kind == blockBox && b.style.Display == css.DisplayInline
}

func (b *Box) altContent() []*Box {
	content := []*Box{b.newText(b.more.natural.alt)}
	if b.more.natural.icon {
		return append([]*Box{b.newBlank(Size{iconSize, iconSize}, css.FloatLeft)}, content...)
	}
	return content
}

func (b *Box) classifyEmbedded() {
	switch b.tag {
	case "canvas":
		dimension := func(name string, fallback float64) float64 {
			if value, ok := intAttr(b.node, name, unlimited); ok {
				return float64(value)
			}
			return fallback
		}
		n := sized(dimension("width", defaultWidth), dimension("height", defaultHeight))
		if n.height > 0 {
			n.ratio = n.width / n.height
		}
		b.becomeReplaced(n)
	case "audio":
		b.becomeReplaced(sized(defaultWidth, 54))
	case "embed":
		b.becomeReplaced(naturalOf(Image{}))
		if !hasAttr(b.node, "src") && !hasAttr(b.node, "type") {
			b.kind = noBox
		}
	case "object":
		if !b.hasFallbackContent() {
			b.becomeReplaced(naturalOf(Image{}))
		}
	default:
		b.becomeReplaced(naturalOf(Image{}))
	}
}

func (b *Box) hasFallbackContent() bool {
	for _, child := range b.node.AppendChildren(nil) {
		if child.Styled() != nil && child.HTMLTag() != "param" {
			return true
		}
	}
	return false
}

// layoutLeaf lays out a box whose insides are not boxes, and returns the height of its content.
func (b *Box) layoutLeaf(r room) float64 {
	n := b.peek().natural
	height := r.heightFor(n.height)
	switch n.baseline {
	case atBorderEdge:
		b.result.first = r.y + height + b.padding[css.Bottom] + b.border[css.Bottom]
	case atContentEdge:
		b.result.first = r.y + height - n.line.below
	case inFirstLine:
		b.result.first = r.y + n.line.above
	case inCenteredLine:
		b.result.first = r.y + snap((height-n.line.height())/2) + n.line.above
	}
	b.result.last = b.result.first
	if b.drawsShapes() {
		b.layoutSVG(Rect{r.x, r.y, r.width, height})
	}
	return n.height
}

// FrameSize returns that of the content box of an iframe that has a box. If
// its style alone decides that, nothing is laid out.
func (d *Document) FrameSize(iframe Node) Size {
	styles := d.host.Styles()
	s := styles.Style(iframe.Styled())
	parent := styles.Style(iframe.FlatParent().Styled()).Display
	fixed := func(size, least, most css.Length) bool {
		return (size.IsFixed() || size.IsAuto()) && least.IsAuto() && most.Kind == css.LengthNone
	}
	plain := s.Zoom == 1 && s.BoxSizing != css.BorderBox && s.AspectRatio.Ratio == 0 && iframe.HTMLTag() == "iframe" &&
		(kindOf(parent) == blockBox || kindOf(parent) == inlineBox)
	if plain && fixed(s.Width, s.MinWidth, s.MaxWidth) && fixed(s.Height, s.MinHeight, s.MaxHeight) {
		return Size{
			math.Round(s.Width.Resolve(0) + defaultWidth*oneIf(s.Width.IsAuto())),
			math.Round(s.Height.Resolve(0) + defaultHeight*oneIf(s.Height.IsAuto())),
		}
	}
	b := d.Box(iframe)
	if b == nil {
		return Size{}
	}
	return Size{math.Round(b.ContentBox().Width), math.Round(b.ContentBox().Height)}
}
