package rule

import (
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/property"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/selector"
)

var (
	statementKinds = map[string]Kind{"import": Import, "namespace": Namespace, "layer": LayerStatement}
	blockKinds     = map[string]Kind{
		"media": Media, "supports": Supports, "container": Container, "layer": LayerBlock, "scope": Scope,
		"starting-style": StartingStyle, "keyframes": Keyframes, "-webkit-keyframes": Keyframes, "font-face": FontFace,
		"font-feature-values": FontFeatureValues, "font-palette-values": FontPalette, "page": Page, "property": Property,
		"counter-style": CounterStyle, "position-try": PositionTry, "view-transition": ViewTransition,
	}
)

// parseOne returns the rule that is the whole of a text, or nil.
func (s *Sheet) parseOne(text string, parent *Rule) *Rule {
	var r *Rule
	for item := range syntax.Rules(text) {
		if r != nil {
			return nil
		}
		r = s.parseRule(item, text, parent)
		if r == nil {
			return nil
		}
	}
	return r
}

// parseRule returns nil for an item of a text that is no valid rule. parent may be nil.
func (s *Sheet) parseRule(item syntax.Item, text string, parent *Rule) *Rule {
	r := &Rule{Parent: parent, sheet: s, prelude: item.Prelude, body: item.Body}
	if item.Closed {
		r.written = text[item.Start:item.End]
	}
	within := Kind("")
	if parent != nil {
		within = parent.Kind
	}
	switch {
	case item.IsAtRule():
		r.readKeyword(item, within)
	case !item.HasBody:
	case within == Keyframes:
		r.Kind = Keyframe
	default:
		r.Kind = Style
	}
	if r.Kind == "" || r.Kind == Import && s.Constructed || !r.accepts(r.prelude) {
		return nil
	}
	return r
}

func (r *Rule) readKeyword(item syntax.Item, within Kind) {
	keyword, prelude := item.AtRule()
	r.Kind, r.keyword, r.prelude = statementKinds[keyword], keyword, syntax.Source(prelude)
	side, _, _ := strings.Cut(keyword, "-")
	switch {
	case item.HasBody && within == Page && syntax.HasWord("top right bottom left", side):
		r.Kind = Margin
	case item.HasBody:
		r.Kind = blockKinds[keyword]
	}
}

// validSelectors spares parsing again what CSS in JavaScript inserts in every session.
var validSelectors = syntax.Cache[bool]{Budget: 512 << 10}

// accepts reports whether a prelude is valid for the rule.
func (r *Rule) accepts(prelude string) bool {
	if r.Kind != Style {
		return r.acceptsTokens(syntax.Trim(syntax.Tokenize(prelude)))
	}
	context := r.selectorContext()
	isValid := func(text string) bool { return context.Parse(syntax.Tokenize(text)) != nil }
	if r.Parent == nil && context.Namespaces == nil {
		return validSelectors.Get(prelude, isValid)
	}
	return isValid(prelude)
}

func (r *Rule) acceptsTokens(tokens []syntax.Token) (ok bool) {
	name := ""
	if len(tokens) == 1 && tokens[0].Kind == syntax.Ident {
		name = tokens[0].Value()
	}
	switch r.Kind {
	case Import:
		_, ok = css.ParseImport(tokens)
	case Namespace:
		_, _, ok = css.ParseNamespace(tokens)
	case LayerStatement:
		_, ok = syntax.ParseEach(tokens, css.LayerName)
	case LayerBlock:
		_, ok = css.LayerName(tokens)
		return ok || len(tokens) == 0
	case Keyframe:
		_, ok = css.KeyframeOffsets(syntax.Source(tokens))
	case Keyframes:
		return name != "" && !isReserved(name) || len(tokens) == 1 && tokens[0].Kind == syntax.String
	case Supports:
		return css.IsCondition(tokens)
	case Container, FontFeatureValues:
		return len(tokens) > 0
	case CounterStyle:
		return name != "" && !isReserved(name)
	case Property:
		return property.IsCustom(name) && css.IsRegistration(r.body)
	case FontPalette, PositionTry:
		return property.IsCustom(name)
	case Page:
		return isPageSelector(tokens)
	case Media, Scope:
		return true
	default:
		return len(tokens) == 0
	}
	return ok
}

func isReserved(name string) bool {
	return syntax.HasWord("none default initial inherit unset revert revert-layer", syntax.Lower(name))
}

func isPageSelector(tokens []syntax.Token) bool {
	if len(tokens) > 0 && tokens[0].Kind == syntax.Ident {
		tokens = tokens[1:]
	}
	return len(tokens) == 0 || len(tokens) == 2 && tokens[0].Kind == syntax.Colon && syntax.HasWord("first left right", tokens[1].Word())
}

// anyParent stands for the selectors of an outer rule, whatever they are.
var anyParent = selector.List{new(selector.Complex)}

func (r *Rule) selectorContext() (context selector.Context) {
	if outer := r.Parent.nesting(); outer == Style {
		context.Parent = anyParent
	} else {
		context.Scoped = outer == Scope
	}
	for _, early := range r.sheet.rules {
		if early.stage() == ordinaryStage {
			break
		}
		if early.Kind != Namespace {
			continue
		}
		if context.Namespaces == nil {
			context.Namespaces = map[string]selector.Namespace{}
		}
		prefix, uri := early.Namespace()
		context.Namespaces[prefix] = css.NamespaceOf(uri)
	}
	return context
}

