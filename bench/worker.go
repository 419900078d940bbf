package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/html"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/harness"
)

// workerCommand is the first argument with which this program runs one contender.
const workerCommand = "worker"

// A task is what a contender's process is asked to do. peers/worker.js reads it too.
type task struct {
	Suite       string            `json:"suite"`
	Site        string            `json:"site"`
	Pages       []string          `json:"pages"`
	WarmUp      int               `json:"warmUp"`
	Values      map[string]string `json:"values"`
	RendersLate bool              `json:"rendersLate"`
	Keys        bool              `json:"keys"`
	Chrome      string            `json:"chrome"`
	// On other people's pages, Pages names scenarios, and Flows has them for the peers.
	Flows   []flow `json:"flows"`
	BaseURL string `json:"baseURL"`
}

// A result is a contender's answer to a task.
type result struct {
	Millis   []float64 `json:"millis"`
	Controls int       `json:"controls"` // that it saw on a page
	// FirstMillis is the time of the process's first scenario.
	FirstMillis float64 `json:"firstMillis"`
}

func millisSince(start time.Time) float64 { return time.Since(start).Seconds() * 1000 }

// work does the task in a file. Once it has written the result, it waits for
// its input to close, so that its memory can be read.
func work(ctx context.Context, c contender, file string) error {
	text, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	var t task
	if err := json.Unmarshal(text, &t); err != nil {
		return err
	}
	var r result
	if c == floor {
		r, err = timeParsing(t)
	} else {
		r, err = timeHarness(ctx, harness.BackendName(c), t)
	}
	if err != nil {
		return err
	}
	r.FirstMillis, r.Millis = r.Millis[0], r.Millis[t.WarmUp:]
	if err := json.NewEncoder(os.Stdout).Encode(r); err != nil {
		return err
	}
	_, err = io.Copy(io.Discard, os.Stdin)
	return err
}

func timeParsing(t task) (result, error) {
	var r result
	for _, name := range t.Pages {
		page, err := os.ReadFile(filepath.Join(t.Site, name))
		if err != nil {
			return r, err
		}
		start := time.Now()
		if _, err := countElements(page); err != nil {
			return r, err
		}
		r.Millis = append(r.Millis, millisSince(start))
	}
	return r, nil
}

func countElements(page []byte) (int, error) {
	root, err := html.Parse(bytes.NewReader(page))
	if err != nil {
		return 0, err
	}
	count := 0
	for n := range root.Descendants() {
		if n.Type == html.ElementNode {
			count++
		}
	}
	return count, nil
}

func timeHarness(ctx context.Context, backend harness.BackendName, t task) (r result, err error) {
	suite, err := harness.Open(t.Suite, harness.Options{BaseURL: t.BaseURL})
	if err != nil {
		return r, err
	}
	defer func() { err = errors.Join(err, suite.Close()) }()
	backends, err := harness.OpenBackends(backend, "")
	if err != nil {
		return r, err
	}
	defer func() { err = errors.Join(err, backends.Close()) }()

	var last harness.Result
	for _, page := range t.Pages {
		start := time.Now()
		if last, err = runScenario(ctx, suite, backends, page); err != nil {
			return r, err
		}
		r.Millis = append(r.Millis, millisSince(start))
	}
	r.Controls, err = observedControls(last)
	return r, err
}

// runScenario runs the scenario of a page on one backend, and fails unless it passes.
func runScenario(ctx context.Context, suite *harness.Suite, backends harness.Backends, page string) (harness.Result, error) {
	outcome := suite.RunScenario(ctx, backends, strings.TrimSuffix(page, ".html"))[0]
	if outcome.Status != harness.Pass {
		return outcome, fmt.Errorf("%s: %s", outcome.Scenario, strings.Join(outcome.Failures, "\n"))
	}
	return outcome, nil
}

func observedControls(outcome harness.Result) (int, error) {
	i := slices.IndexFunc(outcome.Steps, func(step harness.Step) bool { return step.Name == "observe" })
	if i < 0 {
		return 0, fmt.Errorf("%s observes nothing", outcome.Scenario)
	}
	var observation engine.Observation
	err := json.Unmarshal(outcome.Steps[i].Result(), &observation)
	return len(observation.Targets), err
}
