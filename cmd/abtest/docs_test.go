package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/harness"
)

// The manual is tested. In README.md and each page under docs/:
//
//   - a relative link leads to a file, and to a heading if it names one;
//   - an abtest line in an sh block is a real command with real flags;
//   - a yaml block with a top-level "steps:" is a valid scenario.
//
// Words after a block's language ask for more, in a scratch folder of the page's own:
//
//	LANG file=PATH   is written there; Go files are then compiled and tested
//	sh run           has its abtest lines run there; a line may end in "# exit 1"
//	text output      is part of what the last of those printed, timings aside
//	go from=PATH     has only lines of that file of the repository, in order
func TestTheManual(t *testing.T) {
	root, scratch := repository(t), t.TempDir()
	pages, _ := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	readme, _ := filepath.Glob(filepath.Join(root, "README.md"))
	for _, page := range append(readme, pages...) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			text := strings.ReplaceAll(fileText(t, page), "\r\n", "\n")
			checkLinks(t, page, codeSpan.ReplaceAllString(fence.ReplaceAllString(text, ""), ""))
			dir := filepath.Join(scratch, strings.TrimSuffix(filepath.Base(page), ".md"))
			putFile(t, filepath.Join(dir, ".keep"), "")
			t.Chdir(dir)
			r := pageReader{t: t, root: root}
			for _, block := range fence.FindAllStringSubmatch(text, -1) {
				r.read(append(strings.Fields(block[1]), "", ""), block[2])
			}
		})
	}
	if tests, _ := filepath.Glob(filepath.Join(scratch, "*", "*.go")); len(tests) > 0 && !testing.Short() {
		module := strings.Replace(fileText(t, filepath.Join(root, "go.mod")), modulePath, "example.test/manual", 1)
		putFile(t, filepath.Join(scratch, "go.mod"), fmt.Sprintf("%s\nrequire %s v0.0.0-00010101000000-000000000000\nreplace %[2]s => %q\n", module, modulePath, root))
		putFile(t, filepath.Join(scratch, "go.sum"), fileText(t, filepath.Join(root, "go.sum")))
		testAsUser(t, scratch)
	}
}

var (
	fence     = regexp.MustCompile("(?ms)^```(.*?)\n(.*?)^```$")
	codeSpan  = regexp.MustCompile("`[^`]*`")
	link      = regexp.MustCompile(`\]\(([^():#]*)(?:#([^()]*))?\)`)
	heading   = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInSlug = regexp.MustCompile(`[^\pL\pN _-]`)
	shellLine = regexp.MustCompile(`(?m)^(?:\$ )?(?:\w+=\S+ +)*(?:abtest|go run \./cmd/abtest) (.*?)(?: +[#|>].*?(?:exit (\d))?)?$`)
	shellWord = regexp.MustCompile(`'[^']*'|"[^"]*"|\S+`)
	timing    = regexp.MustCompile(`\d+\.\d\ds`)
)

func checkLinks(t *testing.T, page, text string) {
	for _, m := range link.FindAllStringSubmatch(text, -1) {
		target := filepath.Join(filepath.Dir(page), cmp.Or(m[1], filepath.Base(page)))
		if _, err := os.Stat(target); err != nil {
			t.Errorf("a link leads nowhere: %v", err)
		} else if m[2] != "" && !slices.ContainsFunc(heading.FindAllStringSubmatch(fileText(t, target), -1), func(h []string) bool {
			return strings.ReplaceAll(notInSlug.ReplaceAllString(strings.ToLower(h[1]), ""), " ", "-") == m[2]
		}) {
			t.Errorf("%s has no heading #%s", target, m[2])
		}
	}
}

type pageReader struct {
	t      *testing.T
	root   string
	output string
}

