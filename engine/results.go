package engine

import "encoding/json"

// In every result, a field of plain type string holds text from the page or the
// caller, and is redacted on the way out. Named string types are the engine's
// own vocabulary, and never are.

// Refs count up in each session, so they are the same on every run and backend.
type (
	// A PageRef names a tab: "p0", "p1".
	PageRef string
	// A TargetRef names a control: "t1", "t2". It never moves to another control.
	TargetRef string
	// A ScopeRef names a form, dialog, menu or group: "s1", "s2".
	ScopeRef string
	// A FillRef names a fillable form: "f1", "f2".
	FillRef string
)

// An Origin is a serialised origin, such as "https://shop.test", or "null".
type Origin string

// An Outcome starts every successful result.
type Outcome struct {
	Success     bool        `json:"success"`
	OutcomeType OutcomeType `json:"outcomeType,omitempty"`
}

func succeeded(t OutcomeType) Outcome { return Outcome{Success: true, OutcomeType: t} }

// A Location says which tab a result is about and what it shows.
type Location struct {
	PageRef PageRef `json:"pageRef"`
	URL     string  `json:"url"`
	Title   string  `json:"title"`
}

// A StartResult is the result of [Launch] or [Attach].
type StartResult struct {
	Outcome
	Location
}

// A NavigateResult is the result of [Session.Navigate].
type NavigateResult struct {
	Outcome
	Location
	// Status is the HTTP status of the document, if it came by HTTP.
	Status int `json:"status,omitempty"`
	// Signals are the alert, confirm and prompt calls that loading made.
	Signals []Signal `json:"signals,omitempty"`
}

// An ActResult is the result of [Session.Act].
type ActResult struct {
	Outcome
	Action    Action    `json:"action"`
	TargetRef TargetRef `json:"targetRef,omitempty"`
	// PageRef is set if a tab opened. It is now the current page.
	PageRef PageRef `json:"pageRef,omitempty"`
	// URL and Title are the current page's.
	URL   string `json:"url"`
	Title string `json:"title"`
	// Status is the current document's HTTP status, if that is 400 or more.
	Status    int        `json:"status,omitempty"`
	Changes   []Change   `json:"changes"`
	Downloads []Download `json:"downloads,omitempty"`
	// Signals are those that were not there before.
	Signals []Signal `json:"signals"`
}

// A Change is one kind of effect that an action had.
type Change string

// The changes, in the order in which a result lists them.
const (
	ChangePageOpened  Change = "page_opened"
	ChangePageClosed  Change = "page_closed"
	ChangeDocument    Change = "document" // a new document, which retires refs
	ChangeURL         Change = "url"      // within the same document
	ChangeRequest     Change = "request"  // the page sent one
	ChangeDownload    Change = "download"
	ChangeFileChooser Change = "file_chooser" // one opened, and got no files
	ChangeDialog      Change = "dialog"       // alert, confirm or prompt
	ChangeValue       Change = "value"        // of any control; checking and selecting too
	ChangeContent     Change = "content"      // elements, attributes, text or visibility
	ChangeScroll      Change = "scroll"       // by the action scroll
	ChangeFocus       Change = "focus"        // to somewhere other than the target
)

// An ExtractResult is the result of [Session.Extract].
type ExtractResult struct {
	Outcome
	Data json.RawMessage `json:"data"`
}

// A ScreenshotResult is the result of [Session.Screenshot].
type ScreenshotResult struct {
	Outcome
	Location
	Path string `json:"path"`
}

// A StatusResult is the result of [Session.Status].
type StatusResult struct {
	Outcome
	Alive bool `json:"alive"`
	// PageRef, URL and Title are the current page's, if there is one.
	PageRef PageRef `json:"pageRef,omitempty"`
	URL     string  `json:"url,omitempty"`
	Title   string  `json:"title,omitempty"`
	// Pages lists the open tabs when there are several.
	Pages []Location `json:"pages,omitempty"`

	// The rest is set while a protected value is on a tab, the newest if there are several.
	ProtectedExposureActive bool    `json:"protectedExposureActive,omitempty"`
	ExposedPageRef          PageRef `json:"exposedPageRef,omitempty"`
	Host                    string  `json:"host,omitempty"`
	*Exposure
}
