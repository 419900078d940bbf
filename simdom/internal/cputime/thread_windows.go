package cputime

import (
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

var getThreadTimes = windows.NewLazySystemDLL("kernel32.dll").NewProc("GetThreadTimes")

func currentThread() Thread { return Thread(windows.GetCurrentThreadId()) }

func (t Thread) used() time.Duration {
	handle, err := windows.OpenThread(windows.THREAD_QUERY_LIMITED_INFORMATION, false, uint32(t))
	if err != nil {
		return Used()
	}
	defer func() { _ = windows.CloseHandle(handle) }()
	var created, exited, kernel, user syscall.Filetime
	ok, _, _ := getThreadTimes.Call(uintptr(handle), uintptr(unsafe.Pointer(&created)), uintptr(unsafe.Pointer(&exited)),
		uintptr(unsafe.Pointer(&kernel)), uintptr(unsafe.Pointer(&user)))
	if ok == 0 {
		return Used()
	}
	return duration(kernel) + duration(user)
}
