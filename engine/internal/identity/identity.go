// Package identity tells whether an element is still the control that it was, and
// finds the twin that a framework has replaced it with. It knows nothing of refs.
package identity

import (
	"hash/maphash"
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

// A Control is what is remembered of a control, to know it again.
type Control struct {
	signature
	// unique is set if no other control had its signature.
	unique                      bool
	id, inputType, autocomplete string
	lead                        string
	source                      page.LabelSource
}

// A Scope is what is remembered of a scope.
type Scope struct {
	signature scopeSignature
	unique    bool
}

// An Index finds a page's rendered controls and scopes by signature. A signature
// that several have finds nothing.
type Index struct {
	targets    map[signature]*page.Target
	scopes     map[scopeSignature]*page.Scope
	signatures map[*page.Scope]scopeSignature
}

// NewIndex indexes a page.
func NewIndex(p *page.Page) *Index {
	x := &Index{
		targets:    make(map[signature]*page.Target, len(p.Targets)),
		scopes:     make(map[scopeSignature]*page.Scope, len(p.Scopes)),
		signatures: make(map[*page.Scope]scopeSignature, len(p.Scopes)),
	}
	for _, scope := range p.Scopes {
		putIfAlone(x.scopes, x.signScope(scope), scope)
	}
	for _, target := range p.Targets {
		putIfAlone(x.targets, x.sign(target), target)
	}
	return x
}

func putIfAlone[K comparable, V any](m map[K]*V, key K, value *V) {
	if _, taken := m[key]; taken {
		value = nil
	}
	m[key] = value
}

var signatureSeed = maphash.MakeSeed()

func (x *Index) signScope(s *page.Scope) scopeSignature {
	if s == nil {
		return 0
	}
	sig, ok := x.signatures[s]
	if !ok {
		parts := struct {
			parent            scopeSignature
			document          driver.DocumentID
			kind              page.ScopeKind
			label, id, action string
		}{parent: x.signScope(s.Parent), document: s.Frame.Document, kind: s.Kind, label: s.Label}
		if s.Kind == page.FormScope { // forms often have no label to tell them apart
			parts.id, parts.action = s.Node.Attr("id"), s.Node.Attr("action")
		}
		sig = scopeSignature(maphash.Comparable(signatureSeed, parts))
		x.signatures[s] = sig
	}
	return sig
}

func (x *Index) sign(t *page.Target) signature {
	return signature{t.Frame.Document, t.Kind, t.Label, t.Node.Attr("name"), x.signScope(t.Scope)}
}

// Control returns what to remember of one of the page's controls.
func (x *Index) Control(t *page.Target) Control {
	sig := x.sign(t)
	return Control{
		signature:    sig,
		unique:       x.targets[sig] == t,
		id:           t.Node.Attr("id"),
		inputType:    t.InputType,
		autocomplete: t.Node.Attr("autocomplete"),
		lead:         t.Lead,
		source:       t.LabelSource,
	}
}

// Scope returns what to remember of one of the page's scopes.
func (x *Index) Scope(s *page.Scope) Scope {
	sig := x.signScope(s)
	return Scope{sig, x.scopes[sig] == s}
}

// Twin returns the page's control that is identical to the remembered one, if each
// is the only one of its sort, or nil.
func (x *Index) Twin(c *Control) *page.Target {
	if twin := x.targets[c.signature]; c.unique && twin != nil && c.RecognisesMarkup(twin) {
		return twin
	}
	return nil
}

// ScopeTwin is [Index.Twin] for a scope.
func (x *Index) ScopeTwin(s Scope) *page.Scope {
	if !s.unique {
		return nil
	}
	return x.scopes[s.signature]
}

// Document returns the document that the control was in.
func (c *Control) Document() driver.DocumentID { return c.document }

// Kind returns the control's kind.
func (c *Control) Kind() page.Kind { return c.kind }

// Label returns what the control was called.
func (c *Control) Label() string { return c.label }

// Rename accepts the target's label as the control's.
func (c *Control) Rename(t *page.Target) { c.label, c.lead, c.source = t.Label, t.Lead, t.LabelSource }

// Recognises reports whether the element is still the control that it was.
func (c *Control) Recognises(t *page.Target) bool {
	return c.RecognisesMarkup(t) && (t.Hidden || c.recognisesLabel(t))
}

// RecognisesMarkup is [Control.Recognises] but for the label.
func (c *Control) RecognisesMarkup(t *page.Target) bool {
	return t.Kind == c.kind && t.Node.Attr("name") == c.name && plainType(t.InputType) == plainType(c.inputType) &&
		(t.Node.Attr("autocomplete") == c.autocomplete || isSwitch(t.Node.Attr("autocomplete")) || isSwitch(c.autocomplete))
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

func (c *Control) recognisesLabel(t *page.Target) bool {
	switch {
	case t.Label == c.label:
		return true
	case !t.IsField():
		return t.IsCombobox() // its label may be its value
	case c.source == page.FromNearby && t.LabelSource == page.FromNearby, c.source == page.NoLabel:
		return true // another field's error message can become the nearest text
	case c.source == page.FromPlaceholder:
		return t.LabelSource != page.FromPlaceholder || c.name != "" || c.id != ""
	}
	// A label may take in its field's error message, after its own words.
	return c.source == page.FromLabel && t.LabelSource == page.FromLabel && hasWords(c.lead) && t.Lead == c.lead
}

func hasWords(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) }

// Elaborates reports whether two labels say the same but for an addition or a
// number, as "Pay" and "Pay with Visa" do, or "Pay $10" and "Pay $20".
func Elaborates(a, b string) bool {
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
