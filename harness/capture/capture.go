// Package capture freezes a live page as a fixture with a starter scenario.
//
// The frozen page is built from what Chrome shows once the scripts have run. It
// has no script, and holds no typed value, hidden token, cookie or credential.
package capture

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path/filepath"
	"strings"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
)

// Options say where the live page is read and where its fixture goes.
type Options struct {
	// Launcher starts the browser that loads the page.
	Launcher driver.Launcher
	// Attacher, if set, is used instead: the page is read as it stands in the
	// newest of that browser's tabs whose URL starts with the given one.
	Attacher driver.Attacher
	// Allow lists the hosts that the page may reach beside its own.
	Allow []string
	// Wait is time given to the page after it has settled.
	Wait time.Duration

	// Dir is the suite's folder; by default, the working directory.
	Dir string
	// Name is the scenario's, as "shop/login". By default it comes from the URL.
	Name string
	// TestIDAttribute is kept beside the usual ones. It is data-testid by default.
	TestIDAttribute string
}

// A Result describes a capture.
type Result struct {
	Name  string   // of the scenario
	Files []string // that were written
	// Status is the live page's HTTP status.
	Status int
	// Refused lists the hosts that the page asked for and was not allowed.
	Refused []string
	// Frozen is what the simulator observes on the frozen page.
	Frozen engine.Observation
	// Differences has a line for each target or form that is not the same there
	// as on the live page, the values that were left out aside.
	Differences []string
}

// Page freezes the page at an http or https URL. It writes all of its files or
// none, and overwrites nothing.
func Page(ctx context.Context, address string, opts Options) (Result, error) {
	u, err := url.Parse(strings.TrimSpace(address))
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return Result{}, errors.New("capture needs a URL that starts with http:// or https://, as http://localhost:3000/login")
	}
	secrets := newScrubber()
	secrets.addURL(u)
	result := Result{Name: opts.Name}
	if result.Name == "" {
		result.Name = nameFor(u)
	}
	if err := checkName(opts.Dir, result.Name); err != nil {
		return Result{}, err
	}

	reading := engine.Options{TestIDAttribute: opts.TestIDAttribute}
	if reading.Rules, err = forms.LoadRules(filepath.Join(opts.Dir, rulesFile)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Result{}, err
	}

	live, err := visit(ctx, u, opts, reading)
	if err != nil {
		if ctx.Err() != nil {
			return Result{}, ctx.Err()
		}
		return Result{}, fmt.Errorf("reading the page at %s: %s", u.Host, secrets.text(err.Error()))
	}
	result.Status, result.Refused = live.status, live.refused
	secrets.addPage(live)

	frozen := newFreezer(result.Name, live.top, secrets, opts.TestIDAttribute)
	if err := frozen.document(live.top, frozen.pagePath()); err != nil {
		return Result{}, err
	}
	if result.Frozen, err = simulate(ctx, frozen, reading); err != nil {
		return Result{}, fmt.Errorf("the simulator can't read the frozen page: %w", err)
	}
	result.Differences = differences(live.observation, result.Frozen, frozen)

	files, err := starterSuite(ctx, frozen, result.Frozen, opts)
	if err != nil {
		return Result{}, err
	}
	if result.Files, err = writeNew(opts.Dir, files); err != nil {
		return Result{}, err
	}
	return result, nil
}
