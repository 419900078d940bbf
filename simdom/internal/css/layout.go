package css

import "reflect"

// Layout is what styles need from layout. A [Document] works without one.
type Layout interface {
	// ContainerSize returns the content box of a query container as it was last laid
	// out, or false if it has not been. It must not lay out, or ask for a style.
	ContainerSize(container Element) (width, height float64, ok bool)
	// Update brings layout up to date, and does nothing if it is under way. It is
	// called before a query such as Rendered, if styles depend on a container's size.
	Update()
	// FontMetrics gives the units that depend on a font. It must not ask for a style.
	FontMetrics(Font, *FontFaces) FontMetrics
}

// FontMetrics are in pixels.
type FontMetrics struct{ XHeight, ZeroAdvance, CapHeight, NormalLineHeight float64 }

// A Pseudo names a pseudo-element.
type Pseudo string

// The pseudo-elements that layout makes boxes for.
const (
	Before         Pseudo = "before"
	After          Pseudo = "after"
	Marker         Pseudo = "marker"
	Backdrop       Pseudo = "backdrop"
	DetailsContent Pseudo = "details-content"
	Scrollbar      Pseudo = "-webkit-scrollbar"
)

// handouts is what a document remembers for layout.
type handouts struct {
	// restyled are the elements whose handed styles are in doubt, or else allRestyled is set.
	restyled    []Element
	allRestyled bool
	// containers has the size of each query container that styles rest on, and
	// newContainers is set if one has been added since the last layout.
	containers    map[Element]Viewport
	newContainers bool
}

// handed are the styles of an element that layout was last given.
type handed struct {
	own, before, after *Style
	// others has those of the rarer pseudo-elements.
	others map[Pseudo]*Style
	listed bool // in restyled
}

// keep returns the style that was handed out before, if the new one is no different.
func keep(last, now *Style) *Style {
	if last != nil && now != nil && last != now && last.equal(now) {
		return last
	}
	return now
}

func (s *Style) equal(other *Style) bool {
	if *s == *other {
		return true
	}
	a, b := *s, *other
	same := reflect.DeepEqual(
		[...]any{a.Radii, a.Scroll, a.Grid, a.GridArea, a.Transform, a.Clip, a.ClipPath, a.Content},
		[...]any{b.Radii, b.Scroll, b.Grid, b.GridArea, b.Transform, b.Clip, b.ClipPath, b.Content})
	b.Radii, b.Scroll, b.Grid, b.GridArea = a.Radii, a.Scroll, a.Grid, a.GridArea
	b.Transform, b.Clip, b.ClipPath, b.Content = a.Transform, a.Clip, a.ClipPath, a.Content
	return same && a == b
}

// Style returns the style of an element, which need not be rendered.
func (d *Document) Style(e Element) *Style {
	d.refresh()
	s := d.computed(e).forLayout()
	h := &e.Memo().notes.handed
	h.own = keep(h.own, s)
	return h.own
}

// PseudoStyle returns the style of a pseudo-element of e. It is nil for a ::before or
// ::after that makes no box, and for a ::-webkit-scrollbar that no rule selects.
func (d *Document) PseudoStyle(e Element, pseudo Pseudo) *Style {
	d.refresh()
	s := d.pseudoStyle(e, pseudo)
	h := &e.Memo().notes.handed
	switch pseudo {
	case Before:
		h.before = keep(h.before, s)
		return h.before
	case After:
		h.after = keep(h.after, s)
		return h.after
	}
	if h.others == nil {
		h.others = map[Pseudo]*Style{}
	}
	h.others[pseudo] = keep(h.others[pseudo], s)
	return h.others[pseudo]
}

func (d *Document) pseudoStyle(e Element, pseudo Pseudo) *Style {
	c := d.pseudoElement(e, pseudo)
	if c == nil || pseudo == Scrollbar && len(c.blocks) == 0 {
		return nil
	}
	return c.forLayout()
}

// pseudoElement returns nil for a ::before or an ::after that makes no box.
func (d *Document) pseudoElement(e Element, pseudo Pseudo) *computed {
	origin := d.computed(e)
	if pseudo != Before && pseudo != After {
		return d.cascade(e, pseudo, origin)
	}
	m := e.Memo()
	if m.learn(knowsPseudos) {
		m.notes.before = d.generated(e, Before, m.notes.before)
		m.notes.after = d.generated(e, After, m.notes.after)
	}
	if pseudo == Before {
		return m.notes.before
	}
	return m.notes.after
}

// generated works out a ::before or an ::after, whose style was last as given.
func (d *Document) generated(e Element, pseudo Pseudo, last *computed) *computed {
	matches := d.collect(e, pseudo, contentTier)
	d.pop(matches)
	var c *computed
	if len(matches) > 0 {
		c = d.cascade(e, pseudo, d.computed(e))
		if s := c.typed(); s.Content == nil || s.Display == DisplayNone {
			c = nil
		}
	}
	if c != nil && c.traits&(hasAnimation|hasTransition) != 0 || e.Memo().notes.animations != nil {
		return d.animate(e, pseudo, last, c)
	}
	return c
}

func (d *Document) noteRestyled(e Element, m *Memo) {
	if m.known&knowsStyle == 0 {
		return
	}
	d.noteUnseen(e)
	if h := &m.notes.handed; h.own != nil && !h.listed && !d.allRestyled {
		h.listed = true
		d.restyled = append(d.restyled, e)
	}
}

// Restyled reports the elements for which Style or PseudoStyle would now give
// something else than they last did, and forgets them. An element that is
// inserted or removed is not among them: the DOM tells of those. If all is set,
// any style may have changed. A Style that has not changed keeps its address.
func (d *Document) Restyled() (changed []Element, all bool) {
	d.refresh()
	d.seeChanges()
	all = d.allRestyled
	// Working out a container's style may add to the list.
	for i := 0; i < len(d.restyled); i++ {
		e := d.restyled[i]
		n := e.Memo().notes
		if n == nil { // it has moved to another document
			continue
		}
		n.handed.listed = false
		if !all && e.Tree() != nil && d.differs(e, &n.handed) {
			changed = append(changed, e)
		}
	}
	d.restyled, d.allRestyled = nil, false
	return changed, all
}

func (d *Document) differs(e Element, h *handed) bool {
	s := d.computed(e).forLayout()
	if keep(h.own, s) != h.own {
		return true
	}
	if s.Display == DisplayNone {
		return false
	}
	for pseudo, last := range h.others {
		if keep(last, d.pseudoStyle(e, pseudo)) != last {
			return true
		}
	}
	return keep(h.before, d.pseudoStyle(e, Before)) != h.before || keep(h.after, d.pseudoStyle(e, After)) != h.after
}
