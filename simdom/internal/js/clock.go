package js

import "time"

// Virtual time stands still while a script runs, so a script that waits by
// watching the clock would never end. Once it has read the clock freeReads times at the
// same instant, each further read moves the scripts' clock on.
const (
	freeReads = 1000
	readTime  = 100 * time.Microsecond
)

// A drift is how far the scripts' clock has run ahead of the browser's.
type drift struct {
	ahead   time.Duration
	instant time.Time
	reads   int
}

func (d *drift) read(now time.Time) time.Duration {
	if !now.Equal(d.instant) {
		d.instant, d.reads = now, 0
	}
	d.reads++
	if d.reads > freeReads {
		d.ahead += readTime
	}
	return d.ahead
}

// Now is the time that Date shows.
func (r *Realm) Now() time.Time {
	now := r.Host.Now()
	return now.Add(r.drift.read(now))
}

// Elapsed is performance.now, in milliseconds.
func (r *Realm) Elapsed() float64 {
	return Milliseconds(r.Host.Elapsed() + r.drift.read(r.Host.Now()))
}

// Milliseconds returns a duration as scripts count it.
func Milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
