package script

import (
	"strconv"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
)

func computedStyle(c call) value {
	n := c.node(0)
	if !n.IsElement() {
		panic(c.NewTypeError("parameter 1 is not of type 'Element'."))
	}
	if pseudo := nullableText(c.arg(1)); strings.HasPrefix(pseudo, ":") {
		c.unsupported("getComputedStyle of " + pseudo)
	}
	return c.create("CSSStyleDeclaration", &declarations{element: n, computed: true})
}

// computedValue gives what the cascade knows, and estimates what belongs to the
// element's box or to an animation, which libraries ask about to show and hide.
func (r *realm) computedValue(n *dom.Node, property string) string {
	if v, known := n.Document().Style().Computed(n.Styled(), property); known {
		return v
	}
	group, _, _ := strings.Cut(property, "-")
	if property == "width" && laidOut(n) {
		return strconv.FormatFloat(boxOf(n).width, 'f', -1, 64) + "px"
	}
	if property == "height" && laidOut(n) {
		return strconv.FormatFloat(boxOf(n).height, 'f', -1, 64) + "px"
	}
	if own := css.ParseBlock(n.Attr("style")).Get(property).Value; own != "" && !strings.Contains(property, "color") {
		return own
	}
	switch {
	case group == "margin", group == "padding", group == "min", group == "border" && strings.HasSuffix(property, "width"):
		return "0px"
	case group == "max":
		return "none"
	}
	switch property {
	case "width", "height", "top", "right", "bottom", "left", "z-index", "will-change":
		return "auto"
	case "font-size":
		return "16px"
	case "line-height":
		return "normal"
	case "transition", "transition-property":
		return "all"
	case "transform", "translate", "scale", "rotate", "perspective", "filter", "backdrop-filter", "contain", "animation":
		return "none"
	}
	r.unsupported("getComputedStyle for " + property)
	return ""
}
