package driver

// A Message is a line of a page's console.
type Message struct {
	Level Level `json:"level"`
	// Text joins a call's arguments with spaces, after those that a format such as
	// "%s" took. An error shows as its name and message, and an object by its first
	// members.
	Text string `json:"text"`
	URL  string `json:"url,omitempty"`  // of the script, if known
	Line int    `json:"line,omitempty"` // from 1, or 0 if unknown
}

// A Level says what kind of line a [Message] is.
type Level string

// The levels.
const (
	LevelLog     Level = "log" // of every method but these two
	LevelWarning Level = "warning"
	LevelError   Level = "error" // a failed console.assert too
	// LevelApproximated is the backend's own note that it gave a page an answer that
	// is not Chrome's. The Text names the API, as "HTMLCanvasElement.toDataURL".
	LevelApproximated Level = "approximated"
)
