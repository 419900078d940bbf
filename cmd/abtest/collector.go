package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// Scripts make much garbage, and by default Go collects a small heap very often.
const (
	// roomyHeap is how large garbage may make a small heap.
	roomyHeap = 140 << 20
	// heavyHeap is what the heaviest forms hold. Up to there, garbage may not double the heap.
	heavyHeap = 190 << 20
	// heapTarget makes the collector work harder before garbage takes the process past 1 GB.
	heapTarget = 700 << 20

	leastPercent, usualPercent, mostPercent = 30, 100, 400
	// firstPercent puts off the first collection until the heap has 64 MiB.
	firstPercent = 1600
)

// tuneCollector leaves alone what the user has set.
func tuneCollector() {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(heapTarget)
	}
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(firstPercent)
		afterCollection(retune)
	}
}

func afterCollection(f func()) {
	runtime.AddCleanup(new(*byte), func(f func()) { f() }, f)
}

func retune() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(percentFor(live[0].Value.Uint64()))
	afterCollection(retune)
}

func percentFor(liveBytes uint64) int {
	toReach := func(heap uint64) int { return int(100*heap/max(liveBytes, 1)) - 100 }
	if liveBytes > heavyHeap {
		return usualPercent
	}
	if toReach(heavyHeap) < usualPercent {
		return max(toReach(heavyHeap), leastPercent)
	}
	return min(max(toReach(roomyHeap), usualPercent), mostPercent)
}
