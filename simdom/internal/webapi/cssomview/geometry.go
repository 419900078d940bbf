package cssomview

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/browser"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
)

// There is no layout. An element that has a box gets a plausible one near the
// top left of the page, and one that has none gets zeros, as in Chrome.
const (
	pageMargin  = 8
	lineHeight  = 18
	inlineWidth = 150
)

// A box is the Go side of a DOMRect.
type box struct{ x, y, Width, Height float64 }

// LaidOut reports whether a node is an element that has a box.
func LaidOut(n *dom.Node) bool {
	d := n.Document()
	return n.IsElement() && n.IsConnected() && browser.WindowOf(d) != nil && d.Style().LaidOut(n.Styled())
}

func isRoot(n *dom.Node) bool { return n == n.Document().FirstElementChild() }

// BoxOf is contentOf, cut to the size that the element's own style gives.
func BoxOf(n *dom.Node) box {
	b := contentOf(n)
	if b == (box{}) || isRoot(n) {
		return b
	}
	own := func(name string) string {
		text, _ := n.InlineStyle().Get(name)
		return text
	}
	b.Width, b.Height = pixels(own("width"), b.Width), pixels(own("height"), b.Height)
	b.Height = min(b.Height, pixels(own("max-height"), b.Height))
	return b
}

// UsedValues gives getComputedStyle the values that come from the box of an element or its pseudo-element.
func UsedValues(n *dom.Node, pseudo css.Pseudo) css.UsedValue {
	return func(longhand string) (string, bool) {
		if longhand != "width" && longhand != "height" || pseudo != "" || !LaidOut(n) {
			return "", false
		}
		size := BoxOf(n).Width
		if longhand == "height" {
			size = BoxOf(n).Height
		}
		return strconv.FormatFloat(size, 'f', -1, 64) + "px", true
	}
}

func contentOf(n *dom.Node) box {
	if !LaidOut(n) {
		return box{}
	}
	style := n.Document().Style()
	if isRoot(n) {
		return box{0, 0, style.Viewport.Width, style.Viewport.Height}
	}
	b := box{pageMargin, pageMargin, style.Viewport.Width - 2*pageMargin, lineHeight}
	if display := style.Computed(n.Styled(), "display"); strings.HasPrefix(display, "inline") {
		b.Width = inlineWidth
	}
	if n.FirstChild() == nil && n.ShadowRoot() == nil && domapi.Tagged("div", "span", "p", "ul", "section")(n) {
		b.Height = 0
	}
	return b
}

func pixels(length string, fallback float64) float64 {
	if n, err := strconv.ParseFloat(strings.TrimSuffix(length, "px"), 64); err == nil {
		return n
	}
	return fallback
}

func (b box) Middle(horizontal bool) float64 {
	if horizontal {
		return b.x + b.Width/2
	}
	return b.y + b.Height/2
}

func boxMember(read func(box) float64) js.Member {
	return js.Prop(func(n *dom.Node) int { return int(read(BoxOf(n))) })
}

func boxWidth(b box) float64 { return b.Width }

func boxHeight(b box) float64 { return b.Height }

