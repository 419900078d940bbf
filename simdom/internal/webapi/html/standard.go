// Package html binds the HTML standard: windows, documents, elements, forms and history.
package html

import (
	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

// Standard is what the package binds.
func Standard() js.Standard {
	return js.Standard{
		Interfaces: js.Interfaces{
			"Window":                     windowBinding,
			"Location":                   locationBinding,
			"History":                    historyBinding,
			"NavigationDestination":      destinationBinding,
			"NavigateEvent":              js.Partial(navigateEventMembers),
			"PopStateEvent":              js.Partial(popStateMembers),
			"BeforeUnloadEvent":          js.Partial(beforeUnloadMembers),
			"Document":                   js.Partial(documentMembers),
			"HTMLDocument":               htmlDocumentBinding,
			"HTMLElement":                htmlElementBinding,
			"SVGElement":                 svgElementBinding,
			"MathMLElement":              js.Partial(styledMembers),
			"SVGAnimatedString":          js.Partial(animatedStringMembers),
			"ElementInternals":           internalsBinding,
			"HTMLScriptElement":          scriptBinding,
			"HTMLFormElement":            formBinding,
			"HTMLFormControlsCollection": formControlsBinding,
			"RadioNodeList":              radioListBinding,
			"HTMLInputElement":           inputBinding,
			"HTMLTextAreaElement":        textAreaBinding,
			"HTMLButtonElement":          buttonBinding,
			"HTMLSelectElement":          selectBinding,
			"HTMLOptionElement":          optionBinding,
			"HTMLOptionsCollection":      optionsCollectionBinding,
			"ValidityState":              validityBinding,
			"HTMLAnchorElement":          membersOf(htmlMembers, "HTMLAnchorElement"),
			"HTMLAreaElement":            membersOf(htmlMembers, "HTMLAreaElement"),
			"HTMLTitleElement":           membersOf(htmlMembers, "HTMLTitleElement"),
			"HTMLLinkElement":            membersOf(htmlMembers, "HTMLLinkElement"),
			"HTMLStyleElement":           membersOf(htmlMembers, "HTMLStyleElement"),
			"HTMLIFrameElement":          membersOf(htmlMembers, "HTMLIFrameElement"),
			"HTMLFrameElement":           membersOf(htmlMembers, "HTMLFrameElement"),
			"HTMLTemplateElement":        membersOf(htmlMembers, "HTMLTemplateElement"),
			"HTMLSlotElement":            membersOf(htmlMembers, "HTMLSlotElement"),
			"HTMLDialogElement":          membersOf(htmlMembers, "HTMLDialogElement"),
			"HTMLProgressElement":        membersOf(htmlMembers, "HTMLProgressElement"),
			"HTMLMeterElement":           membersOf(htmlMembers, "HTMLMeterElement"),
			"HTMLTableElement":           membersOf(htmlMembers, "HTMLTableElement"),
			"HTMLTableSectionElement":    membersOf(htmlMembers, "HTMLTableSectionElement"),
			"HTMLTableRowElement":        membersOf(htmlMembers, "HTMLTableRowElement"),
			"HTMLTableCellElement":       membersOf(htmlMembers, "HTMLTableCellElement"),
			"HTMLLabelElement":           membersOf(formPartMembers, "HTMLLabelElement"),
			"HTMLLegendElement":          membersOf(formPartMembers, "HTMLLegendElement"),
			"HTMLFieldSetElement":        membersOf(formPartMembers, "HTMLFieldSetElement"),
			"HTMLOutputElement":          membersOf(formPartMembers, "HTMLOutputElement"),
			"HTMLDataListElement":        membersOf(formPartMembers, "HTMLDataListElement"),
		},
		Derive:  deriveReflection,
		Globals: map[string]func(*js.Realm) goja.Value{"Option": optionFactory},
	}
}