// nesting returns the kind of the nearest style or @scope rule from r outwards, or "". r may be nil.
func (r *Rule) nesting() Kind {
	for ; r != nil; r = r.Parent {
		if r.Kind == Style || r.Kind == Scope {
			return r.Kind
		}
	}
	return ""
}

// takesDeclarations reports whether declarations may stand among the rules in r.
func (r *Rule) takesDeclarations() bool { return r.nesting() != "" }

func (r *Rule) admits(child *Rule) bool {
	switch {
	case r.Kind == Keyframes:
		return child.Kind == Keyframe
	case r.Kind == Page:
		return child.Kind == Margin
	case r.Kind != Style && !r.Kind.isGroup():
		return false
	case r.nesting() == Style:
		return child.Kind == Style || child.Kind == Declarations || child.Kind.isGroup()
	}
	return child.Kind != Import && child.Kind != Namespace
}

func (r *Rule) depth() (depth int) {
	for ; r != nil; r = r.Parent {
		depth++
	}
	return depth
}

// open parses the rule's body, once.
func (r *Rule) open() {
	if r.opened || r.depth() > syntax.MaxNesting {
		return
	}
	r.opened = true
	items := syntax.Contents(r.body)
	if r.Kind == Keyframes || r.Kind.isGroup() && !r.takesDeclarations() {
		items = syntax.Rules(r.body)
	}
	var run strings.Builder // the declarations since the last rule
	for item := range items {
		if !item.HasBody && !item.IsAtRule() {
			run.WriteString(item.Prelude + ";")
		} else if child := r.sheet.parseRule(item, r.body, r); child != nil && r.admits(child) {
			r.addDeclarations(run.String())
			run.Reset()
			r.children = append(r.children, child)
		}
	}
	r.addDeclarations(run.String())
}

func (r *Rule) addDeclarations(text string) {
	if !r.Kind.isGroup() && (r.Kind != Style || len(r.children) == 0) {
		r.declarations = append(r.declarations, r.ParseBlock(text)...)
	} else if nested := r.nestedDeclarations(text); nested != nil && r.takesDeclarations() {
		r.children = append(r.children, nested)
	}
}

// nestedDeclarations returns nil if the text has none.
func (r *Rule) nestedDeclarations(text string) *Rule {
	declarations := property.ParseBlock(text, r.sheet.Quirks)
	if len(declarations) == 0 {
		return nil
	}
	return &Rule{Kind: Declarations, Parent: r, sheet: r.sheet, opened: true, declarations: declarations}
}

// descriptors are the names that the rules take which hold no properties.
var descriptors = map[Kind]string{
	FontFace: `font-family src font-style font-weight font-stretch font-display font-variant font-feature-settings
		font-variation-settings unicode-range ascent-override descent-override line-gap-override size-adjust`,
	FontPalette:    "font-family base-palette override-colors",
	Property:       "syntax inherits initial-value",
	CounterStyle:   "system symbols additive-symbols negative prefix suffix range pad speak-as fallback",
	ViewTransition: "navigation types",
}

// HasDescriptor reports whether the rule takes a descriptor.
func (r *Rule) HasDescriptor(name string) bool { return syntax.HasWord(descriptors[r.Kind], name) }

// ParseBlock reads declarations as the rule takes them.
func (r *Rule) ParseBlock(text string) (b property.Block) {
	if descriptors[r.Kind] == "" {
		b = property.ParseBlock(text, r.sheet.Quirks)
		return slices.DeleteFunc(b, func(d property.Declaration) bool {
			return r.Kind == Keyframe && (d.Important || d.Name == "animation-name")
		})
	}
	for item := range syntax.Contents(text) {
		if name, value, ok := item.Declaration(); ok {
			b, _ = r.With(b, name, value, false)
		}
	}
	return b
}

// With is [property.Block.With] for a block of the rule.
func (r *Rule) With(b property.Block, name, value string, important bool) (property.Block, bool) {
	if r.Kind == Keyframe && syntax.Lower(name) == "animation-name" {
		return b, false
	}
	if descriptors[r.Kind] == "" || value == "" {
		return b.With(name, value, important, r.sheet.Quirks)
	}
	name = syntax.Lower(name)
	tokens := syntax.Trim(syntax.Tokenize(value))
	if name == "src" {
		tokens = validSources(tokens)
	}
	if !r.HasDescriptor(name) || len(tokens) == 0 || syntax.Contains(tokens, syntax.Token.IsMalformed) {
		return b, false
	}
	d := property.Declaration{Name: name, Text: formatDescriptor(name, tokens)}
	b = slices.Clone(b)
	if i := slices.IndexFunc(b, func(old property.Declaration) bool { return old.Name == name }); i >= 0 {
		b[i] = d
		return b, true
	}
	return append(b, d), true
}

// validSources drops the items of a font's src that name neither a URL nor a local font.
func validSources(tokens []syntax.Token) []syntax.Token {
	var sources []string
	for _, item := range syntax.CommaList(tokens) {
		if len(item) > 0 && (item[0].Kind == syntax.URL || item[0].Function() == "local") {
			sources = append(sources, syntax.Source(item))
		}
	}
	return syntax.Tokenize(strings.Join(sources, ", "))
}