func geometryMembers() js.Members {
	return js.Members{
		"getBoundingClientRect": js.Method(func(c js.Call, n *dom.Node) js.Value { return c.Create("DOMRect", new(BoxOf(n))) }),
		"getClientRects":        js.Method(func(c js.Call, n *dom.Node) js.Value { return clientRects(c.Realm, n) }),
		"checkVisibility": js.Method(func(c js.Call, n *dom.Node) js.Value {
			o := c.Options(0)
			if !LaidOut(n) || (o.Bool("checkOpacity") || o.Bool("opacityProperty")) && n.Document().Style().Transparent(n.Styled()) {
				return false
			}
			visibility := n.Document().Style().Computed(n.Styled(), "visibility")
			return n.Rendered() || visibility != "visible" && !o.Bool("checkVisibilityCSS") && !o.Bool("visibilityProperty")
		}),
		"clientWidth": boxMember(boxWidth), "clientHeight": boxMember(boxHeight),
		"scrollWidth": boxMember(boxWidth),
		// Pages open a collapsed section by giving it this height.
		"scrollHeight": js.Prop(func(n *dom.Node) int { return int(max(BoxOf(n).Height, contentOf(n).Height)) }),
		"clientTop":    js.Fixed(0), "clientLeft": js.Fixed(0), "currentCSSZoom": js.Fixed(1),
		// Everything fits, so nothing scrolls.
		"scrollTop": unscrollable(), "scrollLeft": unscrollable(),
		"scroll": js.Returning(nil), "scrollTo": js.Returning(nil), "scrollBy": js.Returning(nil),
		"scrollIntoView": js.Returning(nil), "scrollIntoViewIfNeeded": js.Returning(nil),
	}
}

func unscrollable() js.Member { return js.Settable(js.Fixed(0), func(*js.Realm, any, goja.Value) {}) }

func clientRects(r *js.Realm, n *dom.Node) js.Value {
	var rects []js.Value
	if LaidOut(n) {
		rects = append(rects, r.Create("DOMRect", new(BoxOf(n))))
	}
	return r.Create("DOMRectList", &rects)
}

func offsetMembers() js.Members {
	return js.Members{
		"offsetWidth": boxMember(boxWidth), "offsetHeight": boxMember(boxHeight),
		"offsetLeft":   boxMember(func(b box) float64 { return b.x }),
		"offsetTop":    boxMember(func(b box) float64 { return b.y }),
		"offsetParent": js.Prop(offsetParent),
	}
}

func offsetParent(n *dom.Node) *dom.Node {
	position := func(n *dom.Node) string {
		v := n.Document().Style().Computed(n.Styled(), "position")
		return v
	}
	if !LaidOut(n) || n.HTMLTag() == "body" || position(n) == "fixed" {
		return nil
	}
	at := n.FlatParent()
	for at != nil && position(at) == "static" && !domapi.Tagged("body", "td", "th", "table")(at) {
		at = at.FlatParent()
	}
	return at
}

func rectBinding() js.Binding {
	sides := []struct {
		name string
		read func(*box) float64
	}{
		{"x", func(b *box) float64 { return b.x }}, {"y", func(b *box) float64 { return b.y }},
		{"width", func(b *box) float64 { return b.Width }}, {"height", func(b *box) float64 { return b.Height }},
		{"top", func(b *box) float64 { return b.y }}, {"right", func(b *box) float64 { return b.x + b.Width }},
		{"bottom", func(b *box) float64 { return b.y + b.Height }}, {"left", func(b *box) float64 { return b.x }},
	}
	ms := js.Members{"toJSON": js.Method(func(c js.Call, b *box) js.Value {
		var fields []js.Pair
		for _, side := range sides {
			fields = append(fields, js.Field(side.name, side.read(b)))
		}
		return c.Record(fields...)
	})}
	for _, side := range sides {
		ms[side.name] = js.Prop(side.read)
	}
	return js.Binding{Members: ms, Construct: func(c js.Call) any {
		var n [4]float64
		for i := range min(len(c.Args), len(n)) {
			n[i] = c.Arg(i).ToFloat()
		}
		return &box{n[0], n[1], n[2], n[3]}
	}}
}

// documentScrollMembers are those of documents.
func documentScrollMembers() js.Members {
	return js.Members{
		"scrollingElement": js.Prop((*dom.Node).FirstElementChild),
	}
}

// rangeGeometryMembers are those of ranges.
func rangeGeometryMembers() js.Members {
	return js.Members{
		"getBoundingClientRect": js.Method(func(c js.Call, g *dom.Range) js.Value {
			return c.Create("DOMRect", new(BoxOf(cmp.Or(domapi.ScopeOf(g.Ancestor()), g.Ancestor().Parent(), g.Ancestor()))))
		}),
	}
}
