package css

// A Tree holds the style sheets of a document or of one shadow root.
type Tree struct {
	doc     *Document
	host    Element
	sources []Source

	// The rest is worked out from the sources, for one viewport.
	ready      bool
	viewport   Viewport
	sheets     []*attachment // in cascade order
	animations map[string][]declaration
	indexes    [tiers][]*index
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
	t.sources, t.ready = sources, false
	t.doc.Invalidate()
}

// An attachment is a sheet's content within one tree.
type attachment struct {
	*content
	tree  *Tree
	owner Element
	// layers has each group's layer, or nil where its media don't apply.
	layers []*layer
}

// A layer is a cascade layer. Rules outside any are in the root.
type layer struct {
	children []*layer
	rank     uint32
}

// namedLayers finds the layers of a tree by their parent and their name.
type namedLayers map[layerKey]*layer

type layerKey struct {
	parent *layer
	name   string
}

func (named namedLayers) descend(l *layer, path []string) *layer {
	for _, name := range path {
		next := named[layerKey{l, name}]
		if next == nil || name == "" {
			next = &layer{}
			named[layerKey{l, name}], l.children = next, append(l.children, next)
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

func (t *Tree) prepare(viewport Viewport) {
	if !t.ready || t.viewport != viewport {
		t.attachAll(viewport)
	}
}

func (t *Tree) attachAll(viewport Viewport) {
	*t = Tree{doc: t.doc, host: t.host, sources: t.sources, ready: true, viewport: viewport}
	root, named := &layer{}, namedLayers{}
	for _, source := range t.sources {
		if source.Media == "" || matchMedia(tokenize(source.Media), viewport) {
			t.attach(source.Sheet, source.Owner, root, named)
		}
	}
	root.number(0)
}

func (t *Tree) attach(sheet *Sheet, owner Element, within *layer, named namedLayers) {
	a := &attachment{sheet.content, t, owner, make([]*layer, len(sheet.content.groups))}
	a.layers[0] = within
	for i := 1; i < len(a.groups); i++ {
		g := &a.groups[i]
		if a.layers[g.parent] == nil || !matchMedia(g.media, t.viewport) {
			continue
		}
		a.layers[i] = named.descend(a.layers[g.parent], g.layer)
		if imported := sheet.imports[i]; imported != nil {
			t.attach(imported, owner, a.layers[i], named)
		}
	}
	t.sheets = append(t.sheets, a)
	t.doc.reliance.addSheet(a.content)
}

// maxIndexes is how many sheets are searched one by one. For more, it is
// cheaper to build one index than to use those that were cached.
const maxIndexes = 8

// rules returns the indexes of a tier: one for each sheet, or one for all.
func (t *Tree) rules(of tier, viewport Viewport) []*index {
	t.prepare(viewport)
	if t.indexes[of] != nil || len(t.sheets) == 0 {
		return t.indexes[of]
	}
	if len(t.sheets) <= maxIndexes {
		for _, sheet := range t.sheets {
			t.indexes[of] = append(t.indexes[of], sheet.index(of))
		}
		return t.indexes[of]
	}
	all := make([]*content, len(t.sheets))
	for i, sheet := range t.sheets {
		all[i] = sheet.content
	}
	t.indexes[of] = []*index{newIndex(all, of)}
	return t.indexes[of]
}

// animation returns the last keyframe of the animation with a name.
func (t *Tree) animation(name string) []declaration {
	if t.animations == nil {
		t.animations = map[string][]declaration{}
		for _, sheet := range t.sheets {
			for _, frames := range sheet.keyframes {
				if sheet.layers[frames.group] != nil {
					t.animations[frames.name] = frames.final
				}
			}
		}
	}
	return t.animations[name]
}
