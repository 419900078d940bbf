package engine

import (
	"errors"
	"fmt"
	"time"
)

// ReasonUnrecoverable is the Reason of [CodeBrowserConnectionFailed]. Unlike
// every other reason it is fixed, and callers may branch on it.
const ReasonUnrecoverable = "sticky_owner_unrecoverable"

// An Error is the failure of a command. Its JSON is the wire form.
type Error struct {
	Outcome
	Code Code `json:"error"`
	// Message says where and what, and Reason what to do next. Both are for people.
	Message string `json:"message"`
	Reason  string `json:"reason"`

	// FailureSurface is set for act and fill.
	FailureSurface FailureSurface `json:"failureSurface,omitempty"`
	Action         Action         `json:"action,omitempty"`
	TargetRef      TargetRef      `json:"targetRef,omitempty"`
	FillRef        FillRef        `json:"fillRef,omitempty"`
	// PageRef, ActivatedAt and ExposureReason, with FillRef, tell of the [Exposure]
	// that blocked the command.
	PageRef        PageRef        `json:"pageRef,omitempty"`
	ActivatedAt    time.Time      `json:"activatedAt,omitzero"`
	ExposureReason ExposureReason `json:"exposureReason,omitempty"`
	// InputSent is set for a failed act, and says whether any input may have
	// reached the page. The engine never sends one twice.
	InputSent *bool `json:"inputSent,omitempty"`
	// Signals are those that a failed act brought up, such as the page's
	// validation messages.
	Signals []Signal `json:"signals,omitempty"`

	cause error
}

// A FailureSurface says which layer refused a command.
type FailureSurface string

// The failure surfaces. Whether an input was sent is in [Error.InputSent].
const (
	// SurfaceContract marks a request that could not be tried: a plan, a ref, a
	// target or a browser that is not there to be used.
	SurfaceContract FailureSurface = "contract"
	// SurfaceOutput marks one that the target or its page turned down.
	SurfaceOutput FailureSurface = "output"
)

// surfaceOfAct returns the surface of one of act's codes.
func surfaceOfAct(code Code) FailureSurface {
	switch code {
	case CodeUnknownTargetRef, CodeStaleTargetRef, CodeActionNotAllowedForTarget, CodeTargetNotActionable, CodeTargetGated,
		CodeTargetSurfaceNotLive, CodeTargetSurfaceUnavailable, CodeBrowserConnectionFailed:
		return SurfaceContract
	}
	return SurfaceOutput
}

// errorf returns an error with the outcome type and remedy that the contract
// gives the code. As in [fmt.Errorf], %w wraps a cause.
func errorf(code Code, format string, args ...any) *Error {
	row := code.row()
	formatted := fmt.Errorf(format, args...)
	err := &Error{
		Outcome: Outcome{OutcomeType: row.OutcomeType},
		Code:    code,
		Message: formatted.Error(),
		Reason:  row.Remedy,
		cause:   errors.Unwrap(formatted),
	}
	if code == CodeBrowserConnectionFailed {
		err.Message += "; " + row.Remedy
		err.Reason = ReasonUnrecoverable
	}
	return err
}

func (e *Error) Error() string { return fmt.Sprintf("%s: %s (%s)", e.Code, e.Message, e.Reason) }

// Is reports whether target is the error's [Code].
func (e *Error) Is(target error) bool { return target == error(e.Code) }

// Unwrap returns the cause, if there is one.
func (e *Error) Unwrap() error { return e.cause }

// CodeOf returns the code of the [*Error] in err's chain, or "" if there is none.
func CodeOf(err error) Code {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Code
	}
	return ""
}
