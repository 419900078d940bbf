package dom

// An Exception is a failure that a script sees as a DOMException or, if that is
// its name, a TypeError.
type Exception struct {
	Name    string // such as "NotFoundError"
	Message string
}

func (e *Exception) Error() string { return e.Name + ": " + e.Message }

func invalidState(message string) error {
	return &Exception{Name: "InvalidStateError", Message: message}
}

func hierarchyError(message string) error {
	return &Exception{Name: "HierarchyRequestError", Message: message}
}

func notAChild() error {
	return &Exception{Name: "NotFoundError", Message: "The node is not a child of this node."}
}

// Exception lets the bindings throw the error.
func (e *Exception) Exception() (name, message string) { return e.Name, e.Message }
