// Package geometry binds Geometry Interfaces: points, rectangles, quadrilaterals and matrices, with SVG's older forms.
package geometry

import (
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
)

// Standard is what the package binds.
func Standard() js.Standard {
	return js.Standard{
		Interfaces: js.Interfaces{
			"DOMRectReadOnly":   func() js.Binding { return rectBinding("DOMRectReadOnly") },
			"DOMRect":           func() js.Binding { return rectBinding("DOMRect") },
			"DOMRectList":       domapi.ValueListBinding,
			"DOMPointReadOnly":  func() js.Binding { return pointBinding("DOMPointReadOnly") },
			"DOMPoint":          func() js.Binding { return pointBinding("DOMPoint") },
			"DOMQuad":           quadBinding,
			"DOMMatrixReadOnly": func() js.Binding { return matrixBinding("DOMMatrixReadOnly") },
			"DOMMatrix":         func() js.Binding { return matrixBinding("DOMMatrix") },
			"SVGPoint":          js.Partial(svgPointMembers),
			"SVGMatrix":         js.Partial(svgMatrixMembers),
			"SVGSVGElement":     js.Partial(svgFactoryMembers),
		},
	}
}