func (r *pageReader) read(info []string, body string) {
	language := info[0]
	switch mode, path, _ := strings.Cut(info[1], "="); {
	case mode == "file":
		putFile(r.t, path, body)
	case mode == "output":
		mustSay(r.t, timing.ReplaceAllString(r.output, ""), timing.ReplaceAllString(body, ""))
	case mode == "from":
		r.checkExcerpt(path, body)
	case language == "sh":
		for _, line := range shellLine.FindAllStringSubmatch(body, -1) {
			r.command(line[1], line[2], mode == "run")
		}
	}
	if language == "yaml" && strings.Contains("\n"+body, "\nsteps:") {
		dir := r.t.TempDir()
		putFile(r.t, filepath.Join(dir, "fixtures", "scenarios", "block.yaml"), body)
		suite, err := harness.Open(dir, harness.Options{})
		if err == nil {
			err = suite.Validate("block")
		}
		if err != nil {
			r.t.Errorf("%v\n%s", err, body)
		}
	}
}

func (r *pageReader) command(line, status string, run bool) {
	args := shellWord.FindAllString(line, -1)
	for i, arg := range args {
		args[i] = strings.Trim(arg, `'"`)
	}
	if run {
		want, _ := strconv.Atoi(status)
		stdout, stderr := invoke(r.t, want, args...)
		r.output = stdout + stderr
		return
	}
	// Asking for help checks the command and its flags, and runs nothing.
	invoke(r.t, exitPassed, append(args, "--help")...)
}

func (r *pageReader) checkExcerpt(path, body string) {
	rest := fileText(r.t, filepath.Join(r.root, path))
	for line := range strings.Lines(body) {
		var found bool
		if _, rest, found = strings.Cut(rest, strings.TrimSpace(line)); !found {
			r.t.Errorf("%s does not go on with %q", path, line)
			return
		}
	}
}

func TestTheCLIPageHasEveryCommandAndRunFlag(t *testing.T) {
	page := fileText(t, "../../docs/cli.md")
	for _, cmd := range newRootCommand().Commands() {
		mustSay(t, page, "abtest "+cmd.Name())
	}
	mustSay(t, page, regexp.MustCompile(`--[a-z-]+`).FindAllString(newRunCommand().Flags().FlagUsages(), -1)...)
}

func TestTheScenariosPageHasEveryKey(t *testing.T) {
	page := fileText(t, "../../docs/scenarios.md")
	for _, key := range regexp.MustCompile(`"(\w+)": \{\n *"description"`).FindAllStringSubmatch(string(harness.Schema()), -1) {
		if !regexp.MustCompile("[`{ ]" + key[1] + "[`:,}]").MatchString(page) {
			t.Errorf("docs/scenarios.md does not name %s", key[1])
		}
	}
}

const codesMarker = "<!-- Generated from engine.Contract. To renew: ABTEST_UPDATE=1 go test ./cmd/abtest -run TestTheCodesPage -->\n"

func TestTheCodesPageIsCurrent(t *testing.T) {
	const path = "../../docs/error-codes.md"
	page := strings.ReplaceAll(fileText(t, path), "\r\n", "\n")
	intro, _, _ := strings.Cut(page, codesMarker)
	var want strings.Builder
	want.WriteString(intro + codesMarker)
	var command engine.Command
	for _, row := range engine.Contract() {
		if row.Command != command {
			command = row.Command
			fmt.Fprintf(&want, "\n## `%s`\n\n| Code | `outcomeType` | When | What to do |\n|---|---|---|---|\n", command)
		}
		code := ""
		if row.Code != "" {
			code = "`" + string(row.Code) + "`"
		}
		fmt.Fprintf(&want, "| %s | `%s` | %s | %s |\n", code, row.OutcomeType, row.Cause, row.Remedy)
	}
	if os.Getenv("ABTEST_UPDATE") == "1" {
		putFile(t, path, want.String())
	} else if page != want.String() {
		t.Errorf("docs/error-codes.md is stale\n%s", codesMarker)
	}
	invoke(t, exitPassed, "contract", "--against", path)
}
