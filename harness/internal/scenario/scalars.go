package scenario

import (
	"errors"
	"math"
	"strconv"
	"strings"
	"time"
)

// A choice is a string that has one of a few values.
type choice interface{ choices() []string }

// The choices of the format.
type (
	// A Backend is "sim" or "chrome".
	Backend string
	// An Action is what an act does.
	Action string
	// A Fault is a way to break the browser.
	Fault string
	// An AssistiveMode is [Replay].
	AssistiveMode string
	// An AnswerError is how a scripted call of the model fails.
	AnswerError string
	// A CandidateType is the type of a candidate's value.
	CandidateType string
	// A Confidence ranks group candidates.
	Confidence string
	// A Reach is "global" or "host".
	Reach string
	// A Policy says whether a model may help with a field.
	Policy string
)

// The choices that the harness itself acts on.
const (
	Chrome Backend = "chrome"

	ConnectionLost  Fault = "connection_lost"
	PageClosed      Fault = "page_closed"
	SnapshotError   Fault = "snapshot_error"
	InputError      Fault = "input_error"
	ScreenshotError Fault = "screenshot_error"
	CloseError      Fault = "close_error"

	Replay    AssistiveMode = "replay"
	Truncated AnswerError   = "truncated"
)

func (Backend) choices() []string { return []string{"sim", string(Chrome)} }
func (Action) choices() []string {
	return []string{"click", "fill", "type", "select", "press", "hover", "scroll", "upload"}
}

func (AssistiveMode) choices() []string { return []string{string(Replay)} }
func (AnswerError) choices() []string   { return []string{string(Truncated), "failed"} }
func (CandidateType) choices() []string { return []string{"text", "email", "tel", "number", "date"} }
func (Confidence) choices() []string    { return []string{"high", "medium", "low"} }
func (Reach) choices() []string         { return []string{"global", "host"} }
func (Policy) choices() []string        { return []string{"deterministic_only", "llm_assisted"} }

func (Fault) choices() []string {
	return []string{
		string(ConnectionLost), string(PageClosed), string(SnapshotError),
		string(InputError), string(ScreenshotError), string(CloseError),
	}
}

// A Duration is written with its unit.
type Duration time.Duration

// UnmarshalText reads a duration such as "2s".
func (d *Duration) UnmarshalText(text []byte) error {
	parsed, err := time.ParseDuration(strings.ReplaceAll(string(text), " ", ""))
	if err != nil || parsed < 0 {
		return errors.New("must be a duration with its unit, as 500ms, 2s or 5m")
	}
	*d = Duration(parsed)
	return nil
}

// A Size is a number of bytes.
type Size int

// UnmarshalText reads a size such as "4096" or "10MiB".
func (s *Size) UnmarshalText(text []byte) error {
	digits := strings.TrimRight(string(text), " KMGiB")
	unit := map[string]int{"": 1, "B": 1, "KiB": 1 << 10, "MiB": 1 << 20, "GiB": 1 << 30}[strings.TrimSpace(string(text[len(digits):]))]
	n, err := strconv.Atoi(digits)
	if err != nil || unit == 0 || n < 0 || n > math.MaxInt/unit {
		return errors.New("must be a size in bytes, KiB, MiB or GiB, as 20MiB")
	}
	*s = Size(n * unit)
	return nil
}

// A Time is in UTC unless it names its offset.
type Time time.Time

// UnmarshalText reads an ISO 8601 date, with or without a time.
func (t *Time) UnmarshalText(text []byte) error {
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", "2006-01-02T15:04", time.DateOnly} {
		if parsed, err := time.Parse(layout, strings.Replace(string(text), " ", "T", 1)); err == nil {
			*t = Time(parsed)
			return nil
		}
	}
	return errors.New("must be an ISO 8601 date or time, as 2030-05-17 or 2030-05-17T09:30:00Z")
}
