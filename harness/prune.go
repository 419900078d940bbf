package harness

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/harness/internal/golden"
)

// Orphans returns the goldens and recordings that no scenario file stands for, and
// what a killed update left unfinished. They are found from the files, whatever ran
// or was picked.
func (s *Suite) Orphans() ([]string, error) {
	var orphans []string
	for _, folder := range []string{goldenDir, recordingsDir} {
		// Links below the folder are not followed: another suite may own what is there.
		err := fs.WalkDir(os.DirFS(s.path(folder, "")), ".", func(file string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && s.isOrphan(folder, file) {
				orphans = append(orphans, s.path(folder, file))
			}
			return err
		})
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("%s can't be listed: %w", s.path(folder, ""), err)
		}
	}
	return orphans, nil
}

func (s *Suite) isOrphan(folder, file string) bool {
	if path.Ext(file) != ".json" || s.owns(folder, file) {
		return strings.HasSuffix(file, golden.PartialSuffix)
	}
	// A suite in testdata shares its folder with the goldens of Go tests.
	_, notOfATest := golden.Read(s.path(folder, file)).Content(golden.Outcome)
	return notOfATest != nil
}

// owns reports whether a scenario reads this file. Where the file system ignores
// letter case, that can be under another spelling.
func (s *Suite) owns(folder, file string) bool {
	return slices.ContainsFunc(s.files[fold(nameOf(file))], func(scenario string) bool {
		if nameOf(scenario) == nameOf(file) {
			return true
		}
		a, errA := os.Stat(s.path(folder, nameOf(scenario)+".json"))
		b, errB := os.Stat(s.path(folder, file))
		return errA == nil && errB == nil && os.SameFile(a, b)
	})
}

// Prune removes the [Suite.Orphans], and the folders that this leaves empty. It
// returns the files that it removed, also with an error.
func (s *Suite) Prune() ([]string, error) {
	orphans, err := s.Orphans()
	if err != nil {
		return nil, err
	}
	tops := []string{s.path(goldenDir, ""), s.path(recordingsDir, "")}
	for i, orphan := range orphans {
		if err := os.Remove(orphan); err != nil {
			return orphans[:i], err
		}
		for folder := filepath.Dir(orphan); !slices.Contains(tops, folder); folder = filepath.Dir(folder) {
			if err := os.Remove(folder); err != nil {
				break // it is not empty
			}
		}
	}
	return orphans, nil
}
