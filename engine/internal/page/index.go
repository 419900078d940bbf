package page

import "github.com/agentbrowse-go/agentbrowse/engine/driver"

// An idKey is an id attribute within the tree that scopes it.
type idKey struct {
	frame *Frame
	tree  driver.NodeID
	id    string
}

// index records a frame's ids, forms and labels, which may stand after the
// controls that need them.
func (r *reader) index(f *Frame) {
	var labels []*driver.Node
	for n := range Descendants(f.Root) {
		if id := n.Attr("id"); id != "" {
			if key := (idKey{f, n.Tree, id}); r.ids[key] == nil {
				r.ids[key] = n
			}
		}
		switch n.Tag {
		case "label":
			labels = append(labels, n)
		case "form":
			r.forms[n.ID] = n
		}
	}
	for _, label := range labels {
		if control := r.controlOf(label, f); control != nil {
			r.labelled[label] = control
			r.labels[control] = append(r.labels[control], label)
		}
	}
}

func (r *reader) controlOf(label *driver.Node, f *Frame) *driver.Node {
	if id, ok := label.Lookup("for"); ok {
		return r.ByID(label, f, id)
	}
	for n := range Descendants(label) {
		if n.Control != nil && inputType(n) != "hidden" {
			return n
		}
	}
	return nil
}
