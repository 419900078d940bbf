// Package serve offers a suite's pages to agents in any language, as an MCP server.
package serve

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/agentbrowse-go/agentbrowse/harness"
)

// A Server gives each client an attempt at one task.
type Server struct {
	Task *harness.Task
	// Version is abtest's own, for the handshake.
	Version string
}

// Stream serves the one client at the other end of a pair of streams, such as standard
// input and output. It returns the verdict once the client has left or ctx has ended.
func (s Server) Stream(ctx context.Context, in io.Reader, out io.Writer) (harness.Result, error) {
	attempt := s.Task.Begin()
	err := s.mcpServer(ctx, attempt).Run(ctx, &mcp.IOTransport{Reader: io.NopCloser(in), Writer: nopCloser{out}})
	if ctx.Err() != nil || errors.Is(err, io.EOF) || strings.HasSuffix(fmt.Sprint(err), io.EOF.Error()) {
		err = nil
	}
	return attempt.Finish(ctx), err
}

type nopCloser struct{ io.Writer }

func (nopCloser) Close() error { return nil }

// mcpServer has the tools of one attempt. Their calls end with life, if not before.
func (s Server) mcpServer(life context.Context, attempt *harness.Attempt) *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "abtest", Version: s.Version}, &mcp.ServerOptions{
		Instructions: s.instructions(attempt),
		Capabilities: &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{}},
	})
	for _, t := range tools {
		server.AddTool(t.describe(s.secrets()), func(ctx context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			ctx, cancel := context.WithCancel(ctx)
			defer cancel()
			defer context.AfterFunc(life, cancel)()
			return t.call(ctx, attempt, req.Params.Arguments), nil
		})
	}
	return server
}

func (s Server) instructions(attempt *harness.Attempt) string {
	start := "Start with navigate, then read or observe."
	if s.Task.HasPage() {
		start = "The first page is open: start with read or observe."
	}
	text := start + " Name what you act on by its ref, as t3."
	if task := attempt.Description(); task != "" {
		text += "\nThe task: " + task
	}
	return text
}

// secrets lists their names and keys, for a tool's description.
func (s Server) secrets() string {
	keys := s.Task.Secrets()
	var listed []string
	for _, name := range slices.Sorted(maps.Keys(keys)) {
		listed = append(listed, fmt.Sprintf("%s (%s)", name, strings.Join(keys[name], ", ")))
	}
	if len(listed) == 0 {
		return "There are no secrets."
	}
	return "The secrets: " + strings.Join(listed, "; ") + "."
}
