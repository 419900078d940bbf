package engine

import (
	"hash/maphash"
	"slices"
	"strings"
	"unicode"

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
	lead                        string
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
		lead:         t.Lead,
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
	// A label may take in its field's error message, after its own words.
	return i.source == page.FromLabel && t.LabelSource == page.FromLabel && hasWords(i.lead) && t.Lead == i.lead
}

func hasWords(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) }

// elaborates reports whether two labels say the same but for an addition or a
// number, as "Pay" and "Pay with Visa" do, or "Pay $10" and "Pay $20".
func elaborates(a, b string) bool {
	a, b = withoutDigits(a), withoutDigits(b)
	return hasWords(a) && hasWords(b) && (strings.HasPrefix(a, b) || strings.HasPrefix(b, a))
}

func withoutDigits(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return -1
		}
		return r
	}, text)
}

// keepIdentities lets refs outlive the renaming that the attempt's own inputs
// brought about: "Show" becomes "Hide" when it is clicked, and a total follows a
// quantity. If other controls came or went, only a toggle or a field that was
// acted on may be renamed: a wizard's "Next" may now be "Pay".
func (a *attempt) keepIdentities(v *view, acted *binding) {
	same := sameControls(a.before, v)
	for _, t := range v.Targets {
		b, was := a.tab.targets[t.Node.ID], a.before.Target(t.Node.ID)
		if b == nil || was == nil || t.Label == b.label || t.InputType != was.InputType || !b.recognises(was) {
			continue
		}
		if b == acted && (same || t.IsToggle() || t.IsField()) || same && elaborates(b.label, t.Label) {
			b.label, b.lead, b.source = t.Label, t.Lead, t.LabelSource
		}
	}
}

// sameControls reports whether no control came or went between two views.
func sameControls(before, after *view) bool {
	return slices.EqualFunc(before.Targets, after.Targets, func(x, y *page.Target) bool { return x.Node.ID == y.Node.ID })
}
