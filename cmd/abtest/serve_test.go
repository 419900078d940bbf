//go:build unix

package main

import (
	"bufio"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/internal/shell"
)

// typeScriptClient returns the command that runs it.
func typeScriptClient(t *testing.T) string {
	dir := filepath.Join(repository(t), "cmd", "abtest", "testdata", "client")
	if _, err := os.Stat(filepath.Join(dir, "node_modules")); err != nil {
		stop := t.Skip
		if os.Getenv("CI") != "" {
			stop = t.Fatal
		}
		stop("the MCP client is not installed; run npm ci in " + dir)
	}
	return "node " + shell.Quote(filepath.Join(dir, "client.js"))
}

var clientSays = []string{
	"act cancel_exposure extract navigate observe protected_fill read screenshot status wait",
	`act failed {"success":false,"outcomeType":"blocked","error":"unknown_target_ref"`, `"title":"Welcome"`,
}

func TestTheManualsConfigurationWorksWithTheTypeScriptClient(t *testing.T) {
	client := typeScriptClient(t)
	_, block, _ := strings.Cut(fileText(t, "../../docs/serve.md"), "```json file=mcp.json")
	configuration, _, _ := strings.Cut(block, "```")
	inStarter(t)
	putFile(t, "mcp.json", configuration)
	cmd, _ := inShell(t, client+" mcp.json")
	out, err := cmd.CombinedOutput()
	if mustSay(t, string(out), append(clientSays, "ok   example/login (sim)\nPASS")...); err != nil {
		t.Error(err)
	}
}

func TestTheTypeScriptClientOverHTTP(t *testing.T) {
	client := typeScriptClient(t)
	inStarter(t)
	server, _ := inShell(t, "exec abtest serve --scenario example/login --fault input_error@4 --http :0 --junit junit.xml")
	log, err := server.StderrPipe()
	if err != nil || server.Start() != nil {
		t.Fatal("the server did not start")
	}
	lines := bufio.NewReader(log)
	lastWord := func() string {
		line, _ := lines.ReadString('\n')
		return strings.TrimSpace(line[strings.LastIndex(line, " ")+1:])
	}
	cmd, _ := inShell(t, client+" "+lastWord()+" "+lastWord())
	out, err := cmd.CombinedOutput()
	if mustSay(t, string(out), clientSays[0], `"error":"act_failed"`); err != nil {
		t.Fatal(err)
	}
	verdict, _ := io.ReadAll(lines)
	if _ = server.Wait(); server.ProcessState.ExitCode() != exitFailed {
		t.Errorf("the server ended with %v", server.ProcessState)
	}
	mustSay(t, string(verdict), "FAIL example/login", `expected "You are signed in"`)
	mustSay(t, fileText(t, "junit.xml"), `failures="1"`)
}
