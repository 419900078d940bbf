package main

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"math"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/internal/mirror"
	"github.com/agentbrowse-go/agentbrowse/protected"
	"github.com/agentbrowse-go/agentbrowse/simdom"
)

// panel is added to a page, so that each command has a control to work on.
//
//go:embed pages/panel.html
var panel []byte

// commandSamples is how often a command is timed through each interface.
const commandSamples = 9

var benchAccount = map[string]string{"username": "jane@example.com", "password": "correct-horse-9"}

// A command is one call, as a step or tool and in Go.
type command struct {
	title string
	// step is its name as a step and a tool, if it is one.
	step string
	args arguments
	call func(context.Context, *engine.Session, engine.Observation) error
}

// arguments are those of all steps and tools that are timed.
type arguments struct {
	URL    string        `json:"url,omitempty"`
	Target string        `json:"target,omitempty"`
	Action engine.Action `json:"action,omitempty"`
	Value  string        `json:"value,omitempty"`
	Files  []string      `json:"files,omitempty"`
	Text   string        `json:"text,omitempty"`
	Form   string        `json:"form,omitempty"`
	Secret string        `json:"secret,omitempty"`
}

func errorOf[T any](_ T, err error) error { return err }

func actCommand(action engine.Action, label, value string, files ...string) command {
	call := func(ctx context.Context, s *engine.Session, page engine.Observation) error {
		target, _ := page.Target(label)
		req := engine.ActRequest{Target: target.Ref, Action: action, Value: value}
		for _, name := range files {
			req.Files = append(req.Files, engine.File{Name: name, Data: panel})
		}
		return errorOf(s.Act(ctx, req))
	}
	return command{string(action), "act", arguments{Target: label, Action: action, Value: value, Files: files}, call}
}

var commands = []command{
	{"observe", "observe", arguments{}, func(ctx context.Context, s *engine.Session, _ engine.Observation) error {
		return errorOf(s.Observe(ctx, engine.ObserveRequest{}))
	}},
	{"read", "read", arguments{}, func(ctx context.Context, s *engine.Session, _ engine.Observation) error {
		return errorOf(s.Read(ctx, engine.ReadRequest{}))
	}},
	{"wait", "wait", arguments{Text: "Bench save"}, func(ctx context.Context, s *engine.Session, _ engine.Observation) error {
		return errorOf(s.Wait(ctx, engine.WaitRequest{Text: "Bench save"}))
	}},
	actCommand(engine.Click, "Bench save", ""),
	actCommand(engine.Fill, "Bench note", "Leave it at the door"),
	actCommand(engine.Type, "Bench note", "Leave it at the door"),
	actCommand(engine.Select, "Bench size", "Large"),
	actCommand(engine.Press, "Bench note", "Enter"),
	actCommand(engine.Hover, "Bench save", ""),
	actCommand(engine.Scroll, "Bench top", "bottom"),
	actCommand(engine.Upload, "Bench file", "", "panel.html"),
	{"protected_fill", "protected_fill", arguments{Form: "login", Secret: "account"}, func(ctx context.Context, s *engine.Session, page engine.Observation) error {
		form, _ := page.Form("login")
		result, err := protected.Fill(ctx, s, form, protected.NewValues(benchAccount), nil)
		if err == nil && result.Execution.Kind != protected.Success {
			return fmt.Errorf("the fill was %s", result.Execution.Kind)
		}
		return err
	}},
	{"Page", "", arguments{}, func(ctx context.Context, s *engine.Session, _ engine.Observation) error {
		top, err := s.ReadDOM(ctx)
		if err == nil {
			mirror.Document(top)
		}
		return err
	}},
}

// commandPages returns a small and a large real page that can show the panel and have no login of their own,
// or else the jobs' pages.
func commandPages(ctx context.Context, folder string, jobs []job) ([2][]byte, error) {
	files, _ := filepath.Glob(filepath.Join(folder, "*.html"))
	var pages [][]byte
	for _, file := range files {
		page, err := os.ReadFile(file)
		if err != nil {
			return [2][]byte{}, err
		}
		pages = append(pages, page)
	}
	slices.SortFunc(pages, func(a, b []byte) int { return cmp.Compare(len(a), len(b)) })
	suits := func(page []byte) bool {
		s, seen, err := openPage(ctx, slices.Concat(page, panel))
		if err != nil {
			return false
		}
		_, showsPanel := seen.Target("Bench save")
		logins := slices.DeleteFunc(seen.FillableForms, func(f engine.Form) bool { return f.Purpose != "login" })
		return errorOf(s.Close(ctx)) == nil && showsPanel && len(logins) == 1
	}
	small := slices.IndexFunc(pages, suits)
	if small < 0 {
		return [2][]byte{[]byte("<!doctype html><title>Panel</title>"), jobs[1].page}, nil
	}
	smallest := pages[small]
	slices.Reverse(pages)
	return [2][]byte{smallest, pages[slices.IndexFunc(pages, suits)]}, nil
}

// openPage loads and observes a page on the simulator.
func openPage(ctx context.Context, page []byte) (*engine.Session, engine.Observation, error) {
	site := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.String() != "https://fixture.test/" && r.URL.String() != "/" {
			w.WriteHeader(http.StatusNotFound)
			return
		}
		w.Header().Set("Content-Type", "text/html")
		_, _ = w.Write(page)
	})
	s, err := engine.Launch(ctx, simdom.Backend{}, engine.Options{URL: "https://fixture.test/", Handler: site})
	if err != nil {
		return nil, engine.Observation{}, err
	}
	seen, err := s.Observe(ctx, engine.ObserveRequest{})
	return s, seen, err
}

