//go:build unix

package main

import (
	"bufio"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome/chrometest"
)

// TestMain lets the test binary stand in for the command, under that name.
func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) == "abtest" {
		main()
	}
	os.Exit(m.Run())
}

// inShell returns a script that has the command on its PATH, and its own temporary folder.
func inShell(t *testing.T, script string) (cmd *exec.Cmd, temporary string) {
	self, err := os.Executable()
	bin := t.TempDir()
	if err == nil {
		err = os.Symlink(self, filepath.Join(bin, "abtest"))
	}
	if err == nil {
		temporary, err = os.MkdirTemp("", "t") // short, as Chrome puts a socket in it
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(temporary) })
	cmd = exec.CommandContext(t.Context(), "sh", "-c", script)
	cmd.Env = append(os.Environ(), "PATH="+bin+":"+os.Getenv("PATH"), "TMPDIR="+temporary)
	return cmd, temporary
}

func TestTheCommandAtTheEndOfADiffAcceptsIt(t *testing.T) {
	t.Chdir(t.TempDir())
	const dir = "Zoë's suite"
	invoke(t, exitPassed, "init", dir)
	for _, name := range []string{"it's $(new) a+b", "it's $(new) a+b 2"} {
		putFile(t, dir+"/fixtures/scenarios/"+name+".yaml", "page: example/login.html\nsteps: [status]")
	}
	stdout, _ := invoke(t, exitFailed, "run", dir)
	_, command, _ := strings.Cut(stdout, "to write it: ")
	command, _, _ = strings.Cut(command, "\n")
	cmd, _ := inShell(t, command)
	out, _ := cmd.CombinedOutput()
	mustSay(t, string(out), "PASS: 1 passed, 1 golden written")
}

func TestAFullDiskLeavesTheOldGolden(t *testing.T) {
	inStarter(t)
	const path, old = "golden/example/login.json", `{"version": 1, "steps": []}`
	putFile(t, path, old)
	cmd, _ := inShell(t, "ulimit -f 1; exec abtest run --update")
	out, _ := cmd.CombinedOutput()
	mustSay(t, string(out), "could not be written, and is as it was")
	if left, _ := os.ReadDir("golden/example"); cmd.ProcessState.ExitCode() != exitFailed || fileText(t, path) != old || len(left) != 2 {
		t.Errorf("%v, leaving %v", cmd.ProcessState, left)
	}
}

func TestAKilledUpdateLeavesEachGoldenOldOrNew(t *testing.T) {
	inStarter(t)
	const old, count = `{"version": 1, "steps": []}`, 200
	scenario, fresh := fileText(t, "fixtures/scenarios/example/login.yaml"), fileText(t, "golden/example/login.json")
	for i := range count {
		putFile(t, fmt.Sprintf("fixtures/scenarios/a%03d.yaml", i), scenario)
		putFile(t, fmt.Sprintf("golden/a%03d.json", i), old)
	}
	// The lines that nobody reads fill the pipe, so the run can't finish first.
	cmd, _ := inShell(t, "exec abtest run --update --json --parallel 2")
	stdout, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	_, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil || cmd.Process.Kill() != nil || cmd.Wait() == nil {
		t.Fatalf("the run was not killed: %v, %v", err, cmd.ProcessState)
	}
	counts := map[string]int{}
	for i := range count {
		counts[fileText(t, fmt.Sprintf("golden/a%03d.json", i))]++
	}
	if counts[old] == 0 || counts[fresh] == 0 || counts[old]+counts[fresh] != count {
		t.Errorf("of %d goldens, %d are old and %d new", count, counts[old], counts[fresh])
	}
}

func TestCtrlCCleansUp(t *testing.T) {
	for _, backend := range []string{"sim", "chrome"} {
		t.Run(backend, func(t *testing.T) {
			if backend == "chrome" {
				chrometest.Binary(t)
			}
			inStarter(t)
			putFile(t, "fixtures/scenarios/a.yaml", "page: /slow\nsteps: [status]")
			process := make(chan *os.Process, 1)
			app := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
				if err := (<-process).Signal(os.Interrupt); err != nil {
					t.Error(err)
				}
				<-r.Context().Done()
			}))
			defer app.Close()
			cmd, temporary := inShell(t, "exec abtest run --update --junit junit.xml --html report.html --backend "+backend+" --base-url "+app.URL)
			if err := cmd.Start(); err != nil {
				t.Fatal(err)
			}
			process <- cmd.Process
			_ = cmd.Wait() // its status is checked below
			left, _ := os.ReadDir(temporary)
			_, err := os.Stat("golden/a.json")
			if cmd.ProcessState.ExitCode() != exitInterrupted || len(left) > 0 || err == nil || readJUnit(t, "junit.xml").Failures != 1 {
				t.Errorf("%v, leaving %v and %s", cmd.ProcessState, left, fileText(t, "junit.xml"))
			}
		})
	}
}
