package dom

import "strings"

// A ScriptHost runs the scripts of one window.
type ScriptHost interface {
	// Mutated reports a change to a document whose Observed is set. The tree may
	// be in the middle of a larger change, so it must not run script.
	Mutated(change Mutation)
	// React tells of something that happened to an element with a hyphen in its
	// name or an is attribute. It comes when the DOM call that caused it ends,
	// and may run script.
	React(reaction Reaction)
	// IdleKeyRoot returns the ancestor at which a framework listens to keys on
	// behalf of its handlers, if none of those is on the way to the element.
	IdleKeyRoot(element *Node) *Node
}

// A Mutation is what a MutationRecord is made from.
type Mutation struct {
	Kind   MutationKind
	Target *Node

	Added, Removed []*Node
	Previous, Next *Node

	Name     string // of the attribute
	OldValue string
	HadValue bool
}

// A MutationKind says what a [Mutation] changed.
type MutationKind uint8

// The kinds of mutation.
const (
	ChildrenChanged MutationKind = iota + 1
	AttrChanged
	DataChanged
)

// A Reaction is something that a custom element has a callback for.
type Reaction struct {
	Kind    ReactionKind
	Element *Node

	Name               string // of the attribute
	OldValue, Value    string
	HadValue, HasValue bool
}

// A ReactionKind says what a [Reaction] is to.
type ReactionKind uint8

// The kinds of reaction. An element that is not yet defined gets only the
// first two, which are the host's cues to upgrade it.
const (
	// CreatedReaction follows cloning and fragment parsing, but not CreateElement.
	CreatedReaction ReactionKind = iota + 1
	ConnectedReaction
	DisconnectedReaction
	AttrReaction
	FormResetReaction
	// FieldsetReaction says that a fieldset around it was disabled or enabled.
	FieldsetReaction
)

// Defined reports whether the element matches :defined.
func (n *Node) Defined() bool { return n.has(defined) || !n.mayBeCustom() }

// SetDefined marks a custom element as upgraded.
func (n *Node) SetDefined() {
	n.flags |= defined
	n.doc.changed()
}

func (n *Node) mayBeCustom() bool {
	tag := n.HTMLTag()
	return strings.IndexByte(tag, '-') > 0 || tag != "" && n.HasAttr("is")
}

func (n *Node) react(r Reaction) {
	w := n.doc.view
	if n.has(defined) {
		w = n.doc.home
	} else if r.Kind > ConnectedReaction {
		return
	}
	if w != nil && (n.has(defined) || n.mayBeCustom()) && w.Scripts() != nil {
		n.queueReaction(w, r)
	}
}

func (n *Node) queueReaction(w View, r Reaction) {
	r.Element = n
	n.doc.agent.Later(func() {
		if w.Document().Active() {
			w.Scripts().React(r)
		}
	})
}

func (d *Document) record(change Mutation) {
	if d.Observed && d.home.Scripts() != nil {
		d.home.Scripts().Mutated(change)
	}
}
