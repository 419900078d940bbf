package report

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/harness"
)

var (
	passing = []harness.Result{{Scenario: "login", Backend: harness.Sim, Status: harness.Pass}}
	failing = []harness.Result{
		{Scenario: "pay", Backend: harness.Sim, Status: harness.Fail, Failures: []string{"title\n    - golden: a\n    + actual: b"}},
		{Scenario: "pay", Backend: harness.Chrome, Status: harness.Fail, Failures: []string{"title\n    - golden: a\n    + actual: b"}},
	}
)

func Example() {
	text := NewText(os.Stdout, 2)
	var summary Summary
	for _, results := range [][]harness.Result{passing, failing} {
		summary.Add(results)
		if err := text.Add(results); err != nil {
			panic(err)
		}
	}
	if err := text.Finish(summary); err != nil {
		panic(err)
	}
	// Output:
	// ok   login (sim)
	// FAIL pay (sim, chrome)
	//     title
	//         - golden: a
	//         + actual: b
	// FAIL: 1 passed, 2 failed in 0.00s
}

func TestOnATerminal(t *testing.T) {
	for _, noColor := range []string{"", "1"} {
		t.Setenv("NO_COLOR", noColor)
		var out strings.Builder
		text := onTerminal(&out, 2, 40)
		if err := errors.Join(text.Add(passing), text.Add(failing)); err != nil {
			t.Fatal(err)
		}
		got := out.String()
		if strings.Contains(got, "login") || !strings.HasSuffix(got, "=] 2/2, 1 failed") || strings.Contains(got, "\x1b[32m    + actual") != (noColor == "") {
			t.Errorf("with NO_COLOR=%s: %q", noColor, got)
		}
		if bar := got[strings.LastIndex(got, "\n")+1:]; len(bar) >= 40 {
			t.Errorf("the bar would wrap: %q", bar)
		}
	}
}

func TestPrintable(t *testing.T) {
	if got := Printable("é\n\x1b[2J\r\u009b\u202e\xff"); got != "é\n"+`\x1b[2J\r\u009b\u202e`+"\uFFFD" {
		t.Errorf("got %q", got)
	}
}
