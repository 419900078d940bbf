package chrome_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome"
	"github.com/agentbrowse-go/agentbrowse/engine/chrome/chrometest"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

var form = site{"/": `<title>Form</title><input>`}

func ownPool(t *testing.T) *chrome.Pool {
	chrometest.Binary(t)
	pool := chrome.NewPool(chrome.Backend{})
	t.Cleanup(func() { must(t, pool.Close()) })
	return pool
}

func (v visit) processes() map[string][]int {
	ids, err := chrome.Processes(v.t.Context(), v.Browser)
	must(v.t, err)
	return ids
}

func signal(ids []int, sig syscall.Signal) {
	for _, id := range ids {
		_ = syscall.Kill(id, sig)
	}
}

// interrupt freezes processes so that the call can't end, and then strikes, as
// soon as the call has had time to send them something.
func interrupt(ctx context.Context, ids []int, call func(context.Context) error, strike func()) error {
	signal(ids, syscall.SIGSTOP)
	defer time.AfterFunc(20*time.Millisecond, strike).Stop()
	return call(ctx)
}

func TestChromeIsKilledDuringEachCall(t *testing.T) {
	pool := ownPool(t)
	for name := range (visit{}).allCalls(0) {
		v := launch(t, pool, serving(form)).open(home) // in a new Chrome each time
		ids := v.processes()["browser"]
		err := interrupt(t.Context(), ids, v.allCalls(v.find("input").ID)[name], func() { signal(ids, syscall.SIGKILL) })
		if !errors.Is(err, driver.ErrDisconnected) {
			t.Errorf("%s returned %v", name, err)
		}
		if err := v.Reconnect(t.Context()); !errors.Is(err, driver.ErrDisconnected) {
			t.Errorf("Reconnect returned %v", err)
		}
	}
}

func TestARendererIsKilledDuringEachCall(t *testing.T) {
	v := launch(t, ownPool(t), serving(form))
	for name := range v.calls(0) {
		v.open(home).hasTitle("Form")
		ids := v.processes()["renderer"]
		err := interrupt(t.Context(), ids, v.calls(v.find("input").ID)[name], func() { signal(ids, syscall.SIGKILL) })
		if err == nil || !strings.Contains(err.Error(), "crashed") {
			t.Errorf("%s returned %v", name, err)
		}
		if page := v.current(); page.ID != v.page {
			t.Errorf("after %s the page is %+v", name, page)
		}
	}
}

func TestTheContextEndsDuringEachCall(t *testing.T) {
	v := launch(t, ownPool(t), serving(form))
	for name := range v.allCalls(0) {
		v.open(home).hasTitle("Form")
		ids := v.processes()["browser"]
		ctx, cancel := context.WithCancel(t.Context())
		if err := interrupt(ctx, ids, v.allCalls(v.find("input").ID)[name], cancel); !errors.Is(err, context.Canceled) {
			t.Errorf("%s returned %v", name, err)
		}
		signal(ids, syscall.SIGCONT)
	}
}

// shortTempDir makes a new folder the place for temporary files. Chrome puts a
// socket there, whose path can't be as long as those of t.TempDir.
func shortTempDir(t *testing.T) string {
	dir, err := os.MkdirTemp("", "t")
	must(t, err)
	t.Cleanup(func() { os.RemoveAll(dir) })
	t.Setenv("TMPDIR", dir)
	return dir
}

// eventually waits for what others do after our part is done, such as dying.
func eventually(t *testing.T, complaint func() string) {
	t.Helper()
	poll := time.NewTicker(10 * time.Millisecond)
	defer poll.Stop()
	for start := time.Now(); complaint() != ""; <-poll.C {
		if time.Since(start) > 20*time.Second {
			t.Fatal(complaint())
		}
	}
}

// leftovers names the files in a folder, and the processes that were told of it.
func leftovers(dir string) string {
	var left []string
	files, _ := os.ReadDir(dir)
	for _, file := range files {
		left = append(left, file.Name())
	}
	processes, _ := os.ReadDir("/proc")
	for _, process := range processes {
		if line, _ := os.ReadFile("/proc/" + process.Name() + "/cmdline"); strings.Contains(string(line), dir+"/") {
			left = append(left, string(line))
		}
	}
	return strings.Join(left, "\n")
}

func TestCloseLeavesNothing(t *testing.T) {
	chrometest.Binary(t)
	dir := shortTempDir(t)
	goroutines := runtime.NumGoroutine()
	v := launch(t, chrome.Backend{}, serving(framed)).open(home)
	if leftovers(dir) == "" {
		t.Fatal("a running Chrome does not show")
	}
	must(t, v.Close(t.Context()))
	if files, _ := os.ReadDir(dir); len(files) > 0 {
		t.Errorf("Close left %v", files)
	}

	brief, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	if b, err := (chrome.Backend{}).Launch(brief, driver.Environment{}); err == nil {
		must(t, b.Close(t.Context()))
	} else if !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("a launch that ran out of time returned %v", err)
	}
	eventually(t, func() string {
		if now := runtime.NumGoroutine(); now > goroutines {
			return fmt.Sprintf("%d goroutines became %d", goroutines, now)
		}
		return leftovers(dir)
	})
}

func TestChromeDiesWithItsParent(t *testing.T) {
	const role, started = "ABTEST_TEST_PARENT", "Chrome runs"
	chrometest.Binary(t)
	if os.Getenv(role) != "" {
		launch(t, chrome.Backend{}, serving(framed)).open(home)
		fmt.Println(started)
		_, _ = io.Copy(io.Discard, os.Stdin)
		return
	}
	dir := shortTempDir(t)
	parent := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	parent.Env = append(os.Environ(), role+"=1")
	_, err := parent.StdinPipe()
	must(t, err)
	output, err := parent.StdoutPipe()
	must(t, err)
	must(t, parent.Start())
	line, _ := bufio.NewReader(output).ReadString('\n')
	running := leftovers(dir)
	must(t, parent.Process.Kill())
	_ = parent.Wait()
	if strings.TrimSpace(line) != started || running == "" {
		t.Fatalf("the parent printed %q, and Chrome showed as %q", line, running)
	}
	eventually(t, func() string { return leftovers(dir) })
}

func TestABinaryThatIsNotChrome(t *testing.T) {
	binary := t.TempDir() + "/not chrome"
	must(t, os.WriteFile(binary, []byte("#!/bin/sh\necho libnss3 is missing >&2\n"), 0o700))
	dir := shortTempDir(t)
	for path, want := range map[string]string{binary: "libnss3 is missing", binary + " at all": "no such file"} {
		_, err := chrome.Backend{Binary: path}.Launch(t.Context(), driver.Environment{})
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), path) {
			t.Errorf("launching %s: %v; want %q", path, err, want)
		}
	}
	eventually(t, func() string { return leftovers(dir) })
}
