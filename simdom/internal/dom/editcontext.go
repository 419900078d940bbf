package dom

// An EditContext takes the text that is typed into its element, which the page then draws itself.
type EditContext interface {
	Insert(text string)
	Delete(forward bool)
}

// EditContext returns the element's context, or nil.
func (n *Node) EditContext() EditContext { return n.peek().editContext }

// SetEditContext gives the element a context, or takes it away.
func (n *Node) SetEditContext(context EditContext) {
	n.extra().editContext = context
	n.doc.stateChanged()
}
