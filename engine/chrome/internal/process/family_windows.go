package process

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
)

// A family is Chrome and its children, which it keeps in a job that ends with it.
type family struct{ chrome *os.Process }

func startFamily(cmd *exec.Cmd, commands, answers *os.File, _ string) (*family, error) {
	in, out := syscall.Handle(commands.Fd()), syscall.Handle(answers.Fd())
	cmd.SysProcAttr = &syscall.SysProcAttr{AdditionalInheritedHandles: []syscall.Handle{in, out}}
	cmd.Args = append(cmd.Args, fmt.Sprintf("--remote-debugging-io-pipes=%d,%d", in, out))
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return &family{cmd.Process}, nil
}

func (f *family) kill() {
	_ = f.chrome.Kill() // it fails if Chrome has died
}

func (f *family) release() {}
