package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"path/filepath"
	"slices"
)

// mcpServers are the contenders that have one.
var mcpServers = []contender{simulator, chromeBackend, playwright}

// An mcpTask is what peers/mcp.js is told.
type mcpTask struct {
	Server   contender `json:"server"`
	CLI      string    `json:"cli"`
	Chrome   string    `json:"chrome"`
	Suite    string    `json:"suite"`
	Page     string    `json:"page"`
	Username string    `json:"username"`
	Password string    `json:"password"`
	WarmUp   int       `json:"warmUp"`
	Timed    int       `json:"timed"`
}

// An mcpCost is what signing in through one server cost.
type mcpCost struct {
	millis []float64 // of each sign-in
	// firsts are the times from the server's start to the end of its first sign-in.
	firsts               []float64
	toolBytes, callBytes float64
	// textBytes is the part of callBytes that a client shows to a model.
	textBytes float64
}

type mcpCosts map[contender]mcpCost

// measureMCP signs in on the login job's page through each chosen server, in turn.
func (l lab) measureMCP(ctx context.Context, o options, jobs []job) ([]table, error) {
	login := jobs[0]
	task := mcpTask{
		CLI: l.cli, Chrome: l.chrome, Suite: filepath.Join(l.dir, "mcp"), Page: string(login.page),
		Username: login.values["#email"], Password: login.values["#password"],
	}
	secrets := fmt.Sprintf("secrets: {account: {username: %q, password: %q}}", task.Username, task.Password)
	if err := writeFile(filepath.Join(task.Suite, "fixtures", "suite.yaml"), []byte(secrets)); err != nil {
		return nil, err
	}
	costs := mcpCosts{}
	for round := range o.rounds {
		for _, c := range mcpServers {
			if !slices.Contains(o.contenders, c) {
				continue
			}
			log.Printf("MCP: %s, round %d of %d", c.title(), round+1, o.rounds)
			task.Server = c
			task.WarmUp, task.Timed = c.pace()
			cost, err := l.mcpRound(ctx, task, costs[c])
			if err != nil {
				return nil, fmt.Errorf("%s over MCP: %w", c, err)
			}
			costs[c] = cost
		}
	}
	return []table{costs.table()}, nil
}

// mcpRound adds one process of a server to its cost so far.
func (l lab) mcpRound(ctx context.Context, task mcpTask, sum mcpCost) (mcpCost, error) {
	file := filepath.Join(l.dir, "task.json")
	text, err := json.Marshal(task)
	if err := errors.Join(err, writeFile(file, text)); err != nil {
		return sum, err
	}
	output, err := run(interruptible(ctx, "node", filepath.Join(l.root, "bench", "peers", "mcp.js"), file))
	if err != nil {
		return sum, err
	}
	var round struct {
		Millis                                       []float64
		FirstMillis, ToolBytes, CallBytes, TextBytes float64
	}
	err = json.Unmarshal([]byte(output), &round)
	return mcpCost{append(sum.millis, round.Millis...), append(sum.firsts, round.FirstMillis), round.ToolBytes, round.CallBytes, round.TextBytes}, err
}

func (costs mcpCosts) table() table {
	t := table{{"Signing in over MCP", "One sign-in", "The first, with the start", "Bytes of its results", "Of their text alone", "With the list of tools"}}
	for _, c := range mcpServers {
		cost := costs[c]
		t = append(t, []string{
			c.title(), figure(median(cost.millis), " ms"), figure(median(cost.firsts), " ms"),
			figure(cost.callBytes, ""), figure(cost.textBytes, ""), figure(cost.callBytes+cost.toolBytes, ""),
		})
	}
	ours, theirs := costs[simulator], costs[playwright]
	return append(t, []string{
		"Playwright's, as a multiple of the simulator's",
		figure(median(theirs.millis)/median(ours.millis), "×"), figure(median(theirs.firsts)/median(ours.firsts), "×"),
		figure(theirs.callBytes/ours.callBytes, "×"), figure(theirs.textBytes/ours.textBytes, "×"),
		figure((theirs.callBytes+theirs.toolBytes)/(ours.callBytes+ours.toolBytes), "×"),
	})
}
