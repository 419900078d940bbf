package page

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// A Namer returns the kind of field that a text surely names, in words of its own, or "".
type Namer func(text string) string

// Read reads a snapshot, in time linear in its size. Names may be nil. It tells on which
// side of their fields a form's labels stand, where the markup leaves that open.
func Read(top *driver.Frame, names Namer) *Page {
	r := reader{
		Page: &Page{
			targets:  map[driver.NodeID]*Target{},
			scopes:   map[driver.NodeID]*Scope{},
			ids:      map[idKey]*driver.Node{},
			labels:   map[*driver.Node][]*driver.Node{},
			labelled: map[*driver.Node]*driver.Node{},
			texts:    map[*driver.Node]string{},
		},
		forms:   map[driver.NodeID]*driver.Node{},
		iframes: map[*Frame]int{},
	}
	r.near.following.names, r.near.labelled = names, r.labelled
	r.frame(&Frame{Frame: top}, nil)
	r.finish()
	return r.Page
}

type reader struct {
	*Page
	forms      map[driver.NodeID]*driver.Node
	iframes    map[*Frame]int // how many each frame has so far
	near       nearby
	pointed    int     // how many targets have only a pointer cursor
	days       int     // the last day so far of a month that may be shown
	lastField  *Target // the last rendered one so far
	pastSubmit bool    // a submit button has come since
}

// A place is what an element inherits from those above it.
type place struct {
	frame    *Frame
	scope    *Scope
	depth    int
	disabled bool // by aria-disabled
	inTarget bool // its text belongs to a control
	within   *Target
	owner    *driver.Node // the control whose label it is in
}

func (r *reader) frame(f *Frame, scope *Scope) {
	r.Frames = append(r.Frames, f)
	if f.Root == nil {
		return
	}
	r.index(f)
	r.element(f.Root, place{frame: f, scope: scope})
}

func (r *reader) element(n *driver.Node, at place) {
	m := readMarks(n)
	shown := n.Is(driver.Rendered) && !at.frame.Hidden
	at.depth++
	at.disabled = at.disabled || m.ariaDisabled

	if n.Is(driver.Rendered) {
		r.near.grid.enter(n)
		defer r.near.grid.leave()
	}

	outer := at
	if kind := kindOf(n, m); kind != "" {
		r.target(n, kind, at)
		at.inTarget, at.within = kind != Listbox, r.targets[n.ID]
	}
	if kind := scopeKindOf(n, m); kind != "" {
		at.scope = r.scope(n, kind, at)
	}
	if n.Tag == "label" {
		at.owner = r.labelled[n]
	}
	if shown && isHeading(n, m) {
		r.nameScopes(at.scope, n)
	}

	before := tally{len(r.targets), len(r.Targets), r.pointed, len(r.Signals), r.lastField}
	r.near.boundary(n, at.depth)
	r.children(n, at)
	r.near.leave(n, at.depth, at.scope != outer.scope)

	if at.inTarget {
		return
	}
	r.implied(n, outer, before)
	if shown {
		r.signal(n, m, at.frame, before)
	}
}

// A tally counts what had been found when an element was entered.
type tally struct {
	targets, listed, pointed, signals int
	lastField                         *Target
}

func (r *reader) children(n *driver.Node, at place) {
	switch n.Tag {
	case "select", "datalist":
		return
	case "iframe", "frame":
		r.iframe(n, at)
		return
	}
	for _, child := range n.Children {
		if child.Tag == "" && child.Is(driver.Rendered) {
			r.countDay(child.Text)
		}
		switch {
		case child.Tag != "":
			r.element(child, at)
		case child.Is(driver.Rendered) && !at.inTarget:
			r.near.text(child, at)
		}
	}
}

func (r *reader) iframe(n *driver.Node, at place) {
	parent := at.frame
	position := "#" + strconv.Itoa(r.iframes[parent])
	r.iframes[parent]++
	if n.Content == nil {
		return
	}
	name := cmp.Or(collapse(n.Attr("title")), n.Attr("name"), n.Attr("id"), position)
	// The text before an iframe stays pending: it may name a hosted field.
	r.near.depthOffset += at.depth - frameWrappers
	r.frame(&Frame{
		Frame:     n.Content,
		Parent:    parent,
		Owner:     n,
		Path:      append(slices.Clip(parent.Path), name),
		Hidden:    parent.Hidden || !n.Is(driver.Rendered),
		Inert:     parent.Inert || n.Is(driver.Inert),
		Concealed: parent.Concealed || n.Is(driver.Transparent|driver.OutOfSight),
	}, at.scope)
	r.near.depthOffset -= at.depth - frameWrappers
}

// frameWrappers counts html and body, which add no distance to a reader's eye.
const frameWrappers = 2

func (r *reader) finish() {
	r.near.following.finish()
	for _, t := range r.Targets {
		if t.Label == "" && t.Nearby != "" {
			t.Label, t.LabelSource = t.Nearby, FromNearby
		} else if t.Label == "" && t.IsField() {
			t.Label, t.LabelSource = r.hostName(t)
		}
		for s := t.Scope; s != nil && s.Hidden; s = s.Parent {
			s.Hidden = false
		}
	}
	r.applyARIAModal()
	r.joinParts()
	r.Scopes = slices.DeleteFunc(r.Scopes, func(s *Scope) bool { return s.Hidden || r.targets[s.Node.ID] != nil && r.targets[s.Node.ID].Part })
}
