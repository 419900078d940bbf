// Package detection runs form detection on loose pages: it shows what was found,
// and scores it against labels and a baseline of known misses. It is what
// "abtest detect" and "abtest score" do.
package detection

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/harness/fixture"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/ballast"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/ordered"
	"github.com/agentbrowse-go/agentbrowse/internal/failure"
)

// pageTimeout bounds the loading and reading of one page.
const pageTimeout = time.Minute

// Options say how pages are read.
type Options struct {
	Launcher driver.Launcher
	// Allow lists the hosts that pages may reach, as [fixture.Site] takes them.
	// The host of a page that is given by URL is always allowed.
	Allow           []string
	Rules           *forms.Rules
	TestIDAttribute string
	Explain         bool
	// HeldOut has [Measure] score only a third of the sites, chosen by a hash of their names.
	HeldOut bool

	// wrap, if set, gives the transport of a page.
	wrap func(page string, next http.RoundTripper) http.RoundTripper
}

// A Page is what detection found on one page, or why it could not be read.
type Page struct {
	// Name is the file or URL, as it was given.
	Name        string
	Observation engine.Observation
	Err         *engine.Error
	// Warnings say why the page may differ from what a user sees: requests that
	// were refused or found no file, and scripts that threw.
	Warnings []string
}

// MarshalJSON gives the observe result, or the failure, with the key "page" added.
func (p Page) MarshalJSON() ([]byte, error) {
	if p.Err != nil {
		return json.Marshal(struct {
			Page string `json:"page"`
			*engine.Error
		}{p.Name, p.Err})
	}
	return json.Marshal(struct {
		Page string `json:"page"`
		engine.Observation
	}{p.Name, p.Observation})
}

// Read observes files and URLs, each in a session of its own and several at a
// time, and yields them in order. A file is served with its folder.
func Read(ctx context.Context, names []string, opts Options) iter.Seq[Page] {
	const lookahead = 2
	weight := ballast.For(len(names))
	return ordered.Map(ctx, names, runtime.GOMAXPROCS(0), lookahead, func(ctx context.Context, name string) Page {
		defer runtime.KeepAlive(weight)
		return readPage(ctx, name, opts)
	})
}

func readPage(ctx context.Context, name string, opts Options) Page {
	ctx, cancel := context.WithTimeout(ctx, pageTimeout)
	defer cancel()
	p := Page{Name: name}
	if err := p.observe(ctx, opts); err != nil && !errors.As(err, &p.Err) {
		p.Err = failure.New(engine.CodeNavigationFailed, "%v", err)
		p.Err.Reason = "give the path of an HTML file, or a URL that starts with http:// or https://"
	}
	return p
}

func (p *Page) observe(ctx context.Context, opts Options) error {
	site := fixture.Site{Allow: opts.Allow}
	address, err := url.Parse(p.Name)
	if err == nil && (address.Scheme == "http" || address.Scheme == "https") {
		site.Allow = append(slices.Clip(site.Allow), address.Host)
	} else {
		root, file, err := openFolder(p.Name)
		if err != nil {
			return err
		}
		defer root.Close()
		site.Pages, site.Document, address = root.FS(), file, fixture.URL(file)
	}

	server, launcher := fixture.NewServer(site), &keepingLauncher{Launcher: opts.Launcher}
	var transport http.RoundTripper = server
	if opts.wrap != nil {
		transport = opts.wrap(p.Name, server)
	}
	session, err := engine.Launch(ctx, launcher, engine.Options{
		URL: address.String(), Transport: transport, Rules: opts.Rules, TestIDAttribute: opts.TestIDAttribute,
	})
	if err != nil {
		return err
	}
	p.Observation, err = session.Observe(ctx, engine.ObserveRequest{Explain: opts.Explain})
	if refused := server.Refused(); len(refused) > 0 {
		p.Warnings = append(p.Warnings, "not fetched (see --allow-host): "+strings.Join(refused, ", "))
	}
	if missing := server.MissingAssets(); len(missing) > 0 {
		p.Warnings = append(p.Warnings, "not found: "+strings.Join(missing, ", "))
	}
	for _, thrown := range launcher.browser.PageErrors() {
		p.Warnings = append(p.Warnings, fmt.Sprintf("%s:%d threw %s", thrown.URL, thrown.Line, thrown.Message))
	}
	_, closeErr := session.Close(context.WithoutCancel(ctx))
	return errors.Join(err, closeErr)
}

// openFolder opens the folder of a file, and returns the file's name in it.
func openFolder(path string) (*os.Root, string, error) {
	// The server follows no link out of the folder, so the file's own is followed here.
	resolved, err := filepath.EvalSymlinks(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, "", fmt.Errorf("there is no file %s", path)
	} else if err != nil {
		return nil, "", err
	}
	if info, err := os.Stat(resolved); err != nil || !info.Mode().IsRegular() {
		return nil, "", fmt.Errorf("%s is not a file", path)
	}
	root, err := os.OpenRoot(filepath.Dir(resolved))
	return root, filepath.Base(resolved), err
}

// A keepingLauncher keeps the browser that it launched, for its page errors.
type keepingLauncher struct {
	driver.Launcher
	browser driver.Browser
}

func (l *keepingLauncher) Launch(ctx context.Context, env driver.Environment) (driver.Browser, error) {
	var err error
	l.browser, err = l.Launcher.Launch(ctx, env)
	return l.browser, err
}
