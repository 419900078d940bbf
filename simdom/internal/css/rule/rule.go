package rule

import (
	"slices"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/property"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
)

// A Kind is a kind of rule, by the name of its interface.
type Kind string

// The kinds of rules.
const (
	Style             Kind = "CSSStyleRule"
	Declarations      Kind = "CSSNestedDeclarations"
	Import            Kind = "CSSImportRule"
	Namespace         Kind = "CSSNamespaceRule"
	Media             Kind = "CSSMediaRule"
	Supports          Kind = "CSSSupportsRule"
	Container         Kind = "CSSContainerRule"
	LayerBlock        Kind = "CSSLayerBlockRule"
	LayerStatement    Kind = "CSSLayerStatementRule"
	Scope             Kind = "CSSScopeRule"
	StartingStyle     Kind = "CSSStartingStyleRule"
	Keyframes         Kind = "CSSKeyframesRule"
	Keyframe          Kind = "CSSKeyframeRule"
	FontFace          Kind = "CSSFontFaceRule"
	FontFeatureValues Kind = "CSSFontFeatureValuesRule"
	FontPalette       Kind = "CSSFontPaletteValuesRule"
	Page              Kind = "CSSPageRule"
	Margin            Kind = "CSSMarginRule"
	Property          Kind = "CSSPropertyRule"
	CounterStyle      Kind = "CSSCounterStyleRule"
	PositionTry       Kind = "CSSPositionTryRule"
	ViewTransition    Kind = "CSSViewTransitionRule"
)

// isGroup reports whether the rule holds the same rules as the place where it stands.
func (k Kind) isGroup() bool {
	return k == Media || k == Supports || k == Container || k == LayerBlock || k == Scope || k == StartingStyle
}

// A Rule is a CSSRule.
type Rule struct {
	Kind Kind
	// Parent is nil at the top of a sheet.
	Parent *Rule
	// Wrapper belongs to the bindings.
	Wrapper any

	sheet    *Sheet
	detached bool
	piece    *piece // nil if the cascade has yet to see the rule as it is
	// written is the rule's text, until it is edited.
	written string
	// keyword is the name of an at-rule, and prelude what follows it or a selector, as written.
	keyword, prelude string

	// body is parsed into the next two when the rule is opened.
	body         string
	opened       bool
	declarations property.Block
	children     []*Rule
}

// Sheet returns the sheet that has the rule, or nil if it has been removed.
func (r *Rule) Sheet() *Sheet {
	for at := r; at != nil; at = at.Parent {
		if at.detached {
			return nil
		}
	}
	return r.sheet
}

func (r *Rule) detach() { r.Parent, r.detached = nil, true }

func (r *Rule) changed() {
	for at := r; at != nil; at = at.Parent {
		at.written, at.piece = "", nil
	}
	if s := r.Sheet(); s != nil {
		s.rulesChanged()
	}
}

// Declarations returns the rule's own declarations, or its descriptors.
func (r *Rule) Declarations() property.Block {
	r.open()
	return r.declarations
}

// SetDeclarations replaces them.
func (r *Rule) SetDeclarations(b property.Block) {
	r.open()
	r.declarations = b
	r.changed()
}

// Rules returns the rules within the rule, for reading only.
func (r *Rule) Rules() []*Rule {
	r.open()
	return r.children
}

// Insert is insertRule.
func (r *Rule) Insert(text string, index int) error {
	if index > len(r.Rules()) {
		return pastEnd(index, len(r.children))
	}
	child := r.sheet.parseOne(text, r)
	if child == nil && r.takesDeclarations() {
		child = r.nestedDeclarations(text)
	}
	switch {
	case child == nil:
		return unparsable(text)
	case !r.admits(child):
		return &Error{"HierarchyRequestError", "The rule cannot be inserted here."}
	}
	r.children = slices.Insert(r.children, index, child)
	r.changed()
	return nil
}

// Delete is deleteRule.
func (r *Rule) Delete(index int) error {
	if index >= len(r.Rules()) {
		return pastEnd(index, len(r.children)-1)
	}
	r.children[index].detach()
	r.children = slices.Delete(r.children, index, index+1)
	r.changed()
	return nil
}

// SetPrelude changes the rule's selector, name or condition. It reports false if the text is invalid.
func (r *Rule) SetPrelude(text string) bool {
	if syntax.Contains(syntax.Tokenize(text), endsPrelude) || !r.accepts(text) {
		return false
	}
	r.prelude = text
	r.changed()
	return true
}

func endsPrelude(t syntax.Token) bool { return t.Kind == syntax.Braces || t.Kind == syntax.Semicolon }

// FindKeyframe returns the place of the last keyframe with a selector, or -1.
func (r *Rule) FindKeyframe(key string) int {
	key = formatOffsets(key)
	for i, frame := range slices.Backward(r.Rules()) {
		if frame.Prelude() == key {
			return i
		}
	}
	return -1
}

// Imported returns the sheet that an @import rule has loaded, or nil.
func (r *Rule) Imported() *Sheet {
	s := r.sheet.imports.sheet(r.sheet.URL, r.Import().Ref)
	if s == nil {
		return nil
	}
	for above := r.sheet; above != nil; above = above.Parent() {
		if above.URL == s.URL {
			return nil
		}
	}
	if s.Owner == nil {
		s.Owner = r
	}
	return s
}

// Parent returns the sheet that imports s, or nil.
func (s *Sheet) Parent() *Sheet {
	if s.Owner == nil {
		return nil
	}
	return s.Owner.Sheet()
}
