package main

import (
	"bytes"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/simdom"
)

// withOverlay returns a job whose page is behind a cookie wall, which it first clicks away.
func withOverlay(j job) job {
	const wall = `<div style="position: fixed; inset: 0"><button onclick="this.parentNode.remove()">Accept cookies</button></div>`
	j.name += "-overlay"
	j.page = bytes.Replace(j.page, []byte("</body>"), []byte(wall+"</body>"), 1)
	j.steps = strings.Replace(j.steps, "  - protected_fill:", "  - act: {target: Accept cookies, action: click}\n  - protected_fill:", 1)
	return j
}

// BenchmarkLayout loads the checkout page, with its body once or ten times, and measures in it.
func BenchmarkLayout(b *testing.B) {
	jobs, _, err := shopJobs(filepath.Join(shared, "bench", "fixtures", "pages"))
	if err != nil {
		b.Fatal(err)
	}
	head, body, _ := strings.Cut(string(jobs[1].page), "<body>")
	body, _, _ = strings.Cut(body, "<script>")
	const script = `<script>
		const field = document.querySelector("input"), end = document.querySelector("footer");
		for (let i = 0; i < %d; i++) { field.style.height = 30 + i %% 9 + "px"; end.offsetTop }</script>`
	for _, c := range []struct {
		name             string
		copies, measures int
	}{{"none", 1, 0}, {"once", 1, 1}, {"tenfold", 10, 1}, {"1000-changes", 1, 1000}} {
		page := head + strings.Repeat(body, c.copies) + fmt.Sprintf(script, c.measures)
		site := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, page) })
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				session, err := engine.Launch(b.Context(), simdom.Backend{}, engine.Options{URL: "https://shop.test/", Handler: site})
				if err != nil {
					b.Fatal(err)
				}
				if _, err := session.Close(b.Context()); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
