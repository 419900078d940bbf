// Package cputime tells how much CPU time the process, or one of its threads,
// has had. Unlike real time, that does not grow when the machine is busy.
package cputime

import "time"

// Used returns the CPU time of all the process's threads, or 0 if it is unknown.
func Used() time.Duration { return used() }

// A Thread is one of the operating system's.
type Thread uint64

// CurrentThread returns the caller's thread. It stays the caller's only under
// [runtime.LockOSThread].
func CurrentThread() Thread { return currentThread() }

// Used returns the thread's CPU time, or the process's where the system does not
// tell. Any goroutine may ask.
func (t Thread) Used() time.Duration { return t.used() }
