// Command bench times abtest beside Playwright, happy-dom and jsdom, and prints
// the tables of docs/speed.md. It needs Node.js, npm and Chrome, and installs
// the peers itself. Run it from the root of the repository:
//
//	go run ./bench
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// shutdownTime is how long an interrupted contender has to end its browser.
const shutdownTime = 5 * time.Second

var jobNames = []string{"login", "checkout", "react", "react-keys", "widgets", "apps", "miniwob", "commands", "mcp", "read", "scale"}

type options struct {
	contenders []contender
	jobs       []string
	pages      string
	realPages  string
	corpus     string
	widgets    string
	match      *regexp.Regexp
	apps       string
	miniwob    string
	rounds     int
	scale      int
	docs       bool
}

func (o options) runs(job string) bool { return slices.Contains(o.jobs, job) }

func (o options) needsReact() bool {
	return slices.ContainsFunc(o.jobs, func(job string) bool { return strings.HasPrefix(job, "react") })
}

func main() {
	log.SetFlags(0)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	var err error
	if len(os.Args) == 4 && os.Args[1] == workerCommand {
		err = work(ctx, contender(os.Args[2]), os.Args[3])
	} else {
		err = benchmark(ctx, parseFlags())
	}
	stop()
	if err != nil {
		log.Fatal("bench: ", err)
	}
}

func parseFlags() options {
	o := options{contenders: contenders, jobs: slices.Clone(jobNames), match: regexp.MustCompile("")}
	shared := filepath.Join("..", "shared")
	flag.Func("only", fmt.Sprintf("the contenders to run, with commas, of %v", contenders), chooseFrom(&o.contenders))
	flag.Func("jobs", fmt.Sprintf("the jobs to run, with commas, of %v", jobNames), chooseFrom(&o.jobs))
	flag.StringVar(&o.pages, "pages", filepath.Join(shared, "bench", "fixtures", "pages"),
		"the `folder` with login.html and checkout.html; without it, they are generated")
	flag.StringVar(&o.realPages, "real-pages", filepath.Join(shared, "checkouts", "pages"), "the `folder` of pages on which commands are timed")
	flag.StringVar(&o.corpus, "corpus", filepath.Join(shared, "corpus", "pages"), "the `folder` of pages on which read is measured")
	flag.StringVar(&o.widgets, "widgets", filepath.Join(shared, "widgets"), "the `folder` of forms on component libraries, built or not")
	flag.Func("run", "times only the widgets whose scenarios match this `regexp`", func(text string) (err error) {
		o.match, err = regexp.Compile(text)
		return err
	})
	flag.StringVar(&o.apps, "apps", filepath.Join(shared, "apps", "gitea")+","+filepath.Join(shared, "apps", "verdaccio"),
		"the `folders` of real applications, with commas")
	flag.StringVar(&o.miniwob, "miniwob", "", "the `folder` miniwob/html of a checkout of MiniWoB++")
	flag.IntVar(&o.rounds, "rounds", 3, "how many processes each contender runs for each job")
	flag.IntVar(&o.scale, "scale", 10_000, "the `scenarios` in the large suite")
	flag.BoolVar(&o.docs, "docs", false, "also write the figures to docs/speed.md and the chart to docs/speed.svg")
	flag.Parse()
	if o.rounds < 1 || o.scale < 1 || flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	return o
}

// isMissing reports whether there is no such folder, and then says so.
func isMissing(folder string) bool {
	_, err := os.Stat(folder)
	if err != nil {
		log.Printf("left out: %v", err)
	}
	return err != nil
}

// chooseFrom returns a flag's parser that narrows a list to the items named.
func chooseFrom[T ~string](list *[]T) func(string) error {
	all := *list
	return func(text string) error {
		names := strings.Split(text, ",")
		for _, name := range names {
			if !slices.Contains(all, T(name)) {
				return fmt.Errorf("%q is not one of %v", name, all)
			}
		}
		*list = slices.DeleteFunc(slices.Clone(all), func(item T) bool { return !slices.Contains(names, string(item)) })
		return nil
	}
}

func benchmark(ctx context.Context, o options) (err error) {
	dir, err := os.MkdirTemp("", "abtest-bench")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	l, err := setUp(ctx, dir, o)
	if err != nil {
		return err
	}
	jobs, generated, err := shopJobs(o.pages)
	if err != nil {
		return err
	}
	setting, err := l.describe(ctx, o, generated)
	if err != nil {
		return err
	}
	if err := l.publish(o, "setting", setting+"\n"); err != nil {
		return err
	}
	for _, p := range l.parts() {
		if !slices.ContainsFunc(p.jobs, o.runs) {
			continue
		}
		tables, err := p.measure(ctx, o, jobs)
		if err != nil {
			return err
		}
		if err := l.publish(o, p.name, markdown(tables)); err != nil {
			return err
		}
	}
	return nil
}

// A part is a piece of the benchmark whose figures are compared with each other, and have their own place in the docs.
type part struct {
	name string
	// jobs are those that ask for it.
	jobs    []string
	measure func(ctx context.Context, o options, shop []job) ([]table, error)
}

func (l lab) parts() []part {
	return []part{
		{"forms", []string{"login", "checkout", "react", "react-keys"}, l.measureForms},
		{"widgets", []string{"widgets"}, l.measureWidgets},
		{"apps", []string{"apps"}, l.measureApps},
		{"miniwob", []string{"miniwob"}, l.measureEpisodes},
		{"commands", []string{"commands"}, l.measureCommands},
		{"mcp", []string{"mcp"}, l.measureMCP},
		{"read", []string{"read"}, l.measureRead},
		{"scale", []string{"scale"}, l.measureScale},
	}
}

// publish prints a part's figures, and writes them to the docs if the options ask for it.
func (l lab) publish(o options, name, figures string) error {
	fmt.Println(figures)
	if !o.docs || figures == "" {
		return nil
	}
	path := filepath.Join(l.root, "docs", "speed.md")
	page, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	text, err := replaceFigures(string(page), name, figures)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return writeFile(path, []byte(text))
}

// measureForms compares all contenders on the login, the checkout and the React form.
func (l lab) measureForms(ctx context.Context, o options, jobs []job) ([]table, error) {
	if o.needsReact() {
		react, err := reactJobs(filepath.Join(l.root, frameworkPages))
		if err != nil {
			return nil, err
		}
		jobs = slices.Concat(jobs, react)
	}
	r := report{results: map[entry]measurement{}}
	for _, j := range jobs {
		if !o.runs(j.name) {
			continue
		}
		r.jobs = append(r.jobs, j.name)
		s, err := l.newSuite(ctx, j, maxPages)
		if err != nil {
			return nil, err
		}
		if err := l.compare(ctx, o.contenders, s, o.rounds, r.results); err != nil {
			return nil, err
		}
	}
	if o.docs {
		return r.tables(), writeFile(filepath.Join(l.root, "docs", "speed.svg"), []byte(r.chart()))
	}
	return r.tables(), nil
}
