package css

import "github.com/agentbrowse-go/agentbrowse/simdom/internal/selector"

// A Viewport is the size of a frame in CSS pixels.
type Viewport struct {
	Width, Height float64
	// Closed is set for a frame that has no box, in which nothing is laid out.
	Closed bool
}

// A Document styles the elements of one document.
type Document struct {
	// Quirks is set in quirks mode. Call Invalidate after changing one of these four.
	Quirks bool
	// XML is set if the names of elements keep their case.
	XML      bool
	Viewport Viewport
	// Screen is the display that the window fills.
	Screen Viewport
	// Layout may be nil.
	Layout Layout
	// ResolveURL, if it is set, makes a reference absolute. A base of "" is the document's.
	ResolveURL func(base, ref string) string

	tree *Tree
	root Element // as it was last styled
	// epoch marks what is still true in a Memo. It is zero after Invalidate.
	epoch uint64
	// traits are those of all the sheets and style attributes that the document has had.
	traits traits
	changes
	timeline
	handouts

	// styling matches rules, and querying matches selectors for scripts.
	styling, querying selector.Matcher
	matches           []match // a stack, as styling an element may style its parent
	scoped            map[scopeQuestion][]activation
	shared            map[uint64]*computed
	registered        map[string]registration
	scripted          []registration // by CSS.registerProperty
	substituted       map[string]string
	fonts             *FontFaces
}

var defaultViewport = Viewport{Width: 1280, Height: 720}

// NewDocument returns a Document with a viewport and a screen of 1280 by 720.
func NewDocument() *Document {
	d := &Document{Viewport: defaultViewport, Screen: defaultViewport}
	d.styling.Observer = (*observer)(d)
	return d
}

// Matches reports whether a selector of the list matches e, which need not be connected.
// The element that :scope stands for is scope or, if that is nil, the root element.
func (d *Document) Matches(list selector.List, e, scope Element) bool {
	d.querying.Quirks, d.querying.XML = d.Quirks, d.XML
	return d.querying.Matches(list, e, scope)
}

// A Memo is where this package keeps what it has worked out about one element.
// The zero value is ready for use. The clone of an element gets a zero Memo.
type Memo struct {
	epoch uint64
	known knowledge
	dirty dirt
	flow  flow
	// asked has a bit for each state that a selector has asked about, held the
	// answers, and indirect those on which other elements depend.
	asked, held, indirect uint32
	notes                 *notes
}

// notes are the part of a Memo that an element needs once more than its visibility is asked.
type notes struct {
	// These hold only as far as the Memo's knowledge says.
	base          *computed // without animations
	final         *computed
	before, after *computed
	facts         []observedFact
	lineage       *lineage

	// These outlive an epoch.
	seen       *computed // base as it was last worked out, or nil if the element had no box
	animations []*Animation
	inline     inlineStyle
	handed     handed
}

// A knowledge is a set of the parts of a Memo that are filled in.
type knowledge uint8

const (
	// knowsAny is set if the element, or one below it, may know more.
	knowsAny knowledge = 1 << iota
	knowsFlow
	knowsRules // those of base, which may have another parent by now
	knowsStyle
	knowsPseudos
	knowsFacts
	// knowsChildFacts is set if a child has facts about its siblings.
	knowsChildFacts
)

func (d *Document) memo(e Element) *Memo {
	m := e.Memo()
	if m.epoch != d.epoch {
		*m = Memo{epoch: d.epoch, notes: m.notes}
	}
	return m
}

// learn reports whether a part is missing, and so must now be filled in.
func (m *Memo) learn(part knowledge) bool {
	missing := m.known&part == 0
	m.known |= part | knowsAny
	return missing
}

func (m *Memo) annotate() *notes {
	if m.notes == nil {
		m.notes = new(notes)
	}
	return m.notes
}
