package main

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/agentbrowse-go/agentbrowse/harness"
	"github.com/agentbrowse-go/agentbrowse/harness/report"
)

// watchEvery is how often the files are looked at. Only those that a run read are, so a
// folder of libraries costs nothing, and no file system needs to send events.
const watchEvery = 200 * time.Millisecond

// A stamp tells one version of a file from the next. A missing file has the zero stamp.
type stamp struct {
	modified int64
	size     int64
}

// stamps has files' stamps by their paths.
type stamps map[string]stamp

func stampsOf(paths ...string) stamps {
	now := stamps{}
	for _, path := range paths {
		now[path] = stamp{}
		if info, err := os.Stat(path); err == nil {
			now[path] = stamp{info.ModTime().UnixNano(), info.Size()}
		}
	}
	return now
}

func (s stamps) renewed() stamps { return stampsOf(slices.Collect(maps.Keys(s))...) }

func (s stamps) changed() bool { return !maps.Equal(s, s.renewed()) }

// A watcher runs the scenarios whose files have changed since they last ran.
type watcher struct {
	flags    *runFlags
	cmd      *cobra.Command
	args     []string
	backends harness.Backends

	// shared are the files that every scenario depends on, and folders those that list them.
	shared, folders stamps
	read            map[string]stamps // by scenario

	// suite is the running round's.
	suite *harness.Suite
}

func (w *watcher) watch(ctx context.Context) error {
	out := w.cmd.ErrOrStderr()
	for first := true; ; first = false {
		ran, err := w.round()
		switch {
		case ctx.Err() != nil:
			return nil
		case err != nil && first:
			return err
		case err != nil:
			fmt.Fprintln(out, "abtest:", report.Printable(err.Error()))
		}
		if ran || err != nil {
			fmt.Fprintln(out, "watching for changes; Ctrl-C ends")
		}
		for !w.changed() {
			sleep(ctx, watchEvery)
			if ctx.Err() != nil {
				return nil
			}
		}
		sleep(ctx, watchEvery/4) // an editor saves in several steps
	}
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}

func (w *watcher) changed() bool {
	return w.shared.changed() || w.folders.changed() || slices.ContainsFunc(slices.Collect(maps.Values(w.read)), stamps.changed)
}

// round runs the scenarios that are due, if any.
func (w *watcher) round() (ran bool, err error) {
	due, err := w.due()
	if err != nil {
		w.read = nil // whatever mends the suite runs all of it
	}
	if len(due) == 0 {
		return false, err
	}
	for i, name := range due {
		due[i] = regexp.QuoteMeta(name)
	}
	picked := *w.flags
	picked.options.Shard = harness.Shard{}
	if picked.options.Match, err = regexp.Compile("^(" + strings.Join(due, "|") + ")$"); err != nil {
		return false, err
	}
	if w.suite, err = picked.openSuite(w.args); err != nil {
		return false, err
	}
	defer w.suite.Close()
	_, err = picked.runSuite(w.cmd, w.suite, w.backends, w)
	return true, err
}

func (w *watcher) due() ([]string, error) {
	dir := dirOf(w.args)
	if w.shared.changed() {
		w.read = nil
	}
	w.shared, w.folders = stampsOf(harness.SharedFiles(dir)...), stamps{}
	_ = filepath.WalkDir(filepath.Join(dir, "fixtures", "scenarios"), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			maps.Copy(w.folders, stampsOf(path))
		}
		return nil // opening the suite says what is wrong
	})
	suite, err := w.flags.openSuite(w.args)
	if err != nil {
		return nil, err
	}
	defer suite.Close()
	names, err := suite.Scenarios()
	known := map[string]stamps{}
	var due []string
	for _, name := range names {
		known[name] = w.read[name].renewed()
		if len(known[name]) == 0 || !maps.Equal(known[name], w.read[name]) {
			due = append(due, name)
		}
	}
	w.read = known
	return due, err
}

// Add notes what a scenario read. A file that was known before keeps the stamp that it had
// then, so that an edit during the run is not missed, unless a run may write it.
func (w *watcher) Add(results []harness.Result) error {
	name := results[0].Scenario
	now := stamps{}
	for _, r := range results {
		maps.Copy(now, stampsOf(append([]string{r.File}, r.Inputs...)...))
	}
	for path, earlier := range w.read[name] {
		if _, stillRead := now[path]; stillRead {
			now[path] = earlier
		}
	}
	maps.Copy(now, stampsOf(w.suite.StoredFiles(name)...))
	w.read[name] = now
	return nil
}

// Finish has nothing to add.
func (*watcher) Finish(report.Summary) error { return nil }
