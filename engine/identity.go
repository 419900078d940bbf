package engine

import (
	"hash/maphash"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

// A signature is what makes two elements the same control to a user.
type signature struct {
	document    driver.DocumentID
	kind        page.Kind
	label, name string
	scope       scopeSignature
}

// A scopeSignature stands for a scope and those around it.
type scopeSignature uint64

// An identity is a signature, and the details that tell whether one element is
// still the control that it was.
type identity struct {
	signature
	id, inputType, autocomplete string
	source                      page.LabelSource
}

// twins finds a view's rendered targets and scopes by signature. A signature
// that several have finds nothing.
type twins struct {
	targets    map[signature]*page.Target
	scopes     map[scopeSignature]*page.Scope
	signatures map[*page.Scope]scopeSignature
}

func (v *view) findTwins() *twins {
	if v.twins != nil {
		return v.twins
	}
	v.twins = &twins{
		targets:    make(map[signature]*page.Target, len(v.Targets)),
		scopes:     make(map[scopeSignature]*page.Scope, len(v.Scopes)),
		signatures: make(map[*page.Scope]scopeSignature, len(v.Scopes)),
	}
	for _, scope := range v.Scopes {
		putIfAlone(v.twins.scopes, v.twins.signScope(scope), scope)
	}
	for _, target := range v.Targets {
		putIfAlone(v.twins.targets, v.twins.identify(target).signature, target)
	}
	return v.twins
}

func putIfAlone[K comparable, V any](m map[K]*V, key K, value *V) {
	if _, taken := m[key]; taken {
		value = nil
	}
	m[key] = value
}

var signatureSeed = maphash.MakeSeed()

func (tw *twins) signScope(s *page.Scope) scopeSignature {
	if s == nil {
		return 0
	}
	sig, ok := tw.signatures[s]
	if !ok {
		parts := struct {
			parent            scopeSignature
			document          driver.DocumentID
			kind              page.ScopeKind
			label, id, action string
		}{parent: tw.signScope(s.Parent), document: s.Frame.Document, kind: s.Kind, label: s.Label}
		if s.Kind == page.FormScope { // forms often have no label to tell them apart
			parts.id, parts.action = s.Node.Attr("id"), s.Node.Attr("action")
		}
		sig = scopeSignature(maphash.Comparable(signatureSeed, parts))
		tw.signatures[s] = sig
	}
	return sig
}

func (tw *twins) identify(t *page.Target) identity {
	n := t.Node
	return identity{
		signature:    signature{t.Frame.Document, t.Kind, t.Label, n.Attr("name"), tw.signScope(t.Scope)},
		id:           n.Attr("id"),
		inputType:    t.InputType,
		autocomplete: n.Attr("autocomplete"),
		source:       t.LabelSource,
	}
}

// recognises reports whether the element is still the control that it was.
func (i *identity) recognises(t *page.Target) bool {
	return i.recognisesMarkup(t) && (t.Hidden || i.recognisesLabel(t))
}

func (i *identity) recognisesMarkup(t *page.Target) bool {
	return t.Kind == i.kind && t.Node.Attr("name") == i.name && plainType(t.InputType) == plainType(i.inputType) &&
		(t.Node.Attr("autocomplete") == i.autocomplete || isSwitch(t.Node.Attr("autocomplete")) || isSwitch(i.autocomplete))
}

// plainType folds the types that pages swap with text on one control: to show a
// password, or a placeholder on a date.
func plainType(inputType string) string {
	switch inputType {
	case "password", "date", "month":
		return "text"
	}
	return inputType
}

func isSwitch(autocomplete string) bool {
	return autocomplete == "" || autocomplete == "on" || autocomplete == "off"
}

func (i *identity) recognisesLabel(t *page.Target) bool {
	switch {
	case t.Label == i.label:
		return true
	case !t.IsField():
		return t.IsCombobox() // its label may be its value
	case i.source == page.FromNearby && t.LabelSource == page.FromNearby, i.source == page.NoLabel:
		return true // another field's error message can become the nearest text
	case i.source == page.FromPlaceholder:
		return t.LabelSource != page.FromPlaceholder || i.name != "" || i.id != ""
	}
	// A label around its field takes in the field's error message.
	return isInLabel(t.Node) && (strings.HasPrefix(t.Label, i.label) || strings.HasPrefix(i.label, t.Label))
}

func isInLabel(n *driver.Node) bool {
	for ; n != nil; n = n.Parent {
		if n.Tag == "label" {
			return true
		}
	}
	return false
}
