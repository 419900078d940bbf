package driver

import (
	"fmt"
	"strings"
)

// A WaitingError says that a call's context ended while pages waited for the network.
type WaitingError struct {
	// Requests are those without a whole answer, as "GET https://shop.test/poll".
	// They have no query, where a secret could be.
	Requests []string
	Cause    error
}

// Stopped returns the error of a call that ended for cause, with requests still unanswered.
func Stopped(cause error, requests []string) error {
	if len(requests) == 0 {
		return cause
	}
	return &WaitingError{Requests: requests, Cause: cause}
}

// Waits says what the pages were waiting for.
func (e *WaitingError) Waits() string {
	const mostNamed = 5
	named := strings.Join(e.Requests[:min(len(e.Requests), mostNamed)], ", ")
	if more := len(e.Requests) - mostNamed; more > 0 {
		named += fmt.Sprintf(" and %d more", more)
	}
	return "the page was waiting for " + named
}

func (e *WaitingError) Error() string { return fmt.Sprintf("%v; %s", e.Cause, e.Waits()) }

func (e *WaitingError) Unwrap() error { return e.Cause }
