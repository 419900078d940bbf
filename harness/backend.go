package harness

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom"
)

// A BackendName is a backend's name in flags, scenario files and reports.
type BackendName string

// The backends, and the choice of both.
const (
	Sim    BackendName = "sim"
	Chrome BackendName = "chrome"
	Both   BackendName = "both"
)

// Each returns the backends that a choice stands for. No choice is the simulator.
func (n BackendName) Each() ([]BackendName, error) {
	switch name := BackendName(strings.ToLower(strings.TrimSpace(string(n)))); name {
	case "", Sim:
		return []BackendName{Sim}, nil
	case Chrome:
		return []BackendName{Chrome}, nil
	case Both:
		return []BackendName{Sim, Chrome}, nil
	}
	return nil, fmt.Errorf("unknown backend %q; use sim, chrome or both", n)
}

// A Backend starts isolated browsers.
type Backend struct {
	Name     BackendName
	Launcher driver.Launcher
}

// Backends are those that a run uses, the simulator first.
type Backends []Backend

// OpenBackends returns the backends of a choice. Chrome is the one that listens at
// cdpURL, if that is set. Otherwise it must be installed, and starts when first used.
func OpenBackends(choice BackendName, cdpURL string) (Backends, error) {
	names, err := choice.Each()
	if err != nil {
		return nil, err
	}
	var backends Backends
	for _, name := range names {
		backend := Backend{Name: name, Launcher: simdom.Backend{}}
		if name == Chrome {
			if backend.Launcher, err = openChrome(cdpURL); err != nil {
				return nil, err
			}
		}
		backends = append(backends, backend)
	}
	return backends, nil
}

func openChrome(cdpURL string) (driver.Launcher, error) {
	if cdpURL != "" {
		return chrome.NewRemotePool(cdpURL), nil
	}
	binary, err := chrome.Find()
	if err != nil {
		return nil, err
	}
	return chrome.NewPool(chrome.Backend{Binary: binary}), nil
}

// Close ends the Chrome that the backends started, and only leaves one that they joined.
func (b Backends) Close() error {
	var err error
	for _, backend := range b {
		if closer, ok := backend.Launcher.(io.Closer); ok {
			err = errors.Join(err, closer.Close())
		}
	}
	return err
}
