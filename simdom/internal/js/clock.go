package js

import "time"

// Virtual time stands still while a script runs, so a script that waits by
// watching the clock would never end. Once it has looked freeLooks times at the
// same instant, each further look moves the scripts' clock on.
const (
	freeLooks = 1000
	lookTime  = 100 * time.Microsecond
)

// A drift is how far the scripts' clock has run ahead of the browser's.
type drift struct {
	ahead   time.Duration
	instant time.Time
	looks   int
}

func (d *drift) look(now time.Time) time.Duration {
	if !now.Equal(d.instant) {
		d.instant, d.looks = now, 0
	}
	if d.looks++; d.looks > freeLooks {
		d.ahead += lookTime
	}
	return d.ahead
}

// Now is the time that Date shows.
func (r *Realm) Now() time.Time {
	now := r.Host.Now()
	return now.Add(r.drift.look(now))
}

// Elapsed is performance.now, in milliseconds.
func (r *Realm) Elapsed() float64 {
	return Milliseconds(r.Host.Elapsed() + r.drift.look(r.Host.Now()))
}

// Milliseconds returns a duration as scripts count it.
func Milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
