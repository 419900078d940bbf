// Package cssom binds the CSS Object Model: inline and computed styles, sheets and rules.
package cssom

import (
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
)

// Standard is what the package binds.
func Standard() js.Standard {
	return js.Standard{
		Interfaces: js.Interfaces{
			"Window":                               js.Partial(computedStyleMembers),
			"Document ShadowRoot":                  js.Partial(sheetRootMembers),
			"HTMLElement SVGElement MathMLElement": js.Partial(inlineStyleMembers),
			"HTMLLinkElement HTMLStyleElement":     js.Partial(sheetOwnerMembers),
			"CSS":                                  cssBinding,
			"CSSStyleDeclaration":                  styleBinding,
			"StyleSheet":                           styleSheetBinding,
			"StyleSheetList":                       domapi.ValueListBinding,
			"CSSStyleSheet":                        cssStyleSheetBinding,
			"CSSRuleList":                          ruleListBinding,
			"CSSRule":                              js.Partial(ruleMembers),
			"CSSStyleRule":                         styleRuleBinding,
		},
	}
}
