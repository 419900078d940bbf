package chrome

import (
	"sync"
	"time"
)

const (
	// lull is how long after a page's last answer we take its renderer to be busy with it.
	lull = 10 * time.Millisecond
	// longestDelay bounds the wait for a page to load.
	longestDelay = 250 * time.Millisecond
)

// Chores are the making and removing of browser contexts that nobody waits for. Each
// holds Chrome's main thread, which all commands and requests pass through, for
// tens of milliseconds. So they wait until a renderer is busy with a new page.
type chores struct {
	mu      sync.Mutex
	waiting []func()
	timer   *time.Timer
}

func (c *chores) add(chore func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.waiting) == 0 {
		c.timer = time.AfterFunc(longestDelay, c.start)
	}
	c.waiting = append(c.waiting, chore)
}

// noteAnswer says that a renderer has just got a document, or something that one needs.
func (c *chores) noteAnswer() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.waiting) > 0 {
		c.timer.Reset(lull)
	}
}

// start runs those that wait, each in a goroutine.
func (c *chores) start() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, chore := range c.waiting {
		c.timer.Stop()
		go chore()
	}
	c.waiting = nil
}