// sample returns the median time of a call, each after its own untimed preparation.
func sample(prepare, call func() error) (float64, error) {
	var millis []float64
	for range commandSamples {
		if err := prepare(); err != nil {
			return 0, err
		}
		start := time.Now()
		if err := call(); err != nil {
			return 0, err
		}
		millis = append(millis, millisSince(start))
	}
	return median(millis), nil
}

func nothing() error { return nil }

func timeInGo(ctx context.Context, c command, page []byte) (millis float64, err error) {
	var s *engine.Session
	var seen engine.Observation
	return sample(func() (err error) {
		s, seen, err = openPage(ctx, page)
		return err
	}, func() error {
		return errors.Join(c.call(ctx, s, seen), errorOf(s.Close(ctx)))
	})
}

func callTool(ctx context.Context, client *mcp.ClientSession, name string, args arguments) error {
	result, err := client.CallTool(ctx, &mcp.CallToolParams{Name: name, Arguments: args})
	if err == nil && result.IsError {
		return fmt.Errorf("%s: %v", name, result.StructuredContent)
	}
	return err
}

func (l lab) serve(ctx context.Context, suite string) (*mcp.ClientSession, error) {
	transport := &mcp.CommandTransport{Command: interruptible(ctx, l.cli, "serve", suite)}
	return mcp.NewClient(&mcp.Implementation{Name: "bench", Version: "1"}, nil).Connect(ctx, transport, nil)
}

func (l lab) timeOverMCP(ctx context.Context, c command, suite string) (millis float64, err error) {
	client, err := l.serve(ctx, suite)
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, client.Close()) }()
	return sample(func() error {
		return errors.Join(callTool(ctx, client, "navigate", arguments{URL: "page.html"}), callTool(ctx, client, "observe", arguments{}))
	}, func() error { return callTool(ctx, client, c.step, c.args) })
}

func (l lab) timeFromCLI(ctx context.Context, c command, suite string) (float64, error) {
	args, err := json.Marshal(c.args)
	scenario := fmt.Appendf(nil, "page: page.html\nsteps:\n  - %s: %s\n", c.step, args)
	if err := errors.Join(err, writeFile(filepath.Join(suite, "fixtures", "scenarios", "command.yaml"), scenario)); err != nil {
		return 0, err
	}
	return sample(nothing, func() error { return errorOf(run(interruptible(ctx, l.cli, "run", suite))) })
}

// commandSuite writes a suite around one page.
func (l lab) commandSuite(page []byte) (string, error) {
	dir, err := os.MkdirTemp(l.dir, "commands")
	if err != nil {
		return "", err
	}
	account, err := json.Marshal(benchAccount)
	return dir, errors.Join(err,
		writeFile(filepath.Join(dir, "fixtures", "suite.yaml"), fmt.Appendf(nil, "golden: false\nsecrets: {account: %s}\n", account)),
		writeFile(filepath.Join(dir, "fixtures", "pages", "page.html"), page),
		writeFile(filepath.Join(dir, "fixtures", "files", "panel.html"), panel))
}

// timeCommand returns a command's times in Go, over MCP and from the command line.
func (l lab) timeCommand(ctx context.Context, c command, page []byte, suite string) ([]float64, error) {
	inGo, err := timeInGo(ctx, c, page)
	if err != nil || c.step == "" {
		return []float64{inGo, math.NaN(), math.NaN()}, err
	}
	overMCP, mcpErr := l.timeOverMCP(ctx, c, suite)
	fromCLI, cliErr := l.timeFromCLI(ctx, c, suite)
	return []float64{inGo, overMCP, fromCLI}, errors.Join(mcpErr, cliErr)
}

// measureCommands times each command on the simulator, through each interface.
func (l lab) measureCommands(ctx context.Context, o options, jobs []job) ([]table, error) {
	log.Printf("each command")
	pages, err := commandPages(ctx, o.realPages, jobs)
	if err != nil {
		return nil, err
	}
	each := table{{"Command"}}
	for _, c := range commands {
		each = append(each, []string{"`" + c.title + "`"})
	}
	var suite string
	for _, page := range pages {
		page = slices.Concat(page, panel)
		if suite, err = l.commandSuite(page); err != nil {
			return nil, err
		}
		each[0] = append(each[0], fmt.Sprintf("%d KB: Go", len(page)/1000), "MCP", "CLI")
		for i, c := range commands {
			times, err := l.timeCommand(ctx, c, page, suite)
			if err != nil {
				return nil, fmt.Errorf("%s on %d bytes: %w", c.title, len(page), err)
			}
			for _, millis := range times {
				each[i+1] = append(each[i+1], figure(millis, " ms"))
			}
		}
	}
	whole, err := l.measureWholeCommands(ctx, suite)
	return []table{each, whole}, err
}

func (l lab) measureWholeCommands(ctx context.Context, suite string) (table, error) {
	serve, serveErr := sample(nothing, func() error {
		client, err := l.serve(ctx, suite)
		if err != nil {
			return err
		}
		return errors.Join(errorOf(client.ListTools(ctx, nil)), client.Close())
	})
	mutate, mutateErr := sample(nothing, func() error { return errorOf(run(interruptible(ctx, l.cli, "mutate", l.root))) })
	return table{
		{"From start to exit", "Median"},
		{"`abtest serve`, listing its tools", figure(serve, " ms")},
		{"`abtest mutate` on our own suite", figure(mutate, " ms")},
	}, errors.Join(serveErr, mutateErr)
}
