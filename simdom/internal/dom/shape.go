package dom

// Shape is like Version, but differs only after a change to the tree, or to an
// attribute that ties elements together, such as id, name or form.
func (d *Document) Shape() int64 { return d.shape }
