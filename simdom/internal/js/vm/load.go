package vm

import "time"

// leastShare ends a script that waits, on a request say, and so uses no CPU.
const leastShare = 0.25

// A cpuShare is how much of one CPU the process has had since its first sample.
// Scripts are charged that share of their real time, so that other programs on
// a busy machine can't make them fail. The zero value is a whole CPU.
type cpuShare struct {
	since   time.Time
	used    time.Duration
	missing float64
}

func (s *cpuShare) sample(now time.Time, used time.Duration) {
	if s.since.IsZero() {
		s.since, s.used = now, used
	} else if passed := now.Sub(s.since); passed > 0 {
		s.missing = 1 - min(max(float64(used-s.used)/float64(passed), leastShare), 1)
	}
}

func (s *cpuShare) of(realTime time.Duration) time.Duration {
	return realTime - time.Duration(float64(realTime)*s.missing)
}
