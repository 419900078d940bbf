package main

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome/chrometest"
	"github.com/agentbrowse-go/agentbrowse/harness"
)

// The report is opened in Chrome, by a scenario of its own.
const readReport = `page: /
steps:
  - status:
    expect: {title: "abtest: TITLE"}
  - eval: |
      const sections = [...document.querySelectorAll('.scenario')];
      document.title = sections.map(s => [
        s.querySelector('.status').textContent, s.querySelector('h2').textContent, s.open,
        s.querySelectorAll('.heads > *').length, [...s.querySelectorAll('img')].at(-1)?.naturalWidth ?? 'none',
        s.querySelector('.step:last-of-type img') ? 'shot' : 'drawn',
      ].join(' ')).join('; ') + '; scripts ' + document.scripts.length;
  - status:
    expect:
      title: >-
        fail broken true 0 none drawn; fail echoed true 2 1280 drawn; fail exposed true 2 1280 drawn; fail odd&co true 2 1280 shot;
        fail other true 1 1280 shot; pass example/invalid-email false 2 none drawn; pass example/login false 2 none drawn; scripts 0
  - check: {text: ["</pre><script>document.title = 'ran'</script>", "failed here", "no screenshot"]}
`

func TestHTMLReportInChrome(t *testing.T) {
	launcher := chrometest.Launcher(t)
	mixed(t)
	const filled = "page: example/login.html\nsecrets: {me: {username: sam@mail.test, password: maple-Kettle-42}}\nsteps:\n  - protected_fill: {form: login, secret: me}\n"
	putFile(t, "fixtures/scenarios/exposed.yaml", filled)
	putFile(t, "fixtures/scenarios/echoed.yaml", filled+"  - eval: document.body.textContent = password.value")
	stdout, _ := invoke(t, exitFailed, "run", "--cdp", chrometest.Listening(t), "--backend", "both", "--html", "report.html")
	page := fileText(t, "report.html")
	if strings.Contains(page, "Kettle") {
		t.Error("the report has the password")
	}

	_, summary, _ := strings.Cut(strings.TrimSpace(stdout), "\nFAIL: ")
	putFile(t, "reader/fixtures/scenarios/read.yaml", strings.Replace(readReport, "TITLE", summary, 1))
	requests := 0
	suite, err := harness.Open("reader", harness.Options{Update: true, App: http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		requests++
		fmt.Fprint(w, page)
	})})
	if err != nil {
		t.Fatal(err)
	}
	defer suite.Close()
	result := suite.RunScenario(t.Context(), harness.Backends{{Name: harness.Chrome, Launcher: launcher}}, "read")[0]
	if result.Status != harness.Pass || requests != 1 || len(result.Refused) > 0 {
		t.Errorf("after %d requests, and %q refused: %s", requests, result.Refused, strings.Join(result.Failures, "\n"))
	}
}
