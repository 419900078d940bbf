package driver

import (
	"errors"
	"fmt"
)

// The failures that the engine tells apart. A backend may wrap them.
var (
	ErrDisconnected = errors.New("the connection to the browser is lost")
	ErrPageClosed   = errors.New("the page is closed")
	ErrGone         = errors.New("the element has left the page")
	ErrFocusLost    = errors.New("the page moved focus away from the element")
	ErrOutOfReach   = errors.New("no scrolling brings the element under the mouse")
	ErrOneFile      = errors.New("the file input takes only one file")
	ErrNoPixels     = errors.New("the simulator has no pixels; take screenshots on Chrome")
)

// A CoveredError says that a click would have hit another element.
type CoveredError struct {
	// By is the element under the mouse, in the target's frame or one above it.
	By NodeID
}

func (e *CoveredError) Error() string { return "another element covers it" }

// An UnsupportedError says that a page used something that Chrome has and the
// backend lacks, so the backend's answers could be wrong. The call during which
// it happened fails with it, even if the page caught the exception.
type UnsupportedError struct {
	API  string // such as "HTMLCanvasElement.getContext"
	URL  string // of the script or page
	Line int    // from 1, or 0 if unknown
}

func (e *UnsupportedError) Error() string {
	where := e.URL
	if e.Line > 0 {
		where = fmt.Sprintf("%s:%d", e.URL, e.Line)
	}
	return fmt.Sprintf("%s uses %s, which the simulator does not implement; run it on Chrome (backends: [chrome])", where, e.API)
}

// A LimitError says that a page went past one of the [Limits].
type LimitError struct {
	Limit Limit
	Max   string // the limit's value with its unit, such as "10 MiB"
	URL   string // of the page or resource
}

func (e *LimitError) Error() string {
	remedy := "make the page smaller or raise that limit"
	switch e.Limit {
	case LimitNesting, LimitCallDepth:
		remedy = "that limit is fixed"
	}
	return fmt.Sprintf("%s is past the %s limit of %s; %s", e.URL, e.Limit, e.Max, remedy)
}
