//go:build !linux && !windows && !darwin

package cputime

import "time"

func currentThread() Thread { return 0 }

func (Thread) used() time.Duration { return Used() }
