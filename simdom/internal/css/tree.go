package css

import (
	"slices"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/selector"
)

// A Tree holds the style sheets of a document or of one shadow root.
type Tree struct {
	doc     *Document
	host    Element
	sources []Source // none of them joined

	// The rest is worked out from the sources, for one viewport.
	ready     bool
	viewport  Viewport
	sheets    []*attachment // in cascade order
	outside   *layer        // of the rules that are in no layer
	keyframes map[string]*keyframesRule
	indexes   [tiers]indexes
	// knowsFonts is set once the document has been told of their @font-face rules.
	knowsFonts bool
}

// indexes are those of one tier of a tree.
type indexes struct {
	built bool
	list  []placedIndex
	// merged is the one among them that holds the small sheets.
	merged *index
	detail selector.Detail
}

// A placedIndex is an index with the sheet that its entries are of, unless they say.
type placedIndex struct {
	*index
	sheet *attachment
}

// NewTree returns the Tree of host's shadow root or, for a nil host, of the
// document itself.
func (d *Document) NewTree(host Element) *Tree {
	t := &Tree{doc: d, host: host}
	if host == nil {
		d.tree = t
	}
	return t
}

// A Source is a style sheet as a tree uses it.
type Source struct {
	Sheet *Sheet
	// Media is the media attribute.
	Media string
	// Owner is the style or link element, or nil for an adopted sheet.
	Owner Element
}

// SetSheets replaces the tree's sheets, which are given in tree order.
func (t *Tree) SetSheets(sources []Source) {
	before := t.sources
	t.sources = make([]Source, 0, len(before)+1)
	for _, source := range sources {
		t.addSource(source)
	}
	if slices.Equal(before, t.sources) || t.ready && t.attachAdded(before) {
		return
	}
	t.ready = false
	if t.host == nil {
		t.doc.Invalidate()
	} else {
		t.doc.SubtreeChanged(t.host)
	}
}

func (t *Tree) addSource(source Source) {
	if source.Sheet.content != nil {
		t.sources = append(t.sources, source)
		t.doc.traits |= source.Sheet.allTraits()
	}
	for _, piece := range source.Sheet.pieces {
		t.addSource(Source{piece, source.Media, source.Owner})
	}
}

func (s *Sheet) allTraits() traits {
	all := s.content.traits
	for _, imported := range s.imports {
		all |= imported.allTraits()
	}
	return all
}

// An attachment is a sheet within one tree.
type attachment struct {
	*content
	sheet *Sheet
	tree  *Tree
	owner Element
	// number is the place in the cascade, and source the place of the Source that it came by.
	number, source int32
	// layers has each group's layer, or nil where its media don't apply.
	layers []*layer
}

// A layer is a cascade layer.
type layer struct {
	children []*layer
	named    map[string]*layer
	rank     uint32
}

func (l *layer) descend(path []string) *layer {
	for _, name := range path {
		next := l.named[name]
		if next == nil || name == "" {
			if l.named == nil {
				l.named = map[string]*layer{}
			}
			next = &layer{}
			l.named[name], l.children = next, append(l.children, next)
		}
		l = next
	}
	return l
}

// number ranks l and its layers from first on, and returns the next free rank.
func (l *layer) number(first uint32) uint32 {
	for _, sub := range l.children {
		first = sub.number(first)
	}
	l.rank = first
	return first + 1
}

func (t *Tree) prepare() {
	if t.ready && t.viewport == t.doc.Viewport {
		return
	}
	*t = Tree{doc: t.doc, host: t.host, sources: t.sources, ready: true, viewport: t.doc.Viewport, outside: &layer{}}
	for i := range t.sources {
		t.attachSource(i)
	}
	t.outside.number(0)
}

func (t *Tree) attachSource(i int) {
	source := t.sources[i]
	if source.Media == "" || t.doc.matchMedia(syntax.Tokenize(source.Media)) {
		t.attach(source.Sheet, int32(i), t.outside)
	}
}

func (t *Tree) attach(sheet *Sheet, source int32, within *layer) {
	a := &attachment{content: sheet.content, sheet: sheet, tree: t, owner: t.sources[source].Owner, source: source}
	a.layers = make([]*layer, len(a.groups))
	a.layers[0] = within
	for i := 1; i < len(a.groups); i++ {
		g := &a.groups[i]
		if a.layers[g.parent] == nil || !t.doc.matchMedia(g.media) {
			continue
		}
		a.layers[i] = a.layers[g.parent].descend(g.layer)
		if imported := sheet.imports[i]; imported != nil {
			t.attach(imported, source, a.layers[i])
		}
	}
	a.number = int32(len(t.sheets))
	t.sheets = append(t.sheets, a)
}

