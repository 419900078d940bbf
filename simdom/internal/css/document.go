package css

// A Viewport is the size of a frame in CSS pixels.
type Viewport struct {
	Width, Height float64
	// closed is set for a frame that has no box, in which nothing is laid out.
	closed bool
}

// A Document styles the elements of one document.
type Document struct {
	// Quirks is set in quirks mode. Call Invalidate after changing a field.
	Quirks   bool
	Viewport Viewport
	// Layout may be nil.
	Layout Layout

	tree *Tree
	// epoch marks what is still true in a Memo. It is zero after a change.
	epoch       uint64
	answers     map[question]int
	scoped      map[scopeQuestion][]activation
	registered  map[string]registration
	substituted map[string]string
	reliance    reliance
	matches     []match // a stack, as styling an element may style its parent
}

// NewDocument returns a Document with a viewport of 1280 by 720.
func NewDocument() *Document { return &Document{Viewport: screen} }

// A Memo is where this package keeps what it has worked out about one element.
// The zero value is ready for use. The clone of an element gets a zero Memo.
type Memo struct {
	epoch      uint64
	known      knowledge
	flow       flow
	ordinal    int32 // in its row
	row        *row
	flowValues [opacity]*value
	notes      *notes
}

// notes are the part of a Memo that most elements never need.
type notes struct {
	lineage      filter
	environment  *environment
	box          box
	boxValues    [pointerEvents - opacity]*value
	scriptValues [custom - pointerEvents]*value
}

// A knowledge is a set of the parts of a Memo that are filled in.
type knowledge uint8

const (
	knowsFlow knowledge = 1 << iota
	knowsLineage
	knowsRow
	knowsBox
	knowsStyle // and one more bit for each further tier
)

func (d *Document) memo(e Element) *Memo {
	m := e.Memo()
	if m.epoch != d.epoch {
		m.epoch, m.known = d.epoch, 0
	}
	return m
}

// learn reports whether a part is missing, and so must now be filled in.
func (m *Memo) learn(part knowledge) bool {
	missing := m.known&part == 0
	m.known |= part
	return missing
}

func (m *Memo) annotate() *notes {
	if m.notes == nil {
		m.notes = new(notes)
	}
	return m.notes
}

func (n *notes) values(of tier) []*value {
	if of == boxTier {
		return n.boxValues[:]
	}
	return n.scriptValues[:]
}
