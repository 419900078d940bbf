package fit

import (
	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/internal/batch"
)

// A Control is what a value must be fitted to.
type Control struct {
	engine.Target
	batch.Details
}
