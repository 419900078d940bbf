package chrome

import "time"

// A moment is when a page was read. One command ends with a reading and the next starts
// with one; where calls follow each other at once, that may as well be the same.
type moment struct {
	stirs int
	ended time.Time
}

// momentLength is the longest pause between calls that counts as none.
const momentLength = 100 * time.Millisecond

// moment is called before a reading, and untilNow after it.
func (b *browser) moment() moment { return moment{stirs: read(b, func() int { return b.stirs })} }

func (m moment) untilNow() moment { return moment{m.stirs, time.Now()} }

// isCurrent reports whether what was read then can be given again.
func (b *browser) isCurrent(m moment) bool {
	return b.env.Scripted && m.stirs == b.moment().stirs && time.Since(m.ended) < momentLength
}
