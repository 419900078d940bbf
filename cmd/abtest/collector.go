package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// Scripts make much garbage, and by default Go collects a small heap very often.
const (
	// roomyHeap is how large garbage may make a small heap. A large one gets Go's default.
	roomyHeap = 160 << 20
	// heapTarget makes the collector work harder before garbage takes the process past 1 GB.
	heapTarget = 700 << 20

	usualPercent, mostPercent = 100, 400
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
	percent := int(100*roomyHeap/max(live[0].Value.Uint64(), 1)) - 100
	debug.SetGCPercent(min(max(percent, usualPercent), mostPercent))
	afterCollection(retune)
}
