// Command gen writes chrome.txt from the Chrome that ABTEST_CHROME names, or
// else from chromium on PATH.
package main

import (
	"cmp"
	_ "embed"
	"fmt"
	"html"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
)

//go:embed probe.js
var probe string

func main() {
	if err := generate(); err != nil {
		log.Fatal(err)
	}
}

func generate() error {
	// Loopback is a secure context, where Chrome shows all of its interfaces.
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, "<!doctype html><body><script>%s</script>", probe)
	}))
	defer server.Close()
	profile, err := os.MkdirTemp("", "abtest-surface")
	if err != nil {
		return err
	}
	defer os.RemoveAll(profile)

	args := []string{"--headless", "--disable-gpu", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--user-data-dir=" + profile, "--dump-dom"}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	page, err := exec.Command(cmp.Or(os.Getenv("ABTEST_CHROME"), "chromium"), append(args, server.URL)...).Output()
	if err != nil {
		return fmt.Errorf("run Chrome: %w", err)
	}
	_, list, _ := strings.Cut(string(page), "<html>")
	list, _, _ = strings.Cut(list, "</html>")
	if !strings.HasPrefix(list, "#html|") {
		return fmt.Errorf("the probe did not finish; the page is %.200s", page)
	}
	return os.WriteFile("chrome.txt", []byte(html.UnescapeString(list)+"\n"), 0o644)
}
