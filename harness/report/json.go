package report

import (
	"encoding/json"
	"io"

	"github.com/agentbrowse-go/agentbrowse/harness"
)

// A JSON reporter writes a line for each result.
type JSON struct{ encoder *json.Encoder }

// NewJSON returns a reporter that writes JSON Lines to w.
func NewJSON(w io.Writer) JSON {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return JSON{encoder}
}

// Add writes the results at once.
func (j JSON) Add(results []harness.Result) error {
	for i := range results {
		if err := j.encoder.Encode(&results[i]); err != nil {
			return err
		}
	}
	return nil
}

// Finish writes nothing: every line is a result.
func (JSON) Finish(Summary) error { return nil }
