// Package dom binds the DOM standard, with custom elements, selections and XPath.
package dom

import "github.com/agentbrowse-go/agentbrowse/simdom/internal/js"

// Standard is what the package binds.
func Standard() js.Standard {
	return js.Standard{
		Interfaces: js.Interfaces{
			"EventTarget":           eventTargetBinding,
			"Event":                 eventBinding,
			"CustomEvent":           js.Partial(customEventMembers),
			"AbortController":       abortControllerBinding,
			"AbortSignal":           abortSignalBinding,
			"Node":                  nodeBinding,
			"CharacterData":         characterDataBinding,
			"Text":                  textBinding,
			"Attr":                  js.Partial(attrMembers),
			"ProcessingInstruction": js.Partial(instructionMembers),
			"XMLSerializer":         xmlSerializerBinding,
			"AbstractRange":         js.Partial(offsetMembers),
			"NodeRange":             js.Partial(containerMembers),
			"StaticRange":           staticRangeBinding,
			"Comment":               commentBinding,
			"DocumentType":          doctypeBinding,
			"Document":              documentBinding,
			"DocumentFragment":      fragmentBinding,
			"ShadowRoot":            shadowRootBinding,
			"DOMImplementation":     js.Partial(implementationMembers),
			"DOMParser":             domParserBinding,
			"Element":               elementBinding,
			"CustomElementRegistry": js.Partial(registryMembers),
			"MutationObserver":      mutationObserverBinding,
			"MutationRecord":        mutationRecordBinding,
			"NodeList":              nodeListBinding,
			"HTMLCollection":        htmlCollectionBinding,
			"NamedNodeMap":          namedNodeMapBinding,
			"DOMTokenList":          tokenListBinding,
			"DOMStringMap":          datasetBinding,
			"DOMStringList":         stringListBinding,
			"TreeWalker":            treeWalkerBinding,
			"NodeIterator":          nodeIteratorBinding,
			"Range":                 rangeBinding,
			"Selection":             selectionBinding,
			"Highlight":             highlightBinding,
			"HighlightRegistry":     js.MaplikeBinding,
			"CSS":                   highlightsBinding,
			"DOMImplementation DOMTokenList DOMStringMap DOMStringList HTMLCollection MutationRecord NodeIterator TreeWalker XPathResult": Unconstructible,
			"XPathEvaluator":  xpathEvaluatorBinding,
			"XPathExpression": xpathExpressionBinding,
			"XPathResult":     xpathResultBinding,
		},
		Derive: deriveEventMember,
	}
}

// Unconstructible is for the interfaces whose instances only the browser makes.
func Unconstructible() js.Binding { return js.Binding{Construct: js.Illegal} }
