package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A contender is something that does the job. A peer's name is its script's.
type contender string

const (
	simulator     contender = "sim"
	chromeBackend contender = "chrome"
	playwright    contender = "playwright"
	happyDOM      contender = "happy-dom"
	jsdom         contender = "jsdom"
	floor         contender = "floor"
)

var (
	peers      = []contender{happyDOM, jsdom, playwright}
	contenders = []contender{simulator, happyDOM, jsdom, chromeBackend, playwright, floor}
)

func (c contender) title() string {
	switch c {
	case simulator:
		return "abtest, simulator"
	case chromeBackend:
		return "abtest, Chrome"
	case playwright:
		return "Playwright"
	case floor:
		return "The floor: parsing alone"
	}
	return string(c)
}

func (c contender) isPeer() bool { return slices.Contains(peers, c) }

// maxPages is the most that any contender asks for.
const maxPages = 300

// pace is how many scenarios a contender runs in a round, before it is timed and then timed.
func (c contender) pace() (warmUp, timed int) {
	switch c {
	case simulator, floor:
		return 50, maxPages - 50
	case happyDOM, jsdom:
		return 10, 15
	}
	return 3, 10
}

// A lab has the programs that are measured.
type lab struct {
	root   string // of the repository
	dir    string // for temporary files
	self   string // this program, which is also the worker of the contenders in Go
	cli    string
	chrome string
}

// task asks for a suite's first scenarios.
func (l lab) task(s suite, warmUp, timed int) task {
	return task{
		Suite: s.dir, Site: s.site(), Pages: s.pages[:warmUp+timed], WarmUp: warmUp,
		Values: s.values, RendersLate: s.rendersLate, Keys: s.keys, Chrome: l.chrome,
	}
}

// command returns the process in which a contender does a task.
func (l lab) command(ctx context.Context, c contender, t task) (*exec.Cmd, error) {
	file := filepath.Join(l.dir, "task.json")
	text, err := json.Marshal(t)
	if err := errors.Join(err, writeFile(file, text)); err != nil {
		return nil, err
	}
	if !c.isPeer() {
		return interruptible(ctx, l.self, workerCommand, string(c), file), nil
	}
	script := string(c) + ".js"
	if len(t.Flows) > 0 {
		script = string(c) + "-flow.js"
	}
	return interruptible(ctx, "node", filepath.Join(l.root, "bench", "peers", script), file), nil
}

// interruptible returns a command that gets the chance to end its browser when ctx ends.
func interruptible(ctx context.Context, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	cmd.WaitDelay = shutdownTime
	return cmd
}

// round runs one contender in a process of its own, and reads its memory before it exits.
func (l lab) round(ctx context.Context, c contender, t task) (result, megabytes, error) {
	cmd, err := l.command(ctx, c, t)
	if err != nil {
		return result{}, 0, err
	}
	cmd.Stderr = os.Stderr
	input, inputErr := cmd.StdinPipe()
	output, outputErr := cmd.StdoutPipe()
	if err := errors.Join(inputErr, outputErr, cmd.Start()); err != nil {
		return result{}, 0, err
	}
	peak := watchMemory(cmd.Process.Pid)
	var r result
	err = json.NewDecoder(output).Decode(&r)
	memory := peak()
	return r, memory, errors.Join(input.Close(), cmd.Wait(), err)
}

// compare runs the contenders in turn, round after round, so that a busy spell
// of the machine falls on all of them.
func (l lab) compare(ctx context.Context, chosen []contender, s suite, rounds int, into map[entry]measurement) error {
	controls := map[contender]int{}
	for round := range rounds {
		for _, c := range chosen {
			if c == floor && s.rendersLate {
				continue // there is no form to parse
			}
			log.Printf("%s: %s, round %d of %d", s.name, c.title(), round+1, rounds)
			warmUp, timed := c.pace()
			r, memory, err := l.round(ctx, c, l.task(s, warmUp, timed))
			if err != nil {
				return fmt.Errorf("%s on %s: %w", c, s.name, err)
			}
			into[entry{c, s.name}] = into[entry{c, s.name}].with(r, memory)
			if c != floor {
				controls[c] = r.Controls
			}
		}
		if err := sameWork(controls); err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
	}
	return nil
}

// sameWork fails unless all contenders listed equally many visible controls.
func sameWork(controls map[contender]int) error {
	var counts []int
	for _, n := range controls {
		counts = append(counts, n)
	}
	if len(counts) > 0 && (slices.Min(counts) == 0 || slices.Min(counts) != slices.Max(counts)) {
		return fmt.Errorf("the contenders did not see the same controls: %v", controls)
	}
	return nil
}

// run runs a command to its end. If it fails, the error has the end of its output.
func run(cmd *exec.Cmd) (string, error) {
	output, err := cmd.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", cmd, err, output[max(len(output)-2000, 0):])
	}
	return strings.TrimSpace(string(output)), nil
}
