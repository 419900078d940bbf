package engine

import "github.com/agentbrowse-go/agentbrowse/internal/batch"

// The engine's half of a protected fill is no part of its API: package protected
// reaches it through package batch.
func init() { batch.Write = (*Session).writeProtected }

type (
	secretBatch  = batch.Batch[TargetRef, Target, Option]
	heldValues   = batch.Held[TargetRef, Option]
	batchReport  = batch.Report[TargetRef, Location, Field]
	staleBinding = batch.StaleBinding[TargetRef]
	rejection    = batch.Rejection[TargetRef]
)
