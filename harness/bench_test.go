package harness_test

import (
	"os"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/harness"
)

// BenchmarkScenario runs whole scenarios, from the file to the golden. A profile of
// it shows the harness's own share.
func BenchmarkScenario(b *testing.B) {
	dir := b.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../../shared/bench")); err != nil {
		write(b, dir, files{"login.html": loginPage, "login.yaml": observeLogin})
	}
	suite := open(b, dir, harness.Options{})
	for _, name := range names(run(b, dir, sim, update)) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				want(b, suite.RunScenario(b.Context(), sim, name)[0])
			}
		})
	}
}
