// Package page reads a snapshot as a person reads a page: which controls there
// are, what they are called, how they are grouped and what the page is saying.
// It knows nothing of refs or sessions.
package page

import (
	"iter"
	"slices"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// A Page is one snapshot, read. It is not safe for concurrent use.
type Page struct {
	// Frames, Targets, Scopes and Signals are in document order, across frames
	// and shadow roots. The last three hold only what is rendered.
	Frames  []*Frame
	Targets []*Target
	Scopes  []*Scope
	Signals []Signal

	// Calendars counts the months that are shown.
	Calendars int

	all      []*Target                 // hidden ones too
	targets  map[driver.NodeID]*Target // hidden ones too
	scopes   map[driver.NodeID]*Scope  // hidden ones too
	ids      map[idKey]*driver.Node
	labels   map[*driver.Node][]*driver.Node // of each control
	texts    map[*driver.Node]string         // of elements that ids refer to
	labelled map[*driver.Node]*driver.Node   // each label's control
	rowNames map[*Target]string              // made on demand
	errors   map[*Target]string              // made on demand
}

// A Frame is one document of the page.
type Frame struct {
	*driver.Frame
	Parent *Frame       // nil for the top frame
	Owner  *driver.Node // its iframe element, in Parent
	// Path names each iframe from the top down, by title, name, id or position.
	Path []string
	// Hidden, Inert and Concealed hold if they do for any iframe on the path.
	Hidden, Inert, Concealed bool
}

// A Kind is a target's kind: one of the constants, or else its ARIA role.
type Kind string

// The kinds that HTML's own controls have, and the roles that get special care.
const (
	Input    Kind = "input"
	Textarea Kind = "textarea"
	Select   Kind = "select"
	Checkbox Kind = "checkbox"
	Radio    Kind = "radio"
	Button   Kind = "button"
	Link     Kind = "link"

	Textbox    Kind = "textbox"
	Combobox   Kind = "combobox"
	Listbox    Kind = "listbox"
	Option     Kind = "option"
	Slider     Kind = "slider"
	Spinbutton Kind = "spinbutton"
)

// A LabelSource says where a target's label came from.
type LabelSource int

// The sources of a label.
const (
	NoLabel         LabelSource = iota
	FromARIA                    // aria-labelledby or aria-label
	FromLabel                   // a label element
	FromContent                 // its own text, value or alt
	FromTitle                   // the title attribute
	FromPlaceholder             // the placeholder attribute
	FromIcon                    // its tooltip, or what its icon is called
	FromNearby                  // [Target.Nearby]
)

// A Target is a control.
type Target struct {
	Node  *driver.Node
	Frame *Frame
	Scope *Scope // the innermost one, or nil
	Kind  Kind
	// InputType is an input element's type as the browser takes it: in lower
	// case, and "text" if missing or unknown.
	InputType string

	// Label is the accessible name, else nearby text, less a trailing ":" or "*".
	Label       string
	LabelSource LabelSource
	// Lead is the first run of text in its label element, if it has one.
	Lead string
	// Nearby is the short run of visible text that stands before a field, with no
	// other control between; or after it, for a checkbox, a radio, and a form that
	// puts its labels there. It is set whatever the label's source.
	Nearby string
	// Following holds the few texts after a field that are not the next one's label.
	Following []string

	// Form is the form owner, or nil.
	Form *driver.Node
	// Concealed is set if it is rendered but transparent or out of sight, itself
	// or through its frame.
	Concealed bool
	// Hidden is set if it is not rendered, and has no label that stands in for
	// it. Such a target is not in [Page.Targets], and its label is not read.
	Hidden bool
	// Inert is set under an inert attribute and behind a modal dialog.
	Inert                        bool
	Disabled, ReadOnly, Required bool

	// Implied is set if only a click listener or a pointer cursor makes it a control.
	Implied bool
	// Part is set if it is no target of its own, but a piece of a widget, a label or
	// a focus guard. It is not in [Page.Targets].
	Part bool
	// Face is the dropdown that the page draws for a select that it hides, or nil.
	Face *Target
	// Faced is set if it is concealed, but a person uses it through what the page draws.
	Faced bool
	// Beside is the choice that a combobox shows beside its empty input.
	Beside string

	within    *Target // the nearest one around it
	withheld  bool    // its text is a protected value
	dropsDown bool    // it has no role, but is drawn for a select
}

// A ScopeKind is a scope's kind.
type ScopeKind string

// The kinds of scope.
const (
	FormScope     ScopeKind = "form"
	DialogScope   ScopeKind = "dialog"
	MenuScope     ScopeKind = "menu"
	ListboxScope  ScopeKind = "listbox"
	PopoverScope  ScopeKind = "popover"
	TabPanelScope ScopeKind = "tabpanel"
	DetailsScope  ScopeKind = "details"
	GroupScope    ScopeKind = "group" // a fieldset too
	RegionScope   ScopeKind = "region"
)

// A Scope is a part of the page that holds controls together. A scope around an
// iframe holds what is in it.
type Scope struct {
	Node   *driver.Node
	Frame  *Frame
	Parent *Scope
	Kind   ScopeKind
	// Label is the accessible name, a legend included, else the first heading in it.
	Label string
	// Hidden is set if neither it nor any target in it is rendered.
	Hidden bool
}

// Top returns the top frame.
func (p *Page) Top() *Frame { return p.Frames[0] }

// Target returns the control with that id, hidden or not, or nil.
func (p *Page) Target(id driver.NodeID) *Target { return p.targets[id] }

// Scope returns the scope with that id, hidden or not, or nil.
func (p *Page) Scope(id driver.NodeID) *Scope { return p.scopes[id] }

// AllTargets yields every control, hidden ones too, in document order.
func (p *Page) AllTargets() iter.Seq[*Target] { return slices.Values(p.all) }

// ByID returns the element that an id reference on from names, or nil.
func (p *Page) ByID(from *driver.Node, frame *Frame, id string) *driver.Node {
	return p.ids[idKey{frame, from.Tree, id}]
}

// Find searches every frame for an element, and returns nil if there is none.
func (p *Page) Find(id driver.NodeID) (*driver.Node, *Frame) {
	for _, frame := range p.Frames {
		for n := range Descendants(frame.Root) {
			if n.ID == id {
				return n, frame
			}
		}
	}
	return nil, nil
}

// Contains reports whether n is ancestor or below it, in one frame.
func Contains(ancestor, n *driver.Node) bool {
	for ; n != nil; n = n.Parent {
		if n == ancestor {
			return true
		}
	}
	return false
}

// Descendants yields n and every node below it in document order, without
// entering frames.
func Descendants(n *driver.Node) iter.Seq[*driver.Node] {
	return func(yield func(*driver.Node) bool) {
		if n != nil {
			descend(n, yield)
		}
	}
}

func descend(n *driver.Node, yield func(*driver.Node) bool) bool {
	if !yield(n) {
		return false
	}
	for _, child := range n.Children {
		if !descend(child, yield) {
			return false
		}
	}
	return true
}
