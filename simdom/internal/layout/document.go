package layout

import "github.com/agentbrowse-go/agentbrowse/simdom/internal/css"

// A Document lays out one document. It belongs to one goroutine.
type Document struct {
	host   Host
	styles *css.Document
	// view is the viewport, and the initial containing block. It is nil until the first question.
	view *Box
	// root and body are nil if those elements have no box.
	root, body *Box
	// viewOverflow is the box whose overflow property applies to the viewport instead.
	viewOverflow *Box

	quirks, lineQuirks bool
	checkAll, updating bool
	// fontsChanged is set until every box has been told of other web fonts.
	fontsChanged bool
	// generation changes whenever a box may have moved in its container.
	generation int
	// scrolled holds the boxes whose scroll offset has been set.
	scrolled []*Box
	fonts    map[css.Font]*typeface
	webFonts *css.FontFaces
	nodes    []Node  // a stack of the children being visited
	pieces   []piece // of the paragraph being built
	slab     []Box
	caches   []cache
	line     lineScratch
	layouts  int
}

// NewDocument returns a Document that has laid out nothing yet.
func NewDocument(host Host) *Document {
	return &Document{host: host}
}

// Started reports whether anything has been laid out.
func (d *Document) Started() bool { return d.view != nil }

// Layouts counts the times that a box has been laid out.
func (d *Document) Layouts() int { return d.layouts }

// Invalidate notes a change to a node's children, text or attributes. The cascade
// reports changes of style by itself.
func (d *Document) Invalidate(n Node) {
	if d.view == nil {
		return
	}
	d.view.stale = true
	for ; n != nil; n = n.FlatParent() {
		b := n.Memo().box
		if b == nil {
			continue
		}
		if b.stale && b.kind != noBox {
			return
		}
		b.stale = true
	}
}

// maxPasses bounds the rounds in which query containers restyle their contents.
const maxPasses = 16

// Update brings every box up to date. Each question starts with it.
func (d *Document) Update() {
	if d.updating {
		return
	}
	d.updating = true
	defer func() { d.updating = false }()
	d.styles = d.host.Styles()
	laidOut := false
	var anchors []scrollAnchor
	if d.takeChanges() {
		anchors = d.chooseAnchors()
	}
	for pass := 0; pass < maxPasses && d.layOut(); pass++ {
		laidOut = true
		if !d.styles.CheckContainers() {
			break
		}
		d.takeChanges()
	}
	if laidOut {
		for _, anchor := range anchors {
			anchor.follow()
		}
		d.clampScrollOffsets()
	}
}

// takeChanges marks what the cascade has restyled, and reports whether any box is in doubt.
func (d *Document) takeChanges() bool {
	if d.view == nil {
		d.view = &Box{doc: d, cache: new(cache), kind: blockBox, style: anonymousStyle(nil, css.DisplayFlowRoot), stale: true}
	}
	restyled, all := d.styles.Restyled()
	for _, e := range restyled {
		d.Invalidate(d.host.NodeOf(e))
	}
	d.useFonts(d.styles.FontFaces())
	d.checkAll = d.checkAll || all || d.fontsChanged
	return d.checkAll || d.view.stale
}

// layOut makes one pass, and reports whether there was anything to do.
func (d *Document) layOut() bool {
	size := Size{d.styles.Viewport.Width, d.styles.Viewport.Height}
	changed := size != d.view.rect.Size()
	if d.checkAll || d.view.stale {
		changed = d.updateView(d.checkAll) || changed
	}
	if changed {
		d.generation++
		d.view.layout(space{width: size.Width, height: size.Height, mode: forcedHeight, base: size})
	}
	return changed
}

// updateView brings the tree of boxes up to date, and reports whether it changed.
func (d *Document) updateView(deep bool) bool {
	view := d.view
	view.stale, d.checkAll = false, false
	d.quirks = d.styles.Quirks
	d.lineQuirks = d.quirks || d.host.LimitedQuirks()
	var items []*Box
	change := unchanged
	if root := d.host.Root(); root != nil {
		var box *Box
		box, change = d.update(root, view, deep)
		items = []*Box{box}
	}
	d.fontsChanged = false
	if view.setItems(items) || view.laidOutIn == (space{}) {
		change = reshaped
	}
	if change == unchanged {
		return false
	}
	d.root, d.body = boxOf(d.host.Root()), boxOf(d.host.Body())
	direction := d.root
	if d.body != nil {
		direction = d.body
	}
	view.style = anonymousStyle(direction, css.DisplayFlowRoot)
	if d.root != nil {
		view.style.Border[css.Right] = gutterOf(d.root.style)
	}
	d.propagateOverflow()
	view.arrange(reshaped)
	return true
}

// propagateOverflow gives the viewport the overflow of the root or else of the body.
func (d *Document) propagateOverflow() {
	source := d.root
	if d.body != nil && !d.root.hasOverflowStyle() && d.root.style.Contain == 0 && d.body.style.Contain == 0 {
		source = d.body
	}
	if source != d.viewOverflow && d.body != nil {
		// The body starts or ceases to be a formatting context of its own.
		d.viewOverflow = source
		for b := d.body; b != nil && b != d.view; b = b.parent {
			b.arrange(resized)
		}
	}
	d.viewOverflow = source
}

// boxOf returns a node's box as it was last built, or nil if it has none.
func boxOf(n Node) *Box {
	if n == nil {
		return nil
	}
	b := n.Memo().box
	if b == nil || b.kind == noBox || b.kind == contentsBox {
		return nil
	}
	return b
}

// Box returns a node's box, or nil if it has none. It is good until the next change.
func (d *Document) Box(n Node) *Box {
	d.Update()
	return boxOf(n)
}

// Viewport returns the box that stands for the viewport, which scrolls the page.
func (d *Document) Viewport() *Box {
	d.Update()
	return d.view
}

// ContainerSize implements [css.Layout].
func (d *Document) ContainerSize(container css.Element) (width, height float64, ok bool) {
	b := boxOf(d.host.NodeOf(container))
	if b == nil || !b.everLaidOut {
		return 0, 0, false
	}
	content := b.ContentBox()
	return content.Width, content.Height, true
}

// slabSize is how many boxes are allocated at once.
const slabSize = 16

func take[T any](slab *[]T) *T {
	if len(*slab) == 0 {
		*slab = make([]T, slabSize)
	}
	first := &(*slab)[0]
	*slab = (*slab)[1:]
	return first
}

func (d *Document) newTextBox() *Box {
	b := take(&d.slab)
	b.doc = d
	return b
}

func (d *Document) newBox() *Box {
	b := d.newTextBox()
	b.cache = take(&d.caches)
	return b
}
