// Package html binds the HTML standard: windows, documents, elements, forms and history.
package html

import (
	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
)

// Standard is what the package binds.
func Standard() js.Standard {
	return js.Standard{
		Interfaces: js.Interfaces{
			"Window":                               windowBinding,
			"Location":                             locationBinding,
			"History":                              historyBinding,
			"NavigateEvent":                        js.Partial(navigateEventMembers),
			"PopStateEvent":                        js.Partial(popStateMembers),
			"BeforeUnloadEvent":                    js.Partial(beforeUnloadMembers),
			"Document":                             js.Partial(documentMembers),
			"HTMLDocument":                         htmlDocumentBinding,
			"HTMLElement":                          htmlElementBinding,
			"ElementInternals":                     internalsBinding,
			"HTMLScriptElement":                    scriptBinding,
			"HTMLFormElement":                      formBinding,
			"HTMLFormControlsCollection":           formControlsBinding,
			"RadioNodeList":                        radioListBinding,
			"HTMLInputElement":                     inputBinding,
			"HTMLTextAreaElement":                  textAreaBinding,
			"HTMLButtonElement":                    buttonBinding,
			"HTMLSelectElement":                    selectBinding,
			"HTMLOptionElement":                    optionBinding,
			"HTMLOptionsCollection":                optionsCollectionBinding,
			"HTMLElement SVGElement MathMLElement": js.Partial(styledMembers),
			"Navigation":                           js.Partial(navigationMembers),
			"NavigationDestination":                js.Partial(destinationMembers),
			"NavigationHistoryEntry":               js.Partial(historyEntryMembers),
			"BarProp":                              js.Partial(barMembers),
			"External":                             js.Partial(externalMembers),
			"HTMLAnchorElement HTMLAreaElement":    js.Partial(linkMembers),
			"HTMLAnchorElement":                    js.Partial(anchorMembers),
			"HTMLTitleElement":                     js.Partial(textMembers),
			"HTMLStyleElement":                     js.Partial(styleMembers),
			"HTMLIFrameElement":                    js.Partial(iframeMembers),
			"HTMLFrameElement":                     js.Partial(frameElementMembers),
			"HTMLTemplateElement":                  js.Partial(templateMembers),
			"HTMLSlotElement":                      js.Partial(slotMembers),
			"HTMLDialogElement":                    js.Partial(dialogElementMembers),
			"HTMLMapElement":                       js.Partial(mapMembers),
			"HTMLObjectElement":                    js.Partial(objectElementMembers),
			"HTMLProgressElement":                  js.Partial(progressMembers),
			"HTMLMeterElement":                     js.Partial(meterMembers),
			"HTMLTableElement":                     js.Partial(tableMembers),
			"HTMLTableSectionElement":              js.Partial(sectionMembers),
			"HTMLTableRowElement":                  js.Partial(rowMembers),
			"HTMLTableCellElement":                 js.Partial(cellMembers),
			"HTMLLabelElement":                     js.Partial(labelMembers),
			"HTMLLegendElement":                    js.Partial(legendMembers),
			"HTMLFieldSetElement":                  js.Partial(fieldSetMembers),
			"HTMLOutputElement":                    js.Partial(outputMembers),
			"HTMLDataListElement":                  js.Partial(dataListMembers),
			"CustomStateSet":                       js.SetlikeBinding,
			"EditContext":                          editContextBinding,
			"Element":                              js.Partial(screenRequestMembers),
			"HTMLEmbedElement":                     js.Partial(embedMembers),
			"HTMLMarqueeElement":                   js.Partial(marqueeMembers),
			"NavigationTransition":                 js.Partial(transitionMembers),
			"NavigationActivation":                 js.Partial(activationMembers),
			"MessageEvent":                         js.Partial(messageEventMembers),
			"StorageEvent":                         js.Partial(storageEventMembers),
			"Window History Location FileList ValidityState ElementInternals": domapi.Unconstructible,
			"ValidityState": validityBinding,
		},
		Derive:  deriveReflection,
		Globals: map[string]func(*js.Realm) goja.Value{"Option": optionFactory},
	}
}
