package main

import (
	"net/http"
	"path/filepath"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/abtest"
	"github.com/agentbrowse-go/agentbrowse/harness"
)

// BenchmarkPage reads the checkout page as a goquery document, after a change each time.
func BenchmarkPage(b *testing.B) {
	jobs, _, err := shopJobs(filepath.Join(shared, "bench", "fixtures", "pages"))
	if err != nil {
		b.Fatal(err)
	}
	app := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(jobs[1].page) })
	s := abtest.Options{Backend: harness.Sim}.Open(b, app, "/")
	for b.Loop() {
		b.StopTimer()
		abtest.Eval(b, s, `document.querySelector("#ccname").value = Math.random()`)
		b.StartTimer()
		abtest.Page(b, s)
	}
}
