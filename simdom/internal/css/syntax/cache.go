package syntax

import (
	"strings"
	"sync"
)

// A Cache remembers what was parsed from a text. It holds at most twice its
// budget of text: when the young half is full, the old half is dropped.
type Cache[T any] struct {
	Budget int

	mu         sync.Mutex
	young, old map[string]T
	used       int
}

// entryOverhead is charged for each entry, so that short texts are bounded too.
const entryOverhead = 64

// Get returns what parse makes of text. It is safe for concurrent use.
func (c *Cache[T]) Get(text string, parse func(string) T) T {
	cost := len(text) + entryOverhead
	if cost > c.Budget {
		return parse(text)
	}
	c.mu.Lock()
	parsed, young := c.young[text]
	old := false
	if !young {
		parsed, old = c.old[text]
	}
	c.mu.Unlock()
	if young {
		return parsed
	}

	text = strings.Clone(text) // it may be a slice of a whole page
	if !old {
		parsed = parse(text)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.young == nil || c.used+cost > c.Budget {
		c.young, c.old, c.used = map[string]T{}, c.young, 0
	}
	c.young[text] = parsed
	c.used += cost
	return parsed
}
