package browser

import (
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// leastPause is the shortest gap between calls that is the caller's own doing.
const leastPause = time.Millisecond

// pauses adds up the real time that a caller spends between calls.
type pauses struct {
	lastCall time.Time // when it ended
	owed     time.Duration
}

// catchUp lets that time pass on the pages. It waits until there is a noticeable
// amount, so that calls which follow each other closely stay repeatable.
func (b *Browser) catchUp() {
	if b.env.Scripted || b.lastCall.IsZero() {
		return
	}
	if pause := time.Since(b.lastCall); pause >= leastPause {
		b.owed += pause
	}
	if b.owed < driver.QuickAnswer {
		return
	}
	passed := b.owed
	b.owed = 0
	b.loop.Begin(b.ctx)
	b.loop.CatchUp(passed, b.proceed)
}
