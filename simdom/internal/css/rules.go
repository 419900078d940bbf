package css

import (
	"maps"
	"slices"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/selector"
)

// A sheetParser cuts one sheet into its rules.
type sheetParser struct {
	*content
	namespaces map[string]selector.Namespace
	// started is set by the first rule after which @import no longer counts.
	started bool
	// mediaGroups has the group of each query, which a sheet may repeat thousands of times.
	mediaGroups map[mediaGroup]int
}

type mediaGroup struct {
	parent int
	query  string
}

// A nest is the place of a block of rules within its sheet.
type nest struct {
	setting
	depth int
	// selectors are those of the style rule around the block, or nil.
	selectors *ruleSelectors
}

func parseContent(text string) *content {
	p := sheetParser{content: &content{groups: []group{{}}}}
	p.block(text, nest{})
	return p.content
}

// block reads the rules, and in a style rule the declarations, of a block.
func (p *sheetParser) block(text string, in nest) {
	if in.depth > syntax.MaxNesting {
		return
	}
	items := syntax.Rules(text)
	if in.selectors != nil || in.scope != nil {
		items = syntax.Contents(text)
	}
	var run *rule // the declarations since the last nested rule
	start := 0
	for item := range items {
		if item.IsAtRule() {
			run = nil
			p.atRule(item, in)
		} else if item.HasBody {
			run = nil
			p.styleRule(item, in)
		} else if name, _, ok := item.Declaration(); ok && (in.selectors != nil || in.scope != nil) {
			if run == nil {
				run, start = &rule{setting: in.setting, selectors: in.selectors}, item.Start
				p.rules = append(p.rules, run)
			}
			run.text = text[start:item.End]
			run.traits |= traitsOf(syntax.Lower(name))
			p.traits |= run.traits
		}
	}
}

func (p *sheetParser) selectorsIn(in nest, text string) *ruleSelectors {
	context := selector.Context{Scoped: in.scope != nil, Namespaces: p.namespaces}
	return &ruleSelectors{text: text, parent: in.selectors, context: context}
}

func (p *sheetParser) styleRule(item syntax.Item, outer nest) {
	in := nest{outer.setting, outer.depth + 1, p.selectorsIn(outer, item.Prelude)}
	p.started = p.started || in.selectors.get() != nil
	p.block(item.Body, in)
}

func (p *sheetParser) atRule(item syntax.Item, in nest) {
	name, prelude := item.AtRule()
	switch early := in.depth == 0 && !p.started; {
	case item.HasBody:
		p.started = true
		p.blockAtRule(name, prelude, item.Body, in)
	case name == "import" && early:
		p.importRule(prelude)
	case name == "namespace" && early:
		p.namespaceRule(prelude)
	case name == "layer":
		names, _ := syntax.ParseEach(prelude, LayerName)
		for _, layer := range names {
			p.addGroup(group{parent: in.group, layer: layer})
		}
	}
}

func (p *sheetParser) blockAtRule(name string, prelude []syntax.Token, body string, in nest) {
	enter := false
	switch name {
	case "media":
		in.group, enter = p.mediaGroup(in.group, prelude), true
	case "supports":
		enter = supports(prelude)
	case "layer":
		var layer []string
		layer, enter = optionalLayerName(prelude)
		if enter {
			in.group = p.addGroup(group{parent: in.group, layer: layer})
		}
	case "scope":
		in.scope, enter = p.scopeRule(syntax.Compact(prelude), in)
		in.selectors = nil
	case "container":
		in.container, enter = newContainerQuery(prelude, in.container), true
		p.traits |= inContainerQuery
	case "starting-style":
		in.starting, enter = true, len(prelude) == 0
		p.traits |= inStartingStyle
	case "keyframes", "-webkit-keyframes":
		if len(prelude) == 1 {
			p.keyframes = append(p.keyframes, &keyframesRule{name: prelude[0].Value(), group: in.group, text: body})
		}
	case "font-face":
		p.fontFaces = append(p.fontFaces, fontFaceRule{in.group, body})
	case "property":
		p.propertyRule(prelude, body)
	}
	if enter {
		in.depth++
		p.block(body, in)
	}
}

func (p *sheetParser) addGroup(g group) int {
	p.groups = append(p.groups, g)
	return len(p.groups) - 1
}

func (p *sheetParser) mediaGroup(parent int, query []syntax.Token) int {
	key := mediaGroup{parent, syntax.Source(query)}
	if p.mediaGroups == nil {
		p.mediaGroups = map[mediaGroup]int{}
	}
	if p.mediaGroups[key] == 0 {
		p.mediaGroups[key] = p.addGroup(group{parent: parent, media: query})
	}
	return p.mediaGroups[key]
}

