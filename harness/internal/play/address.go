package play

import (
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/harness/fixture"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/spell"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/wire"
)

// address turns what a scenario calls a page into a URL. With an app, a name that
// starts with a slash, or that is no file, is the app's.
func (p *player) address(page string) string {
	name, suffix := page, ""
	if i := strings.IndexAny(page, "?#"); i >= 0 {
		name, suffix = page[:i], page[i:]
	}
	if scheme, _, ok := strings.Cut(name, ":"); ok && !strings.ContainsAny(scheme, "/. ") {
		if rest, ok := cutOrigin(page, appOrigin); ok && p.App != nil {
			return p.App.Scheme + "://" + p.App.Host + rest
		}
		return page
	}
	name = strings.ReplaceAll(name, `\`, "/")
	if unescaped, err := url.PathUnescape(name); err == nil && unescaped != name && !p.exists(fixture.URL(name)) {
		name = unescaped
	}
	file := fixture.URL(name)
	if p.App != nil && (strings.HasPrefix(name, "/") || !p.exists(file)) {
		return p.App.JoinPath((&url.URL{Path: name}).EscapedPath()).String() + suffix
	}
	return file.String() + suffix
}

func (p *player) exists(u *url.URL) bool {
	name, ok := p.Site.File(u)
	if !ok {
		return false
	}
	info, err := fs.Stat(p.Site.Pages, name)
	return err == nil && info.Mode().IsRegular()
}

// fileOf returns the path of the fixture that an address stands for, or else the address.
func (p *player) fileOf(address string) string {
	if u, err := url.Parse(address); err == nil {
		if name, ok := p.Site.File(u); ok {
			return filepath.Join(p.PagesDir, filepath.FromSlash(name))
		}
	}
	return address
}

// mustExist refuses a first page that would only be a 404 of the fixture server.
func (p *player) mustExist(address string, routes []fixture.Route) error {
	u, err := url.Parse(address)
	if err != nil {
		return fmt.Errorf("the page %q is not a valid URL; write a file's name or a whole URL", p.scenario.Page)
	}
	name, served := p.Site.File(u)
	switch {
	case slices.ContainsFunc(routes, func(r fixture.Route) bool { return r.Matches(http.MethodGet, u) }):
		return nil
	case !served && u.Host == fixture.Host:
		return fmt.Errorf("the page %q is missing, as there is no folder %s; create it, or name your app with --base-url",
			p.scenario.Page, p.PagesDir)
	case !served || p.exists(u):
		return nil
	}
	file := filepath.Join(p.PagesDir, filepath.FromSlash(name))
	if _, err := fs.Stat(p.Site.Pages, name); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("the page %s can't be read: %w; put the file itself under %s", file, errors.Unwrap(err), p.PagesDir)
	}
	cure := `create it, or correct "page"`
	if strings.HasPrefix(p.scenario.Page, "/") {
		cure += `; if it is a path of your app, name that with --base-url or Options.App`
	}
	entries, _ := fs.ReadDir(p.Site.Pages, path.Dir(name)) // a missing folder suggests nothing
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	if near := spell.Near(path.Base(name), names); near != "" && near != path.Base(name) {
		cure = fmt.Sprintf("did you mean %q?", path.Join(path.Dir(name), near))
	}
	return fmt.Errorf("the page %q is missing: there is no file %s; %s", p.scenario.Page, file, cure)
}

const appOrigin = "https://" + fixture.AppHost

// atAppHost shows an app at a base URL where it would be as a handler, so that one
// scenario and one golden serve every port and both ways to run it.
func (p *player) atAppHost(result wire.Value) wire.Value {
	if !p.hasBaseURL() {
		return result
	}
	return AtAppHost(result, p.App)
}

// AtAppHost rewrites the addresses of an app in a result to those of https://app.test.
func AtAppHost(result wire.Value, app *url.URL) wire.Value {
	if result.Get("host").Text == app.Hostname() {
		result = result.With(wire.Text(fixture.AppHost).As("host"))
	}
	return result.Rewrite(func(address string) string { return shownAddress(address, app) })
}

// hasBaseURL reports whether the app really is somewhere else than results show it.
func (p *player) hasBaseURL() bool { return p.App != nil && p.App.Host != fixture.AppHost }

func shownAddress(address string, app *url.URL) string {
	if rest, ok := cutOrigin(address, app.Scheme+"://"+app.Host); ok {
		return appOrigin + rest
	}
	return address
}

func cutOrigin(address, origin string) (rest string, ok bool) {
	rest, ok = strings.CutPrefix(address, origin)
	return rest, ok && (rest == "" || strings.ContainsAny(rest[:1], "/?#"))
}
