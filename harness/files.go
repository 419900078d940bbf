package harness

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/scenario"
)

// The parts of a suite's folder.
const (
	fixturesDir   = "fixtures"
	pagesDir      = "fixtures/pages"
	scenariosDir  = "fixtures/scenarios"
	recordingsDir = "fixtures/recordings"
	goldenDir     = "golden"
	// outputDir has what a run makes that is not to be committed.
	outputDir = ".abtest"
)

// The names of the file in fixtures that gives each scenario its defaults.
const (
	defaultsFile      = "suite.yaml"
	otherDefaultsFile = "suite.yml"
)

func (s *Suite) path(folder, name string) string {
	return filepath.Join(s.dir, filepath.FromSlash(folder), filepath.FromSlash(name))
}

func (s *Suite) goldenPath(name string) string { return s.path(goldenDir, name+".json") }

// SharedFiles returns the paths of the files that bear on every scenario of the suite in
// dir, whether or not they are there.
func SharedFiles(dir string) []string {
	in := func(name string) string { return filepath.Join(dir, fixturesDir, name) }
	return []string{in(defaultsFile), in(otherDefaultsFile), in(forms.RulesFile)}
}

// StoredFiles returns the paths of a scenario's inputs that a run may write: its golden, its
// recording and its state.
func (s *Suite) StoredFiles(name string) []string {
	paths := []string{s.goldenPath(name), s.path(recordingsDir, name+".json")}
	if _, parsed, err := s.read(name); err == nil && parsed.State.Value() != "" {
		paths = append(paths, s.path(fixturesDir, scenario.FixturePath(parsed.State.Value())))
	}
	return paths
}

func nameOf(file string) string { return strings.TrimSuffix(file, path.Ext(file)) }

// fold makes names equal that some file system takes for one.
func fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }

func (s *Suite) findScenarios() error {
	info, err := os.Stat(s.path(scenariosDir, ""))
	if err != nil && s.options.ScenariosOptional && exists(s.path(fixturesDir, "")) {
		return nil
	}
	if err != nil || !info.IsDir() {
		return noSuite(s.dir)
	}
	err = s.findBelow(".", []fs.FileInfo{info})
	slices.Sort(s.names)
	s.names = slices.Compact(s.names)
	return err
}

// findBelow follows symbolic links. One that it can't follow is an error, as the
// scenarios behind it would go unrun and their goldens pass for orphans.
func (s *Suite) findBelow(folder string, parents []fs.FileInfo) error {
	entries, err := os.ReadDir(s.path(scenariosDir, folder))
	if err != nil {
		return fmt.Errorf("the scenarios can't be listed: %w", err)
	}
	for _, entry := range entries {
		file := path.Join(folder, entry.Name())
		extension := strings.ToLower(path.Ext(file))
		switch {
		case strings.HasPrefix(entry.Name(), ".") && !entry.IsDir():
			// Editors keep their locks and backups so.
		case (extension == ".yaml" || extension == ".yml") && !entry.IsDir():
			name := nameOf(file)
			s.files[fold(name)] = append(s.files[fold(name)], file)
			s.names = append(s.names, name)
		case !entry.Type().IsRegular():
			err = s.enter(file, parents)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *Suite) enter(name string, parents []fs.FileInfo) error {
	at := s.path(scenariosDir, name)
	info, err := os.Stat(at)
	switch {
	case err != nil:
		return fmt.Errorf("%s can't be followed, and may hold scenarios; mend the link or remove it (%w)", at, err)
	case !info.IsDir():
		return nil
	case slices.ContainsFunc(parents, func(parent fs.FileInfo) bool { return os.SameFile(parent, info) }):
		return fmt.Errorf("%s leads back to a folder that holds it; remove the link", at)
	}
	return s.findBelow(name, append(parents, info))
}

// noSuite names the suite if dir is a part of one, as a scenario's file is.
func noSuite(dir string) error {
	for inner := filepath.Clean(dir); inner != filepath.Dir(inner); inner = filepath.Dir(inner) {
		if outer := filepath.Dir(inner); filepath.Base(inner) == "fixtures" && exists(filepath.Join(outer, scenariosDir)) {
			return fmt.Errorf("%s is no suite, but a part of the one in %q; name that folder, and pick scenarios with --run", dir, outer)
		}
	}
	return fmt.Errorf(`%s is no suite: there is no folder %s; name the folder that has "fixtures" in it, `+
		`or start a suite with "abtest init"`, dir, filepath.Join(dir, scenariosDir))
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
