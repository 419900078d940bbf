package js

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/dop251/goja"
)

// A domException is the Go side of a DOMException.
type domException struct {
	name, message string
	options       Options // of a QuotaExceededError
}

func exceptionBinding() Binding {
	// An exception's legacy code is the position of its name here.
	codes := []string{1: "IndexSizeError", 3: "HierarchyRequestError", "WrongDocumentError", "InvalidCharacterError",
		7: "NoModificationAllowedError", "NotFoundError", "NotSupportedError", "InUseAttributeError", "InvalidStateError",
		"SyntaxError", "InvalidModificationError", "NamespaceError", "InvalidAccessError", 17: "TypeMismatchError",
		"SecurityError", "NetworkError", "AbortError", "URLMismatchError", "QuotaExceededError", "TimeoutError",
		"InvalidNodeTypeError", "DataCloneError"}
	return Binding{
		Construct: func(c Call) any {
			o := c.Exception(c.TextOr(1, "Error"), "%s", c.TextOr(0, ""))
			_ = o.SetPrototype(c.This.(*goja.Object).Prototype())
			return o
		},
		Members: Members{
			"name":    Prop(func(e *domException) string { return e.name }),
			"message": Prop(func(e *domException) string { return e.message }),
			"code":    Prop(func(e *domException) int { return max(slices.Index(codes, e.name), 0) }),
		},
	}
}

func quotaErrorBinding() Binding {
	amount := func(name string) Member {
		return Prop(func(e *domException) goja.Value { return cmp.Or(e.options.Field(name), goja.Null()) })
	}
	return Binding{
		Construct: func(c Call) any {
			o := c.Exception("QuotaExceededError", "%s", c.TextOr(0, ""))
			c.NativeOf(o).(*domException).options = c.Options(1)
			return o
		},
		Members: Members{"quota": amount("quota"), "requested": amount("requested")},
	}
}

// Exception returns a DOMException, for a binding to panic with.
func (r *Realm) Exception(name, format string, args ...any) *goja.Object {
	// Only an Error remembers where it was made.
	o, p := r.NewBuiltin("Error"), r.prototypeNamed("DOMException")
	if name == "QuotaExceededError" {
		p = r.prototypeNamed(name)
	}
	_ = o.SetPrototype(p.proxy)
	return r.Adopt(o, p.class, &domException{name: name, message: fmt.Sprintf(format, args...)})
}

// Check throws an error that is [Throwable], and fails the call for any other but nil.
func (r *Realm) Check(err error) {
	if err == nil {
		return
	}
	e, ok := errors.AsType[Throwable](err)
	if !ok {
		r.Abort(err)
	}
	name, message := e.Exception()
	if name == "TypeError" {
		panic(r.NewTypeError("%s", message))
	}
	panic(r.Exception(name, "%s", message))
}

// RangeError returns a RangeError, for a binding to panic with.
func (r *Realm) RangeError(message string) *goja.Object {
	return r.NewBuiltin("RangeError", r.ToValue(message))
}

// A Throwable error is one that a script sees as a DOMException or, if that is its name, a TypeError.
type Throwable interface {
	error
	Exception() (name, message string)
}
