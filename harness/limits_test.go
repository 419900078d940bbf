package harness_test

import (
	"context"
	"sync/atomic"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/harness"
	"github.com/agentbrowse-go/agentbrowse/simdom"
)

// crowdedOnce is a simulator whose first browser finds next to no memory left.
type crowdedOnce struct {
	simdom.Backend
	launches atomic.Int32
}

func (c *crowdedOnce) Launch(ctx context.Context, env driver.Environment) (driver.Browser, error) {
	if c.launches.Add(1) == 1 {
		env.Limits.ScriptMemory = 1 << 10
	}
	return c.Backend.Launch(ctx, env)
}

func TestAMemoryFailureInAParallelRunIsTriedAgainAlone(t *testing.T) {
	for parallel, status := range map[int]harness.Status{1: harness.Fail, 2: harness.Pass} {
		dir := write(t, t.TempDir(), files{"login.html": loginPage + "<script>'x'.repeat(1e5)</script>", "a.yaml": observeLogin})
		backends := harness.Backends{{Name: harness.Sim, Launcher: &crowdedOnce{}}}
		if got := run(t, dir, backends, harness.Options{Update: true, Parallel: parallel})[0]; got.Status != status {
			t.Errorf("with %d at once: got %s %v, want %s", parallel, got.Status, got.Failures, status)
		}
	}
}
