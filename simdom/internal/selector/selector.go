package selector

// A List is a selector list.
type List []*Complex

// A Complex is a complex selector: compounds joined by combinators.
type Complex struct {
	// first is where matching starts: the rightmost compound or, in :has, an
	// empty one for the element that has.
	first       *compound
	Specificity Specificity
	// pseudo is the pseudo-element that is selected, or nil.
	pseudo *pseudoElement
}

// PseudoElement returns the name of the pseudo-element that c selects, or "". One
// of another has both names, the outer first, as in "part before".
func (c *Complex) PseudoElement() string {
	if c.pseudo == nil {
		return ""
	}
	return c.pseudo.name
}

// Length counts the simple selectors.
func (c *Complex) Length() int {
	length := 0
	for at := c.first; at != nil; at = at.next {
		length += max(len(at.tests), 1)
	}
	return length
}

// A compound is a run of simple selectors that one element must match.
type compound struct {
	tests []simple
	// next must match an element that stands in the relation to this one.
	next     *compound
	relation relation
	// searches is set if matching the compound may search in its turn.
	searches bool
}

// A relation says where to look from an element for the next compound.
type relation uint8

const (
	ancestor relation = iota
	parent
	previousSibling
	earlierSibling
	// Their inverses, in the same order, are for :has.
	descendant
	child
	nextSibling
	laterSibling
)

// A Specificity packs the three counts, each of which saturates, as in Chrome.
type Specificity uint32

const (
	ofType  Specificity = 1
	ofClass Specificity = 1 << 8
	ofID    Specificity = 1 << 16
)

func (s Specificity) plus(o Specificity) Specificity {
	var sum Specificity
	for mask := Specificity(0xff); mask <= 0xff0000; mask <<= 8 {
		sum |= min(s&mask+o&mask, mask)
	}
	return sum
}

func (l List) highestSpecificity() Specificity {
	var most Specificity
	for _, c := range l {
		most = max(most, c.Specificity)
	}
	return most
}

// A simple is a simple selector. Its kind says which fields it uses.
type simple struct {
	kind      simpleKind
	namespace Namespace
	state     State
	name      string
	// argument is nil for the kinds that take none, which large sheets are full of.
	*argument
}

// An argument is what stands in a simple selector's brackets or parentheses.
type argument struct {
	value    string
	operator byte // of an attribute: its first character, or 0 to test presence
	anyCase  bool // of an attribute's value
	// anyPrefix is set for an attribute in any namespace.
	anyPrefix bool
	nested    bool // the list is the parent rule's
	position  position
	list      List
}

type simpleKind uint8

const (
	isNever simpleKind = iota
	isType
	isNamespace
	isID
	isClass
	isAttribute
	isState
	isAny
	isNone
	isHaving
	isNth
	isScope
	isHost
	isHostContext
	isLink
	isOpen
	isLang
	isDir
	isCustomState
)

// A pseudoElement ends a complex selector.
type pseudoElement struct {
	name    string
	slotted *Complex
	parts   []string
	tests   []simple // the pseudo-classes that follow it
}

// A position is the An+B of an :nth-* pseudo-class, and how to count.
type position struct {
	step, offset int
	from         end
	ofType       bool
}

// includes reports whether the position takes in the nth element, counting from 1.
func (p position) includes(n int) bool {
	if p.step == 0 {
		return n == p.offset
	}
	return (n-p.offset)%p.step == 0 && (n-p.offset)/p.step >= 0
}
