package chrome_test

import (
	"testing"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome/chrometest"
	"github.com/agentbrowse-go/agentbrowse/engine/driver/drivertest"
)

func TestConformance(t *testing.T) {
	launcher := chrometest.Launcher(t)
	for _, c := range drivertest.Cases(drivertest.Scripts | drivertest.Pixels) {
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			if err := c.Check(t.Context(), launcher); err != nil {
				t.Error(err)
			}
		})
	}
}
