package script

import (
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
)

// bindingOf returns what we implement of one of Chrome's interfaces, which may be nothing.
func bindingOf(name string) binding {
	if bind := bindings()[name]; bind != nil {
		return bind()
	}
	if strings.HasSuffix(name, "Event") {
		return binding{members: eventMembers(name)}
	}
	if ms := formPartMembers(name); ms != nil || !strings.HasPrefix(name, "HTML") {
		return binding{members: ms}
	}
	return binding{members: htmlMembers(name)}
}

func bindings() map[string]func() binding {
	only := func(ms func() members) func() binding { return func() binding { return binding{members: ms()} } }
	return map[string]func() binding{
		"Window": windowBinding, "Location": locationBinding, "History": historyBinding,
		"NavigationDestination": destinationBinding, "Storage": storageBinding, "CookieStore": cookieStoreBinding,
		"Navigator": navigatorBinding, "NavigatorUAData": userAgentDataBinding,
		"Screen": screenBinding, "VisualViewport": visualViewportBinding,
		"Performance": performanceBinding, "PerformanceEntry": performanceEntryBinding, "IdleDeadline": idleDeadlineBinding,
		"PerformanceObserver": performanceObserverBinding, "PerformanceNavigation": legacyNavigationBinding,
		"PerformanceTiming": legacyTimingBinding, "PerformanceNavigationTiming": navigationTimingBinding,
		"CredentialsContainer": credentialsBinding, "Credential": credentialBinding,
		"PasswordCredential": passwordCredentialBinding, "PublicKeyCredential": publicKeyCredentialBinding,
		"Scheduler": schedulerBinding, "DataTransfer": dataTransferBinding,
		"console": consoleBinding, "Crypto": cryptoBinding, "SubtleCrypto": subtleCryptoBinding,
		"TrustedTypePolicyFactory": trustedTypesBinding, "DOMException": exceptionBinding,
		"WeakRef": weakRefBinding, "FinalizationRegistry": finalizationRegistryBinding,

		"EventTarget": eventTargetBinding, "Event": eventBinding,
		"AbortController": abortControllerBinding, "AbortSignal": abortSignalBinding,
		"MessageChannel": messageChannelBinding, "MessagePort": messagePortBinding, "BroadcastChannel": broadcastChannelBinding,

		"Node": nodeBinding, "CharacterData": characterDataBinding, "Text": textBinding, "Attr": attrBinding,
		"Comment": func() binding {
			return binding{construct: constructNode(func(c call) *dom.Node { return c.doc.CreateComment(c.textOr(0, "")) })}
		},
		"DocumentType": only(func() members { return members{"name": prop((*dom.Node).LocalName)} }),
		"Document":     documentBinding, "HTMLDocument": htmlDocumentBinding, "DocumentFragment": fragmentBinding,
		"ShadowRoot": shadowRootBinding, "DOMImplementation": implementationBinding, "DOMParser": domParserBinding,
		"Element": elementBinding, "HTMLElement": htmlElementBinding,
		"SVGElement": svgElementBinding, "MathMLElement": only(styledMembers),
		"SVGAnimatedString":     only(func() members { return members{"baseVal": textProp(tokenList.text, tokenList.setText)} }),
		"CustomElementRegistry": registryBinding, "ElementInternals": internalsBinding,
		"MutationObserver": mutationObserverBinding, "MutationRecord": mutationRecordBinding,
		"ResizeObserver": resizeObserverBinding, "IntersectionObserver": intersectionObserverBinding,
		"IntersectionObserverEntry": intersectionEntryBinding, "Animation": animationBinding,

		"NodeList": nodeListBinding, "HTMLCollection": func() binding { return collectionBinding(firstNamed) },
		"NamedNodeMap": namedNodeMapBinding, "DOMTokenList": tokenListBinding, "DOMStringMap": datasetBinding,
		"DOMStringList": valueListBinding, "DOMRectList": valueListBinding, "FileList": valueListBinding, "StyleSheetList": valueListBinding,
		"TreeWalker": treeWalkerBinding, "NodeIterator": nodeIteratorBinding,
		"Range": rangeBinding, "Selection": selectionBinding,
		"XPathEvaluator": func() binding {
			return binding{construct: func(c call) any { return c.realm }, members: xpathMembers()}
		},
		"XPathExpression": xpathExpressionBinding, "XPathResult": xpathResultBinding,

		"HTMLScriptElement": scriptBinding,
		"HTMLFormElement":   formBinding, "HTMLFormControlsCollection": formControlsBinding, "RadioNodeList": radioListBinding,
		"HTMLInputElement": inputBinding, "HTMLTextAreaElement": textAreaBinding, "HTMLButtonElement": buttonBinding,
		"HTMLSelectElement": selectBinding, "HTMLOptionElement": optionBinding, "HTMLOptionsCollection": optionsCollectionBinding,
		"ValidityState": validityBinding, "FormData": formDataBinding,

		"CSS": cssBinding, "CSSStyleDeclaration": styleBinding, "MediaQueryList": mediaQueryBinding,
		"StyleSheet": styleSheetBinding, "CSSStyleSheet": cssStyleSheetBinding, "CSSRuleList": ruleListBinding,
		"CSSRule":      only(func() members { return members{"cssText": prop(func(text cssRule) string { return string(text) })} }),
		"CSSStyleRule": styleRuleBinding,
		"FontFaceSet":  fontsBinding, "DOMRectReadOnly": rectBinding, "DOMRect": rectBinding,

		"URL": urlBinding, "URLSearchParams": searchParamsBinding,
		"Blob": blobBinding, "File": fileBinding, "FileReader": fileReaderBinding,
		"TextEncoder": textEncoderBinding, "TextDecoder": textDecoderBinding,
		"ReadableStream": streamBinding, "ReadableStreamDefaultReader": streamReaderBinding,
		"ReadableStreamDefaultController": streamControllerBinding,
		"Headers":                         headersBinding, "Request": requestBinding, "Response": responseBinding, "XMLHttpRequest": xhrBinding,

		"Intl.NumberFormat":   func() binding { return formatterBinding(newNumberFormatter) },
		"Intl.DateTimeFormat": func() binding { return formatterBinding(newDateFormatter) },
		"Intl.ListFormat":     func() binding { return formatterBinding(newListFormatter) },
		"Intl.PluralRules":    pluralRulesBinding, "Intl.Collator": collatorBinding,
	}
}
