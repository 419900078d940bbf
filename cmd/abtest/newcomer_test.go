package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const modulePath = "github.com/agentbrowse-go/agentbrowse"

func repository(t *testing.T) string {
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	return root
}

// tool runs a program as a user would, who has set none of abtest's variables.
func tool(t *testing.T, dir string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), args[0], args[1:]...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "GOWORK=off", "ABTEST_BACKEND=", "ABTEST_UPDATE=", "ABTEST_RECORD=")
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", strings.Join(args, " "), err, out)
	}
	return string(out)
}

// testAsUser runs the tests of a module that requires ours. As a dependency, ours has to be
// compiled anew, so that is done the quickest way, and the same way for each caller.
func testAsUser(t *testing.T, dir string) string {
	t.Helper()
	return tool(t, dir, "go", "test", "-v", "-vet=off", "-gcflags="+modulePath+"/...=-N -l -dwarf=false", "-ldflags=-s -w", "./...")
}

// This is about what is committed, as that is what a newcomer clones.
func TestANewcomerStartsInAnEmptyFolder(t *testing.T) {
	root := repository(t)
	_, noGit := exec.LookPath("git")
	if _, err := os.Stat(filepath.Join(root, ".git")); err != nil || noGit != nil || testing.Short() {
		t.Skip("this clones the repository and builds it, so it needs git, a checkout, and no -short")
	}
	clone, bin, empty := t.TempDir(), t.TempDir(), t.TempDir()
	tool(t, clone, "git", "clone", "--quiet", "file://"+filepath.ToSlash(root), ".")
	t.Setenv("GOBIN", bin)
	tool(t, clone, "go", "install", "./cmd/abtest")
	abtest := filepath.Join(bin, "abtest")

	tool(t, empty, abtest, "init")
	mustSay(t, tool(t, empty, abtest, "run"), "PASS: 2 passed")
	tool(t, empty, "go", "mod", "init", "example.test/forms")
	tool(t, empty, "go", "mod", "edit", "-replace", modulePath+"="+clone)
	tool(t, empty, "go", "mod", "tidy")
	mustSay(t, testAsUser(t, empty), "--- PASS: TestScenarios/example/login/sim")
}
