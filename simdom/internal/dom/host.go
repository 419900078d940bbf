package dom

// A ScriptHost runs the scripts of one window.
type ScriptHost interface {
	// Mutated reports a change to a document whose Observed is set. The tree may
	// be in the middle of a larger change, so it must not run script.
	Mutated(change Mutation)
	// SlotChanged asks for a slotchange event in the next microtask. It must not run script.
	SlotChanged(slot *Node)
	// DefinitionOf returns the definition of the custom element with a local name
	// and an is value, or nil.
	DefinitionOf(tag, is string) Definition
	// IdleKeyRoot returns the ancestor at which a framework listens to keys on
	// behalf of its handlers, if none of those is on the way to the element. It
	// also reports whether one is on the element itself.
	IdleKeyRoot(element *Node) (root *Node, hasHandler bool)
}

// A Mutation is what a MutationRecord is made from.
type Mutation struct {
	Kind   MutationKind
	Target *Node

	Added, Removed []*Node
	Previous, Next *Node

	Name, Namespace string // of the attribute
	OldValue        string
	HadValue        bool
}

// A MutationKind says what a [Mutation] changed.
type MutationKind uint8

// The kinds of mutation.
const (
	ChildrenChanged MutationKind = iota + 1
	AttrChanged
	DataChanged
)

func (d *Document) record(change Mutation) {
	change.Target.invalidateBox()
	if d.Observed && d.home.Scripts() != nil {
		d.home.Scripts().Mutated(change)
	}
}
