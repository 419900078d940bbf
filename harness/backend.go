package harness

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"

	"golang.org/x/net/http/httpguts"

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
	return ChromeOptions{CDP: cdpURL}.Open(choice)
}

// ChromeOptions say which Chrome a run uses.
type ChromeOptions struct {
	// CDP is the URL of one that is running, if none is to be started.
	CDP string
	// Headers go with the handshake to it, each as "Name: value", after the lines of
	// ABTEST_CDP_HEADER.
	Headers []string
	// Headful shows the windows of one that is started.
	Headful bool
}

// Open is [OpenBackends] with these options.
func (o ChromeOptions) Open(choice BackendName) (Backends, error) {
	names, err := choice.Each()
	if err != nil {
		return nil, err
	}
	var backends Backends
	for _, name := range names {
		backend := Backend{Name: name, Launcher: simdom.Backend{}}
		if name == Chrome {
			if backend.Launcher, err = o.launcher(); err != nil {
				return nil, err
			}
		}
		backends = append(backends, backend)
	}
	return backends, nil
}

// header never quotes a line, which may be a key.
func (o ChromeOptions) header() (http.Header, error) {
	header := http.Header{}
	for _, line := range append(strings.Split(os.Getenv("ABTEST_CDP_HEADER"), "\n"), o.Headers...) {
		name, value, ok := strings.Cut(line, ":")
		name, value = strings.TrimSpace(name), strings.TrimSpace(value)
		switch {
		case !ok && name == "":
		case !ok || !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value):
			return nil, errors.New(`a header of --cdp-header or ABTEST_CDP_HEADER can't be sent; write it as "Name: value"`)
		default:
			header.Add(name, value)
		}
	}
	return header, nil
}

// Remote returns the running Chrome that CDP names, with its headers.
func (o ChromeOptions) Remote() (chrome.Remote, error) {
	header, err := o.header()
	return chrome.Remote{URL: o.CDP, Header: header}, err
}

func (o ChromeOptions) launcher() (driver.Launcher, error) {
	if o.CDP != "" {
		remote, err := o.Remote()
		return remote.Pool(), err
	}
	binary, err := chrome.Find()
	if err != nil {
		return nil, err
	}
	return chrome.NewPool(chrome.Backend{Binary: binary, Headful: o.Headful}), nil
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
