package chrome

import (
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/domsnapshot"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// captureSnapshot decodes only what we use. The layout is most of the answer.
var captureSnapshot = cdp.Command[domsnapshot.CaptureSnapshotParams, capture]{Method: domsnapshot.CaptureSnapshot.Method}

// The values of Node.nodeType that a snapshot keeps.
const (
	elementNode = 1
	textNode    = 3
	cdataNode   = 4
)

// A capture holds the documents of one session.
type capture struct {
	Documents []*flatTree `json:"documents"`
	Strings   []string    `json:"strings"`
}

// A flatTree lists a document's nodes, parents first. Each slice has an item
// for each node, and a string is an index into strings.
type flatTree struct {
	FrameID int `json:"frameId"`
	Nodes   struct {
		Parent    []int               `json:"parentIndex"`
		Type      []int               `json:"nodeType"`
		Name      []int               `json:"nodeName"`
		Value     []int               `json:"nodeValue"`
		ID        []cdp.BackendNodeID `json:"backendNodeId"`
		Attrs     [][]int             `json:"attributes"`
		Shadow    sparse              `json:"shadowRootType"`
		Pseudo    sparse              `json:"pseudoType"`
		Clickable sparse              `json:"isClickable"`
	} `json:"nodes"`
	strings []string
}

// A sparse property is one that few nodes have.
type sparse struct {
	Index []int `json:"index"`
	Value []int `json:"value"`
}

func (s sparse) set(nodes int) []bool {
	has := make([]bool, nodes)
	for _, i := range s.Index {
		has[i] = true
	}
	return has
}

func (c capture) trees() map[cdp.FrameID]*flatTree {
	trees := make(map[cdp.FrameID]*flatTree, len(c.Documents))
	for _, tree := range c.Documents {
		tree.strings = c.Strings
		trees[cdp.FrameID(tree.text(tree.FrameID))] = tree
	}
	return trees
}

func (t *flatTree) text(index int) string {
	if index < 0 {
		return ""
	}
	return t.strings[index]
}

// nodeID needs no table, so ids cost no memory and outlive a connection.
// Chrome's id is unique within a process, and a document stays in one.
func nodeID(document driver.DocumentID, node cdp.BackendNodeID) driver.NodeID {
	if node == 0 {
		return 0
	}
	return driver.NodeID(document)<<32 | driver.NodeID(node)
}

func splitNodeID(id driver.NodeID) (driver.DocumentID, cdp.BackendNodeID) {
	return driver.DocumentID(id >> 32), cdp.BackendNodeID(id & (1<<32 - 1))
}

// unseenInClosedRoots returns one element from each outermost closed shadow root
// that the survey did not enter, and adds it to tried.
func (r *reading) unseenInClosedRoots(tried map[cdp.BackendNodeID]bool) (unseen []cdp.BackendNodeID) {
	if r.tree == nil {
		return nil
	}
	nodes := &r.tree.Nodes
	closed, pseudo := make([]bool, len(nodes.ID)), nodes.Pseudo.set(len(nodes.ID))
	for i, index := range nodes.Shadow.Index {
		closed[index] = r.tree.text(nodes.Shadow.Value[i]) == "closed"
	}
	covered := make([]bool, len(nodes.ID)) // by an element that is returned
	for i := 1; i < len(nodes.ID); i++ {
		id, parent := nodes.ID[i], nodes.Parent[i]
		covered[i] = covered[parent]
		if covered[i] || !closed[i] || pseudo[i] || nodes.Type[i] != elementNode {
			continue
		}
		if r.findings[id] == nil && !tried[id] {
			unseen = append(unseen, id)
			tried[id], covered[i], covered[parent] = true, true, true
		}
	}
	return unseen
}

// inherited are the facts that an element without a finding has from its parent.
const inherited = driver.Rendered | driver.Inert | driver.Pointer

// build makes the frame's tree, and adds its iframe elements to embedders.
func (r *reading) build(embedders map[driver.NodeID]*driver.Node) *driver.Frame {
	built := &driver.Frame{Document: r.frame.document, URL: r.survey.URL, Origin: r.survey.Origin, Title: r.survey.Title}
	if r.tree == nil {
		return built
	}
	nodes := &r.tree.Nodes
	count := len(nodes.ID)
	pseudo, clickable := nodes.Pseudo.set(count), nodes.Clickable.set(count)
	all, showsText := make([]driver.Node, count), make([]bool, count)
	for i := 1; i < count; i++ {
		node, parent := &all[i], &all[nodes.Parent[i]]
		isRoot := nodes.Parent[i] == 0
		if pseudo[i] || !isRoot && (parent.Tag == "" || hidesChildren(parent.Tag)) {
			continue
		}
		switch nodes.Type[i] {
		case textNode, cdataNode:
			node.Text = r.tree.text(nodes.Value[i])
			if showsText[nodes.Parent[i]] {
				node.Facts = driver.Rendered
			}
		case elementNode:
			showsText[i] = r.fillElement(node, i, parent)
			if clickable[i] {
				node.Facts |= driver.Clickable
			}
			if node.Tag == "iframe" || node.Tag == "frame" {
				embedders[node.ID] = node
			}
		default:
			continue
		}
		if isRoot {
			built.Root = node
		} else {
			node.Parent, parent.Children = parent, append(parent.Children, node)
		}
	}
	return built
}

// fillElement reports whether the element's text is rendered.
func (r *reading) fillElement(node *driver.Node, i int, parent *driver.Node) bool {
	nodes, document := &r.tree.Nodes, r.frame.document
	name := r.tree.text(nodes.Name[i])
	node.ID, node.Tag = nodeID(document, nodes.ID[i]), strings.ToLower(name)
	for pairs := nodes.Attrs[i]; len(pairs) >= 2; pairs = pairs[2:] {
		node.Attrs = append(node.Attrs, driver.Attr{Name: r.tree.text(pairs[0]), Value: r.tree.text(pairs[1])})
	}
	found := r.findings[nodes.ID[i]]
	if found == nil {
		node.Tree, node.Facts = parent.Tree, parent.Facts&inherited
		if isControl(node.Tag) { // it came between the two readings
			node.Facts, node.Control = 0, &driver.Control{}
		}
		return node.Is(driver.Rendered)
	}
	node.Tree, node.Facts = nodeID(document, r.nodes[found.Tree]), found.Facts
	if found.Value != nil {
		node.Control = &driver.Control{Value: *found.Value, Form: nodeID(document, r.nodes[found.Form]), Validity: found.Validity}
	}
	return found.Text
}

func hidesChildren(tag string) bool {
	switch tag {
	case "head", "script", "style", "template", "noscript", "textarea", "iframe":
		return true
	}
	return false
}

func isControl(tag string) bool {
	return tag == "input" || tag == "textarea" || tag == "select" || tag == "button"
}
