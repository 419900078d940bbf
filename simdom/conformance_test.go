package simdom_test

import (
	"testing"

	"github.com/agentbrowse-go/agentbrowse/engine/driver/drivertest"
	"github.com/agentbrowse-go/agentbrowse/simdom"
)

func TestConformance(t *testing.T) {
	for _, c := range drivertest.Cases(drivertest.Scripts | drivertest.Pixels) {
		t.Run(c.Name, func(t *testing.T) {
			if err := c.Check(t.Context(), simdom.Backend{}); err != nil {
				t.Error(err)
			}
		})
	}
}
