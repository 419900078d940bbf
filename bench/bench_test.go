package main

import (
	"encoding/xml"
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/harness"
	"github.com/agentbrowse-go/agentbrowse/simdom"
)

var shared = filepath.Join("..", "..", "shared")

// blessedSuite writes a suite with its goldens.
func blessedSuite(tb testing.TB, j job, n int) (suite, harness.Backends) {
	s, err := writeSuite(tb.TempDir(), j, n)
	if err != nil {
		tb.Fatal(err)
	}
	backends, err := harness.OpenBackends(harness.Sim, "")
	if err != nil {
		tb.Fatal(err)
	}
	updater := openSuite(tb, s, harness.Options{Update: true})
	for _, page := range s.pages {
		if _, err := runScenario(tb.Context(), updater, backends, page); err != nil {
			tb.Fatal(err)
		}
	}
	return s, backends
}

func openSuite(tb testing.TB, s suite, options harness.Options) *harness.Suite {
	opened, err := harness.Open(s.dir, options)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { opened.Close() })
	return opened
}

func TestGeneratedJobs(t *testing.T) {
	jobs, generated, err := shopJobs(filepath.Join(t.TempDir(), "absent"))
	if err != nil || !generated {
		t.Fatalf("generated: %v, %v", generated, err)
	}
	if n, err := countElements(jobs[1].page); err != nil || n < 1400 || n > 1600 {
		t.Errorf("the checkout page has %d elements, want about 1,500 (%v)", n, err)
	}
	for i, controls := range []int{8, 122} {
		s, _ := blessedSuite(t, jobs[i], 2)
		work := task{Suite: s.dir, Pages: s.pages}
		r, err := timeHarness(t.Context(), harness.Sim, work)
		if err != nil || len(r.Millis) != 2 || r.Controls != controls {
			t.Errorf("%s: got %+v, %v; want two times and %d controls", s.name, r, err, controls)
		}

		// Another scenario's page differs, and a scenario that fails is not timed.
		if err := os.Rename(filepath.Join(s.site(), s.pages[1]), filepath.Join(s.site(), s.pages[0])); err != nil {
			t.Fatal(err)
		}
		work.Pages = s.pages[:1]
		if _, err := timeHarness(t.Context(), harness.Sim, work); err == nil {
			t.Errorf("%s passes on another page", s.name)
		}
	}
}

func sampleReport() report {
	return report{jobs: []string{"login"}, results: map[entry]measurement{
		{simulator, "login"}:  {[]float64{9, 0.4, 0.6, 0.1}, 30},
		{jsdom, "login"}:      {[]float64{60}, 400},
		{happyDOM, "login"}:   {[]float64{20, 10, 90}, 200},
		{playwright, "login"}: {[]float64{1234.5}, 0},
		{floor, "login"}:      {[]float64{0.05}, 10},
	}}
}

func TestTables(t *testing.T) {
	many := scale{
		scenarios: 100, seconds: [2][]float64{{9}, {5}},
		coldStarts: map[contender][]float64{simulator: {10}, jsdom: {900}, happyDOM: {400}},
	}
	text := markdown(append(sampleReport().tables(), many.table()))
	for _, row := range []string{
		"| abtest, simulator | 0.500 ms |", "| Playwright | 1234 ms |", "| Playwright | – |", "| jsdom | 400 MB |",
		"fastest peer | 40.0× |", "the floor | 10.0× |", "as fast as Playwright | – |",
		"as fast as one | 1.80× |", "that peer | 40.0× |",
	} {
		if !strings.Contains(text, row) {
			t.Errorf("no row has %q:\n%s", row, text)
		}
	}
}

func TestChart(t *testing.T) {
	var svg struct {
		Rects []struct {
			Width string `xml:"width,attr"`
		} `xml:"rect"`
	}
	if err := xml.Unmarshal([]byte(sampleReport().chart()), &svg); err != nil {
		t.Fatal(err)
	}
	var widths []string
	for _, rect := range svg.Rects[1:] {
		widths = append(widths, rect.Width)
	}
	if got, want := strings.Join(widths, " "), "1.0 7.1 21.4 440.0"; got != want {
		t.Errorf("the bars are %s long, want %s", got, want)
	}
}

func TestDocsTakeTheFigures(t *testing.T) {
	page, err := os.ReadFile(filepath.Join("..", "docs", "speed.md"))
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range (lab{}).parts() {
		first, _ := replaceFigures(string(page), p.name, "stale figures\n")
		second, err := replaceFigures(first, p.name, "fresh figures\n")
		if err != nil || second != strings.Replace(first, "stale figures", "fresh figures", 1) {
			t.Errorf("%s: got %v:\n%s", p.name, err, second)
		}
	}
	if _, err := replaceFigures("a page without marks", "forms", ""); err == nil {
		t.Error("a page without marks is accepted")
	}
}

func TestUnequalWorkIsRefused(t *testing.T) {
	if sameWork(map[contender]int{simulator: 8, jsdom: 8}) != nil ||
		sameWork(map[contender]int{simulator: 8, jsdom: 9}) == nil || sameWork(map[contender]int{jsdom: 0}) == nil {
		t.Error("only equal counts above zero should pass")
	}
}

func TestMemoryIsSeen(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("memory is read only on Linux")
	}
	peak := watchMemory(os.Getpid())
	ballast := strings.Repeat("x", 64e6)
	if got := peak(); got < 64 || got > 6400 {
		t.Errorf("the peak is %v MB with 64 MB in use", got)
	}
	runtime.KeepAlive(ballast)
}

func BenchmarkScenario(b *testing.B) {
	jobs, _, err := shopJobs(filepath.Join(shared, "bench", "fixtures", "pages"))
	if err != nil {
		b.Fatal(err)
	}
	jobs = append(jobs, withOverlay(jobs[1]))
	if react, err := reactJobs(filepath.Join("..", frameworkPages)); err == nil {
		jobs = append(jobs, react[0])
	}
	for _, j := range jobs {
		b.Run(j.name, func(b *testing.B) {
			s, backends := blessedSuite(b, j, 20)
			opened := openSuite(b, s, harness.Options{})
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				if _, err := runScenario(b.Context(), opened, backends, s.pages[i%len(s.pages)]); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// BenchmarkCorpus loads and observes every page of the corpus, each in a new session.
func BenchmarkCorpus(b *testing.B) {
	dir := filepath.Join(shared, "corpus", "pages")
	pages, err := os.ReadDir(dir)
	if err != nil {
		b.Skip("the corpus is absent")
	}
	files := http.FileServer(http.Dir(dir))
	// Without a charset here, the page's own declaration counts.
	site := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		files.ServeHTTP(w, r)
	})
	for b.Loop() {
		for _, page := range pages {
			session, err := engine.Launch(b.Context(), simdom.Backend{}, engine.Options{URL: "https://fixture.test/" + page.Name(), Handler: site})
			if err != nil {
				b.Fatal(page.Name(), ": ", err)
			}
			_, observeErr := session.Observe(b.Context(), engine.ObserveRequest{})
			_, closeErr := session.Close(b.Context())
			if err := errors.Join(observeErr, closeErr); err != nil {
				b.Fatal(page.Name(), ": ", err)
			}
		}
	}
	b.ReportMetric(float64(len(pages)), "pages")
	b.ReportMetric(float64(memoryOf(os.Getpid())), "peak-MB")
}
