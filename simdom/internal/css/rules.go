package css

import (
	"slices"

	lex "github.com/tdewolff/parse/v2/css"
)

// Chrome ignores the selectors past these bounds, and they bound our memory too.
const (
	// maxListLength counts the simple selectors that come before one in its list.
	maxListLength = 1 << 13
	// maxSelectors counts those of a sheet.
	maxSelectors = 1 << 18
)

// A sheetParser reads the rules of one sheet.
type sheetParser struct {
	*content
	source     *scanner
	namespaces map[string]Namespace
	// started is set by the first rule after which @import no longer counts.
	started bool
	kept    int // selectors
}

// A nest is the place of a block of rules within its sheet.
type nest struct {
	setting
	depth int
	// selectors returns those of the style rule around the block, and is nil
	// outside one. Most rules have nothing that we keep, and never call it.
	selectors func() []*chain
}

func parseContent(text string) *content {
	p := sheetParser{content: &content{groups: []group{{}}, attributes: map[string]bool{}}, source: newScanner(text)}
	p.block(nest{})
	return p.content
}

// block reads the rules, and in a style rule the declarations, up to the end of a block.
func (p *sheetParser) block(in nest) {
	var pending declarations
	declares, topLevel := in.selectors != nil || in.scope != nil, in.depth == 0
	for more := true; more; {
		t := p.source.next()
		if t.isSpace() || topLevel && (t.kind == lex.CDOToken || t.kind == lex.CDCToken) {
			continue
		}
		atRule := t.kind == lex.AtKeywordToken
		variable := declares && t.kind == lex.IdentToken && isCustom(t.value())
		prelude, end := p.source.run(t, in.depth, func(kind lex.TokenType) bool {
			return kind == lex.LeftBraceToken && !variable || kind == lex.SemicolonToken && (declares || atRule) ||
				kind == lex.RightBraceToken && !topLevel
		})
		hasBody := end.kind == lex.LeftBraceToken
		if atRule || hasBody {
			p.flush(&pending, in)
		}
		switch {
		case hasBody && in.depth >= maxNesting:
			p.source.skip(end)
		case hasBody && atRule:
			p.blockAtRule(lower(t.value()), trim(prelude[1:]), end, in)
		case hasBody:
			p.styleRule(prelude, in)
		case atRule:
			p.plainAtRule(lower(t.value()), trim(prelude[1:]), in)
		case declares:
			if s, ok := parseStatement(prelude); ok {
				pending.add(s)
			}
		}
		p.source.pop(prelude)
		more = hasBody || end.kind == lex.SemicolonToken
	}
	p.flush(&pending, in)
}

// scopeRoot selects the element to which declarations directly in @scope apply.
var scopeRoot = []*chain{{first: &compound{tests: []simple{{kind: isScope}}}}}

// flush makes a rule of the declarations read so far.
func (p *sheetParser) flush(pending *declarations, in nest) {
	if !slices.ContainsFunc(pending[:], func(list []declaration) bool { return len(list) > 0 }) {
		return
	}
	if selectors := p.heeded(in); len(selectors) > 0 {
		pending.sortVariables()
		p.rules = append(p.rules, &rule{in.setting, selectors, *pending})
		p.kept += len(selectors)
	}
	*pending = declarations{}
}

// heeded returns the selectors that count for declarations in a nest.
func (p *sheetParser) heeded(in nest) []*chain {
	if p.kept == maxSelectors {
		return nil
	}
	if in.selectors == nil {
		return scopeRoot
	}
	list, length := in.selectors(), 0
	for i, c := range list {
		if length >= maxListLength || p.kept+i == maxSelectors {
			return slices.Clone(list[:i])
		}
		for at := c.first; at != nil; at = at.next {
			length += max(len(at.tests), 1)
		}
	}
	return list
}

func (p *sheetParser) styleRule(prelude []token, outer nest) {
	var list []*chain
	in := nest{outer.setting, outer.depth + 1, func() []*chain {
		if prelude != nil {
			list, prelude = p.selectors(wholeSelectors(prelude), outer), nil
		}
		return list
	}}
	p.started = p.started || in.selectors() != nil
	p.block(in)
}

// wholeSelectors drops the last selector of a list that [maxTokens] has cut short.
func wholeSelectors(tokens []token) []token {
	if len(tokens) == 0 || tokens[len(tokens)-1].kind != lex.ErrorToken || tokens[len(tokens)-1].raw != "" {
		return tokens
	}
	for i, t := range slices.Backward(tokens) {
		if t.kind == lex.CommaToken {
			return tokens[:i]
		}
	}
	return tokens
}

// selectors returns nil if they are invalid, or if those of an outer rule are.
func (p *sheetParser) selectors(tokens []token, in nest) []*chain {
	g := grammar{namespaces: p.namespaces, attributes: p.attributes}
	if in.selectors == nil && in.scope == nil {
		list, _ := g.list(tokens)
		return list
	}
	if in.selectors != nil {
		parent := in.selectors()
		if parent == nil {
			return nil
		}
		g.parent, g.parentWeight = &argument{list: parent, nested: true}, highest(parent)
	}
	list, _ := parseEach(tokens, g.nested)
	return list
}

