package dom

import "strings"

// A Host runs the scripts of one [Window]. It is made when the window first has
// script to run. It reports uncaught exceptions with [Browser.ReportError], and
// what it lacks with [Browser.Fail].
type Host interface {
	// RunScript runs a script element. The DOM has chosen the moment, fetched
	// the source and set [Document.CurrentScript], and fires load afterwards.
	RunScript(script Script)

	// RunHandler runs the source of an attribute such as onclick for an event.
	RunHandler(element *Node, source string, event *Event)

	// Eval runs a classic script for a test and returns what it throws.
	Eval(source string) error

	// Checkpoint runs the microtasks, unless a script is on the stack. It follows
	// each task, and each listener of an event that the browser fired.
	Checkpoint()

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

	// Close says that the window is gone. Its tasks will not run.
	Close()
}

// A Script is source to run.
type Script struct {
	Kind    ScriptKind
	Element *Node // nil for a javascript: URL
	Source  string
	URL     string // its own or, if it is inline, the document's
	Line    int    // of the source's first line within URL, from 1
	Inline  bool
}

// A ScriptKind says how to read a script.
type ScriptKind uint8

// The kinds of script.
const (
	ClassicScript ScriptKind = iota + 1
	ModuleScript
	ImportMap
)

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
	w := n.doc.window
	if n.has(defined) {
		w = n.doc.realm
	} else if r.Kind > ConnectedReaction {
		return
	}
	if w != nil && w.host != nil && (n.has(defined) || n.mayBeCustom()) {
		w.queueReaction(n, r)
	}
}

func (w *Window) queueReaction(n *Node, r Reaction) {
	r.Element = n
	w.browser.later(func() {
		if !w.closed {
			w.host.React(r)
		}
	})
}

func (d *Document) record(change Mutation) {
	if d.Observed && d.realm.host != nil {
		d.realm.host.Mutated(change)
	}
}
