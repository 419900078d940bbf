package main

import (
	"strings"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/harness/mutate"
)

func TestMutateTablesWhatBrokeAndFailsOnlyUnderItsFloor(t *testing.T) {
	inStarter(t)
	putFile(t, "fixtures/pages/card.html", `<form><input name="cardnumber"><input name="cvv"><input name="exp-date"></form>`)
	putFile(t, "fixtures/scenarios/card.yaml", "page: card.html\nsteps:\n  - observe:\n")
	table, _ := invoke(t, exitPassed, "mutate")
	mustSay(t, table, "| scramble", "card broke under scramble", "pan is no longer bound", "1 broke (X)")

	lines, _ := invoke(t, exitPassed, "mutate", "--json", "--run", "card", "--fail-under", "0.9")
	mustSay(t, lines, `{"scenario":"card","mutation":"scramble","status":"broke","failures":["`, `"mutation":"add-honeypot","status":"survived","failures":[]`)
	if got := strings.Count(lines, "\n"); got != len(mutate.All()) {
		t.Errorf("got %d lines", got)
	}
	invoke(t, exitFailed, "mutate", "--fail-under", "100")
	_, stderr := invoke(t, exitUsage, "mutate", "--mutation", "scrambel")
	mustSay(t, stderr, "the nearest is scramble")
}

func TestScoreUnderMutations(t *testing.T) {
	t.Chdir(t.TempDir())
	putFile(t, "a.html", `<input name="email" data-f="f1">`)
	putFile(t, "labels.jsonl", `{"page": "a.html", "fields": {"f1": {"meaning": ["email"]}}}`)
	table, _ := invoke(t, exitPassed, "score", "--mutate", "--mutation", "scramble", "labels.jsonl")
	mustSay(t, strings.Join(strings.Fields(table), " "), "none 1.000 - - 0", "scramble 0.000 - - 1", "a.html f1 meaning")
}
