package cputime

import (
	"os"
	"syscall"
	"time"
	"unsafe"
)

func currentThread() Thread {
	id, _, _ := syscall.RawSyscall(syscall.SYS_THREAD_SELFID, 0, 0, 0)
	return Thread(id)
}

// threadInfo is struct proc_threadinfo. Its times are in nanoseconds.
type threadInfo struct {
	user, system uint64
	_            [96]byte
}

// used makes the call behind proc_pidinfo, which only cgo could reach by name.
func (t Thread) used() time.Duration {
	const pidInfo, threadByID = 2, 15
	var info threadInfo
	_, _, errno := syscall.Syscall6(syscall.SYS_PROC_INFO, pidInfo, uintptr(os.Getpid()), threadByID, uintptr(t),
		uintptr(unsafe.Pointer(&info)), unsafe.Sizeof(info))
	if errno != 0 {
		return Used()
	}
	return time.Duration(info.user + info.system)
}
