package script

import (
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
)

// There is no layout. An element that has a box gets a plausible one near the
// top left of the page, and one that has none gets zeros, as in Chrome.
const (
	pageMargin  = 8
	lineHeight  = 18
	inlineWidth = 150
)

// A box is the Go side of a DOMRect.
type box struct{ x, y, width, height float64 }

func laidOut(n *dom.Node) bool {
	d := n.Document()
	return n.IsElement() && n.IsConnected() && d.Window() != nil && d.Style().LaidOut(n.Styled())
}

func isRoot(n *dom.Node) bool { return n == n.Document().FirstElementChild() }

// boxOf is contentOf, cut to the size that the element's own style gives.
func boxOf(n *dom.Node) box {
	b := contentOf(n)
	if b == (box{}) || isRoot(n) {
		return b
	}
	own := css.ParseBlock(n.Attr("style"))
	b.width, b.height = pixels(own.Get("width").Value, b.width), pixels(own.Get("height").Value, b.height)
	b.height = min(b.height, pixels(own.Get("max-height").Value, b.height))
	return b
}

func contentOf(n *dom.Node) box {
	if !laidOut(n) {
		return box{}
	}
	style := n.Document().Style()
	if isRoot(n) {
		return box{0, 0, style.Viewport.Width, style.Viewport.Height}
	}
	b := box{pageMargin, pageMargin, style.Viewport.Width - 2*pageMargin, lineHeight}
	if display, _ := style.Computed(n.Styled(), "display"); strings.HasPrefix(display, "inline") {
		b.width = inlineWidth
	}
	if n.FirstChild() == nil && n.ShadowRoot() == nil && tagged("div", "span", "p", "ul", "section")(n) {
		b.height = 0
	}
	return b
}

func pixels(length string, fallback float64) float64 {
	if n, err := strconv.ParseFloat(strings.TrimSuffix(length, "px"), 64); err == nil {
		return n
	}
	return fallback
}

func (b box) middle(horizontal bool) float64 {
	if horizontal {
		return b.x + b.width/2
	}
	return b.y + b.height/2
}

func boxMember(read func(box) float64) member {
	return prop(func(n *dom.Node) int { return int(read(boxOf(n))) })
}

func boxWidth(b box) float64  { return b.width }
func boxHeight(b box) float64 { return b.height }

func geometryMembers() members {
	return members{
		"getBoundingClientRect": method(func(c call, n *dom.Node) value { return c.create("DOMRect", new(boxOf(n))) }),
		"getClientRects":        method(func(c call, n *dom.Node) value { return c.clientRects(n) }),
		"checkVisibility": method(func(c call, n *dom.Node) value {
			o := c.options(0)
			if !laidOut(n) || (o.bool("checkOpacity") || o.bool("opacityProperty")) && n.Document().Style().Transparent(n.Styled()) {
				return false
			}
			visibility, _ := n.Document().Style().Computed(n.Styled(), "visibility")
			return n.Rendered() || visibility != "visible" && !o.bool("checkVisibilityCSS") && !o.bool("visibilityProperty")
		}),
		"clientWidth": boxMember(boxWidth), "clientHeight": boxMember(boxHeight),
		"scrollWidth": boxMember(boxWidth),
		// Pages open a collapsed section by giving it this height.
		"scrollHeight": prop(func(n *dom.Node) int { return int(max(boxOf(n).height, contentOf(n).height)) }),
		"clientTop":    fixed(0), "clientLeft": fixed(0), "currentCSSZoom": fixed(1),
		// Everything fits, so nothing scrolls.
		"scrollTop": unscrollable(), "scrollLeft": unscrollable(),
		"scroll": returning(nil), "scrollTo": returning(nil), "scrollBy": returning(nil),
		"scrollIntoView": returning(nil), "scrollIntoViewIfNeeded": returning(nil),
	}
}

func unscrollable() member { return settable(fixed(0), func(*realm, any, goja.Value) {}) }

func windowScrollMembers() members {
	return members{
		"scrollX": fixed(0), "scrollY": fixed(0), "pageXOffset": fixed(0), "pageYOffset": fixed(0),
		"scroll": returning(nil), "scrollTo": returning(nil), "scrollBy": returning(nil),
		"visualViewport": singleton("VisualViewport"),
	}
}

func visualViewportBinding() binding {
	return binding{members: members{
		"width":      get(func(r *realm, _ any) value { return r.doc.Style().Viewport.Width }),
		"height":     get(func(r *realm, _ any) value { return r.doc.Style().Viewport.Height }),
		"offsetLeft": fixed(0), "offsetTop": fixed(0), "pageLeft": fixed(0), "pageTop": fixed(0), "scale": fixed(1),
	}}
}

func (r *realm) clientRects(n *dom.Node) value {
	var rects []value
	if laidOut(n) {
		rects = append(rects, r.create("DOMRect", new(boxOf(n))))
	}
	return r.create("DOMRectList", &rects)
}

func offsetMembers() members {
	return members{
		"offsetWidth": boxMember(boxWidth), "offsetHeight": boxMember(boxHeight),
		"offsetLeft":   boxMember(func(b box) float64 { return b.x }),
		"offsetTop":    boxMember(func(b box) float64 { return b.y }),
		"offsetParent": prop(offsetParent),
	}
}

func offsetParent(n *dom.Node) *dom.Node {
	position := func(n *dom.Node) string {
		v, _ := n.Document().Style().Computed(n.Styled(), "position")
		return v
	}
	if !laidOut(n) || n.HTMLTag() == "body" || position(n) == "fixed" {
		return nil
	}
	at := n.FlatParent()
	for at != nil && position(at) == "static" && !tagged("body", "td", "th", "table")(at) {
		at = at.FlatParent()
	}
	return at
}

func rectBinding() binding {
	sides := []struct {
		name string
		read func(*box) float64
	}{
		{"x", func(b *box) float64 { return b.x }}, {"y", func(b *box) float64 { return b.y }},
		{"width", func(b *box) float64 { return b.width }}, {"height", func(b *box) float64 { return b.height }},
		{"top", func(b *box) float64 { return b.y }}, {"right", func(b *box) float64 { return b.x + b.width }},
		{"bottom", func(b *box) float64 { return b.y + b.height }}, {"left", func(b *box) float64 { return b.x }},
	}
	ms := members{"toJSON": method(func(c call, b *box) value {
		var fields []pair
		for _, side := range sides {
			fields = append(fields, pair{side.name, side.read(b)})
		}
		return c.record(fields...)
	})}
	for _, side := range sides {
		ms[side.name] = prop(side.read)
	}
	return binding{members: ms, construct: func(c call) any {
		var n [4]float64
		for i := range min(len(c.args), len(n)) {
			n[i] = c.arg(i).ToFloat()
		}
		return &box{n[0], n[1], n[2], n[3]}
	}}
}
