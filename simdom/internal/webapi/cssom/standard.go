// Package cssom binds the CSS Object Model: inline and computed styles, sheets and rules.
package cssom

import (
	"maps"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

// Standard is what the package binds.
func Standard() js.Standard {
	interfaces := js.Interfaces{
		"Window":                               js.Partial(computedStyleMembers),
		"Document ShadowRoot":                  js.Partial(sheetRootMembers),
		"HTMLElement SVGElement MathMLElement": js.Partial(inlineStyleMembers),
		"HTMLLinkElement HTMLStyleElement SVGStyleElement": js.Partial(sheetOwnerMembers),
		"Element":                  js.Partial(computedMapMembers),
		"StylePropertyMapReadOnly": js.Partial(readOnlyMapMembers),
		"StylePropertyMap":         js.Partial(styleMapMembers),
		"CSSStyleValue":            js.Partial(styleValueMembers),
		"CSSUnitValue":             unitValueBinding,
		"CSSKeywordValue":          keywordValueBinding,
		"CSS":                      namespaceBinding,
		"CSSStyleDeclaration":      declarationBinding,
		"MediaList":                mediaListBinding,
		"StyleSheet":               js.Partial(styleSheetMembers),
		"StyleSheetList":           sheetListBinding,
		"CSSStyleSheet":            cssStyleSheetBinding,
	}
	maps.Copy(interfaces, ruleInterfaces())
	return js.Standard{Interfaces: interfaces}
}
