package vm

import (
	"runtime"
	"time"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/cputime"
)

// A stopwatch measures the CPU time of one goroutine. It locks the goroutine to
// its thread while it runs, so that the thread's clock counts nothing else.
//
// Reading that clock is a system call, which most calls of the browser are too
// short to be worth. So a stopwatch counts only from its first reading on.
type stopwatch struct {
	thread  cputime.Thread
	running bool
	wanted  bool          // it has been read
	since   time.Duration // on the thread's clock
	total   time.Duration
}

func (s *stopwatch) start() {
	runtime.LockOSThread()
	s.thread, s.running = cputime.CurrentThread(), true
	if s.wanted {
		s.since = s.thread.Used()
	}
}

func (s *stopwatch) stop() {
	if s.wanted {
		s.read()
	}
	s.running = false
	runtime.UnlockOSThread()
}

// read returns the time so far. Another goroutine may call it, under a lock.
func (s *stopwatch) read() time.Duration {
	if s.running {
		now := s.thread.Used()
		if s.wanted {
			s.total += now - s.since
		}
		s.since = now
	}
	s.wanted = true
	return s.total
}

func (s *stopwatch) reset() { s.wanted, s.total = false, 0 }
