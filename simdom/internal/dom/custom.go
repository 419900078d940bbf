package dom

import "strings"

// A Definition is that of a custom element. Its methods may run script.
type Definition interface {
	// Construct makes an element at once, as createElement and the parser do.
	Construct(d *Document) *Node
	// React upgrades an element or calls one of its callbacks.
	React(n *Node, r Reaction)
	// Wants reports whether the definition has a callback for a reaction. It runs no script.
	Wants(r Reaction) bool
}

// custom is the state of an element that has a definition or an is value.
type custom struct {
	is         string
	definition Definition // set when its upgrade begins
	failed     bool
	reactions  []queuedReaction
	// These are as a form-associated element was last told.
	form     *Node
	disabled bool
}

type queuedReaction struct {
	Reaction
	definition Definition
}

// A Reaction is something that a custom element has a callback for.
type Reaction struct {
	Kind ReactionKind
	// Attr is the change of an attribute, which then has Value if HasValue is set.
	Attr     Mutation
	Value    string
	HasValue bool
	// From and To are the documents of an adoption.
	From, To *Document
}

// A ReactionKind says what a [Reaction] is to.
type ReactionKind uint8

// The kinds of reaction.
const (
	UpgradeReaction ReactionKind = iota + 1
	ConnectedReaction
	DisconnectedReaction
	MovedReaction
	AdoptedReaction
	AttrReaction
	FormResetReaction
	// FormStateReaction says that its form, or whether it is disabled, may have changed.
	FormStateReaction
)

// IsCustomName reports whether a name is valid for a custom element.
func IsCustomName(name string) bool {
	if strings.IndexByte(name, '-') <= 0 || name[0] < 'a' || name[0] > 'z' {
		return false
	}
	switch name {
	case "annotation-xml", "color-profile", "font-face", "font-face-src", "font-face-uri", "font-face-format", "font-face-name", "missing-glyph":
		return false
	}
	return LowerASCII(name) == name && !strings.ContainsAny(name, endsName)
}

func (n *Node) custom() *custom {
	if n.peek().custom == nil {
		n.extra().custom = &custom{}
	}
	return n.rare.custom
}

// IsValue is the name of the customised built-in element that the element was made as, or "".
func (n *Node) IsValue() string {
	if c := n.peek().custom; c != nil {
		return c.is
	}
	return ""
}

// SetIsValue sets the is value of a new element.
func (n *Node) SetIsValue(is string) {
	if is != "" {
		n.custom().is = is
	}
}

// Definition returns the definition of an element that is custom or is being upgraded, or nil.
func (n *Node) Definition() Definition {
	if c := n.peek().custom; c != nil {
		return c.definition
	}
	return nil
}

// Defined reports whether the element matches :defined.
func (n *Node) Defined() bool { return n.has(defined) || !n.mayBeCustom() }

func (n *Node) mayBeCustom() bool {
	tag := n.HTMLTag()
	return IsCustomName(tag) || tag != "" && n.IsValue() != ""
}

// SetDefined makes the element a custom one.
func (n *Node) SetDefined(def Definition) {
	n.custom().definition = def
	n.flags |= defined
	n.doc.stateChanged()
}

// UpgradeFailed reports whether the element's constructor has thrown.
func (n *Node) UpgradeFailed() bool { return n.peek().custom != nil && n.rare.custom.failed }

// FailUpgrade leaves the element undefined for good.
func (n *Node) FailUpgrade() { *n.custom() = custom{is: n.IsValue(), failed: true} }

// BeginUpgrade queues the reactions that follow the element's constructor. It
// reports false for an element whose upgrade has begun before.
func (n *Node) BeginUpgrade(def Definition) bool {
	c := n.custom()
	if c.definition != nil || c.failed {
		return false
	}
	c.definition = def
	for i, a := range n.attrs {
		name := n.AttrName(i)
		c.add(def, Reaction{Kind: AttrReaction, Attr: Mutation{Name: name.Local, Namespace: name.Namespace}, Value: a.Value, HasValue: true})
	}
	if n.has(connected) {
		c.add(def, Reaction{Kind: ConnectedReaction})
	}
	c.add(def, Reaction{Kind: FormStateReaction})
	return true
}

func (c *custom) add(def Definition, r Reaction) (wanted bool) {
	if !def.Wants(r) {
		return false
	}
	c.reactions = append(c.reactions, queuedReaction{r, def})
	return true
}

// DefinitionOf returns the definition that an HTML element would have in the document, or nil.
func (d *Document) DefinitionOf(tag, is string) Definition {
	if d.view == nil || is == "" && strings.IndexByte(tag, '-') < 0 {
		return nil
	}
	if host := d.view.Scripts(); host != nil {
		return host.DefinitionOf(tag, is)
	}
	return nil
}

// TryUpgrade queues the upgrade of an element that has a definition by now. It
// happens at the next [Agent.Flush].
func (n *Node) TryUpgrade() {
	if n.has(defined) || n.HTMLTag() == "" {
		return
	}
	if def := n.doc.DefinitionOf(n.tag, n.IsValue()); def != nil {
		n.enqueue(def, Reaction{Kind: UpgradeReaction})
	}
}

// react queues a reaction, if the element is custom.
func (n *Node) react(r Reaction) {
	if n.has(defined) {
		n.enqueue(n.Definition(), r)
	}
}

func (n *Node) enqueue(def Definition, r Reaction) {
	if n.custom().add(def, r) {
		n.doc.agent.Later(n.runReactions)
	}
}

// runReactions empties the element's queue, so that its callbacks keep their
// order even when one of them causes another.
func (n *Node) runReactions() {
	for c := n.rare.custom; len(c.reactions) > 0 && !n.doc.agent.Failed(); {
		next := c.reactions[0]
		c.reactions = c.reactions[1:]
		next.definition.React(n, next.Reaction)
	}
}

func (n *Node) formStateChanged() { n.react(Reaction{Kind: FormStateReaction}) }

// formMayHaveChanged tells the custom controls that name a form by its id that n, if it is a form, has changed.
func (n *Node) formMayHaveChanged() {
	if !n.doc.hasCustomControls || !n.Is("form") {
		return
	}
	for el := range n.doc.Descendants() {
		if el.Internals() != nil && el.HasAttr("form") {
			el.formStateChanged()
		}
	}
}

// TakeFormChange reports whether a custom element's form differs from when it was last asked.
func (n *Node) TakeFormChange() bool {
	c, old := n.custom(), n.custom().form
	c.form = n.Form()
	return c.form != old
}

// TakeDisabledChange is TakeFormChange for whether the element is disabled.
func (n *Node) TakeDisabledChange() bool {
	c, old := n.custom(), n.custom().disabled
	c.disabled = n.Disabled()
	return c.disabled != old
}
