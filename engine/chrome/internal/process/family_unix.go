//go:build unix

package process

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"syscall"
)

// janitorScript cleans up after a parent that died without calling Stop: only
// then does its input end. It tries twice, as a dying child may add a file.
const janitorScript = `read line; kill -s KILL -- "-$1"; rm -rf "$2"; sleep 1; rm -rf "$2"`

// A family is Chrome and its children: a process group.
type family struct {
	group    int
	janitor  *exec.Cmd
	lifeline io.Closer // held so that the janitor's input stays open
}

func startFamily(cmd *exec.Cmd, commands, answers *os.File, profile string) (*family, error) {
	cmd.ExtraFiles = []*os.File{commands, answers}
	// A session of its own is a process group too, and Linux shares the CPU by session.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	f := &family{group: cmd.Process.Pid}
	f.janitor = exec.Command("/bin/sh", "-c", janitorScript, "abtest-janitor", strconv.Itoa(f.group), profile)
	f.janitor.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // out of the reach of Ctrl-C
	var err error
	if f.lifeline, err = f.janitor.StdinPipe(); err == nil {
		err = f.janitor.Start()
	}
	if err != nil {
		f.kill()
		_ = cmd.Wait() // it says that the process was killed
		return nil, fmt.Errorf("starting the shell that cleans up after it: %w", err)
	}
	return f, nil
}

// kill must come before the wait for Chrome, which frees the group's number.
func (f *family) kill() {
	_ = syscall.Kill(-f.group, syscall.SIGKILL) // it fails if all have died
}

func (f *family) release() {
	_ = f.janitor.Process.Kill()
	_ = f.janitor.Wait()
}
