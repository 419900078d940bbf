package vm

import (
	"testing"
	"time"
)

func TestScriptsAreChargedTheirShareOfTheCPU(t *testing.T) {
	const passed = 8 * time.Second
	for used, want := range map[time.Duration]time.Duration{2 * passed: passed, passed / 2: passed / 2, 0: passed / 4} {
		var share cpuShare
		start := time.Unix(1, 0)
		share.sample(start, time.Hour)
		share.sample(start.Add(passed), time.Hour+used)
		if got := share.of(passed); got != want {
			t.Errorf("with %v of CPU in %v, scripts are charged %v, want %v", used, passed, got, want)
		}
	}
}
