package main

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// outsideContenders are those that are timed on other people's pages.
var outsideContenders = []contender{simulator, chromeBackend, playwright, happyDOM}

// flowTimeLimit ends a peer that hangs on a page.
const flowTimeLimit = 90 * time.Second

// An outsideRow is what each contender's run of some flows cost. One that could not finish has no entry.
type outsideRow struct {
	name  string
	costs map[contender]measurement
	// first is the simulator's time for the flow in a new process, which compiles the scripts.
	first []float64
}

// copyFolder copies a folder, which may be read-only, into the lab.
func (l lab) copyFolder(from string) (string, error) {
	dir := filepath.Join(l.dir, "copies", filepath.Base(from))
	return dir, os.CopyFS(dir, os.DirFS(from))
}

// builtWidgets returns a suite of the widgets' scenarios whose bundles are built.
func (l lab) builtWidgets(ctx context.Context, from string) (string, error) {
	if _, err := os.Stat(filepath.Join(from, "fixtures", "pages", "built")); err == nil {
		dir, err := l.copyFolder(filepath.Join(from, "fixtures"))
		return filepath.Dir(dir), err
	}
	dir, err := l.copyFolder(from)
	if err != nil {
		return "", err
	}
	log.Printf("building the widgets")
	for _, args := range [][]string{{"npm", "install", "--no-audit", "--no-fund"}, {"node", "build.mjs"}} {
		cmd := interruptible(ctx, args[0], args[1:]...)
		cmd.Dir = dir
		if _, err := run(cmd); err != nil {
			return "", err
		}
	}
	return dir, nil
}

