// Package svg binds the interfaces that SVG elements have in common.
package svg

import "github.com/agentbrowse-go/agentbrowse/simdom/internal/js"

// Standard is what the package binds.
func Standard() js.Standard {
	return js.Standard{
		Interfaces: js.Interfaces{
			"SVGElement":                                  js.Partial(elementMembers),
			"SVGSVGElement":                               js.Partial(rootMembers),
			"SVGAnimatedString":                           js.Partial(animatedStringMembers),
			"SVGAnimatedLength":                           js.Partial(func() js.Members { return animated("SVGLength") }),
			"SVGAnimatedRect":                             js.Partial(func() js.Members { return animated("SVGRect") }),
			"SVGLength":                                   js.Partial(lengthMembers),
			"SVGAnimatedNumber":                           js.Partial(animatedNumberMembers),
			"SVGAnimatedEnumeration":                      js.Partial(animatedEnumerationMembers),
			"SVGAnimatedPreserveAspectRatio":              js.Partial(func() js.Members { return animated("SVGPreserveAspectRatio") }),
			"SVGAnimatedLengthList":                       animatedList("SVGLengthList", &lengths),
			"SVGAnimatedTransformList":                    animatedList("SVGTransformList", &transforms),
			"SVGPreserveAspectRatio":                      js.Partial(aspectRatioMembers),
			"SVGTransform":                                js.Partial(transformMembers),
			"SVGTransformList":                            js.Partial(transformListMembers),
			"SVGLengthList SVGPointList SVGTransformList": listBinding,
			"SVGRect":                                     js.Partial(rectMembers),
		},
		Derive: deriveAnimated,
	}
}
