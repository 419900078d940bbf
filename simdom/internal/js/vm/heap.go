package vm

import (
	"bytes"
	"runtime"
	"runtime/metrics"
	"runtime/pprof"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/google/pprof/profile"
)

// A census says who held the heap right after a collection.
type census struct {
	live int64
	// floating is what was allocated meanwhile. A collection keeps that, garbage or not.
	floating int64
	// held is nil if the whole heap was too small for that to matter.
	held map[owner]int64
	// made is what each has allocated since the process began.
	made map[owner]int64
}

// floatingOf bounds an owner's part of what floats: it has made no more since an earlier census.
func (c *census) floatingOf(o owner, earlier *census) int64 {
	if earlier == nil || earlier.held == nil {
		return c.floating
	}
	return min(c.floating, c.made[o]-earlier.made[o]+c.made[someScript]-earlier.made[someScript])
}

var (
	takingCensus sync.Mutex
	lastCensus   atomic.Pointer[census]
)

// takeCensus collects garbage, unless another browser has done so since the
// census that the caller knows. It finds the owners if worthAsking bytes are live.
func takeCensus(known *census, worthAsking int64) *census {
	takingCensus.Lock()
	defer takingCensus.Unlock()
	if last := lastCensus.Load(); last != known {
		return last
	}
	before := readMetric(allocatedBytes)
	runtime.GC()
	taken := &census{live: readMetric(liveBytes)}
	if taken.live >= worthAsking {
		taken.held, taken.made = readHeapProfile()
	}
	taken.floating = readMetric(allocatedBytes) - before
	lastCensus.Store(taken)
	return taken
}

// readHeapProfile returns by owner the bytes in use, and all that were allocated. Go samples an
// allocation every 512 KiB, which is exact enough for a limit of hundreds of MiB.
func readHeapProfile() (held, made map[owner]int64) {
	held, made = map[owner]int64{}, map[owner]int64{}
	var encoded bytes.Buffer
	_ = pprof.Lookup("heap").WriteTo(&encoded, 0) // a buffer takes everything
	heap, err := profile.Parse(&encoded)
	if err != nil {
		return held, made
	}
	column := func(name string) int {
		return slices.IndexFunc(heap.SampleType, func(t *profile.ValueType) bool { return t.Type == name })
	}
	inUse, allocated := column("inuse_space"), column("alloc_space")
	for _, sample := range heap.Sample {
		o := ownerOf(sample.Location)
		held[o] += sample.Value[inUse]
		made[o] += sample.Value[allocated]
	}
	return held, made
}

// A heapShare follows what one browser's scripts hold. A census is dear, so one
// is taken only when the heap has grown by enough to put them past their limit.
type heapShare struct {
	owner owner

	mu     sync.Mutex
	known  *census
	atMost int64 // what they held then
	floor  int64 // the smallest that the heap has been since; 0 until first seen
	// unclaimed is the least that [someScript] was seen to hold. What it gains counts as theirs.
	unclaimed *int64
}

// What floats may be garbage, and a script gets the benefit of that doubt. But one that doubles its
// data makes as much during any collection as it held before, so the benefit ends at a ceiling.
const (
	// leastCeiling is well above the garbage that one script makes during a collection on a busy machine.
	leastCeiling = 640 << 20
	leastBenefit = 128 << 20
)

// exceeds reports whether the scripts hold more than limit.
func (h *heapShare) exceeds(limit int64) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	size := readMetric(heapBytes)
	if h.floor == 0 {
		h.known, h.floor = lastCensus.Load(), size
	}
	h.floor = min(h.floor, size)
	// A heap that others have made large is not collected much more often for this.
	room := max(limit-h.atMost, limit/8, (h.floor-h.atMost)/4)
	if size-h.floor < room && lastCensus.Load() == h.known {
		return false
	}
	earlier := h.known
	h.known = takeCensus(earlier, limit/2)
	h.floor, h.atMost = h.known.live, h.known.live
	if h.known.held == nil {
		return false
	}
	unclaimed := h.known.held[someScript]
	if h.unclaimed == nil || unclaimed < *h.unclaimed {
		h.unclaimed = &unclaimed
	}
	h.atMost = h.known.held[h.owner] + unclaimed - *h.unclaimed
	return h.atMost-h.known.floatingOf(h.owner, earlier) > limit || h.atMost > max(limit+leastBenefit, leastCeiling)
}

const (
	heapBytes      = "/memory/classes/heap/objects:bytes"
	allocatedBytes = "/gc/heap/allocs:bytes"
	liveBytes      = "/gc/heap/live:bytes" // as of the last collection
)

func readMetric(name string) int64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}
