package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"time"

	"github.com/agentbrowse-go/agentbrowse/harness"
)

// maxBeforeLines is how much of a failed command's output is shown.
const maxBeforeLines = 20

// runBefore runs the command of --before in the system's shell.
func (f *suiteFlags) runBefore(ctx context.Context, scenario string, _ harness.BackendName) error {
	ctx, cancel := context.WithTimeout(ctx, f.options.Timeout)
	defer cancel()
	words := []string{"sh", "-c"}
	if runtime.GOOS == "windows" {
		words = []string{"powershell", "-NoProfile", "-Command"}
	}
	// The output goes to a file, as a server that the command starts would hold a pipe open.
	output, err := os.CreateTemp("", "abtest-before-")
	if err != nil {
		return err
	}
	defer os.Remove(output.Name())
	defer output.Close()
	cmd := exec.CommandContext(ctx, words[0], append(words[1:], f.before)...)
	cmd.Env = append(os.Environ(), "ABTEST_SCENARIO="+scenario)
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = output, output, time.Second
	err = cmd.Run()
	switch {
	case err == nil:
		return nil
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		err = fmt.Errorf("it took more than %v; raise that with --timeout", f.options.Timeout)
	}
	said, _ := os.ReadFile(output.Name()) // the failure stands without it
	lines := strings.Split(strings.TrimSpace(string(said)), "\n")
	last := strings.TrimRight("\n  "+strings.Join(lines[max(0, len(lines)-maxBeforeLines):], "\n  "), " \n")
	return fmt.Errorf("the command of --before failed, so the scenario did not run: %w%s", err, last)
}
