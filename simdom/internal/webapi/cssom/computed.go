package cssom

import (
	"strconv"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/cssomview"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
)

func computedStyle(c js.Call) js.Value {
	n := domapi.NodeArg(c, 0)
	if !n.IsElement() {
		panic(c.NewTypeError("parameter 1 is not of type 'Element'."))
	}
	if pseudo := js.NullableText(c.Arg(1)); strings.HasPrefix(pseudo, ":") {
		c.Unsupported("getComputedStyle of " + pseudo)
	}
	return c.Create("CSSStyleDeclaration", &declarations{element: n, computed: true})
}

// computedValue gives what the cascade knows, and estimates what belongs to the
// element's box or to an animation, which libraries ask about to show and hide.
func computedValue(r *js.Realm, n *dom.Node, property string) string {
	if v, known := n.Document().Style().Computed(n.Styled(), property); known {
		return v
	}
	group, _, _ := strings.Cut(property, "-")
	if property == "width" && cssomview.LaidOut(n) {
		return strconv.FormatFloat(cssomview.BoxOf(n).Width, 'f', -1, 64) + "px"
	}
	if property == "height" && cssomview.LaidOut(n) {
		return strconv.FormatFloat(cssomview.BoxOf(n).Height, 'f', -1, 64) + "px"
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
	r.Unsupported("getComputedStyle for " + property)
	return ""
}

func computedStyleMembers() js.Members {
	return js.Members{
		"getComputedStyle": js.Function(computedStyle),
	}
}
