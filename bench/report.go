package main

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A report is what all contenders cost on the same jobs.
type report struct {
	jobs    []string
	results map[entry]measurement
}

// An entry names one contender's run of one job.
type entry struct {
	contender contender
	job       string
}

// A measurement is what an entry cost.
type measurement struct {
	millis []float64 // of each scenario
	memory megabytes
}

// with adds a round.
func (m measurement) with(r result, memory megabytes) measurement {
	return measurement{append(m.millis, r.Millis...), max(m.memory, memory)}
}

// mean is NaN without samples, as is median.
func mean(samples []float64) float64 {
	var sum float64
	for _, sample := range samples {
		sum += sample
	}
	return sum / float64(len(samples))
}

func median(samples []float64) float64 {
	if len(samples) == 0 {
		return math.NaN()
	}
	sorted := slices.Sorted(slices.Values(samples))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// median is NaN for an entry that did not run.
func (r report) median(c contender, job string) float64 {
	return median(r.results[entry{c, job}].millis)
}

// fastest returns the lowest time among the peers that ran, or NaN.
func fastest(time func(contender) float64) float64 {
	best := math.NaN()
	for _, peer := range peers {
		if t := time(peer); t < best || math.IsNaN(best) {
			best = t
		}
	}
	return best
}

// figure writes about three digits and a unit, or a dash for what is unknown.
func figure(n float64, unit string) string {
	if math.IsNaN(n) || n == 0 {
		return "–"
	}
	decimals := min(max(2-int(math.Floor(math.Log10(n))), 0), 3)
	return strconv.FormatFloat(n, 'f', decimals, 64) + unit
}

// A table is written as Markdown, with all columns but the first aligned right.
type table [][]string

func (t table) String() string {
	var out strings.Builder
	for i, row := range t {
		fmt.Fprintf(&out, "| %s |\n", strings.Join(row, " | "))
		if i == 0 {
			fmt.Fprintf(&out, "|---|%s\n", strings.Repeat("--:|", len(row)-1))
		}
	}
	return out.String()
}

func (r report) row(title, unit string, cell func(job string) float64) []string {
	row := []string{title}
	for _, job := range r.jobs {
		row = append(row, figure(cell(job), unit))
	}
	return row
}

func (r report) byContender(title, unit string, cell func(contender, string) float64) table {
	t := table{append([]string{title}, r.jobs...)}
	for _, c := range contenders {
		t = append(t, r.row(c.title(), unit, func(job string) float64 { return cell(c, job) }))
	}
	return t
}

func (r report) ratios() table {
	return table{
		append([]string{"Ratio"}, r.jobs...),
		r.row("Simulator: times as fast as the fastest peer", "×", func(job string) float64 {
			return fastest(func(peer contender) float64 { return r.median(peer, job) }) / r.median(simulator, job)
		}),
		r.row("Simulator: times the cost of the floor", "×", func(job string) float64 {
			return r.median(simulator, job) / r.median(floor, job)
		}),
		r.row("Chrome backend: times as fast as Playwright", "×", func(job string) float64 {
			return r.median(playwright, job) / r.median(chromeBackend, job)
		}),
	}
}

func (s scale) table() table {
	cold := median(s.coldStarts[simulator])
	peerCold := fastest(func(peer contender) float64 { return median(s.coldStarts[peer]) })
	many := fmt.Sprintf("%d login scenarios", s.scenarios)
	return table{
		{"Scale", "Measured"},
		{many + ", one worker", figure(median(s.seconds[0]), " s")},
		{many + ", two workers", figure(median(s.seconds[1]), " s")},
		{"Two workers: times as fast as one", figure(median(s.seconds[0])/median(s.seconds[1]), "×")},
		{"Peak memory of those runs", figure(float64(s.memory), " MB")},
		{"`abtest run` of one login scenario, start to exit", figure(cold, " ms")},
		{"The same for the fastest peer", figure(peerCold, " ms")},
		{"Cold start: times as fast as that peer", figure(peerCold/cold, "×")},
	}
}

func (r report) tables() []table {
	memory := func(c contender, job string) float64 { return float64(r.results[entry{c, job}].memory) }
	return []table{r.byContender("One scenario, median", " ms", r.median), r.ratios(), r.byContender("Peak memory", " MB", memory)}
}

func markdown(tables []table) string {
	var texts []string
	for _, t := range tables {
		texts = append(texts, t.String())
	}
	return strings.Join(texts, "\n")
}

// replaceFigures puts a part's figures between its marks in the docs.
func replaceFigures(page, part, figures string) (string, error) {
	startMark, endMark := "<!-- "+part+": written by go run ./bench -docs -->\n", "<!-- end of figures -->\n"
	before, rest, _ := strings.Cut(strings.ReplaceAll(page, "\r\n", "\n"), startMark)
	_, after, found := strings.Cut(rest, endMark)
	if !found {
		return "", fmt.Errorf("the page needs the lines %q and %q around its figures", startMark, endMark)
	}
	return before + startMark + figures + endMark + after, nil
}
