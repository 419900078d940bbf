package driver

import "context"

// A DOMProbe reads and changes a page's own tree, for tests. Unlike a snapshot, that
// tree has every node, and shadow roots stand apart from their hosts' children.
type DOMProbe interface {
	// ReadDOM returns the top document. The handles of earlier readings end.
	ReadDOM(ctx context.Context, page PageID) (*DOMNode, error)

	// ChangeDOM makes the changes in order, as one script in each document would,
	// and settles. It fails with [ErrGone] if a document has been replaced.
	ChangeDOM(ctx context.Context, page PageID, changes []DOMChange) error
}

// A Handle names a node of the latest [DOMProbe.ReadDOM], or one made since.
type Handle struct {
	Document DocumentID
	// Index counts from 1. It is negative for a node that [CreateNode] makes, and
	// zero for no node.
	Index int
}

// A DOMNode is a node as the DOM has it now.
type DOMNode struct {
	Handle Handle
	Kind   DOMKind
	// Name is an element's local name, a doctype's name or a shadow root's mode.
	Name string
	// Namespace is "svg", "math", or empty for any other.
	Namespace string
	Data      string // of text or a comment
	Attrs     []Attr

	// Children start with the element's shadow root, open or closed. A frame's one
	// child is its document, and a template's are those of its content.
	Children []*DOMNode

	// ID is set for an element.
	ID NodeID
	// Value is the value property of an input or a textarea.
	Value string
	// Checked is as the fact [Checked].
	Checked bool
}

// A DOMKind is a node's type.
type DOMKind int

// The kinds of node, numbered as Node.nodeType is.
const (
	DOMElement    DOMKind = 1
	DOMText       DOMKind = 3
	DOMComment    DOMKind = 8
	DOMDocument   DOMKind = 9
	DOMDoctype    DOMKind = 10
	DOMShadowRoot DOMKind = 11
)

// A DOMChange is one call of the DOM on Node. All its handles are of one document.
type DOMChange struct {
	Op   DOMOp
	Node Handle

	Name, Value string
	Kind        DOMKind // for CreateNode
	Namespace   string  // for CreateNode
	Checked     bool    // for SetChecked
	// Parent and Before are for InsertNode.
	Parent, Before Handle
}

// A DOMOp says what a [DOMChange] does. None fires input or change.
type DOMOp string

// The changes.
const (
	// CreateNode makes an element called Name, or text or a comment of Value. A shadow
	// root, whose mode is Name, is attached to Parent.
	CreateNode DOMOp = "create"
	// InsertNode puts the node in Parent, ahead of Before if that is still its child.
	InsertNode DOMOp = "insert"
	RemoveNode DOMOp = "remove"
	SetAttr    DOMOp = "setAttribute"
	RemoveAttr DOMOp = "removeAttribute"
	SetData    DOMOp = "setData"
	SetValue   DOMOp = "setValue"
	// SetChecked sets the checkedness of an input, or the selectedness of an option.
	SetChecked DOMOp = "setChecked"
	// RunScript runs Value as a script on the window of the node's document, whatever
	// its security policy. The script may not see the page's own variables.
	RunScript DOMOp = "run"
)

// ByDocument groups changes by their document, keeping their order within each.
func ByDocument(changes []DOMChange) [][]DOMChange {
	var batches [][]DOMChange
	at := map[DocumentID]int{}
	for _, change := range changes {
		i, seen := at[change.Node.Document]
		if !seen {
			i = len(batches)
			at[change.Node.Document] = i
			batches = append(batches, nil)
		}
		batches[i] = append(batches[i], change)
	}
	return batches
}
