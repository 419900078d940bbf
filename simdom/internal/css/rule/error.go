package rule

import "fmt"

// An Error is an edit that a script sees refused with a DOMException.
type Error struct{ name, message string }

func (e *Error) Error() string { return e.name + ": " + e.message }

// Exception returns the name and the message of the DOMException.
func (e *Error) Exception() (name, message string) { return e.name, e.message }

func pastEnd(index, most int) error {
	return &Error{"IndexSizeError", fmt.Sprintf("The index provided (%d) is larger than the maximum index (%d).", index, most)}
}

func unparsable(text string) error {
	return &Error{"SyntaxError", fmt.Sprintf("Failed to parse the rule '%s'.", text)}
}