// LayerName reads the dotted name of a cascade layer.
func LayerName(tokens []syntax.Token) ([]string, bool) {
	var names []string
	for i, t := range tokens {
		if i%2 == 0 && t.Kind == syntax.Ident {
			names = append(names, t.Value())
		} else if i%2 == 0 || !t.IsDelim(".") {
			return nil, false
		}
	}
	return names, len(tokens)%2 == 1
}

func optionalLayerName(tokens []syntax.Token) ([]string, bool) {
	if len(tokens) == 0 {
		return []string{""}, true
	}
	return LayerName(tokens)
}

func isAddress(t syntax.Token) bool { return t.Kind == syntax.String || t.Kind == syntax.URL }

// An Import is the prelude of an @import rule.
type Import struct {
	Ref string
	// Layer is nil for none, and has the one name "" for an anonymous layer.
	Layer           []string
	Supports, Media []syntax.Token
}

// ParseImport reads the prelude of an @import rule.
func ParseImport(tokens []syntax.Token) (im Import, ok bool) {
	if len(tokens) == 0 || !isAddress(tokens[0]) {
		return im, false
	}
	im.Ref, tokens, ok = tokens[0].Value(), syntax.Trim(tokens[1:]), true
	if len(tokens) > 0 && (tokens[0].Word() == "layer" || tokens[0].Function() == "layer") {
		im.Layer, ok = optionalLayerName(syntax.Trim(tokens[0].Inner))
		tokens = syntax.Trim(tokens[1:])
	}
	if len(tokens) > 0 && tokens[0].Function() == "supports" {
		im.Supports, tokens = tokens[0].Inner, syntax.Trim(tokens[1:])
	}
	im.Media = tokens
	return im, ok
}

func (p *sheetParser) importRule(tokens []syntax.Token) {
	im, ok := ParseImport(tokens)
	if ok && (im.Supports == nil || supportsBare(im.Supports)) {
		p.imports = append(p.imports, importRule{im.Ref, p.addGroup(group{media: im.Media, layer: im.Layer})})
	}
}

// ParseNamespace reads the prelude of an @namespace rule.
func ParseNamespace(tokens []syntax.Token) (prefix, uri string, ok bool) {
	tokens = syntax.Compact(tokens)
	if len(tokens) == 2 && tokens[0].Kind == syntax.Ident {
		prefix, tokens = tokens[0].Value(), tokens[1:]
	}
	if len(tokens) != 1 || !isAddress(tokens[0]) {
		return "", "", false
	}
	return prefix, tokens[0].Value(), true
}

// NamespaceOf returns the namespace of a URI.
func NamespaceOf(uri string) selector.Namespace {
	known := []string{
		selector.HTML:   "http://www.w3.org/1999/xhtml",
		selector.SVG:    "http://www.w3.org/2000/svg",
		selector.MathML: "http://www.w3.org/1998/Math/MathML",
	}
	if i := slices.Index(known, uri); i >= 0 {
		return selector.Namespace(i)
	}
	return selector.OtherNamespace
}

func (p *sheetParser) namespaceRule(tokens []syntax.Token) {
	if prefix, uri, ok := ParseNamespace(tokens); ok {
		namespaces := map[string]selector.Namespace{}
		maps.Copy(namespaces, p.namespaces)
		namespaces[prefix], p.namespaces = NamespaceOf(uri), namespaces
	}
}

func (p *sheetParser) scopeRule(tokens []syntax.Token, in nest) (*scope, bool) {
	s := &scope{outer: in.scope}
	if len(tokens) > 0 && tokens[0].Kind == syntax.Parentheses {
		s.start = p.selectorsIn(in, "").parse(tokens[0].Inner)
		if s.start == nil {
			return nil, false
		}
		tokens = tokens[1:]
	}
	if len(tokens) == 2 && tokens[0].Word() == "to" && tokens[1].Kind == syntax.Parentheses {
		s.end = p.selectorsIn(nest{setting: setting{scope: s}}, "").parse(tokens[1].Inner)
		return s, s.end != nil
	}
	return s, len(tokens) == 0
}

// Descriptors returns the values in the block of a rule such as @font-face, by name.
func Descriptors(body string) map[string][]syntax.Token {
	values := map[string][]syntax.Token{}
	for item := range syntax.Contents(body) {
		if name, value, ok := item.Declaration(); ok {
			values[syntax.Lower(name)] = syntax.Trim(syntax.Tokenize(value))
		}
	}
	return values
}

func (p *sheetParser) propertyRule(prelude []syntax.Token, body string) {
	if r, ok := parseRegistration(syntax.Source(prelude), body); ok {
		p.registered = append(p.registered, r)
	}
}