// attachAdded is the short way for a tree that has only gained rules, as it does
// from CSS in JavaScript. It reports whether that is so.
func (t *Tree) attachAdded(before []Source) bool {
	var added []int
	places := make([]int32, 0, len(before))
	for i, source := range t.sources {
		switch {
		case len(places) < len(before) && source == before[len(places)]:
			places = append(places, int32(i))
		case source.Sheet.content.onlyAddsRules():
			added = append(added, i)
		default:
			return false
		}
	}
	if len(places) < len(before) {
		return false
	}
	for _, a := range t.sheets {
		a.source = places[a.source]
	}
	known := len(t.sheets)
	for _, i := range added {
		t.attachSource(i)
	}
	news := new(index)
	for _, a := range t.sheets[known:] {
		news.addRules(a.content, a, fullTier)
		for of := range tiers {
			if t.indexes[of].built {
				t.addToIndexes(a, of)
			}
		}
	}
	slices.SortStableFunc(t.sheets, func(a, b *attachment) int { return int(a.source - b.source) })
	for i, a := range t.sheets {
		a.number = int32(i)
	}
	t.restyleCandidates(news)
	return true
}

// restyleCandidates marks the elements that the selectors of an index may match.
func (t *Tree) restyleCandidates(x *index) {
	d, all := t.doc, []*buckets{&x.elements}
	for _, b := range x.pseudos {
		all = append(all, b)
	}
	if t.host != nil {
		d.SubtreeChanged(t.host)
		return
	}
	if d.root == nil || slices.ContainsFunc(all, func(b *buckets) bool { return len(b.universal)+len(b.parts) > 0 }) {
		d.Invalidate()
		return
	}
	var keys []selector.Key
	var visit func(selector.Element)
	visit = func(at selector.Element) {
		e := asElement(at)
		keys = selector.AppendKeys(keys[:0], e, x.detail)
		for _, b := range all {
			if slices.ContainsFunc(keys, func(k selector.Key) bool { return b.present.MayHave(k) && b.keyed[k] != nil }) {
				d.mark(e, dirtyRules)
			}
		}
		for child := e.FirstElementChild(); child != nil; child = child.NextElementSibling() {
			visit(child)
		}
	}
	visit(d.root)
}

// A sheet has an index of its own, which documents share, if it is among the
// first few or if it is large.
const (
	firstSheets = 6
	largeSheet  = 200 // rules
)

func (t *Tree) rules(of tier) *indexes {
	t.prepare()
	x := &t.indexes[of]
	if !x.built {
		x.built = true
		for _, sheet := range t.sheets {
			t.addToIndexes(sheet, of)
		}
	}
	return x
}

func (t *Tree) addToIndexes(sheet *attachment, of tier) {
	x := &t.indexes[of]
	var added *index
	switch {
	case len(sheet.rules) == 0 || !of.takes(sheet.traits):
		return
	case len(x.list) < firstSheets || len(sheet.rules) >= largeSheet:
		added = sheet.index(of)
		x.list = append(x.list, placedIndex{added, sheet})
	default:
		if x.merged == nil {
			x.merged = new(index)
			x.list = append(x.list, placedIndex{index: x.merged})
		}
		added = x.merged
		added.addRules(sheet.content, sheet, of)
	}
	x.detail = max(x.detail, added.detail)
	if added.dependencies.Any&selector.ShadowDescendants != 0 {
		t.doc.looksOutward = true
	}
}

// reach is that of a key in the selectors that have been used so far. t may be nil.
func (t *Tree) reach(k selector.Key) (reach selector.Reach) {
	if t == nil {
		return 0
	}
	for of := range t.indexes {
		for _, x := range t.indexes[of].list {
			reach |= x.dependencies.Reach[k]
		}
	}
	return reach
}

// keyframesNamed returns the @keyframes rule that wins for a name, or nil.
func (t *Tree) keyframesNamed(name string) *keyframesRule {
	t.prepare()
	if t.keyframes == nil {
		t.keyframes = map[string]*keyframesRule{}
		ranks := map[string]uint32{}
		for _, sheet := range t.sheets {
			for _, rule := range sheet.keyframes {
				if in := sheet.layers[rule.group]; in != nil && in.rank >= ranks[rule.name] {
					t.keyframes[rule.name], ranks[rule.name] = rule, in.rank
				}
			}
		}
	}
	return t.keyframes[name]
}
