package css

import (
	"slices"

	lex "github.com/tdewolff/parse/v2/css"
)

// A sheetParser reads the rules of one sheet.
type sheetParser struct {
	*content
	namespaces map[string]Namespace
	// started is set by the first rule after which @import no longer counts.
	started bool
}

// A nest is the place of a block of rules within its sheet.
type nest struct {
	setting
	// selectors returns those of the style rule around the block, and is nil
	// outside one. Most rules have nothing that we keep, and never call it.
	selectors func() []*chain
}

func parseContent(text string) *content {
	p := sheetParser{content: &content{groups: []group{{}}, attributes: map[string]bool{}}}
	read := func(tokens []token) { p.block(tokens, nest{}, true) }
	read(scan(text, read))
	return p.content
}

// block reads the rules, and in a style rule the declarations, of a block.
func (p *sheetParser) block(tokens []token, in nest, topLevel bool) {
	var pending declarations
	declares := in.selectors != nil || in.scope != nil
	for len(tokens) > 0 {
		t := tokens[0]
		if t.isSpace() || declares && t.kind == lex.SemicolonToken ||
			topLevel && (t.kind == lex.CDOToken || t.kind == lex.CDCToken) {
			tokens = tokens[1:]
			continue
		}
		atRule := t.kind == lex.AtKeywordToken
		variable := declares && t.kind == lex.IdentToken && isCustom(t.value())
		end := slices.IndexFunc(tokens, func(t token) bool {
			return t.kind == lex.LeftBraceToken && !variable || t.kind == lex.SemicolonToken && (declares || atRule)
		})
		prelude, body := tokens, token{}
		if tokens = nil; end >= 0 {
			prelude, body, tokens = prelude[:end], prelude[end], prelude[end+1:]
		}
		switch {
		case atRule:
			p.flush(&pending, in)
			p.atRule(lower(t.value()), trim(prelude[1:]), body, in, topLevel)
		case body.kind == lex.LeftBraceToken:
			p.flush(&pending, in)
			p.styleRule(prelude, body.inner, in)
		case declares:
			if s, ok := parseStatement(prelude); ok {
				pending.add(s)
			}
		}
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
	selectors := scopeRoot
	if in.selectors != nil {
		selectors = in.selectors()
	}
	if selectors != nil {
		p.rules = append(p.rules, &rule{in.setting, selectors, *pending})
	}
	*pending = declarations{}
}

func (p *sheetParser) styleRule(prelude, body []token, outer nest) {
	var list []*chain
	in := nest{outer.setting, func() []*chain {
		if prelude != nil {
			list, prelude = p.selectors(prelude, outer), nil
		}
		return list
	}}
	p.started = p.started || in.selectors() != nil
	p.block(body, in, false)
}

// selectors returns nil if they are invalid, or if those of an outer rule are.
func (p *sheetParser) selectors(tokens []token, in nest) []*chain {
	g := grammar{namespaces: p.namespaces, attributes: p.attributes}
	if in.selectors == nil && in.scope == nil {
		list, _ := g.list(tokens)
		return list
	}
	if in.selectors != nil {
		if g.parent = in.selectors(); g.parent == nil {
			return nil
		}
	}
	list, _ := parseEach(tokens, g.nested)
	return list
}

func (p *sheetParser) atRule(name string, prelude []token, body token, in nest, topLevel bool) {
	if body.kind != lex.LeftBraceToken {
		switch early := topLevel && !p.started; {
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
		return
	}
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
		p.keyframesRule(prelude, body.inner, in.group)
	case "property":
		p.propertyRule(prelude, body.inner)
	}
	if enter {
		p.block(body.inner, in, false)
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
