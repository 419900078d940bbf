package capture

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/agentbrowse-go/agentbrowse/engine/forms"
)

// The places in a suite's folder.
const (
	pagesDir     = "fixtures/pages/"
	scenariosDir = "fixtures/scenarios/"
	goldenDir    = "golden/"
	rulesFile    = "fixtures/" + forms.RulesFile
)

// nameFor names a capture after the last plain part of the URL's path, or else
// after its host.
func nameFor(u *url.URL) string {
	for _, segment := range slices.Backward(strings.Split(u.Path, "/")) {
		segment, _, _ = strings.Cut(segment, ";")
		segment = strings.TrimSuffix(segment, path.Ext(segment))
		if name := slug(segment); name != "" && name != "index" && plainWords().MatchString(segment) {
			return name
		}
	}
	return cmp.Or(slug(u.Hostname()), "page")
}

func slug(text string) string {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') })
	return strings.Join(words, "-")
}

// checkName refuses a name that is no portable path, or that the suite has.
func checkName(dir, name string) error {
	portable := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("-_/", r) }
	if !fs.ValidPath(name) || strings.TrimFunc(name, portable) != "" {
		return fmt.Errorf("--name %q must be letters, digits, - and _, with / between folders, as in shop/login", name)
	}
	for _, file := range []string{scenariosDir + name + ".yaml", scenariosDir + name + ".yml", pagesDir + name + ".html", goldenDir + name + ".json"} {
		folder, base := filepath.Split(filepath.Join(dir, filepath.FromSlash(file)))
		entries, _ := os.ReadDir(folder) // if it can't be read, writing will say why
		for _, entry := range entries {
			if strings.EqualFold(entry.Name(), base) { // one file, on most Windows and macOS disks
				return existsError(filepath.Join(folder, entry.Name()))
			}
		}
	}
	return nil
}

func existsError(path string) error {
	return fmt.Errorf("%s exists, and capture overwrites nothing; pass another --name, or remove the earlier capture's files", path)
}

// writeNew writes files that don't exist yet, all or none, and returns their paths.
func writeNew(dir string, files map[string][]byte) (written []string, err error) {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		path := filepath.Join(dir, filepath.FromSlash(name))
		if err := create(path, files[name]); err != nil {
			for _, path := range written {
				err = errors.Join(err, os.Remove(path))
			}
			return nil, err
		}
		written = append(written, path)
	}
	return written, nil
}

func create(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return existsError(path)
	}
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}
