package script

import (
	"errors"
	"fmt"
	"slices"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
)

// A domException is the Go side of a DOMException.
type domException struct{ name, message string }

func exceptionBinding() binding {
	// An exception's legacy code is the position of its name here.
	codes := []string{1: "IndexSizeError", 3: "HierarchyRequestError", "WrongDocumentError", "InvalidCharacterError",
		7: "NoModificationAllowedError", "NotFoundError", "NotSupportedError", "InUseAttributeError", "InvalidStateError",
		"SyntaxError", "InvalidModificationError", "NamespaceError", "InvalidAccessError", 17: "TypeMismatchError",
		"SecurityError", "NetworkError", "AbortError", "URLMismatchError", "QuotaExceededError", "TimeoutError",
		"InvalidNodeTypeError", "DataCloneError"}
	return binding{
		construct: func(c call) any {
			o := c.exception(c.textOr(1, "Error"), "%s", c.textOr(0, ""))
			_ = o.SetPrototype(c.this.(*goja.Object).Prototype())
			return o
		},
		members: members{
			"name":    prop(func(e *domException) string { return e.name }),
			"message": prop(func(e *domException) string { return e.message }),
			"code":    prop(func(e *domException) int { return max(slices.Index(codes, e.name), 0) }),
		},
	}
}

// exception returns a DOMException, for a binding to panic with.
func (r *realm) exception(name, format string, args ...any) *goja.Object {
	// Only an Error remembers where it was made.
	o, p := r.newBuiltin("Error"), r.prototypeNamed("DOMException")
	_ = o.SetPrototype(p.proxy)
	return r.adopt(o, p.class, &domException{name, fmt.Sprintf(format, args...)})
}

// check throws an error of the DOM's.
func (r *realm) check(err error) {
	e, ok := errors.AsType[*dom.Exception](err)
	switch {
	case err == nil:
	case !ok:
		r.Abort(err)
	case e.Name == "TypeError":
		panic(r.NewTypeError("%s", e.Message))
	default:
		panic(r.exception(e.Name, "%s", e.Message))
	}
}

func (r *realm) rangeError(message string) *goja.Object {
	return r.newBuiltin("RangeError", r.ToValue(message))
}
