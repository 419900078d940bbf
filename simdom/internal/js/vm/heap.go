package vm

import (
	"runtime"
	"runtime/metrics"
	"slices"
	"sync"
	"time"
)

// A heapShare estimates the memory that a browser's scripts hold. Go has one
// heap, so it is the growth of that heap while they were being watched.
type heapShare struct {
	base int64 // the heap without the scripts' share; 0 until first seen in a call
	held int64
	// filling is set once the heap has grown by the limit, and a third of that was in use.
	filling   bool
	collectAt int64
}

func (h *heapShare) carryOver() { h.base, h.collectAt, h.filling = 0, 0, false }

// exceeds reports whether the share is past a limit. Scripts that run at the
// same time all see the same growth, so only the likeliest is blamed for it.
func (h *heapShare) exceeds(limit int64, likeliest bool) bool {
	size, live := readMetric(heapBytes), readMetric(liveBytes)
	if h.base == 0 {
		h.base = size - h.held
	}
	h.base = min(h.base, size)
	if !likeliest {
		h.base = max(h.base, size-h.held)
		return false
	}
	h.held = max(live-h.base, 0)
	if size-h.base < limit || size < h.collectAt {
		return false
	}
	live = collect()
	h.held, h.collectAt = max(live-h.base, 0), live+limit/4
	if h.filling = h.filling || h.held >= limit/3; h.held < limit {
		return false
	}
	h.held = 0
	return true
}

// collect returns the bytes that are in use. The collector keeps whatever is
// allocated while it runs, so that is taken off.
func collect() int64 {
	before := readMetric(allocatedBytes)
	runtime.GC()
	return readMetric(liveBytes) - (readMetric(allocatedBytes) - before)
}

const (
	heapBytes      = "/memory/classes/heap/objects:bytes"
	liveBytes      = "/gc/heap/live:bytes" // as of the last collection
	allocatedBytes = "/gc/heap/allocs:bytes"
)

func readMetric(name string) int64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}

// busy lists the budgets of this process whose scripts are running.
var busy busyList

type busyList struct {
	mu      sync.Mutex
	entries []busyEntry
}

type busyEntry struct {
	budget  *Budget
	suspect bool
	spent   time.Duration
}

func (e busyEntry) likelierThan(other busyEntry) bool {
	if e.suspect != other.suspect {
		return e.suspect
	}
	return e.spent > 2*other.spent
}

// update notes a budget's state, and reports whether no other is clearly more
// likely to be the one that makes the heap grow.
func (l *busyList) update(entry busyEntry) bool {
	l.leave(entry.budget)
	l.mu.Lock()
	defer l.mu.Unlock()
	l.entries = append(l.entries, entry)
	return !slices.ContainsFunc(l.entries, func(other busyEntry) bool { return other.likelierThan(entry) })
}

func (l *busyList) leave(b *Budget) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.entries = slices.DeleteFunc(l.entries, func(e busyEntry) bool { return e.budget == b })
}
