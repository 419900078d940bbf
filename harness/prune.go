package harness

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/harness/internal/golden"
)

// Orphans returns the goldens that no scenario file stands for, and what a killed
// update left unfinished. They are found from the files, whatever ran or was picked.
func (s *Suite) Orphans() ([]string, error) {
	var orphans []string
	err := walkFiles(s.path(goldenDir, ""), func(file string) {
		if strings.HasSuffix(file, golden.PartialSuffix) || path.Ext(file) == ".json" && !s.owns(file) {
			orphans = append(orphans, s.path(goldenDir, file))
		}
	})
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return orphans, err
}

// owns reports whether a scenario reads this golden. Where the file system ignores
// letter case, that can be under another spelling.
func (s *Suite) owns(file string) bool {
	return slices.ContainsFunc(s.files[strings.ToLower(nameOf(file))], func(scenario string) bool {
		if nameOf(scenario) == nameOf(file) {
			return true
		}
		a, errA := os.Stat(s.goldenPath(nameOf(scenario)))
		b, errB := os.Stat(s.path(goldenDir, file))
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
	top := s.path(goldenDir, "")
	for i, orphan := range orphans {
		if err := os.Remove(orphan); err != nil {
			return orphans[:i], err
		}
		// Only an empty folder can be removed.
		for folder := filepath.Dir(orphan); folder != top && os.Remove(folder) == nil; {
			folder = filepath.Dir(folder)
		}
	}
	return orphans, nil
}
