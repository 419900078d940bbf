package selector

// A Reach says whose matches may change when an element gains or loses a key.
type Reach uint8

// The reaches.
const (
	Self Reach = 1 << iota
	Descendants
	// Siblings and Ancestors are reached by way of a [Fact] about them.
	Siblings
	Ancestors
	// ShadowDescendants are in other trees, which :host-context looks out from.
	ShadowDescendants
)

// Dependencies has the reach of each id, class and attribute name that some selectors have.
type Dependencies struct {
	Reach map[Key]Reach
	// Any is all the reaches together.
	Any Reach
	// seen spares going through the list of a parent rule for each of its nested rules.
	seen map[visit]bool
}

type visit struct {
	first *Complex
	reach Reach
}

// Add adds a selector, whose match affects what is within reach.
func (d *Dependencies) Add(c *Complex, reach Reach) {
	if c.pseudo != nil {
		if c.pseudo.slotted != nil {
			d.Add(c.pseudo.slotted, reach)
		}
		if c.pseudo.slotted != nil || c.pseudo.parts != nil {
			reach |= Descendants
		}
	}
	for at := c.first; at != nil; at = at.next {
		for i := range at.tests {
			d.addSimple(&at.tests[i], reach)
		}
		switch at.relation {
		case ancestor, parent:
			reach = reach&Ancestors | Descendants
		case previousSibling, earlierSibling:
			reach = reach&Ancestors | Siblings
		}
	}
}

func (d *Dependencies) addSimple(s *simple, reach Reach) {
	switch s.kind {
	case isID, isClass:
		k, _, _ := s.key()
		d.note(k, reach)
	case isAttribute:
		d.note(AttributeKey.With(s.name), reach)
	case isHaving:
		reach = Ancestors
	case isNth:
		reach = reach&Ancestors | Siblings
	case isHostContext:
		reach = ShadowDescendants
	}
	if s.argument == nil || len(s.list) == 0 || s.nested && d.seen[visit{s.list[0], reach}] {
		return
	}
	if s.nested {
		if d.seen == nil {
			d.seen = map[visit]bool{}
		}
		d.seen[visit{s.list[0], reach}] = true
	}
	for _, c := range s.list {
		d.Add(c, reach)
	}
}

func (d *Dependencies) note(k Key, reach Reach) {
	if d.Reach == nil {
		d.Reach = map[Key]Reach{}
	}
	d.Reach[k] |= reach
	d.Any |= reach
}
