package main

import (
	"os"
	"strings"
	"testing"
)

// The labels are wrong about f3, which is an email field and no login.
const scoreLabels = `{"page":"my pages/login #1.html","visible":["f0","f1","f3"],"hidden":["f2"],"fields":{` +
	`"f0":{"meaning":["username","email"],"binding":["login.username"]},"f1":{"meaning":["password"],"binding":null},` +
	`"f3":{"meaning":["tel"],"binding":["login.username"]}}}` + "\n"

const (
	meaningMiss = "my pages/login #1.html f3 meaning: wanted tel, got email"
	loginMiss   = "my pages/login #1.html f3 login: wanted username, got none"
	fixedMiss   = "my pages/login #1.html f0 meaning: wanted email, got none"
)

func wantBaseline(t *testing.T, misses ...string) {
	t.Helper()
	data, err := os.ReadFile("labels.baseline")
	_, got, _ := strings.Cut(string(data), "\n")
	if want := strings.Join(misses, "\n") + "\n"; err != nil || got != want {
		t.Errorf("the baseline is %q (%v), want %q", got, err, want)
	}
}

func TestScoreFigures(t *testing.T) {
	inDetectionFolder(t, map[string]string{"labels.jsonl": "\ufeff" + strings.ReplaceAll(scoreLabels, "\n", "\r\n\r\n")})
	wantOutput(t, 1, []string{"score", "--json", "labels.jsonl"}, `"pages":1,"visibility":1.0000`,
		`"meaning":{"fields":3,"wrong":1,"precision":0.6667,"recall":0.6667,"f1":0.6667}`,
		`"login":{"fields":2,"wrong":0,"precision":1.0000,"recall":0.5000,"f1":0.6667}`,
		`"email":{"fields":1,"wrong":1,"precision":0.5000,"recall":1.0000,"f1":0.6667}`)
	wantOutput(t, 1, []string{"score", "."}, "1  wanted tel  got email", meaningMiss, loginMiss, "FAIL: 2 new misses")
	if _, err := os.Stat("labels.baseline"); err == nil {
		t.Error("a baseline was written without --update")
	}
}

func TestBaselineOnlyImproves(t *testing.T) {
	inDetectionFolder(t, map[string]string{"labels.jsonl": scoreLabels, "labels.baseline": "# mine\r\n" + fixedMiss + "\r\n" + meaningMiss + "\r\n"})
	wantOutput(t, 1, []string{"score", "labels.jsonl"}, "fixed: "+fixedMiss, "new:   "+loginMiss, "1 new miss,")
	wantOutput(t, 1, []string{"score", "--update", "labels.jsonl"}, "Dropped 1 fixed miss")
	wantBaseline(t, meaningMiss)
	wantOutput(t, 0, []string{"score", "--update", "--accept-new", "labels.jsonl"}, "accepted 1 new miss")
	wantBaseline(t, meaningMiss, loginMiss)
	wantOutput(t, 0, []string{"score", "labels.jsonl"}, "ok: no new miss, 2 known")

	// An unread page must neither pass nor be accepted.
	if err := os.Remove("my pages/login #1.html"); err != nil {
		t.Fatal(err)
	}
	wantOutput(t, 1, []string{"score", "--update", "--accept-new", "labels.jsonl"}, "there is no file", "could not be read")
	wantBaseline(t, meaningMiss, loginMiss)
}

func TestScoreRefusesBadInput(t *testing.T) {
	inDetectionFolder(t, map[string]string{
		"labels.jsonl":  scoreLabels,
		"empty.jsonl":   "\n",
		"broken.jsonl":  scoreLabels + "{oops\n",
		"twice.jsonl":   scoreLabels + scoreLabels,
		"meaning.jsonl": strings.Replace(scoreLabels, `"tel"`, `"phone"`, 1),
		"key.jsonl":     strings.Replace(scoreLabels, `"meaning"`, `"meanings"`, 1),
		"binding.jsonl": strings.Replace(scoreLabels, "login.username", "login.user", 1),
	})
	for args, want := range map[string]string{
		"missing.jsonl":             "reading the labels",
		"key.jsonl":                 `unknown key "meanings"`,
		"empty.jsonl":               "labels no page",
		"broken.jsonl":              "broken.jsonl:2:",
		"twice.jsonl":               "on line 1 too",
		"meaning.jsonl":             `field f3: unknown meaning "phone"`,
		"binding.jsonl":             `unknown binding "login.user"`,
		"--accept-new labels.jsonl": "pass --update too",
		"--update --accept-new --baseline labels.jsonl labels.jsonl": "labels.jsonl:1: this is no miss",
	} {
		wantOutput(t, 2, append([]string{"score"}, strings.Fields(args)...), want)
	}
}
