package forms

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const goodRules = `words:
  username: [Crew number, "007"]
  sign-in: Come aboard
overrides:
  - {host: shop.test, path: /pay, name: "a[1]", meaning: postal-code}
  - {testId: x, meaning: none}
`

func loadText(t *testing.T, text string) (*Rules, error) {
	path := filepath.Join(t.TempDir(), RulesFile)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return LoadRules(path)
}

func TestLoadRules(t *testing.T) {
	want := &Rules{
		Words:     map[Topic][]string{"username": {"Crew number", "007"}, TopicSignIn: {"Come aboard"}},
		Overrides: []Override{{Host: "shop.test", Path: "/pay", Name: "a[1]", Meaning: "postal-code"}, {TestID: "x", Meaning: NoMeaning}},
	}
	for _, text := range []string{goodRules, "\ufeff" + strings.ReplaceAll(goodRules, "\n", "\r\n")} {
		got, err := loadText(t, text)
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%v\n%s", err, diff)
		}
	}
	for _, text := range []string{"", "# nothing yet\n", "words:\noverrides:\n"} {
		if _, err := loadText(t, text); err != nil {
			t.Errorf("%q: %v", text, err)
		}
	}
	if _, err := LoadRules(filepath.Join(t.TempDir(), RulesFile)); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file: %v", err)
	}
}

func TestBadRules(t *testing.T) {
	for text, want := range map[string]string{
		"word:":                                      `rules.yaml:1: unknown "word"; did you mean "words"?`,
		"words:\n  user-name: [a b]":                 `rules.yaml:2: unknown "user-name"; did you mean "username"?`,
		"words:\n  email: [x]":                       "rules.yaml:2: email: want a list of phrases",
		"words:\n  email: [ab]\n  email: [cd]":       `rules.yaml:3: "email" stands twice`,
		"words: [a]":                                 "rules.yaml:1: want a map",
		"overrides: {name: a}":                       "want a list of overrides",
		"overrides:\n- name: a":                      "rules.yaml:2: the override has no meaning",
		"overrides:\n- meaning: email":               "names no field",
		"overrides:\n- {id: a, meaning: postcode}":   `did you mean "postal-code"?`,
		"overrides:\n- {host: 'https://shop.test/'}": "want a bare name",
		"overrides:\n- {path: pay}":                  "start it with /",
		"overrides:\n- id: #zip":                     "put it in quotes",
		"words:\n\temail: [ab]":                      "rules.yaml:2: a tab is used for indentation",
		"words:\n  username: [*name]":                `rules.yaml:2: YAML reads a value that starts with "*" as an alias`,
		"words:\n  username: &name":                  `rules.yaml:2: YAML reads a value that starts with "&" as an anchor`,
		"words:\n  username: & co":                   `rules.yaml:2: YAML reads a value that starts with "&" or "*"`,
		"overrides:\n- {label: Town, city}":          "rules.yaml:2: inside { }, a comma ends a value",
		"words:\n  email: ['ab]":                     "rules.yaml:2: the quote that opens on this line is never closed",
		"words:\n---\noverrides:":                    "a second document starts here",
	} {
		if _, err := loadText(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzParseRules(f *testing.F) {
	f.Add(goodRules)
	f.Add("words: &a {email: *a}\noverrides: *a")
	f.Fuzz(func(t *testing.T, text string) {
		rules, err := parseRules([]byte(text))
		if err != nil {
			return
		}
		for _, o := range rules.Overrides {
			if !o.Meaning.Known() && o.Meaning != NoMeaning && Topic(o.Meaning) != TopicHoneypot {
				t.Errorf("took the meaning %q", o.Meaning)
			}
		}
	})
}
