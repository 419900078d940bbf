package cputime

import (
	"time"

	"golang.org/x/sys/unix"
)

func currentThread() Thread { return Thread(unix.Gettid()) }

func (t Thread) used() time.Duration {
	// This is how the kernel names a thread's clock, as pthread_getcpuclockid does.
	const scheduledTimeOfThread = 6
	var spec unix.Timespec
	if unix.ClockGettime(^int32(t)<<3|scheduledTimeOfThread, &spec) != nil {
		return Used()
	}
	return time.Duration(spec.Nano())
}
