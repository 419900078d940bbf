package css

import (
	"slices"
	"sync"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/selector"
)

// A Sheet is a parsed style sheet with those that it imports.
type Sheet struct {
	url     string
	content *content
	imports map[int]*Sheet // by the group of the @import rule
	// pieces is set in place of content for a sheet that scripts have edited.
	pieces []*Sheet
}

// A Loader fetches the sheet that an @import names. It resolves ref against
// base and returns the sheet's own URL, after redirects, with its text.
type Loader func(base, ref string) (url, text string, ok bool)

// maxImports ends sheets that each import the next one twice.
const maxImports = 1000

var contents = syntax.Cache[*content]{Budget: 4 << 20}

// Parse reads a style sheet and loads its imports, which are skipped if load is
// nil. As in a browser, what is malformed is dropped and the rest is kept.
func Parse(text, url string, load Loader) *Sheet {
	return (&importer{load: load}).sheet(text, []string{url})
}

// Join makes one sheet of several. A tree to which it is given again with more
// pieces restyles only the elements that those may match.
func Join(pieces []*Sheet) *Sheet { return &Sheet{pieces: pieces} }

type importer struct {
	load   Loader
	loaded int
}

// sheet parses the sheet at the end of a path of imports.
func (im *importer) sheet(text string, path []string) *Sheet {
	sheet := &Sheet{url: path[len(path)-1], content: contents.Get(text, parseContent)}
	for _, rule := range sheet.content.imports {
		im.loaded++
		if im.load == nil || im.loaded > maxImports {
			break
		}
		url, text, ok := im.load(sheet.url, rule.ref)
		if !ok || slices.Contains(path, url) {
			continue
		}
		if sheet.imports == nil {
			sheet.imports = map[int]*Sheet{}
		}
		sheet.imports[rule.group] = im.sheet(text, append(path, url))
	}
	return sheet
}

// A content is what the text of a sheet says. It never changes, and is shared
// by all documents that have that text. Its parts are parsed when they are first needed.
type content struct {
	// groups are in source order. The first is the sheet itself.
	groups     []group
	imports    []importRule
	rules      []*rule
	keyframes  []*keyframesRule
	fontFaces  []fontFaceRule
	registered []registration
	// traits are those of all the rules together.
	traits traits

	indexes [tiers]struct {
		once  sync.Once
		index *index
	}
}

// A group is an @media, @layer or @import rule: what it means depends on the
// document that uses the sheet.
type group struct {
	parent int
	media  []syntax.Token
	// layer is a dotted name. An anonymous layer has the one name "".
	layer []string
}

type importRule struct {
	ref   string
	group int
}

// A rule is a run of declarations with the selectors that they apply to.
type rule struct {
	setting
	selectors *ruleSelectors // nil directly in @scope
	traits    traits
	lazyBlock
}

// A setting is what the at-rules around a rule say.
type setting struct {
	group     int
	scope     *scope
	container *containerQuery
	// starting is set in @starting-style.
	starting bool
}

// ruleSelectors are those of a style rule.
type ruleSelectors struct {
	text    string
	parent  *ruleSelectors
	context selector.Context

	once sync.Once
	list selector.List
}

// get returns nil if the selectors are invalid, or if those of an outer rule are.
func (s *ruleSelectors) get() selector.List {
	s.once.Do(func() { s.list = s.parse(syntax.Tokenize(s.text)) })
	return s.list
}

func (s *ruleSelectors) parse(tokens []syntax.Token) selector.List {
	context := s.context
	if s.parent != nil {
		context.Parent = s.parent.get()
		if context.Parent == nil {
			return nil
		}
	}
	return context.Parse(tokens)
}

func (c *content) index(of tier) *index {
	slot := &c.indexes[of]
	slot.once.Do(func() {
		slot.index = new(index)
		slot.index.addRules(c, nil, of)
	})
	return slot.index
}

// onlyAddsRules reports whether the sheet can't change the style of an element that it doesn't match.
func (c *content) onlyAddsRules() bool {
	layered := slices.ContainsFunc(c.groups, func(g group) bool { return g.layer != nil })
	return !layered && len(c.imports)+len(c.keyframes)+len(c.fontFaces)+len(c.registered) == 0
}
