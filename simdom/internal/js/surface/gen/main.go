// Command gen writes chrome.txt and worker.txt from the Chrome that ABTEST_CHROME names, or
// else from chromium on PATH.
package main

import (
	"cmp"
	_ "embed"
	"fmt"
	"html"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"slices"
	"strings"
)

//go:embed probe.js
var probe string

//go:embed worker.js
var workerProbe string

func main() {
	if err := generate(); err != nil {
		log.Fatal(err)
	}
}

func generate() error {
	// Loopback is a secure context, where Chrome shows all of its interfaces.
	reports, workers := make(chan string, 2), make(chan string, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/worker.js":
			w.Header().Set("Content-Type", "text/javascript")
			fmt.Fprint(w, workerProbe)
		case "/report":
			lines, _ := io.ReadAll(r.Body)
			reports <- string(lines)
		case "/hold": // keeps the page loading until both workers have reported
			lines := strings.Split(<-reports+"\n"+<-reports, "\n")
			slices.Sort(lines)
			workers <- strings.Join(lines, "\n") + "\n"
		default:
			fmt.Fprintf(w, "<!doctype html><body><img src=hold><script>%s;{%s}</script>", probe, workerProbe)
		}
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
	if err := os.WriteFile("worker.txt", []byte(<-workers), 0o644); err != nil {
		return err
	}
	return os.WriteFile("chrome.txt", []byte(html.UnescapeString(list)+"\n"), 0o644)
}
