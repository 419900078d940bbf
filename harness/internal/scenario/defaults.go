package scenario

import (
	"errors"
	"io/fs"
	"maps"
	"reflect"
	"slices"

	"github.com/agentbrowse-go/agentbrowse/internal/yamlfile"
)

// ReadDefaults reads a suite's own file, which need not be there.
func ReadDefaults(path string) (Settings, error) {
	var defaults Settings
	err := readFile(path, func(data []byte) error {
		document, err := yamlfile.Load(data, "suite")
		if document == nil {
			return err
		}
		defaults = Settings{}
		err = decode(document, reflect.ValueOf(&defaults).Elem(), "the suite's defaults")
		if err == nil {
			err = defaults.checkWorld()
		}
		return withoutSecrets(err, document, nil)
	})
	if errors.Is(err, fs.ErrNotExist) {
		return Settings{}, nil
	}
	defaults.locate(path)
	return defaults, err
}

// SecretNames returns the names of the secrets, sorted.
func (s *Settings) SecretNames() []string { return slices.Sorted(maps.Keys(s.Secrets)) }

// locate notes the file of each value that has none yet.
func (s *Settings) locate(path string) {
	var lines []*SourceLine
	for i := range s.Routes {
		lines = append(lines, &s.Routes[i].SourceLine)
	}
	for _, name := range []*Name{s.State, s.HTTPAuth} {
		if name != nil {
			lines = append(lines, &name.SourceLine)
		}
	}
	for _, line := range lines {
		if line.In == "" {
			line.In = path
		}
	}
}

// overridable returns the defaults that a scenario's own key replaces. Its routes, masks
// and secrets add to the suite's instead.
func (s Settings) overridable() Settings {
	s.Routes, s.Mask, s.Secrets = nil, Masks{}, nil
	return s
}

// inherit adds the suite's routes and masks, unless an empty list takes them back, and
// those of its secrets that the scenario names.
func (s *Scenario) inherit(defaults Settings) {
	if s.Routes == nil || len(s.Routes) > 0 {
		s.Routes = slices.Concat(s.Routes, defaults.Routes)
	}
	if s.Mask.List == nil || len(s.Mask.List) > 0 {
		for _, pattern := range defaults.Mask.Patterns() {
			s.Mask.List = append(s.Mask.List, Pattern{pattern})
		}
	}
	// The scenario that signs in for the others must itself start signed out.
	if s.State == defaults.State && slices.Contains(s.SavedStates(), FixturePath(s.State.Value())) {
		s.State = nil
	}
	if len(defaults.Secrets) == 0 {
		return
	}
	named := []string{s.HTTPAuth.Value()}
	for i := range s.Steps {
		named = append(named, s.Steps[i].SecretNames()...)
	}
	secrets := maps.Clone(defaults.Secrets)
	maps.DeleteFunc(secrets, func(name string, _ Secret) bool { return !slices.Contains(named, name) })
	maps.Copy(secrets, s.Secrets)
	s.Secrets = secrets
}
