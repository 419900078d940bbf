package css

import (
	"slices"
	"sync"
)

// A Sheet is a parsed style sheet with those that it imports.
type Sheet struct {
	content *content
	imports map[int]*Sheet // by the group of the @import rule
}

// A Loader fetches the sheet that an @import names. It resolves ref against
// base and returns the sheet's own URL, after redirects, with its text.
type Loader func(base, ref string) (url, text string, ok bool)

// maxImports ends sheets that each import the next one twice.
const maxImports = 1000

var contents = cache[*content]{budget: 2 << 20}

// Parse reads a style sheet and loads its imports, which are skipped if load is
// nil. As in a browser, what is malformed is dropped and the rest is kept.
func Parse(text, url string, load Loader) *Sheet {
	return (&importer{load: load}).sheet(text, []string{url})
}

type importer struct {
	load   Loader
	loaded int
}

// sheet parses the sheet at the end of a path of imports.
func (im *importer) sheet(text string, path []string) *Sheet {
	sheet := &Sheet{content: contents.get(text, parseContent)}
	for _, rule := range sheet.content.imports {
		if im.loaded++; im.load == nil || im.loaded > maxImports {
			break
		}
		url, text, ok := im.load(path[len(path)-1], rule.ref)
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
// by all documents that have that text.
type content struct {
	// groups are in source order. The first is the sheet itself.
	groups     []group
	imports    []importRule
	rules      []*rule
	keyframes  []keyframes
	registered []registration
	// attributes are the data-* and aria-* attributes that the rules name.
	attributes map[string]bool

	indexes [tiers]struct {
		once  sync.Once
		index *index
	}
}

// A group is an @media, @layer or @import rule: what it means depends on the
// document that uses the sheet.
type group struct {
	parent int
	media  []token
	// layer is a dotted name. An anonymous layer has the one name "".
	layer []string
}

type importRule struct {
	ref   string
	group int
}

// A rule is a style rule with at least one declaration that we keep.
type rule struct {
	setting
	selectors []*chain
	declarations
}

// A setting is what the at-rules around a rule say.
type setting struct {
	group     int
	scope     *scope
	container *containerQuery
}

// keyframes are how an animation ends.
type keyframes struct {
	name  string
	group int
	final []declaration
}

// A registration is an @property rule.
type registration struct {
	name     string
	inherits bool
	initial  variable
}

func (c *content) index(t tier) *index {
	slot := &c.indexes[t]
	slot.once.Do(func() { slot.index = newIndex([]*content{c}, t) })
	return slot.index
}
