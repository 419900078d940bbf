package process

import (
	"fmt"
	"os"
	"syscall"
)

// MeasuresMemory says whether [Process.Memory] works on this system.
const MeasuresMemory = true

// Memory returns the bytes that one of Chrome's processes holds by itself. It
// is 0 for an id outside the family, as one from a Chrome in a container is.
func (p *Process) Memory(id int) int {
	if group, err := syscall.Getpgid(id); err != nil || group != p.family.group {
		return 0
	}
	var mapped, resident, shared int
	pages, _ := os.ReadFile(fmt.Sprintf("/proc/%d/statm", id)) // it may have just ended
	if _, err := fmt.Sscan(string(pages), &mapped, &resident, &shared); err != nil {
		return 0
	}
	return (resident - shared) * os.Getpagesize()
}
