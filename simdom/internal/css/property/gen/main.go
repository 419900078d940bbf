// Command gen writes chrome.txt from the Chrome that ABTEST_CHROME names, or
// else from chromium on PATH. It tries the keywords that chrome.txt has now,
// and those that it is given as arguments.
package main

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"html"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

//go:embed probe.js
var probe string

func main() {
	if err := generate(); err != nil {
		log.Fatal(err)
	}
}

func keywords() ([]byte, error) {
	table, err := os.ReadFile("chrome.txt")
	if err != nil {
		return nil, err
	}
	words := regexp.MustCompile(`-?[a-z][a-z0-9-]*`).FindAllString(string(table), -1)
	words = append(words, os.Args[1:]...)
	slices.Sort(words)
	wide := []string{"inherit", "initial", "revert", "revert-layer", "revert-rule", "unset"}
	words = slices.DeleteFunc(slices.Compact(words), func(word string) bool { return slices.Contains(wide, word) })
	return json.Marshal(words)
}

func generate() error {
	words, err := keywords()
	if err != nil {
		return err
	}
	profile, err := os.MkdirTemp("", "abtest-properties")
	if err != nil {
		return err
	}
	defer os.RemoveAll(profile)
	file := filepath.Join(profile, "probe.html")
	markup := fmt.Appendf(nil, "<!doctype html><body><script>%s\nprobe(%s)</script>", probe, words)
	if err := os.WriteFile(file, markup, 0o600); err != nil {
		return err
	}

	args := []string{"--headless", "--disable-gpu", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--user-data-dir=" + profile, "--dump-dom"}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	page, err := exec.Command(cmp.Or(os.Getenv("ABTEST_CHROME"), "chromium"), append(args, file)...).Output()
	if err != nil {
		return fmt.Errorf("run Chrome: %w", err)
	}
	_, list, _ := strings.Cut(string(page), "<html>")
	list, _, _ = strings.Cut(list, "</html>")
	if !strings.HasPrefix(list, "# Measured") {
		return fmt.Errorf("the probe did not finish; the page is %.200s", page)
	}
	return os.WriteFile("chrome.txt", []byte(html.UnescapeString(list)+"\n"), 0o644)
}
