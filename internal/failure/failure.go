// Package failure makes the engine's errors for the packages that are built on it.
package failure

import (
	"fmt"

	"github.com/agentbrowse-go/agentbrowse/engine"
)

// New returns an error with the outcome type and remedy that the contract gives the code.
func New(code engine.Code, format string, args ...any) *engine.Error {
	err := &engine.Error{Code: code, Message: fmt.Sprintf(format, args...)}
	for _, row := range engine.Contract() {
		if row.Code == code {
			err.OutcomeType, err.Reason = row.OutcomeType, row.Remedy
			break
		}
	}
	return err
}
