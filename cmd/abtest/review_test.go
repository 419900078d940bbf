package main

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func TestReviewWritesOnlyWhatIsAccepted(t *testing.T) {
	inStarter(t)
	for _, name := range []string{"a", "b", "c", "d"} {
		putFile(t, "fixtures/scenarios/"+name+".yaml", "page: example/login.html\nsteps: [status]")
	}
	var out strings.Builder
	root := newRootCommand()
	root.SetArgs([]string{"review"})
	root.SetIn(strings.NewReader("what?\nr\r\nA\ns\n"))
	root.SetOut(&out)
	if err := root.ExecuteContext(t.Context()); !errors.Is(err, errFailed) {
		t.Errorf("input that ends too soon gave %v", err)
	}
	mustSay(t, out.String(), "b (2 of 4)", "golden/b.json is missing", "1 accepted, 1 rejected, 2 skipped")
	stdout, _ := invoke(t, exitFailed, "run")
	mustSay(t, stdout, "ok   b (sim)", "3 failed")
}

func TestWatchRunsWhatAChangeAffects(t *testing.T) {
	inStarter(t)
	ctx, stop := context.WithCancel(t.Context())
	reader, writer := io.Pipe()
	go func() {
		execute(ctx, []string{"run", "--watch", "--update"}, writer, writer)
		writer.Close()
	}()
	lines := bufio.NewScanner(reader)
	round := func(want ...string) {
		t.Helper()
		var ran []string
		for lines.Scan() && !strings.HasPrefix(lines.Text(), "watching") {
			if words := strings.Fields(lines.Text()); words[0] == "ok" || words[0] == "FAIL" || words[0] == "abtest:" {
				ran = append(ran, words[1])
			}
		}
		if !slices.Equal(ran, want) {
			t.Errorf("ran %q, want %q", ran, want)
		}
	}
	round("example/invalid-email", "example/login")
	putFile(t, "fixtures/pages/example/welcome.html", "<title>Changed</title>You are signed in")
	round("example/login")
	putFile(t, "fixtures/scenarios/new.yaml", "page: new.html\nsteps: [status]")
	round("new")
	putFile(t, "fixtures/pages/new.html", "")
	round("new")
	putFile(t, "fixtures/suite.yaml", "seed: 2")
	round("example/invalid-email", "example/login", "new")
	stop()
	round("interrupted")
}

func TestBeforeAndTrace(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the command is for sh")
	}
	inStarter(t)
	stdout, _ := invoke(t, exitFailed, "run", "--trace", "out", "--before", `echo "reset for $ABTEST_SCENARIO"; test "$ABTEST_SCENARIO" = example/login`)
	mustSay(t, stdout, "--before failed", "reset for example/invalid-email", "ok   example/login")
	mustSay(t, fileText(t, "out/example/login.sim/trace.json"), `"body": "email=[redacted]`)
	mustSay(t, fileText(t, "out/example/login.sim/trace.html"), "You are signed in")
	if _, err := os.Stat("out/example/login.sim/step-4.svg"); err != nil {
		t.Error(err)
	}
}
