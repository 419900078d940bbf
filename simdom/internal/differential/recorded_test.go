package differential

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome/chrometest"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom"
)

var record = flag.Bool("record", false, "write Chrome's transcripts into testdata")

func TestRecorded(t *testing.T) {
	files, err := filepath.Glob("testdata/*.txt")
	if err != nil || len(files) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	for _, file := range files {
		t.Run(strings.TrimSuffix(filepath.Base(file), ".txt"), func(t *testing.T) { checkFile(t, file) })
	}
}

func checkFile(t *testing.T, file string) {
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	var written []string
	for _, c := range parseCases(string(text)) {
		t.Run(c.name, func(t *testing.T) {
			if *record {
				c = runOnce(t, chrometest.Launcher(t), c)
			}
			if diff := difference(c, runOnce(t, simdom.Backend{}, c)); diff != "" {
				t.Error(diff)
			}
		})
		written = append(written, c.String())
	}
	if *record {
		if err := os.WriteFile(file, []byte(strings.Join(written, "\n")), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func runOnce(t *testing.T, backend driver.Launcher, c testCase) testCase {
	t.Helper()
	r := newRunner(t, backend)
	defer r.close()
	return r.run(c)
}

// difference shows the first step at which two transcripts differ, or returns "".
func difference(chrome, sim testCase) string {
	var out strings.Builder
	for i, want := range chrome.steps {
		var got step
		if i < len(sim.steps) {
			got = sim.steps[i]
		}
		if slices.Equal(want.transcript, got.transcript) {
			continue
		}
		fmt.Fprintf(&out, "> %s\n", want.command)
		for _, line := range want.transcript {
			if !slices.Contains(got.transcript, line) {
				fmt.Fprintf(&out, "  chrome: %s\n", line)
			}
		}
		for _, line := range got.transcript {
			if !slices.Contains(want.transcript, line) {
				fmt.Fprintf(&out, "  sim:    %s\n", line)
			}
		}
		break
	}
	return out.String()
}
