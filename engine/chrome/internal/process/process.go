// Package process starts Chrome with a profile of its own, and ends it without
// leaving a process or a file behind.
package process

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/chromedp"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome/internal/wire"
)

const (
	startLimit  = time.Minute
	removeLimit = 5 * time.Second
	outputName  = "output.log"
	outputShown = 2000 // bytes, from the end
)

// A Process is a running Chrome.
type Process struct {
	Conn    *wire.Conn
	Profile string // its folder

	family *family
	cmd    *exec.Cmd
	stop   func() error
}

// Start runs a binary with the usual flags and more, and waits for its first answer.
func Start(ctx context.Context, binary string, more ...string) (*Process, error) {
	profile, err := os.MkdirTemp("", "abtest-chrome-")
	if err != nil {
		return nil, fmt.Errorf("making a profile for Chrome: %w", err)
	}
	p := &Process{Profile: profile}
	if err = writePreferences(profile); err == nil {
		err = p.spawn(binary, more)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("starting Chrome: %w", err), os.RemoveAll(profile))
	}
	p.stop = sync.OnceValue(p.end)

	ctx, cancel := context.WithTimeoutCause(ctx, startLimit, fmt.Errorf("no answer in %v", startLimit))
	defer cancel()
	_, err = wire.Call(ctx, p.Conn.Session("", func(wire.Event) {}), browser.GetVersion, cdp.Empty{})
	if err != nil {
		if ctx.Err() == nil {
			err = errors.New("it ended without speaking the DevTools protocol")
		}
		return nil, errors.Join(fmt.Errorf("starting %s: %w%s", binary, err, p.output()), p.Stop())
	}
	p.removeSocket()
	return p, nil
}

// Stop kills Chrome and removes its profile. Repeats give the same result.
func (p *Process) Stop() error { return p.stop() }

func (p *Process) spawn(binary string, more []string) error {
	output, err := os.Create(filepath.Join(p.Profile, outputName))
	if err != nil {
		return err
	}
	defer output.Close()
	commandsIn, commands, err := os.Pipe()
	if err != nil {
		return err
	}
	defer commandsIn.Close()
	answers, answersOut, err := os.Pipe()
	if err != nil {
		return errors.Join(err, commands.Close())
	}
	defer answersOut.Close()
	pipe := chromedp.NewPipeConn(answers, commands)

	// Chrome exits when this pipe closes, and so with its parent.
	args := append(flags(), "--remote-debugging-pipe", "--user-data-dir="+p.Profile)
	p.cmd = exec.Command(binary, append(args, more...)...)
	p.cmd.Stdout, p.cmd.Stderr = output, output
	// The first keeps crash reports out of the user's home; Linux reads the others.
	p.cmd.Env = append(os.Environ(), "CHROME_CONFIG_HOME="+p.Profile, "LANGUAGE=en_US", "TZ=UTC")
	if p.family, err = startFamily(p.cmd, commandsIn, answersOut, p.Profile); err != nil {
		return errors.Join(err, pipe.Close())
	}
	p.Conn = wire.New(pipe)
	return nil
}

func (p *Process) end() error {
	p.family.kill()
	_ = p.cmd.Wait() // it says that the process was killed
	p.Conn.Close()
	p.removeSocket()
	defer p.family.release()
	// A child that is still dying may hold a file, or add one.
	for start := time.Now(); ; time.Sleep(20 * time.Millisecond) {
		if err := os.RemoveAll(p.Profile); err == nil || time.Since(start) > removeLimit {
			return err
		}
	}
}

// removeSocket removes the temporary folder through which a second Chrome on
// the same profile would find this one. Only a slow, orderly exit removes it.
func (p *Process) removeSocket() {
	socket, err := os.Readlink(filepath.Join(p.Profile, "SingletonSocket"))
	if err != nil {
		return
	}
	folder := filepath.Dir(socket)
	for _, name := range []string{socket, filepath.Join(folder, "SingletonCookie"), folder} {
		_ = os.Remove(name) // gone already, the second time
	}
}

func (p *Process) output() string {
	printed, _ := os.ReadFile(filepath.Join(p.Profile, outputName))
	text := strings.TrimSpace(string(printed[max(0, len(printed)-outputShown):]))
	if text == "" {
		return ""
	}
	return "; it printed:\n" + text
}