func (l lab) measureWidgets(ctx context.Context, o options, _ []job) ([]table, error) {
	if isMissing(o.widgets) {
		return nil, nil
	}
	dir, err := l.builtWidgets(ctx, o.widgets)
	if err != nil {
		return nil, err
	}
	var names []string
	err = fs.WalkDir(os.DirFS(filepath.Join(dir, "fixtures", "scenarios")), ".", func(path string, _ fs.DirEntry, err error) error {
		if name, ok := strings.CutSuffix(path, ".yaml"); ok && o.match.MatchString(name) {
			names = append(names, name)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	var rows []outsideRow
	for _, name := range names {
		row, err := l.compareFlows(ctx, o, name, task{Suite: dir}, []string{name})
		if err != nil {
			return nil, err
		}
		rows = append(rows, row)
	}
	slices.SortFunc(rows, func(a, b outsideRow) int { return cmp.Compare(a.median(simulator), b.median(simulator)) })
	means := []string{"Geometric mean", "", "", "", "", "", "", figure(geometricMean(rows, simulator), "×"), figure(geometricMean(rows, chromeBackend), "×")}
	return []table{append(outsideTable("A form built with", rows), means)}, nil
}

func (l lab) measureApps(ctx context.Context, o options, _ []job) ([]table, error) {
	var rows []outsideRow
	for _, app := range slices.DeleteFunc(strings.Split(o.apps, ","), isMissing) {
		row, err := l.measureApp(ctx, o, app)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", app, err)
		}
		rows = append(rows, row)
	}
	if len(rows) == 0 {
		return nil, nil
	}
	return []table{outsideTable("Signing in to", rows)}, nil
}

// measureApp signs in to an application, which the script beside its folder starts.
func (l lab) measureApp(ctx context.Context, o options, app string) (row outsideRow, err error) {
	dir, err := l.copyFolder(app)
	if err != nil {
		return row, err
	}
	// Its pages show the time.
	if err := writeFile(filepath.Join(dir, "fixtures", "suite.yaml"), []byte("golden: false\n")); err != nil {
		return row, err
	}
	server := interruptible(ctx, filepath.Join(filepath.Dir(app), "with"), dir, "sh", "-c", "echo {}; cat")
	server.Stderr = os.Stderr
	input, inputErr := server.StdinPipe()
	output, outputErr := server.StdoutPipe()
	if err := errors.Join(inputErr, outputErr, server.Start()); err != nil {
		return row, err
	}
	defer func() { err = errors.Join(err, input.Close(), server.Wait()) }()
	url, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		return row, err
	}
	return l.compareFlows(ctx, o, filepath.Base(app), task{Suite: dir, BaseURL: strings.TrimSpace(url)}, []string{"login"})
}

// episodeSteps play a task to its end by pressing Submit. The script starts a seeded
// episode, and says when it is over in place of starting the next.
const episodeSteps = `
init_script: |
  addEventListener("load", () => setTimeout(() => {
    core.endEpisode = () => document.body.append("The episode is over");
    Math.seedrandom("1");
    core.EPISODE_MAX_TIME = 1e7;
    core.startEpisodeReal();
  }))
golden: false
steps:
  - observe:
  - act: {target: {kind: button, label: Submit}, action: click}
  - observe:
  - check: {text: The episode is over}
`

// measureEpisodes plays the MiniWoB++ tasks whose names start with "enter-" or "click-" and whose
// page has a Submit button that nothing moves.
func (l lab) measureEpisodes(ctx context.Context, o options, _ []job) ([]table, error) {
	if o.miniwob == "" {
		log.Printf("left out: MiniWoB++, which needs -miniwob")
		return nil, nil
	}
	dir := filepath.Join(l.dir, "episodes")
	site := filepath.Join(dir, "fixtures", "pages")
	if err := os.CopyFS(site, os.DirFS(o.miniwob)); err != nil {
		return nil, err
	}
	files, err := fs.Glob(os.DirFS(site), "miniwob/*.html")
	if err != nil {
		return nil, err
	}
	var names []string
	for _, file := range files {
		name := strings.TrimSuffix(filepath.Base(file), ".html")
		page, err := os.ReadFile(filepath.Join(site, file))
		if err != nil {
			return nil, err
		}
		chosen := strings.HasPrefix(name, "enter-") || strings.HasPrefix(name, "click-")
		_, body, _ := bytes.Cut(page, []byte("<body"))
		if !chosen || strings.Contains(name, "collapsible") || !bytes.Contains(body, []byte(">Submit</button>")) {
			continue
		}
		names = append(names, name)
		if err := writeFile(filepath.Join(dir, "fixtures", "scenarios", name+".yaml"), []byte("page: "+file+episodeSteps)); err != nil {
			return nil, err
		}
	}
	row, err := l.compareFlows(ctx, o, fmt.Sprintf("%d MiniWoB++ tasks", len(names)), task{Suite: dir}, names)
	t := table{{row.name, "Episodes a second"}}
	for _, c := range outsideContenders {
		t = append(t, []string{c.title(), figure(1000/mean(row.costs[c].millis), "")})
	}
	return []table{t}, err
}

// compareFlows has each contender play the scenarios of a task's suite: once untimed, in
// which a peer finds its locators, and then until it has three times or more.
func (l lab) compareFlows(ctx context.Context, o options, name string, t task, scenarios []string) (outsideRow, error) {
	row := outsideRow{name: name, costs: map[contender]measurement{}}
	flows, err := readFlows(ctx, t.Suite, t.BaseURL, scenarios)
	if err != nil {
		return row, err
	}
	passes := 1 + max(3/len(flows), 1)
	t.Site, t.Chrome = filepath.Join(t.Suite, "fixtures", "pages"), l.chrome
	t.Pages, t.Flows, t.WarmUp = slices.Repeat(scenarios, passes), slices.Repeat(flows, passes), len(flows)
	able := slices.DeleteFunc(slices.Clone(outsideContenders), func(c contender) bool { return !slices.Contains(o.contenders, c) })
	for round := range o.rounds {
		for _, c := range slices.Clone(able) {
			log.Printf("%s: %s, round %d of %d", name, c.title(), round+1, o.rounds)
			limited, cancel := context.WithTimeout(ctx, flowTimeLimit)
			r, memory, err := l.round(limited, c, t)
			cancel()
			switch {
			case err == nil:
				row.costs[c] = row.costs[c].with(r, memory)
				if c == simulator {
					row.first = append(row.first, r.FirstMillis)
				}
			case c.isPeer() && ctx.Err() == nil:
				log.Printf("%s can't finish %s: %v", c.title(), name, err)
				able = slices.DeleteFunc(able, func(other contender) bool { return other == c })
			default:
				return row, fmt.Errorf("%s on %s: %w", c, name, err)
			}
		}
	}
	return row, nil
}

func (r outsideRow) median(c contender) float64 { return median(r.costs[c].millis) }

// lead is how many times as fast as Playwright a backend is, or NaN.
func (r outsideRow) lead(c contender) float64 { return r.median(playwright) / r.median(c) }

// geometricMean is that of the leads which are known.
func geometricMean(rows []outsideRow, c contender) float64 {
	var sum, count float64
	for _, row := range rows {
		if lead := row.lead(c); !math.IsNaN(lead) {
			sum += math.Log(lead)
			count++
		}
	}
	return math.Exp(sum / count)
}

func outsideTable(title string, rows []outsideRow) table {
	t := table{{title, "Simulator", "Its first run", "Its memory", "Chrome backend", "Playwright", "happy-dom", "Simulator's lead", "Chrome backend's lead"}}
	for _, r := range rows {
		t = append(t, []string{
			r.name, figure(r.median(simulator), " ms"), figure(median(r.first), " ms"), figure(float64(r.costs[simulator].memory), " MB"),
			figure(r.median(chromeBackend), " ms"), figure(r.median(playwright), " ms"), figure(r.median(happyDOM), " ms"),
			figure(r.lead(simulator), "×"), figure(r.lead(chromeBackend), "×"),
		})
	}
	return t
}
