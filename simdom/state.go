package simdom

import (
	"context"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// State implements [driver.StateReader].
func (b *session) State(ctx context.Context) (state driver.State, err error) {
	err = b.read(ctx, func() error {
		state = b.sim.State()
		return nil
	})
	return state, err
}
