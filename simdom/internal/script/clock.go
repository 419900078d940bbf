package script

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

// now is the time that Date shows.
func (r *realm) now() time.Time {
	now := r.browser.Now()
	return now.Add(r.drift.look(now))
}

// elapsed is performance.now, in milliseconds.
func (r *realm) elapsed() float64 {
	return milliseconds(r.window.Elapsed() + r.drift.look(r.browser.Now()))
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
