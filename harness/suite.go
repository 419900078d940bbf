package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/harness/fixture"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/ballast"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/scenario"
	"github.com/agentbrowse-go/agentbrowse/internal/baseurl"
)

// DefaultTimeout is the time limit of a scenario, unless it or the options set another.
const DefaultTimeout = time.Minute

// Options say how a suite runs. The zero value compares every scenario with its
// golden, once.
type Options struct {
	// Update writes the goldens of scenarios that pass but for their golden.
	Update bool
	// Record asks the model of ABTEST_MODEL_URL for scenarios with "assistive:
	// replay", and writes their recordings.
	Record bool
	// Accept gives the command that updates a scenario's golden, for the end of a diff.
	Accept func(scenario string) string

	// ScenariosOptional opens a folder that has fixtures and no scenarios yet.
	ScenariosOptional bool

	// Match, if set, picks scenarios by name, and Shard then takes its part of them.
	Match *regexp.Regexp
	Shard Shard
	// Count is how often each scenario runs on each backend.
	Count int
	// Parallel is how many scenarios run at once; by default, one for each CPU.
	Parallel int
	Timeout  time.Duration

	// App, or else the server at BaseURL, is the user's own app. It has the pages
	// that start with a slash or that are no fixture.
	App     http.Handler
	BaseURL string
	// Allow lists more hosts that pages may reach, as in [fixture.Site].
	Allow []string

	// TestIDAttribute is data-testid by default.
	TestIDAttribute string
	// World holds for each scenario, where neither it nor the suite's own file says otherwise.
	World fixture.World
	// Before is called before each run of a scenario, to reset an app. Scenarios then run
	// one at a time, unless Parallel says otherwise.
	Before func(ctx context.Context, scenario string, backend BackendName) error

	// Trace gives every run its trace, with each step's page. A failure has one anyway.
	Trace bool
	// Pictures adds the page to a failure's trace: after the last step, and after each
	// if the scenario reaches nothing but fixtures.
	Pictures bool
}

// A Shard is the Index-th, from 1, of Of parts of a suite. Its zero value is the whole.
type Shard struct{ Index, Of int }

// A Suite is a folder of scenarios. Its methods may be called concurrently.
type Suite struct {
	dir     string
	options Options
	// files has the scenario files under each folded name. More than one is a clash.
	files map[string][]string
	names []string

	pages *os.Root // nil without the folder
	site  fixture.Site
	app   *url.URL
	rules *forms.Rules

	defaults scenario.Settings
	signIns  func() map[string]*signIn
	// turns has a token for each run that may be between Before and its end.
	turns chan struct{}

	ballast []byte
}

// Open finds the scenarios of the suite in dir. The caller closes it.
func Open(dir string, options Options) (*Suite, error) {
	options.Count = max(options.Count, 1)
	if options.Before != nil {
		options.Parallel = max(options.Parallel, 1)
	}
	options.Parallel = cmp.Or(max(options.Parallel, 0), runtime.GOMAXPROCS(0))
	options.Timeout = cmp.Or(options.Timeout, DefaultTimeout)
	s := &Suite{dir: dir, options: options, files: map[string][]string{}}
	s.signIns, s.turns = sync.OnceValue(s.findSignIns), make(chan struct{}, options.Parallel)
	if err := s.findScenarios(); err != nil {
		return nil, err
	}
	s.ballast = ballast.For(len(s.names) * options.Count)
	var err error
	s.rules, err = forms.LoadRules(s.path(fixturesDir, forms.RulesFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if err := s.readDefaults(); err != nil {
		return nil, err
	}
	if err := s.openSite(); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *Suite) readDefaults() (err error) {
	path := s.path(fixturesDir, defaultsFile)
	if other := s.path(fixturesDir, otherDefaultsFile); exists(other) {
		if exists(path) {
			return fmt.Errorf("%s and %s would both give the defaults; keep one", path, other)
		}
		path = other
	}
	s.defaults, err = scenario.ReadDefaults(path)
	return err
}

// Close releases the suite's folder.
func (s *Suite) Close() error {
	if s.pages == nil {
		return nil
	}
	return s.pages.Close()
}

func (s *Suite) openSite() error {
	s.site = fixture.Site{App: s.options.App, Allow: s.options.Allow}
	switch base := s.options.BaseURL; {
	case s.options.App != nil:
		s.app = &url.URL{Scheme: "https", Host: fixture.AppHost, Path: "/"}
	case base != "":
		u, err := baseurl.Parse(base)
		if err != nil {
			return err
		}
		s.app = u
		s.site.Allow = append(slices.Clone(s.site.Allow), u.Host)
	}
	root, err := os.OpenRoot(s.path(pagesDir, ""))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	s.pages, s.site.Pages = root, root.FS()
	return nil
}

// Scenarios returns the names that the options pick, sorted. Picking none is an
// error, as a run of no scenarios is not a pass.
func (s *Suite) Scenarios() ([]string, error) {
	if len(s.names) == 0 {
		return nil, fmt.Errorf("there are no scenarios in %s; add a .yaml file there", s.path(scenariosDir, ""))
	}
	names := slices.Clone(s.names)
	if match := s.options.Match; match != nil {
		names = slices.DeleteFunc(names, func(name string) bool { return !match.MatchString(name) })
		if len(names) == 0 {
			return nil, fmt.Errorf("no scenarios match %q; the suite has %d, with names such as %q", match, len(s.names), s.names[0])
		}
	}
	shard := s.options.Shard
	switch {
	case shard == Shard{}:
		return names, nil
	case shard.Index < 1 || shard.Index > shard.Of:
		return nil, fmt.Errorf("there is no shard %d/%d; shards count from 1, as 1/3, 2/3 and 3/3", shard.Index, shard.Of)
	case shard.Index > len(names):
		return nil, fmt.Errorf("shard %d/%d has no scenarios, as there are only %d; use fewer shards", shard.Index, shard.Of, len(names))
	}
	var part []string
	for i, name := range names {
		if i%shard.Of == shard.Index-1 {
			part = append(part, name)
		}
	}
	return part, nil
}

// Validate reads a scenario without running it, and returns its first mistake.
func (s *Suite) Validate(name string) error {
	_, _, err := s.read(name)
	return err
}

// read returns a scenario and its path, unless its name clashes with another's.
func (s *Suite) read(name string) (string, *scenario.Scenario, error) {
	files := s.files[fold(name)]
	if len(files) == 0 {
		return "", nil, fmt.Errorf("there is no scenario %q in %s", name, s.path(scenariosDir, ""))
	}
	file := s.path(scenariosDir, files[0])
	if len(files) > 1 {
		return file, nil, fmt.Errorf("%s and %s differ only in letter case or extension, so they would share one golden; rename one",
			file, s.path(scenariosDir, files[1]))
	}
	parsed, err := scenario.Read(file, s.defaults)
	return file, parsed, err
}
