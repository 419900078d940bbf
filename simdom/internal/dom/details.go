package dom

// isSummary reports whether the element is the summary that opens its details.
func (n *Node) isSummary() bool {
	return n.Is("summary") && n.parent.Is("details") && n.parent.firstChildNamed("summary") == n
}

// A detailsGroup names the details of which at most one is open.
type detailsGroup struct {
	scope *scope
	name  string
}

// openRival returns the other open details of n's group, or nil.
func (n *Node) openRival() *Node {
	group := detailsGroup{n.scope, n.Attr("name")}
	rival := n.doc.openDetails[group]
	if rival == nil || rival == n || !rival.HasAttr("open") || (detailsGroup{rival.scope, rival.Attr("name")}) != group {
		return nil
	}
	return rival
}

func (n *Node) claimDetailsGroup() {
	if name := n.Attr("name"); name != "" && n.scope != nil {
		if n.doc.openDetails == nil {
			n.doc.openDetails = map[detailsGroup]*Node{}
		}
		n.doc.openDetails[detailsGroup{n.scope, name}] = n
	}
}

func (n *Node) detailsInserted() {
	if n.has(parsing) {
		n.queueToggle(true, nil)
	}
	if n.openRival() != nil {
		n.doc.agent.Later(func() { n.RemoveAttr("open") })
	} else {
		n.claimDetailsGroup()
	}
}

func (n *Node) detailsToggled(open bool) {
	n.queueToggle(open, nil)
	if !open {
		return
	}
	if rival := n.openRival(); rival != nil {
		n.doc.agent.Later(func() { rival.RemoveAttr("open") })
	}
	n.claimDetailsGroup()
}
