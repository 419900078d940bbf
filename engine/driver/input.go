package driver

// An Input is one thing that a user does to one element. But for [Set], the
// engine has checked that the element is rendered, enabled and of a kind that
// takes it.
type Input struct {
	Kind   InputKind
	Target NodeID

	Text   string // for Insert, Type and Set
	Key    Key    // for Press
	Option NodeID // for Choose

	// Answer is given to each dialog that opens before the page settles.
	Answer Answer
}

// An Answer is the reply to alert, confirm and prompt. The zero value dismisses.
type Answer struct {
	Accept bool
	Text   string // what prompt returns when accepted
}

// An InputKind says what an [Input] does. Events are trusted unless its comment
// says otherwise, and come in Chrome's order.
type InputKind int

// The kinds of input.
const (
	// Click scrolls the target into view, moves the mouse onto it, and presses
	// and releases the left button. If the mouse would hit something that is not
	// the target or inside it, nothing is sent and the error is a [*CoveredError].
	// If the press makes the page move the target, the release follows it.
	Click InputKind = iota + 1

	// Insert focuses an input, a textarea or editable content, selects all of
	// its text and replaces that with Text, as a paste without a clipboard:
	// beforeinput and input, but no keys. Empty Text presses Delete instead, if
	// there is text to delete. Focus stays, so change does not fire yet.
	//
	// Inputs that are not edited as text (date, time, datetime-local, month,
	// week, color, range) are focused and have their value set, followed by
	// untrusted input and change events.
	//
	// Text reaches the target or nothing. If the page has moved focus away, the
	// rest is not sent, no listener of the page hears it, and the error is
	// [ErrFocusLost].
	Insert

	// Type is Insert one character at a time: keydown, keypress, beforeinput,
	// input and keyup, with the keys of [KeyFor]. Old text is first selected
	// and removed with Delete. A character without a key, line breaks and tabs
	// included, is inserted alone. The page settles after the last key, not
	// between keys, and may move focus once the last character is in; a keyup
	// that would then reach another element is dropped.
	Type

	// Choose focuses a select, makes Option its only selected option, and fires
	// untrusted input and change events.
	Choose

	// Press focuses the target, if it can have focus, and presses and releases
	// Key. If the page has moved focus away, the error is [ErrFocusLost].
	Press

	// Blur takes focus from the target, if it has it, which commits an edit.
	Blur

	// Set makes Text the value of an input or a textarea, or the text of editable
	// content, or leaves a select with no option selected. It then fires
	// untrusted input and change events. It takes no focus, and works on a
	// hidden, disabled or read-only target too.
	Set
)
