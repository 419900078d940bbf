//go:build !linux

package process

// MeasuresMemory says whether [Process.Memory] works on this system.
const MeasuresMemory = false

// Memory is known on Linux alone.
func (*Process) Memory(int) int { return 0 }
