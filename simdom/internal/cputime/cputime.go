// Package cputime tells how much CPU time the process has had. Unlike real
// time, that does not grow when other programs keep the machine busy.
package cputime

import "time"

// Used returns the CPU time of all the process's threads, or 0 if it is unknown.
func Used() time.Duration { return used() }