func (p *sheetParser) plainAtRule(name string, prelude []token, in nest) {
	switch early := in.depth == 0 && !p.started; {
	case name == "import" && early:
		p.importRule(compact(prelude))
	case name == "namespace" && early:
		p.namespaceRule(compact(prelude))
	case name == "layer":
		names, _ := parseEach(prelude, layerName)
		for _, layer := range names {
			p.addGroup(group{parent: in.group, layer: layer})
		}
	}
}

// blockAtRule reads an at-rule to the end of the block that brace opens.
func (p *sheetParser) blockAtRule(name string, prelude []token, brace token, in nest) {
	p.started = true
	enter := false
	switch name {
	case "media":
		in.group, enter = p.addGroup(group{parent: in.group, media: slices.Clone(prelude)}), true
	case "supports":
		enter = supports(prelude)
	case "layer":
		var layer []string
		if layer, enter = optionalLayerName(prelude); enter {
			in.group = p.addGroup(group{parent: in.group, layer: layer})
		}
	case "scope":
		in.scope, enter = p.scopeRule(compact(prelude), in)
		in.selectors = nil
	case "container":
		in.container, enter = newContainerQuery(prelude, in.container), true
	case "keyframes", "-webkit-keyframes":
		p.keyframesRule(prelude, p.source.block(brace, in.depth).inner, in.group)
		return
	case "property":
		p.propertyRule(prelude, p.source.block(brace, in.depth).inner)
		return
	}
	if in.depth++; enter {
		p.block(in)
	} else {
		p.source.skip(brace)
	}
}

func (p *sheetParser) addGroup(g group) int {
	p.groups = append(p.groups, g)
	return len(p.groups) - 1
}

func layerName(tokens []token) ([]string, bool) {
	var names []string
	for i, t := range tokens {
		if i%2 == 0 && t.kind == lex.IdentToken {
			names = append(names, t.value())
		} else if i%2 == 0 || !t.isDelim(".") {
			return nil, false
		}
	}
	return names, len(tokens)%2 == 1
}

func optionalLayerName(tokens []token) ([]string, bool) {
	if len(tokens) == 0 {
		return []string{""}, true
	}
	return layerName(tokens)
}

func isAddress(t token) bool { return t.kind == lex.StringToken || t.kind == lex.URLToken }

func (p *sheetParser) importRule(tokens []token) {
	if len(tokens) == 0 || !isAddress(tokens[0]) {
		return
	}
	ref, tokens := tokens[0].value(), tokens[1:]
	var g group
	ok := true
	if len(tokens) > 0 && (tokens[0].word() == "layer" || tokens[0].function() == "layer") {
		g.layer, ok = optionalLayerName(trim(tokens[0].inner))
		tokens = tokens[1:]
	}
	if len(tokens) > 0 && tokens[0].function() == "supports" {
		ok, tokens = ok && supportsBare(tokens[0].inner), tokens[1:]
	}
	if g.media = slices.Clone(tokens); ok {
		p.imports = append(p.imports, importRule{ref, p.addGroup(g)})
	}
}

func (p *sheetParser) namespaceRule(tokens []token) {
	name := ""
	if len(tokens) == 2 && tokens[0].kind == lex.IdentToken {
		name, tokens = tokens[0].value(), tokens[1:]
	}
	if len(tokens) != 1 || !isAddress(tokens[0]) {
		return
	}
	if p.namespaces == nil {
		p.namespaces = map[string]Namespace{}
	}
	switch tokens[0].value() {
	case "http://www.w3.org/1999/xhtml":
		p.namespaces[name] = HTML
	case "http://www.w3.org/2000/svg":
		p.namespaces[name] = SVG
	case "http://www.w3.org/1998/Math/MathML":
		p.namespaces[name] = MathML
	default:
		p.namespaces[name] = OtherNamespace
	}
}

func (p *sheetParser) scopeRule(tokens []token, in nest) (*scope, bool) {
	s := &scope{outer: in.scope}
	if len(tokens) > 0 && tokens[0].kind == lex.LeftParenthesisToken {
		if s.start = p.selectors(tokens[0].inner, in); s.start == nil {
			return nil, false
		}
		tokens = tokens[1:]
	}
	if len(tokens) == 2 && tokens[0].word() == "to" && tokens[1].kind == lex.LeftParenthesisToken {
		s.end = p.selectors(tokens[1].inner, nest{setting: setting{scope: s}})
		return s, s.end != nil
	}
	return s, len(tokens) == 0
}

func (p *sheetParser) keyframesRule(prelude, body []token, group int) {
	if len(prelude) != 1 {
		return
	}
	frames := keyframes{name: prelude[0].value(), group: group}
	last := false
	for _, t := range body {
		last = last || t.word() == "to" || t.raw == "100%"
		if t.kind == lex.LeftBraceToken && last {
			frames.final, last = append(frames.final, parseDeclarations(t.inner)[boxTier]...), false
		}
	}
	p.keyframes = append(p.keyframes, frames)
}

func (p *sheetParser) propertyRule(prelude, body []token) {
	if len(prelude) != 1 || !isCustom(prelude[0].value()) {
		return
	}
	r := registration{name: prelude[0].value()}
	var hasSyntax, hasInherits bool
	for _, s := range statements(body) {
		switch s.name {
		case "syntax":
			hasSyntax = true
		case "inherits":
			hasInherits, r.inherits = true, s.value[0].word() == "true"
		case "initial-value":
			r.initial = variable{source(s.value), true}
		}
	}
	if hasSyntax && hasInherits {
		p.registered = append(p.registered, r)
	}
}
