package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// megabytes are millions of bytes. Zero is unknown: memory is read from /proc, which only Linux has.
type megabytes float64

// watchMemory follows the memory of a process and its descendants. The function
// that it returns ends that, and gives the peak.
func watchMemory(pid int) (stop func() megabytes) {
	done, result := make(chan struct{}), make(chan megabytes)
	go func() {
		tick := time.NewTicker(200 * time.Millisecond)
		defer tick.Stop()
		var peak megabytes
		for {
			select {
			case <-tick.C:
				peak = max(peak, memoryOf(pid))
			case <-done:
				result <- max(peak, memoryOf(pid))
				return
			}
		}
	}()
	return func() megabytes {
		close(done)
		return <-result
	}
}

// memoryOf adds a process's highest resident size so far and its descendants'
// proportional sizes, which count once the pages that Chrome's processes share.
func memoryOf(pid int) megabytes {
	total := procField(pid, "status", "VmHWM:")
	for pending := children(pid); len(pending) > 0; pending = pending[1:] {
		total += procField(pending[0], "smaps_rollup", "Pss:")
		pending = append(pending, children(pending[0])...)
	}
	return total
}

// procField reads a size in KiB. A process that has ended has none.
func procField(pid int, file, label string) megabytes {
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/%s", pid, file))
	_, rest, _ := bytes.Cut(text, []byte("\n"+label))
	number, _, _ := bytes.Cut(rest, []byte("kB"))
	kibibytes, _ := strconv.Atoi(string(bytes.TrimSpace(number)))
	return megabytes(kibibytes) * 1024 / 1e6
}

func children(pid int) []int {
	var pids []int
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	for _, list := range lists {
		text, _ := os.ReadFile(list)
		for field := range strings.FieldsSeq(string(text)) {
			if child, err := strconv.Atoi(field); err == nil {
				pids = append(pids, child)
			}
		}
	}
	return pids
}
