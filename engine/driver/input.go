package driver

// An Input is one thing that a user does to one element. But for [Set],
// [Scroll] and [Upload], the engine has checked that the element is rendered and
// of a kind that takes it.
type Input struct {
	Kind   InputKind
	Target NodeID

	Text   string // for Insert, Type and Set
	Key    Key    // for Press
	Option NodeID // for Choose

	Pasted    int       // for Type: how many bytes of Text go in at once, as by Insert, before the keys
	Repeats   int       // for Press: how many more times
	Options   []NodeID  // for ChooseSeveral
	Direction Direction // for Scroll
	// Files are for Upload. With a Click, they are uploaded to the input whose file
	// chooser it opens, once the page has settled; then it settles again.
	Files []File

	// Answer is given to each dialog that opens before the page settles.
	Answer Answer
}

// A Direction says how far a [Scroll] goes.
type Direction string

// The directions. Up and Down go by the client height of the box.
const (
	Up     Direction = "up"
	Down   Direction = "down"
	Top    Direction = "top"
	Bottom Direction = "bottom"
)

// A File is one that a user chooses.
type File struct {
	Name string `json:"name"`
	Type string `json:"type"` // its media type, or "" if unknown
	Data []byte `json:"data"`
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
	// Click moves the mouse to the point that [Aim] finds on the target, and presses
	// and releases the left button. If there is none, nothing is sent.
	// If the press makes the page move the target, the release follows it: see [AimAgain].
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
	// Key. If the page has moved focus away, the error is [ErrFocusLost]. Repeats
	// come without settling between them.
	Press

	// Blur takes focus from the target, if it has it, which commits an edit.
	Blur

	// Set makes Text the value of an input or a textarea, or the text of editable
	// content, or leaves a select with no option selected. It then fires
	// untrusted input and change events. It takes no focus, and works on a
	// hidden, disabled or read-only target too.
	Set

	// Hover is a Click without the button. The mouse stays there.
	Hover

	// Scroll instantly scrolls the nearest box, at or around the target in its
	// frame, that a user can scroll up and down: it has more content than room, and
	// overflow-y is auto or scroll or, for the viewport, not hidden or clip. If the
	// target is the root and there is none, it starts again from the element in
	// the middle of the viewport. The mouse and focus stay where they are.
	Scroll

	// Upload makes Files the files of a file input, hidden or not, and fires
	// untrusted input and change events. It takes no focus. Several files for an
	// input that is not multiple are [ErrOneFile].
	Upload

	// ChooseSeveral is Choose for exactly the Options of a multiple select.
	ChooseSeveral
)
