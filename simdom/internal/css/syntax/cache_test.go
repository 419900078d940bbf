package syntax

import (
	"fmt"
	"testing"
)

func TestCacheIsBounded(t *testing.T) {
	c, parsed := Cache[int]{Budget: 10 * (entryOverhead + 4)}, 0
	count := func(string) int { parsed++; return parsed }
	for i := range 1000 {
		c.Get(fmt.Sprintf("%04d", i), count)
		if got := c.Get("0000", count); got != 1 {
			t.Fatalf("an entry in use was parsed again after %d others", i)
		}
	}
	if held := len(c.young) + len(c.old); held > 20 {
		t.Errorf("holds %d entries", held)
	}
}
